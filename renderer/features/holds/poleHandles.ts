import { fromAxisAngle, rotate } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import {
  across,
  add,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '@manikin/shared/base/math/vector';
import { heldJointName, rulingHold } from '@manikin/shared/edit/holds';
import { swingPole } from '@manikin/shared/edit/holdTargets';
import { setChangedPose } from '@manikin/shared/edit/layerPose';
import { presentHinge } from '@manikin/shared/evaluate/kinematics/chain';
import { presentGoal, solveLimb } from '@manikin/shared/evaluate/kinematics/inverse';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { sampleLayers } from '@manikin/shared/evaluate/layers';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { kneeOf } from '@manikin/shared/model/rig/limb';
import type { Limb, PoseValues, Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { PointerEvent as ReactPointerEvent } from 'react';
import { metresPerPixel, towardViewer } from '../../editor/camera.ts';
import { holdScene } from '../../editor/floor.ts';
import { isEdgeOn, turnFollower } from '../../editor/handles/followers.ts';
import type { Handle } from '../../editor/handles/HandleSheet.tsx';
import { dotPath, pathThrough } from '../../editor/handles/shapes.ts';
import { currentFrame } from '../../editor/playback.ts';
import { holdPoseTarget, poseTarget } from '../../editor/poseTarget.ts';
import { selectHold } from '../../editor/selectedHold.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { shownValues } from '../../editor/stage.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { holdAt } from './state.ts';
import { dragTarget } from './targetDrags.ts';

/** How far a pole stands out from its knee or elbow. */
const POLE_PX = 30;
const ARC_SEGMENTS = 12;

/** The circle that a pole swings on, about the line from a limb's end to its top. In stage space. */
interface Swing {
  readonly knee: Vec3;
  readonly centre: Vec3;
  readonly axis: Vec3;
  /** From the centre to the pole. */
  readonly spoke: Vec3;
}

function swingOf(rig: Rig, limb: Limb, values: PoseValues): Swing {
  const poser = new Poser(rig, values);
  const knee = poser.origin(kneeOf(limb));
  const top = poser.origin(limb.bones[0]);
  const axis = normalize(subtract(top, poser.point(limb.tip)));
  const out = across(subtract(knee, top), axis);
  const pointing = normalize(cross(presentHinge(poser, limb, true), axis));
  return {
    knee,
    centre: subtract(knee, out),
    axis,
    spoke: scale(pointing, length(out) + POLE_PX * metresPerPixel(knee)),
  };
}

function poleAt({ centre, axis, spoke }: Swing, radians: number): Vec3 {
  return add(centre, rotate(fromAxisAngle(axis, radians), spoke));
}

/** Swings a held limb by its hold's pole, and keys a free one. A knee or elbow that is held itself moves its target. */
function dragPole(down: ReactPointerEvent, limb: Limb): void {
  const sequence = activeSequence();
  if (!sequence || down.button !== 0) return;
  const { rig } = sequence;
  const knee = { limb: rig.limbs.indexOf(limb), joint: 'middle' } as const;
  const [kneeHold, endHold] = [knee, { ...knee, joint: 'end' } as const].map((each) =>
    rulingHold(sequence, each, currentFrame()),
  );
  if (Math.max(kneeHold, endHold) >= 0) selectHold(endHold >= 0 && kneeHold < 0 ? endHold : kneeHold);
  if (kneeHold >= 0) {
    dragTarget(down, kneeHold);
    return;
  }
  const releases = [holdPoseTarget(), holdScene()];
  const target = poseTarget();
  const [shown, keyed] = [sampleFrame(sequence, target.frame), sampleLayers(sequence, target.frame)];
  const swing = swingOf(rig, limb, shown);
  const [turned, fine] = [turnFollower(down, swing.centre, swing.axis, length(swing.spoke)), fineWithShift()];
  // Seen edge on, the far side of a circle goes the other way.
  const sign = isEdgeOn(swing.axis) && dot(normalize(swing.spoke), towardViewer()) < -0.1 ? -1 : 1;
  const swung = (each: Sequence, radians: number): Sequence => {
    if (endHold >= 0) return swingPole(each, holdAt(sequence, endHold), radians);
    const solved = solveLimb(rig, limb, shown, { ...presentGoal(rig, limb, shown), pole: poleAt(swing, radians) });
    const values = [...solved].map(([channel, value]) => [channel, keyed[channel] + value - shown[channel]] as const);
    return setChangedPose(each, target, new Map(values));
  };
  startDrag(down, {
    cursor: 'grabbing',
    move(event, dx, dy): void {
      const radians = sign * fine(turned(event, dx, dy), event);
      editActive(`Swing ${heldJointName(rig, knee).toLowerCase()}`, (each) => swung(each, radians));
    },
    end(): void {
      for (const release of releases) release();
    },
  });
}

/** The pole of a limb's knee or elbow, if it has one. */
export function poleHandles(rig: Rig, limb: Limb | undefined): Handle[] {
  if (!limb || limb.bones.length < 2) return [];
  const paths = (): [string, string] => {
    const swing = swingOf(rig, limb, shownValues());
    const arc = range(ARC_SEGMENTS + 1).map((step) => poleAt(swing, Math.PI * (step / ARC_SEGMENTS - 0.5)));
    return [dotPath(poleAt(swing, 0)), pathThrough([swing.knee, poleAt(swing, 0)]) + pathThrough(arc)];
  };
  const name = `${heldJointName(rig, { limb: rig.limbs.indexOf(limb), joint: 'middle' })} pole`;
  return [{ kind: 'pole', name, colourToken: limb.side, paths, drag: (down) => dragPole(down, limb) }];
}
