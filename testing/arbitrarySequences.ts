import { restoreLinks, setLinked } from '@manikin/shared/edit/link';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { FULL_WEIGHT, LAYER_MODES } from '@manikin/shared/model/sequence/layer';
import type { Sequence, SequenceType } from '@manikin/shared/model/sequence/sequence';
import { Curve, EMPTY_TRACK, HANDLE_SPAN, type Track } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { withLayers } from '@manikin/shared/model/sequence/trackLayout';
import fc from 'fast-check';

/** Repeated values are common, since holds are where curves have their special cases. */
const value = fc.oneof(fc.integer({ min: -20_000, max: 20_000 }), fc.constantFrom(0, 500));
const handleTime = fc.integer({ min: 1, max: HANDLE_SPAN - 1 });

export function arbitraryTrack(
  frameCount: number,
  curves: readonly Curve[] = Object.values(Curve),
): fc.Arbitrary<Track> {
  const key = fc.record({
    frame: fc.nat(frameCount - 1),
    value,
    curve: fc.constantFrom(...curves),
    handles: fc
      .tuple(handleTime, value, handleTime, value)
      .map(([a, out, b, into]) => [Math.min(a, b), out, Math.max(a, b), into] as const),
  });
  return fc.array(key, { maxLength: 8 }).map((keys) => trackFromKeys(keys));
}

/** Of any type unless told, with sparse keys of every curve. A split cycle may have its legs linked. */
export function arbitrarySequence(
  rig: Rig,
  types: readonly SequenceType[] = ['once', 'cycle', 'split'],
  curves?: readonly Curve[],
): fc.Arbitrary<Sequence> {
  return fc
    .tuple(fc.constantFrom(...types), fc.integer({ min: 1, max: 14 }), fc.boolean())
    .chain(([type, count, linked]) => {
      const frameCount = type === 'split' ? count + (count % 2) : count;
      const length = rig.channels.length;
      return fc.array(arbitraryTrack(frameCount, curves), { minLength: length, maxLength: length }).map((tracks) => {
        const sequence = createSequence(rig, { name: 'Random', type, frameCount, duration: 840, speed: 900, tracks });
        return type === 'split' ? setLinked(sequence, 'leg', linked) : sequence;
      });
    });
}

/** As `arbitrarySequence`, under one to three layers of any mode, mask and weight, some of them silent. */
export function arbitraryLayeredSequence(
  rig: Rig,
  types?: readonly SequenceType[],
  curves?: readonly Curve[],
): fc.Arbitrary<Sequence> {
  const rarely = fc.nat(5).map((pick) => pick === 5);
  const item = fc.record({
    mode: fc.constantFrom(...LAYER_MODES),
    mask: fc.option(fc.subarray([...rig.bones.keys()]), { freq: 2 }),
    muted: rarely,
    solo: rarely,
  });
  return arbitrarySequence(rig, types, curves).chain((sequence) => {
    const { length } = rig.channels;
    const track = fc.oneof(fc.constant(EMPTY_TRACK), arbitraryTrack(sequence.frameCount, curves));
    const weightKey = fc.record({
      frame: fc.nat(sequence.frameCount - 1),
      value: fc.oneof(fc.nat(FULL_WEIGHT), fc.constantFrom(0, FULL_WEIGHT)),
      curve: fc.constant(Curve.smooth),
    });
    const layer = fc.tuple(
      item,
      fc.array(track, { minLength: length, maxLength: length }),
      fc.array(weightKey, { maxLength: 3 }),
    );
    return fc.array(layer, { minLength: 1, maxLength: 3 }).map((layers) => {
      const keyed = layers.map(([fields, tracks, weights], at) => ({
        item: { name: `Layer ${at}`, ...fields },
        tracks: [...tracks, trackFromKeys(weights)],
      }));
      return restoreLinks(sequence, withLayers(sequence, keyed));
    });
  });
}
