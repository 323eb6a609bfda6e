import { moveBetween } from '../../base/math/placement.ts';
import { add, dot, subtract, ZERO } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { travels } from '../../evaluate/path.ts';
import { type Contact, loops, type Sequence } from '../../model/sequence/sequence.ts';
import { legsOf } from './legs.ts';
import { runsOf, type Span } from './runs.ts';
import { type SolePath, solePaths } from './solePaths.ts';

/** A stance is found wherever a sole is this near the floor, in metres. It is loose because real files hover. */
export const STANCE_HEIGHT = 0.02;

/** A foot is planted while its lowest sole point is no higher than this, in metres. */
export const PLANTED_HEIGHT = 0.005;
/** How high a person's foot may hang in a roughly posed walk, in metres, and still be meant to carry the figure. */
export const HIGHEST_HOVER = 0.1;
/** In ms. */
const LONGEST_SKIM = 200;

/** A contact's frames, with the last numbered on past the seam if it crosses one. */
export function spanOf({ frameCount }: Sequence, { start, end }: Omit<Contact, 'limb'>): Span {
  return [start, end < start ? end + frameCount : end];
}

/** Whether a foot only swings low, without touching: briefly, and faster than the figure travels. */
export function isSkim(path: SolePath, [first, last]: Span): boolean {
  const time = path.time(last) - path.time(first);
  if (path.sequence.contacts || !travels(path.sequence) || time > LONGEST_SKIM) return false;
  let swing = ZERO;
  for (let sample = first; sample <= last; sample++) {
    if (path.height(sample) <= PLANTED_HEIGHT) return false;
    if (sample === last) break;
    const [from, to] = path.stroke(sample);
    swing = add(swing, subtract(to, from));
  }
  const { x, z } = moveBetween(path.placement(first), path.placement(Math.max(last, first + 1)));
  return (x !== 0 || z !== 0) && dot(swing, [x, 0, z]) >= 0;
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
  const { rig } = sequence;
  return solePaths(sequence).flatMap((path, index) => {
    const limb = rig.limbs.indexOf(legsOf(rig)[index]);
    const frames = stanceSpans(path, limb)
      .filter((span) => !isSkim(path, span))
      .map(
        ([first, last]): Span => [Math.round(first / path.samplesPerFrame), Math.round(last / path.samplesPerFrame)],
      );
    return contactsFromFrames(sequence, limb, framesWithin(sequence, frames));
  });
});

function framesWithin({ frameCount }: Sequence, spans: readonly Span[]): Uint8Array {
  const within = new Uint8Array(frameCount);
  for (const [first, last] of spans) for (let frame = first; frame <= last; frame++) within[frame % frameCount] = 1;
  return within;
}

function contactsFromFrames(sequence: Sequence, limb: number, down: Uint8Array): Contact[] {
  const runs = runsOf(sequence.frameCount, (frame) => down[frame] === 1, loops(sequence));
  return runs.map(([start, last]) => ({ limb, start, end: last % sequence.frameCount }));
}

/** Gives one foot just these contacts, joining any that touch. The other feet keep theirs, which become edited too. */
export function setContacts(sequence: Sequence, limb: number, spans: readonly Omit<Contact, 'limb'>[]): Sequence {
  const down = framesWithin(
    sequence,
    spans.map((span) => spanOf(sequence, span)),
  );
  const others = contactsOf(sequence).filter((contact) => contact.limb !== limb);
  return {
    ...sequence,
    contacts: [...others, ...contactsFromFrames(sequence, limb, down)].sort((a, b) => a.limb - b.limb),
  };
}

/** Forgets edited contacts, so that they are found from the motion again. */
export function resetContacts(sequence: Sequence): Sequence {
  return sequence.contacts ? { ...sequence, contacts: null } : sequence;
}
