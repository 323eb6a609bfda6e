import { storedValue } from '../base/limits.ts';
import {
  fromAxisAngle,
  headingOf,
  invert,
  multiply,
  normalizeQuat,
  type Quat,
  rotate,
} from '../base/math/quaternion.ts';
import { RADIANS_PER_COUNT, range } from '../base/math/scalar.ts';
import { AXES, add, subtract, UP, type Vec3, vectorOf } from '../base/math/vector.ts';
import { anchorSpace, heldPlace } from '../evaluate/holds.ts';
import { type ActiveHold, holdAtFrame, holdValue } from '../evaluate/holdTimes.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../evaluate/kinematics/turn.ts';
import { footPose, printUnder, SOLE_HEIGHT } from '../evaluate/plantedFoot.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { type Anchor, HOLD_CHANNELS, isFoothold, POLE_PART } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { Curve, keysOf } from '../model/sequence/track.ts';
import { trackFromKeys } from '../model/sequence/trackEdits.ts';
import { firstHoldChannel } from '../model/sequence/trackLayout.ts';
import { setValues, valuesAt } from './pose.ts';
import { mapTracks } from './tracks.ts';

// Edits of where a hold keeps its joint. Offsets and turns are in stage space, as seen at a frame.

/** A hold, and the frame from which it is edited. */
export interface HoldAt {
  readonly index: number;
  readonly frame: number;
  /** Whether to key that frame, which must then be whole. Otherwise the whole hold changes. */
  readonly keys?: boolean;
}

export function holdChannels(sequence: Sequence, index: number): number[] {
  return range(HOLD_CHANNELS.length).map((part) => firstHoldChannel(sequence, index) + part);
}

/** Whether a hold's target or pole is animated. A pole that is set for the whole hold has one key. */
export function hasTargetKeys(sequence: Sequence, index: number): boolean {
  return holdChannels(sequence, index).some(
    (channel, part) => sequence.tracks[channel].keyCount > (part === POLE_PART ? 1 : 0),
  );
}

export function withAnchor(sequence: Sequence, index: number, change: Partial<Anchor>): Sequence {
  const hold = sequence.holds[index];
  return { ...sequence, holds: sequence.holds.with(index, { ...hold, anchor: { ...hold.anchor, ...change } }) };
}

/** The target, in stage space, that would leave a hold's joint as a pose has it. */
function targetInPose(poser: Poser, { timed: { hold } }: ActiveHold): Anchor {
  const limb = poser.rig.limbs[hold.limb];
  if (!isFoothold(poser.rig, hold))
    return { position: heldPlace(poser, hold), rotation: turnFromRest(poser, limb.end) };
  const foot = footPose(poser, limb);
  const { x, z, heading } = printUnder(foot);
  return { position: [x, foot.height - SOLE_HEIGHT, z], rotation: fromAxisAngle(UP, heading) };
}

/** Puts a hold's target where its joint is in `pose`, the rig's values at that frame. The target's keys stay. */
export function anchorToPose(sequence: Sequence, { index, frame }: HoldAt, pose: Float64Array): Sequence {
  const [poser, active] = [new Poser(sequence.rig, pose), holdAtFrame(sequence, index, frame)];
  const [space, target] = [anchorSpace(sequence, poser, active), targetInPose(poser, active)];
  const back = invert(space.rotation);
  const keyed = vectorOf((axis) => holdValue(sequence, active, axis));
  return withAnchor(sequence, index, {
    position: subtract(rotate(back, subtract(target.position, space.position)), keyed),
    rotation: normalizeQuat(multiply(back, target.rotation)),
  });
}

function spaceTurn(sequence: Sequence, { index, frame }: HoldAt): Quat {
  const poser = new Poser(sequence.rig, sampleFrame(sequence, frame));
  return anchorSpace(sequence, poser, holdAtFrame(sequence, index, frame)).rotation;
}

/** Keys some of a hold's tracks, by their place in `HOLD_CHANNELS`, so many metres or radians from their values. */
function keyFurther(
  sequence: Sequence,
  { index, frame }: HoldAt,
  changes: readonly (readonly [number, number])[],
): Sequence {
  const channels = holdChannels(sequence, index);
  const present = valuesAt(sequence, frame, channels);
  const values = changes.map(([part, change]): [number, number] => [
    channels[part],
    (present.get(channels[part]) ?? 0) + change / HOLD_CHANNELS[part].step,
  ]);
  return setValues(sequence, frame, new Map(values));
}

/** `offset` is in metres. */
export function moveTarget(sequence: Sequence, at: HoldAt, offset: Vec3): Sequence {
  return moveAlongAnchor(sequence, at, rotate(invert(spaceTurn(sequence, at)), offset));
}

/** As `moveTarget`, along the axes that the anchor is measured in. */
export function moveAlongAnchor(sequence: Sequence, at: HoldAt, own: Vec3): Sequence {
  if (at.keys)
    return keyFurther(
      sequence,
      at,
      AXES.map((axis) => [axis, own[axis]]),
    );
  return withAnchor(sequence, at.index, { position: add(sequence.holds[at.index].anchor.position, own) });
}

/** Turns the target for the whole hold. A footprint turns only about the vertical. */
export function turnTarget(sequence: Sequence, at: HoldAt, turn: Quat): Sequence {
  const [hold, space] = [sequence.holds[at.index], spaceTurn(sequence, at)];
  const turned = normalizeQuat(multiply(multiply(invert(space), multiply(turn, space)), hold.anchor.rotation));
  const rotation = isFoothold(sequence.rig, hold) ? fromAxisAngle(UP, headingOf(turned)) : turned;
  return withAnchor(sequence, at.index, { rotation });
}

/** Swings the knee or elbow further about the line from the limb's end to its top. */
export function swingPole(sequence: Sequence, at: HoldAt, radians: number): Sequence {
  if (at.keys) return keyFurther(sequence, at, [[POLE_PART, radians]]);
  const pole = holdChannels(sequence, at.index)[POLE_PART];
  const unkeyed = { frame: Math.floor(sequence.holds[at.index].start), value: 0, curve: Curve.smooth };
  return mapTracks(sequence, (track, channel) => {
    if (channel !== pole) return track;
    const keys = (track.keyCount > 0 ? keysOf(track) : [unkeyed]).map((key) => ({
      ...key,
      value: storedValue(key.value + radians / RADIANS_PER_COUNT),
    }));
    return trackFromKeys(keys.length === 1 && keys[0].value === 0 ? [] : keys, track);
  });
}
