import { InputError } from '../base/errors.ts';
import { toEuler } from '../base/math/euler.ts';
import { IDENTITY, multiply, normalizeQuat, type Quat } from '../base/math/quaternion.ts';
import { clamp, range } from '../base/math/scalar.ts';
import { add, type Vec3, vectorAt } from '../base/math/vector.ts';
import { quoted, uniqueName } from '../base/text.ts';
import { heldPose } from '../evaluate/holds.ts';
import { gripOf } from '../evaluate/kinematics/grip.ts';
import {
  carrierSpace,
  carryPlace,
  NO_OFFSET,
  offsetOf,
  offsetValues,
  propOffset,
  seenFrom,
  within,
} from '../evaluate/propCarry.ts';
import { propPlace } from '../evaluate/props.ts';
import type { Rig } from '../model/rig/rig.ts';
import type { Anchor } from '../model/sequence/hold.ts';
import {
  type Carrier,
  carrierOf,
  carryAt,
  MAX_PASSES,
  MAX_PROPS,
  PROP_CHANNELS,
  PROP_SCALE_RANGE,
  type Prop,
  type PropModel,
} from '../model/sequence/prop.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { firstPropChannel, keyedProps, withProps } from '../model/sequence/trackLayout.ts';
import { removeHolds } from './holds.ts';
import { setValues } from './pose.ts';
import { withPasses } from './propFrames.ts';

/** A prop, and the frame from which it is edited. */
export interface PropAt {
  readonly index: number;
  readonly frame: number;
  /** Whether to key that frame, which must then be whole. Otherwise the prop changes on all frames. */
  readonly keys?: boolean;
}

/** In metres: how far ahead of the figure a prop is first laid on the ground. */
const GROUND_AHEAD = 0.5;

export function propChannels(sequence: Sequence, index: number): number[] {
  return range(PROP_CHANNELS.length).map((part) => firstPropChannel(sequence, index) + part);
}

export function hasOffsetKeys(sequence: Sequence, index: number): boolean {
  return propChannels(sequence, index).some((channel) => sequence.tracks[channel].keyCount > 0);
}

function changed(sequence: Sequence, index: number, change: Partial<Prop>): Sequence {
  return { ...sequence, props: sequence.props.with(index, { ...sequence.props[index], ...change }) };
}

function usualAnchor(rig: Rig, { model, scale, bone }: Pick<Prop, 'model' | 'scale' | 'bone'>): Anchor {
  if (bone !== null) return gripOf(rig, bone);
  return { position: [0, 0 - scale * model.min[1], GROUND_AHEAD - scale * model.min[2]], rotation: IDENTITY };
}

/** The right hand, any other hand, or else the body. */
export function usualCarrier({ limbs, body }: Rig): number {
  const arms = limbs.filter(({ kind }) => kind === 'arm');
  return (arms.find(({ side }) => side === 'right') ?? arms[0])?.end ?? body;
}

function withProp(sequence: Sequence, prop: Prop): Sequence {
  if (sequence.props.length >= MAX_PROPS) throw new InputError(`A sequence has at most ${MAX_PROPS} props.`);
  return withProps(sequence, [...keyedProps(sequence), { item: prop, tracks: [] }]);
}

/**
 * Adds a prop after the others. A hand gets it in its fist.
 * @example addProp(sequence, sword, usualCarrier(sequence.rig))
 */
export function addProp(sequence: Sequence, model: PropModel, bone: Carrier): Sequence {
  const name = uniqueName(
    model.name,
    sequence.props.map((prop) => prop.name),
  );
  const prop = { name, model, scale: 1, bone, passes: [] };
  return withProp(sequence, { ...prop, anchor: usualAnchor(sequence.rig, prop) });
}

/** Gives a sequence of the same rig a prop as it starts out, unless it has one of that name. */
export function shareProp(sequence: Sequence, prop: Prop): Sequence {
  const hasIt = sequence.props.some(({ name }) => name === prop.name);
  return hasIt ? sequence : withProp(sequence, { ...prop, passes: [] });
}

/** With the holds to it. */
export function removeProp(sequence: Sequence, index: number): Sequence {
  const free = removeHolds(sequence, ({ target }) => target.kind === 'prop' && target.prop === index);
  const holds = free.holds.map((hold) => {
    const { target } = hold;
    return target.kind === 'prop' && target.prop > index
      ? { ...hold, target: { ...target, prop: target.prop - 1 } }
      : hold;
  });
  return withProps({ ...free, holds }, keyedProps(free).toSpliced(index, 1));
}

export function renameProp(sequence: Sequence, index: number, wanted: string): Sequence {
  const name = wanted.trim();
  if (name === '') throw new InputError('A prop needs a name.');
  if (name === sequence.props[index].name) return sequence;
  if (sequence.props.some((prop) => prop.name === name))
    throw new InputError(`Another prop is called ${quoted(name)}.`);
  return changed(sequence, index, { name });
}

export function scaleProp(sequence: Sequence, index: number, scale: number): Sequence {
  return changed(sequence, index, { scale: clamp(scale, PROP_SCALE_RANGE.min, PROP_SCALE_RANGE.max) });
}

