import { rotate } from '../base/math/quaternion.ts';
import { add, type Vec3 } from '../base/math/vector.ts';
import type { Anchor } from '../model/sequence/hold.ts';
import { carryAt, tipOf } from '../model/sequence/prop.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { heldPose } from './holds.ts';
import type { Poser } from './kinematics/poser.ts';
import { carryPlace, propOffset, within } from './propCarry.ts';

/** Where a prop is at a frame in 0..K, in that frame's stage space. `poser` is the frame's pose, if it is at hand. */
export function propPlace(
  sequence: Sequence,
  index: number,
  frame: number,
  poser: Poser = heldPose(sequence, frame),
): Anchor {
  const carried = { index, carry: carryAt(sequence.props[index], frame) };
  return within(carryPlace(sequence, poser, carried, frame, heldPose), propOffset(sequence, index, frame));
}

export function propTip(sequence: Sequence, index: number, frame: number): Vec3 {
  const { position, rotation } = propPlace(sequence, index, frame);
  return add(position, rotate(rotation, tipOf(sequence.props[index])));
}
