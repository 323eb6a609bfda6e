import { setLinked } from '@manikin/shared/edit/link';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { Sequence, SequenceType } from '@manikin/shared/model/sequence/sequence';
import { Curve, HANDLE_SPAN, type Track } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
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