/** Gives a prop to another carrier from the start, in its usual place there. */
export function attachProp(sequence: Sequence, index: number, bone: Carrier): Sequence {
  const prop = { ...sequence.props[index], bone };
  if (bone === sequence.props[index].bone) return sequence;
  return changed(sequence, index, withPasses({ ...prop, anchor: usualAnchor(sequence.rig, prop) }, prop.passes));
}

/** Another carrier takes the prop after a frame, from where it is then. It replaces any pass on that frame. */
export function passProp(sequence: Sequence, { index, frame }: PropAt, bone: Carrier): Sequence {
  const prop = sequence.props[index];
  if (!(frame > 0 && frame < intervalCount(sequence)))
    throw new InputError('A pass comes between the first frame and the last. Move the playhead there.');
  const passes = [...prop.passes.filter((pass) => pass.frame !== frame), { frame, bone }];
  const passed = withPasses(
    prop,
    passes.sort((a, b) => a.frame - b.frame),
  );
  if (passed.passes.length > MAX_PASSES) throw new InputError(`A prop has at most ${MAX_PASSES} passes.`);
  return changed(sequence, index, passed);
}

export function removePass(sequence: Sequence, index: number, pass: number): Sequence {
  const prop = sequence.props[index];
  return changed(sequence, index, withPasses(prop, prop.passes.toSpliced(pass, 1)));
}

/** As far as the passes on either side allow. */
export function movePass(sequence: Sequence, index: number, pass: number, wanted: number): Sequence {
  const { passes } = sequence.props[index];
  const earliest = Math.floor(passes[pass - 1]?.frame ?? 0) + 1;
  const latest = Math.ceil(passes[pass + 1]?.frame ?? intervalCount(sequence)) - 1;
  const frame = clamp(wanted, earliest, latest);
  if (earliest > latest || frame === passes[pass].frame) return sequence;
  return changed(sequence, index, { passes: passes.with(pass, { ...passes[pass], frame }) });
}

/** Keys the offset with each of `PROP_CHANNELS`, in metres or radians. */
export function keyOffset(sequence: Sequence, { index, frame }: PropAt, values: readonly number[]): Sequence {
  const channels = propChannels(sequence, index);
  const counts = values.map((value, part): [number, number] => [channels[part], value / PROP_CHANNELS[part].step]);
  return setValues(sequence, frame, new Map(counts));
}

/**
 * Puts a prop at a place in a frame's stage space. Without a key, it is the first carrier's anchor that changes, and
 * every later carry follows from that.
 */
export function placeProp(sequence: Sequence, at: PropAt, place: Anchor): Sequence {
  const { index, frame } = at;
  const prop = sequence.props[index];
  const carried = carryPlace(
    sequence,
    heldPose(sequence, frame),
    { index, carry: carryAt(prop, frame) },
    frame,
    heldPose,
  );
  if (at.keys) {
    const { position, rotation } = seenFrom(carried, place);
    const near = vectorAt(offsetValues(sequence, index, frame), 3);
    return keyOffset(sequence, at, [...position, ...toEuler(rotation, [0, 1, 2], near)]);
  }
  const wanted = within(place, seenFrom(propOffset(sequence, index, frame), NO_OFFSET));
  const { position, rotation } = within(prop.anchor, seenFrom(carried, wanted));
  return changed(sequence, index, { anchor: { position, rotation: normalizeQuat(rotation) } });
}

/** `offset` is in stage space, in metres. */
export function moveProp(sequence: Sequence, at: PropAt, offset: Vec3): Sequence {
  const { position, rotation } = propPlace(sequence, at.index, at.frame);
  return placeProp(sequence, at, { position: add(position, offset), rotation });
}

/** About its grip. `turn` is in stage space. */
export function turnProp(sequence: Sequence, at: PropAt, turn: Quat): Sequence {
  const { position, rotation } = propPlace(sequence, at.index, at.frame);
  return placeProp(sequence, at, { position, rotation: multiply(turn, rotation) });
}

/** Puts a prop in the usual place of whatever carries it at a frame. */
export function seatProp(sequence: Sequence, at: PropAt): Sequence {
  const prop = sequence.props[at.index];
  const bone = carrierOf(prop, carryAt(prop, at.frame));
  const space = carrierSpace(sequence, heldPose(sequence, at.frame), bone, at.frame);
  return placeProp(sequence, at, within(space, usualAnchor(sequence.rig, { ...prop, bone })));
}

/** How a prop sits on its first carrier, measured from its usual place there, as `PROP_CHANNELS` in metres or radians. */
export function seatValues({ rig, props }: Sequence, index: number): number[] {
  const { position, rotation } = seenFrom(usualAnchor(rig, props[index]), props[index].anchor);
  return [...position, ...toEuler(rotation, [0, 1, 2])];
}

/** The inverse of `seatValues`. */
export function setSeat(sequence: Sequence, index: number, values: readonly number[]): Sequence {
  return changed(sequence, index, {
    anchor: within(usualAnchor(sequence.rig, sequence.props[index]), offsetOf(values)),
  });
}
