import { originOf } from '@manikin/shared/base/math/matrix';
import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT } from '@manikin/shared/base/math/scalar';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '@manikin/shared/base/math/vector';
import { type PoseTarget, setChangedPose } from '@manikin/shared/edit/layerPose';
import { movePerCount, poseMatrices, rotationAxis } from '@manikin/shared/evaluate/kinematics/forward';
import { presentGoal, solveLimb } from '@manikin/shared/evaluate/kinematics/inverse';
import { sampleLayers } from '@manikin/shared/evaluate/layers';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, channelsOfKind, jointOf } from '@manikin/shared/model/rig/structure';
import type { PointerEvent as ReactPointerEvent } from 'react';
import { Plane, Vector3 } from 'three';
import { metresPerPixel, pointerRay, toScreen, towardViewer } from '../../editor/camera.ts';
import { holdScene } from '../../editor/floor.ts';
import { holdPoseTarget, poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive, selectBone } from '../../editor/selection.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { isModDown } from '../../ui/keys.ts';
import { handleOrigin, ringRadius } from './handleShapes.ts';
import { poseChannels } from './state.ts';

type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;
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
/** A ring whose axis faces the viewer less than this is too flat to steer by angle. */
const EDGE_ON = 0.25;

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

function pointOnPlane(pointer: Pointer, through: Vec3, normal: Vec3): Vec3 | undefined {
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...normal), new Vector3(...through));
  return pointerRay(pointer).ray.intersectPlane(plane, new Vector3())?.toArray();
}

/** How many times a vector at `at` a drag of `dx`, `dy` px goes along it on the screen. */
function alongOnScreen(at: Vec3, vector: Vec3): (dx: number, dy: number) => number {
  const pixel = metresPerPixel(at);
  const [from, to] = [toScreen(at), toScreen(add(at, scale(normalize(vector), pixel)))];
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  // A vector that points at the viewer would make every px a leap.
  return (dx, dy) => (((dx * x + dy * y) / Math.max(x * x + y * y, 0.1)) * pixel) / length(vector);
}

/** Radians turned since the drag began, counting whole turns. */
function turnFollower(
  down: Pointer,
  centre: Vec3,
  axis: Vec3,
  radius: number,
): (pointer: Pointer, dx: number, dy: number) => number {
  if (Math.abs(dot(axis, towardViewer())) < EDGE_ON) {
    const along = alongOnScreen(centre, scale(normalize(cross(axis, towardViewer())), radius));
    return (_, dx, dy) => along(dx, dy);
  }
  const spokeAt = (pointer: Pointer): Vec3 | undefined => {
    const point = pointOnPlane(pointer, centre, axis);
    return point && subtract(point, centre);
  };
  let last = spokeAt(down);
  let total = 0;
  return (pointer) => {
    const spoke = spokeAt(pointer) ?? last;
    if (last && spoke) total += Math.atan2(dot(cross(last, spoke), axis), dot(last, spoke));
    last = spoke;
    return total;
  };
}

function actionOn(verb: string, rig: Rig, bone: number): string {
  const name = boneLabel(rig, bone);
  return `${verb} ${rig.look.kind === 'mannequin' ? name.toLowerCase() : name}`;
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

/** How far the pointer has taken a point, in the plane that faces the viewer. */
function offsetFollower(down: Pointer, point: Vec3): (event: PointerEvent, dx: number, dy: number) => Vec3 {
  const { clientX, clientY } = down;
  const [fineX, fineY] = [fineWithShift(), fineWithShift()];
  const start = pointOnPlane(down, point, towardViewer()) ?? point;
  return (event, dx, dy) => {
    const pointer = { clientX: clientX + fineX(dx, event), clientY: clientY + fineY(dy, event) };
    return subtract(pointOnPlane(pointer, point, towardViewer()) ?? start, start);
  };
}

/** A foot keeps its angle to the floor, and a hand follows its forearm. */
export function dragLimbEnd(down: ReactPointerEvent, limb: Limb): void {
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
