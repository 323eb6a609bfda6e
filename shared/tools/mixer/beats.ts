import { wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { matchingPhase } from '../../edit/combine.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { contactsOf, spanOf } from '../feet/contacts.ts';
import { legsOf } from '../feet/legs.ts';

// A beat is a moment of a loop that is to coincide with the same beat of other loops. A loop's beats are ascending
// times in ms, less than one duration apart, and repeat on every lap.

/** The middle of each stance of a loop's first two legs. A foot that never lifts has none. */
const midStances = memoize((sequence: Sequence): readonly (readonly number[])[] =>
  legsOf(sequence.rig)
    .slice(0, 2)
    .map((leg) =>
      contactsOf(sequence)
        .filter(({ limb }) => sequence.rig.limbs[limb] === leg)
        .map((contact) => spanOf(sequence, contact))
        .filter(([first, last]) => last - first + 1 < sequence.frameCount)
        .map(([first, last]) => frameToTime(sequence, wrap((first + last) / 2, sequence.frameCount)))
        .sort((a, b) => a - b),
    ),
);

export function takesSteps(sequence: Sequence): boolean {
  return midStances(sequence)[0]?.length > 0;
}

/** Both feet's stances in turn, or null unless the feet alternate clearly. */
function alternatingBeats(sequence: Sequence): number[] | null {
  const [own, other = []] = midStances(sequence);
  const later = other.map((time) => own[0] + wrap(time - own[0], sequence.duration)).sort((a, b) => a - b);
  const alternates = own.every((time, step) => {
    const along = (later[step] - time) / ((own[step + 1] ?? own[0] + sequence.duration) - time);
    return along > 0.2 && along < 0.8;
  });
  return alternates && later.length === own.length ? own.flatMap((time, step) => [time, later[step]]) : null;
}

const matchingPhases = memoize((first: Sequence) => memoize((second: Sequence) => matchingPhase(first, second)));

/**
 * Beats for loops that play together. Mid-stance is matched rather than the heel strike, since there a walk and a run
 * both stand on one foot, under the body. Loops with no steps to go by are matched by their poses.
 */
export function beatsOf(loops: readonly Sequence[]): (readonly number[])[] {
  if (!loops.every(takesSteps)) return loops.map((loop) => [matchingPhases(loops[0])(loop) * loop.duration]);
  const alternating = loops.map(alternatingBeats);
  return alternating.every((beats) => beats !== null) ? alternating : loops.map((loop) => midStances(loop)[0]);
}
