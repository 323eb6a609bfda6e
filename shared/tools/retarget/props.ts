import { invert, multiply, rotate } from '../../base/math/quaternion.ts';
import { clamp } from '../../base/math/scalar.ts';
import { scale } from '../../base/math/vector.ts';
import { scaleTrack } from '../../edit/path.ts';
import { withCarriers } from '../../edit/propFrames.ts';
import { armOfHand, gripOf } from '../../evaluate/kinematics/grip.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { NO_OFFSET, seenFrom, within } from '../../evaluate/propCarry.ts';
import type { Anchor } from '../../model/sequence/hold.ts';
import { type Carrier, PROP_SCALE_RANGE, type Prop } from '../../model/sequence/prop.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { keyedProps, withProps } from '../../model/sequence/trackLayout.ts';
import type { Counterparts } from './counterparts.ts';

/** Figures whose sizes are within this factor carry the very same prop. */
const SAME_SIZE = 1.25;

function growthFor(size: number): number {
  return Math.max(size, 1 / size) <= SAME_SIZE ? 1 : size;
}

function grown({ position, rotation }: Anchor, factor: number): Anchor {
  return { position: scale(position, factor), rotation };
}

/** A hand's anchor on a prop for another rig's hand, whose fist then closes on the same part of it. */
export function propGripFor(anchor: Anchor, theirs: Anchor, ours: Anchor, size: number): Anchor {
  return within(grown(within(anchor, theirs), growthFor(size)), seenFrom(ours, NO_OFFSET));
}

/** Gives `result`, which has the frames of `source`, its props. The body takes any whose bone the rig lacks. */
export function withPropsOf(source: Sequence, result: Sequence, { limbFor, boneFor, size }: Counterparts): Sequence {
  if (source.props.length === 0) return result;
  const growth = growthFor(size);
  const carrierFor = (bone: number): number => {
    const limb = source.rig.limbs.find(({ end }) => end === bone);
    const own = (limb && limbFor(limb)?.end) ?? boneFor(bone);
    return own < 0 ? result.rig.body : own;
  };
  const anchorFor = ({ bone, anchor }: Prop, own: Carrier): Anchor => {
    if (bone === null || own === null) return grown(anchor, size);
    if (armOfHand(source.rig, bone) && armOfHand(result.rig, own))
      return within(gripOf(result.rig, own), grown(seenFrom(gripOf(source.rig, bone), anchor), growth));
    const turnOf = (sequence: Sequence, each: number): Anchor['rotation'] =>
      turnFromRest(new Poser(sequence.rig, sampleLayers(sequence, 0)), each);
    const change = multiply(invert(turnOf(result, own)), turnOf(source, bone));
    return { position: rotate(change, scale(anchor.position, size)), rotation: multiply(change, anchor.rotation) };
  };
  const props = keyedProps(source).map(({ item, tracks }) => {
    const prop = withCarriers(item, carrierFor);
    const scaled = clamp(item.scale * growth, PROP_SCALE_RANGE.min, PROP_SCALE_RANGE.max);
    return {
      item: { ...prop, anchor: anchorFor(item, prop.bone), scale: scaled },
      tracks: tracks.map((track, part) => (part < 3 ? scaleTrack(track, size) : track)),
    };
  });
  return withProps(result, props);
}
