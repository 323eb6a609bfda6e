import { clamp, wrap } from '../math/scalar.ts';
import { memoize } from '../memoize.ts';
import { type Contact, loops, type Sequence } from '../sequence/sequence.ts';
import { legsOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import { type SolePath, solePaths } from './solePaths.ts';

/** A stance is found wherever a sole is this near the floor, in metres. It is loose because real files hover. */
export const STANCE_HEIGHT = 0.02;

/** A foot is planted while its lowest sole point is no higher than this, in metres. */
export const PLANTED_HEIGHT = 0.005;
/** In ms. */
const LONGEST_SKIM = 200;

/** A contact's frames, with the last numbered on past the seam if it crosses one. */
export function spanOf({ frameCount }: Sequence, { start, end }: Contact): Span {
  return [start, end < start ? end + frameCount : end];
}

/** Whether a foot only swings low, without touching: briefly, and faster than the figure travels. */
export function isSkim(path: SolePath, [first, last]: Span): boolean {
  const time = path.time(last) - path.time(first);
  if (path.sequence.contacts || path.sequence.speed === 0 || time > LONGEST_SKIM) return false;
  let travel = 0;
  for (let sample = first; sample <= last; sample++) {
    if (path.height(sample) <= PLANTED_HEIGHT) return false;
    if (sample < last) travel += path.skid(sample, 0)[2];
  }
  return travel * path.sequence.speed >= 0;
}

/** The samples of each stance of the foot with this limb index: the sequence's edited contacts, or else those found. */
export function stanceSpans(path: SolePath, limb: number): Span[] {
  const { sequence, steps, samplesPerFrame } = path;
  const isLoop = loops(sequence);
  const spans = sequence.contacts
    ? sequence.contacts
        .filter((contact) => contact.limb === limb)
        .map((contact) => spanOf(sequence, contact))
        .map(([first, last]): Span => [first * samplesPerFrame, last * samplesPerFrame])
    : runsOf(isLoop ? steps : steps + 1, (sample) => path.height(sample) <= STANCE_HEIGHT, isLoop);
  const lastOfLap = steps - (sequence.contacts ? samplesPerFrame : 1);
  return spans.map(([first, last]) => (isLoop && last - first >= lastOfLap ? [first, first + steps] : [first, last]));
}

/** When each foot is down: the edited contacts if there are any, or else those found, to the nearest frame. */
export const contactsOf = memoize((sequence: Sequence): readonly Contact[] => {
  if (sequence.contacts) return sequence.contacts;
  const { rig, frameCount } = sequence;
  return solePaths(sequence).flatMap((path, index) => {
    const limb = rig.limbs.indexOf(legsOf(rig)[index]);
    const down = new Uint8Array(frameCount);
    for (const span of stanceSpans(path, limb)) {
      if (isSkim(path, span)) continue;
      const [first, last] = span.map((sample) => Math.round(sample / path.samplesPerFrame));
      for (let frame = first; frame <= last; frame++) down[frame % frameCount] = 1;
    }
    return contactsFromFrames(sequence, limb, down);
  });
});

function contactsFromFrames(sequence: Sequence, limb: number, down: Uint8Array): Contact[] {
  const runs = runsOf(sequence.frameCount, (frame) => down[frame] === 1, loops(sequence));
  return runs.map(([start, last]) => ({ limb, start, end: last % sequence.frameCount }));
}

/** Marks a foot as down or up over some frames, which in a loop may run past either end. Contacts that touch are joined. */
export function setFootDown(sequence: Sequence, limb: number, [first, last]: Span, isDown: boolean): Sequence {
  const { frameCount } = sequence;
  const down = new Uint8Array(frameCount);
  const paint = ([from, to]: Span, value: number): void => {
    for (let frame = from; frame <= to; frame++) {
      down[loops(sequence) ? wrap(frame, frameCount) : clamp(frame, 0, frameCount - 1)] = value;
    }
  };
  const present = contactsOf(sequence);
  for (const contact of present) if (contact.limb === limb) paint(spanOf(sequence, contact), 1);
  paint([first, last], Number(isDown));
  const others = present.filter((contact) => contact.limb !== limb);
  const contacts = [...others, ...contactsFromFrames(sequence, limb, down)].sort((a, b) => a.limb - b.limb);
  return { ...sequence, contacts };
}

/** Forgets edited contacts, so that they are found from the motion again. */
export function resetContacts(sequence: Sequence): Sequence {
  return sequence.contacts ? { ...sequence, contacts: null } : sequence;
}
