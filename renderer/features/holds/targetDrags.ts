import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { across, scale, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { heldJointName, rulingHold } from '@manikin/shared/edit/holds';
import { type HoldAt, moveTarget, turnTarget } from '@manikin/shared/edit/holdTargets';
import { holdTarget } from '@manikin/shared/evaluate/holds';
import { holdAtFrame } from '@manikin/shared/evaluate/holdTimes';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Limb } from '@manikin/shared/model/rig/rig';
import { jointOf } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { PointerEvent as ReactPointerEvent } from 'react';
import { metresPerPixel } from '../../editor/camera.ts';
import { holdScene } from '../../editor/floor.ts';
import { alongOnScreen, isEdgeOn, offsetFollower, turnFollower } from '../../editor/handles/followers.ts';
import { currentFrame } from '../../editor/playback.ts';
import { selectHold } from '../../editor/selectedHold.ts';
import { activeSequence, editActive, selectBone } from '../../editor/selection.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { holdAt } from './state.ts';

/** The radius of the ring that turns a target on the ground. */
export const HEADING_RING_PX = 34;

type Change = (sequence: Sequence, event: PointerEvent, dx: number, dy: number) => Sequence;

/** Playback waits on the nearest frame while a target is held. `place` is the target's, in stage space. */
function grab(
  down: ReactPointerEvent,
  index: number,
  verb: string,
  prepare: (at: HoldAt, place: Vec3) => Change,
): void {
  const sequence = activeSequence();
  if (!sequence?.holds[index] || down.button !== 0) return;
  const release = holdScene();
  const at = holdAt(sequence, index);
  const poser = new Poser(sequence.rig, sampleFrame(sequence, at.frame));
  const change = prepare(at, holdTarget(sequence, poser, holdAtFrame(sequence, index, at.frame)).position);
  const name = heldJointName(sequence.rig, sequence.holds[index]).toLowerCase();
  const label = `${at.keys && verb === 'Move' ? 'Key' : verb} ${name} target`;
  startDrag(down, {
    cursor: 'grabbing',
    move: (event, dx, dy) => editActive(label, (each) => change(each, event, dx, dy)),
    end: release,
  });
}

/** A target on the ground slides over it, and any other follows the pointer. */
export function dragTarget(down: ReactPointerEvent, index: number): void {
  const isOnGround = activeSequence()?.holds[index]?.target.kind === 'ground';
  grab(down, index, 'Move', (at, place) => {
    const follow = offsetFollower(down, place, isOnGround && !isEdgeOn(UP) ? UP : undefined);
    return (sequence, event, dx, dy) => {
      const offset = follow(event, dx, dy);
      return moveTarget(sequence, at, isOnGround ? across(offset, UP) : offset);
    };
  });
}

export function dragTargetAlong(down: ReactPointerEvent, index: number, direction: Vec3): void {
  grab(down, index, 'Move', (at, place) => {
    const [metres, fine] = [alongOnScreen(place, direction), fineWithShift()];
    return (sequence, event, dx, dy) => moveTarget(sequence, at, scale(direction, fine(metres(dx, dy), event)));
  });
}

export function dragTargetHeading(down: ReactPointerEvent, index: number): void {
  grab(down, index, 'Turn', (at, place) => {
    const [turned, fine] = [turnFollower(down, place, UP, HEADING_RING_PX * metresPerPixel(place)), fineWithShift()];
    return (sequence, event, dx, dy) => turnTarget(sequence, at, fromAxisAngle(UP, fine(turned(event, dx, dy), event)));
  });
}

/** Drags a hand or foot by its hold's target, since its keys have no say there. False if nothing holds it. */
export function dragHeldJoint(down: ReactPointerEvent, limb: Limb): boolean {
  const sequence = activeSequence();
  if (!sequence || down.button !== 0) return false;
  const index = rulingHold(sequence, { limb: sequence.rig.limbs.indexOf(limb), joint: 'end' }, currentFrame());
  if (index < 0) return false;
  selectBone(jointOf(sequence.rig, limb.end));
  selectHold(index);
  dragTarget(down, index);
  return true;
}
