import { originOf } from '@manikin/shared/base/math/matrix';
import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT } from '@manikin/shared/base/math/scalar';
import { add, dot } from '@manikin/shared/base/math/vector';
import { type PoseTarget, setChangedPose } from '@manikin/shared/edit/layerPose';
import { movePerCount, poseMatrices, rotationAxis } from '@manikin/shared/evaluate/kinematics/forward';
import { presentGoal, solveLimb } from '@manikin/shared/evaluate/kinematics/inverse';
import { sampleLayers } from '@manikin/shared/evaluate/layers';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { isBuiltIn } from '@manikin/shared/model/rig/builtIn';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, channelsOfKind, jointOf } from '@manikin/shared/model/rig/structure';
import type { PointerEvent as ReactPointerEvent } from 'react';
import { holdScene } from '../../editor/floor.ts';
import { alongOnScreen, offsetFollower, turnFollower } from '../../editor/handles/followers.ts';
import { holdPoseTarget, poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive, selectBone } from '../../editor/selection.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { isModDown } from '../../ui/keys.ts';
import { dragHeldJoint } from '../holds/index.ts';
import { handleOrigin, ringRadius } from './handleShapes.ts';
import { poseChannels } from './state.ts';

type Move = (event: PointerEvent, dx: number, dy: number) => void;

/** The pose that a drag starts from. */
interface Grab {
  readonly rig: Rig;
  readonly target: PoseTarget;
  /** As it is shown. */
  readonly values: Float64Array;
  /** Before holds: what a drag adds its change to. */
  readonly keyed: Float64Array;
  readonly matrices: Float64Array;
}

const SNAP = 5 * COUNTS_PER_DEGREE;

/** Playback waits on the nearest frame while a handle is held. */
function grab(down: ReactPointerEvent, prepare: (start: Grab) => Move): void {
  const sequence = activeSequence();
  if (!sequence || down.button !== 0) return;
  const releases = [holdPoseTarget(), holdScene()];
  const { rig } = sequence;
  const target = poseTarget();
  const [values, keyed] = [sampleFrame(sequence, target.frame), sampleLayers(sequence, target.frame)];
  startDrag(down, {
    cursor: 'grabbing',
    move: prepare({ rig, target, values, keyed, matrices: poseMatrices(rig, values) }),
    end(): void {
      for (const release of releases) release();
    },
  });
}

function actionOn(verb: string, rig: Rig, bone: number): string {
  const name = boneLabel(rig, bone);
  return `${verb} ${isBuiltIn(rig) ? name.toLowerCase() : name}`;
}

export function dragRing(down: ReactPointerEvent, channel: number): void {
  grab(down, ({ rig, target, values, keyed, matrices }) => {
    const { bone } = rig.channels[channel];
    const centre = originOf(matrices, bone);
    const turned = turnFollower(
      down,
      centre,
      rotationAxis(rig, channel, values, matrices),
      ringRadius(rig, channel, centre),
    );
    const fine = fineWithShift();
    return (event, dx, dy) => {
      const value = keyed[channel] + fine(turned(event, dx, dy), event) / RADIANS_PER_COUNT;
      const snapped = isModDown(event) ? Math.round(value / SNAP) * SNAP : value;
      poseChannels(actionOn('Rotate', rig, bone), target, new Map([[channel, snapped]]));
    };
  });
}

export function dragArrow(down: ReactPointerEvent, channel: number): void {
  grab(down, ({ rig, target, keyed, matrices }) => {
    const { bone } = rig.channels[channel];
    const counts = alongOnScreen(handleOrigin(rig, bone, matrices), movePerCount(rig, channel, matrices));
    const fine = fineWithShift();
    return (event, dx, dy) =>
      poseChannels(
        actionOn('Move', rig, bone),
        target,
        new Map([[channel, keyed[channel] + fine(counts(dx, dy), event)]]),
      );
  });
}

/** A foot keeps its angle to the floor, and a hand follows its forearm. One that is held takes its target along. */
export function dragLimbEnd(down: ReactPointerEvent, limb: Limb): void {
  if (dragHeldJoint(down, limb)) return;
  grab(down, ({ rig, target, values, keyed }) => {
    const { position, rotation } = presentGoal(rig, limb, values);
    const offset = offsetFollower(down, position);
    selectBone(jointOf(rig, limb.end));
    return (event, dx, dy) => {
      const goal = {
        position: add(position, offset(event, dx, dy)),
        rotation: limb.contacts.length > 0 ? rotation : undefined,
      };
      const bent = [...solveLimb(rig, limb, values, goal)].map(
        ([channel, value]) => [channel, keyed[channel] + value - values[channel]] as const,
      );
      editActive(actionOn('Move', rig, limb.end), (sequence) => setChangedPose(sequence, target, new Map(bent)));
    };
  });
}

/** The body goes as far as its move channels allow: on the classic figure, up and down. */
export function dragBody(down: ReactPointerEvent): void {
  grab(down, ({ rig, target, keyed, matrices }) => {
    const offset = offsetFollower(down, handleOrigin(rig, rig.body, matrices));
    const channels = channelsOfKind(rig, rig.body, 'move');
    selectBone(rig.body);
    return (event, dx, dy) => {
      const wanted = offset(event, dx, dy);
      const moved = channels.map((channel): [number, number] => {
        const step = movePerCount(rig, channel, matrices);
        return [channel, keyed[channel] + dot(wanted, step) / dot(step, step)];
      });
      poseChannels(actionOn('Move', rig, rig.body), target, new Map(moved));
    };
  });
}
