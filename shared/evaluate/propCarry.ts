import { moveBetween } from '../base/math/placement.ts';
import { fromAxisAngle, IDENTITY, invert, multiply, normalizeQuat, rotate } from '../base/math/quaternion.ts';
import { add, subtract, UNIT_VECTORS, ZERO } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { valueAt } from '../model/sequence/curve.ts';
import type { Anchor } from '../model/sequence/hold.ts';
import { type Carrier, carrierOf, PROP_CHANNELS } from '../model/sequence/prop.ts';
import { periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { firstPropChannel } from '../model/sequence/trackLayout.ts';
import { placedAnchor } from './holdTimes.ts';
import type { Poser } from './kinematics/poser.ts';
import { turnFromRest } from './kinematics/turn.ts';
import { placementAtFrame } from './path.ts';

// A prop's place is its carrier's, then its anchor, then its keyed offset. Only the first anchor is stored. Each later
// one is worked out from the pose at its pass, so no edit can make a pass jump.

export const NO_OFFSET: Anchor = { position: ZERO, rotation: IDENTITY };

/** One of a sequence's props, during one of its carries. */
export interface Carried {
  readonly index: number;
  readonly carry: number;
}

/** Gives the finished pose at a frame. Holds and props each need the other, so it is passed in. */
export type PoseAt = (sequence: Sequence, frame: number) => Poser;

/** `inner`, which is measured from `outer`, in the space that `outer` is in. */
export function within(outer: Anchor, inner: Anchor): Anchor {
  return {
    position: add(outer.position, rotate(outer.rotation, inner.position)),
    rotation: multiply(outer.rotation, inner.rotation),
  };
}

/** `place` measured from `outer`: the inverse of `within`. */
export function seenFrom(outer: Anchor, place: Anchor): Anchor {
  const back = invert(outer.rotation);
  return {
    position: rotate(back, subtract(place.position, outer.position)),
    rotation: normalizeQuat(multiply(back, place.rotation)),
  };
}

/** What an anchor on the ground is measured from, in the stage space of a frame. */
export function groundSpace(sequence: Sequence, frame: number): Anchor {
  return placedAnchor(moveBetween(placementAtFrame(sequence, frame), placementAtFrame(sequence, 0)), NO_OFFSET);
}

/** What a prop's anchor is measured from, in the stage space of a frame's pose. */
export function carrierSpace(sequence: Sequence, poser: Poser, bone: Carrier, frame: number): Anchor {
  if (bone === null) return groundSpace(sequence, frame);
  return { position: poser.origin(bone), rotation: turnFromRest(poser, bone) };
}

/** Each of `PROP_CHANNELS`, in metres or radians. */
export function offsetValues(sequence: Sequence, index: number, frame: number): number[] {
  const first = firstPropChannel(sequence, index);
  return PROP_CHANNELS.map(
    ({ step }, part) => step * valueAt(sequence.tracks[first + part], frame, periodOf(sequence)),
  );
}

/** From a value for each of `PROP_CHANNELS`. */
export function offsetOf([x, y, z, ...angles]: readonly number[]): Anchor {
  const turns = angles.map((angle, axis) => fromAxisAngle(UNIT_VECTORS[axis], angle));
  return { position: [x, y, z], rotation: turns.reduce(multiply) };
}

export function propOffset(sequence: Sequence, index: number, frame: number): Anchor {
  return offsetOf(offsetValues(sequence, index, frame));
}

const knownAnchors = memoize(({ props }: Sequence): Anchor[][] => props.map(({ anchor }) => [anchor]));

/** On a pass's own frame the giver still has the prop, so each anchor depends only on earlier ones. */
export function carryAnchor(sequence: Sequence, { index, carry }: Carried, poseAt: PoseAt): Anchor {
  const [prop, known] = [sequence.props[index], knownAnchors(sequence)[index]];
  while (known.length <= carry) {
    const giving = known.length - 1;
    const { frame, bone } = prop.passes[giving];
    const poser = poseAt(sequence, frame);
    const given = within(carrierSpace(sequence, poser, carrierOf(prop, giving), frame), known[giving]);
    known.push(seenFrom(carrierSpace(sequence, poser, bone, frame), given));
  }
  return known[carry];
}

/** Where a prop is before its keyed offset, in the stage space of a frame's pose. */
export function carryPlace(sequence: Sequence, poser: Poser, carried: Carried, frame: number, poseAt: PoseAt): Anchor {
  const space = carrierSpace(sequence, poser, carrierOf(sequence.props[carried.index], carried.carry), frame);
  return within(space, carryAnchor(sequence, carried, poseAt));
}
