import { InputError } from '../../base/errors.ts';
import { range, wrap } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { timeOfFrame } from '../../evaluate/holdTimes.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { Footsteps } from '../../model/sequence/footsteps.ts';
import { isFoothold } from '../../model/sequence/hold.ts';
import { loops, type Mark, type Sequence } from '../../model/sequence/sequence.ts';
import { contactsOf, PLANTED_HEIGHT, spanOf } from '../feet/contacts.ts';
import { legsOf, requireLegs } from '../feet/legs.ts';
import type { Span } from '../feet/runs.ts';
import { solePaths } from '../feet/solePaths.ts';

// Footsteps are not stored. They are worked out from the contacts, so no edit can leave them behind.

export type Footstep = Mark & { readonly kind: 'event' };

export const USUAL_FOOTSTEPS: Footsteps = { name: 'Footstep', byFoot: false };

/** In ms. A foot that was up for less has only bounced. */
const MIN_SWING_TIME = 100;

/** 0 for the left foot and 1 for the right, and on from there for each further pair, front to hind. */
function payloadOf(rig: Rig, leg: Limb): number {
  return 2 * rolesOf(rig).legRows.findIndex((row) => row.includes(leg)) + Number(leg.side !== 'left');
}

function nameOf({ name, byFoot }: Footsteps, leg: Limb): string {
  const words = leg.name.split(/\s+/).filter((word) => word !== '' && word.toLowerCase() !== 'leg');
  return byFoot ? name + words.map((word) => word[0].toUpperCase() + word.slice(1)).join('') : name;
}

/** The frames on which a foot comes down. One that stands from the start, or all through a loop, makes no step. */
function landingsOf(sequence: Sequence, leg: Limb): number[] {
  const { rig, frameCount, holds } = sequence;
  const limb = rig.limbs.indexOf(leg);
  const spans = contactsOf(sequence)
    .filter((contact) => contact.limb === limb)
    .map((contact) => spanOf(sequence, contact))
    .sort((a, b) => a[0] - b[0]);
  const lands = ([first, last]: Span, index: number): boolean => {
    if (loops(sequence) ? last - first + 1 >= frameCount : first === 0) return false;
    if (sequence.contacts || (index === 0 && !loops(sequence))) return true;
    const lifted = index > 0 ? spans[index - 1][1] : spans[spans.length - 1][1] - frameCount;
    return timeOfFrame(sequence, first) - timeOfFrame(sequence, lifted) >= MIN_SWING_TIME;
  };
  if (sequence.contacts) return spans.filter(lands).map(([first]) => first);

  // A contact that is found starts a little above the floor. The step is where the foot is held, or else where it touches.
  const path = solePaths(sequence)[legsOf(rig).indexOf(leg)];
  const held = new Set(
    holds
      .filter((hold) => hold.limb === limb && isFoothold(rig, hold))
      .map(({ start }) => Math.round(start) % frameCount),
  );
  return spans.filter(lands).map(([first, last]) => {
    const frames = range(last - first + 1).map((step) => wrap(first + step, frameCount));
    const height = (frame: number): number => path.height(frame * path.samplesPerFrame);
    const settles = (frame: number): boolean => height(frame) <= PLANTED_HEIGHT || height(frame + 1) >= height(frame);
    return frames.find((frame) => held.has(frame)) ?? frames.find(settles) ?? frames[0];
  });
}

/** A sequence's footsteps in frame order, or none if it has them off. */
export const footstepsOf = memoize((sequence: Sequence): readonly Footstep[] => {
  const { rig, footsteps } = sequence;
  if (!footsteps) return [];
  return legsOf(rig)
    .flatMap((leg) =>
      landingsOf(sequence, leg).map(
        (frame): Footstep => ({ kind: 'event', name: nameOf(footsteps, leg), payload: payloadOf(rig, leg), frame }),
      ),
    )
    .sort((a, b) => a.frame - b.frame);
});

/**
 * Turns footsteps on, or with null off. Plain events of their names are removed, as after an export and an import they
 * would sound twice.
 * @throws InputError for a rig with no legs, or an empty name.
 */
export function setFootsteps(sequence: Sequence, wanted: Footsteps | null): Sequence {
  const { footsteps: old, ...without } = sequence;
  if (!wanted) return old ? without : sequence;
  const footsteps = { ...wanted, name: wanted.name.trim() };
  if (footsteps.name === '') throw new InputError('The footsteps need a name.');
  if (old?.name === footsteps.name && old.byFoot === footsteps.byFoot) return sequence;
  const names = requireLegs(sequence.rig).map((leg) => nameOf(footsteps, leg));
  const marks = sequence.marks.filter((mark) => mark.kind !== 'event' || !names.includes(mark.name));
  return { ...sequence, marks, footsteps };
}

/** The same sequence with its footsteps as plain events, which no longer follow the feet. */
export const withFootstepEvents = memoize((sequence: Sequence): Sequence => {
  if (!sequence.footsteps) return sequence;
  const marks = [...sequence.marks, ...footstepsOf(sequence)].sort((a, b) => a.frame - b.frame);
  return { ...setFootsteps(sequence, null), marks };
});
