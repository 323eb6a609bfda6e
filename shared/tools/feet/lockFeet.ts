import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { moveBetween } from '../../base/math/placement.ts';
import { fromAxisAngle } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, UP } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { fitted } from '../../edit/holdFrames.ts';
import { withoutFootholds } from '../../edit/holds.ts';
import { restoreLinks } from '../../edit/link.ts';
import { subdivide } from '../../edit/resample.ts';
import type { Hold } from '../../model/sequence/hold.ts';
import { describeTravel } from '../../model/sequence/path.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { keyedHolds, withHolds } from '../../model/sequence/trackLayout.ts';
import { PLANTED_HEIGHT, STANCE_HEIGHT } from './contacts.ts';
import { betterTravel } from './fitSpeed.ts';
import { hoverSpans } from './hovering.ts';
import { requireLegs, sizeOf } from './legs.ts';
import { LegTrack, type Planting } from './legTrack.ts';
import { planPlantings } from './plantings.ts';
import { faultOf, measureSlip, SLIP_TARGET, supportedShare } from './slip.ts';
import { solePaths } from './solePaths.ts';

/** In ms. A hold starts and ends on a frame, or on a part of one that is no longer than this. */
const MAX_INTERVAL = 42;

/** A speed that is off by more than this share cannot be hidden by moving the feet. */
const MAX_SPEED_ERROR = 0.35;

/** Past either end of a sequence an ease runs on by this factor, so that it keeps the foot off the floor to the last. */
const END_EASE = 1.5;

/** In metres, for a person: how far a linked foot may be moved to mirror its partner. */
const MAX_LINK_GAP = 0.06;

/** A figure that has a foot near the floor for this share of the time walks or stands, and must keep one on it. */
const SUPPORTED = { before: 0.99, after: 0.75 };

/** As a share of the leg's length. With its hips lower than this, a figure may have its weight on a knee. */
const KNEELING_HEIGHT = 0.65;

/** One leg's holds. Each eases over the whole of the steps before and after it. */
function holdsOf(track: LegTrack, plantings: readonly Planting[], parts: number): Hold[] {
  const { sequence, steps } = track.path;
  const isLoop = loops(sequence);
  return plantings.map(({ first, last, print, lift = 0 }, index): Hold => {
    const previous = plantings[index - 1]?.last ?? (isLoop ? plantings[plantings.length - 1].last - steps : null);
    const next = plantings[index + 1]?.first ?? (isLoop ? plantings[0].first + steps : null);
    const anchorFrame = isLoop || first > 0 ? (!isLoop && last === steps ? last : Math.round((first + last) / 2)) : 0;
    const { x, z, heading } = moveBetween(track.path.placement(anchorFrame), print);
    return {
      limb: sequence.rig.limbs.indexOf(track.leg),
      joint: 'end',
      target: { kind: 'ground' },
      anchor: { position: [x, 0, z], rotation: fromAxisAngle(UP, heading) },
      start: first / parts,
      end: last / parts,
      anchorFrame: anchorFrame / parts,
      easeIn: (previous === null ? END_EASE * first : first - previous) / parts,
      easeOut: (next === null ? END_EASE * (steps - last) : next - last) / parts,
      lift,
    };
  });
}

/** A foot with no stance may still go through the floor. It is held for the instant when it is deepest. */
function touchDown(track: LegTrack): Planting[] {
  const { path } = track;
  const deepest = range(path.sequence.frameCount).reduce((a, b) => (path.height(b) < path.height(a) ? b : a));
  return path.height(deepest) < 2 * PLANTED_HEIGHT
    ? [{ first: deepest, last: deepest, print: track.printAt(deepest) }]
    : [];
}

/** Linked legs share their holds, mirrored, unless the body is too different over each for that. */
function withLinkIfItHolds(held: Sequence): Sequence {
  if (!held.link?.leg) return held;
  const linked = restoreLinks({ ...held, link: null }, held);
  const freed = { ...held, link: { ...held.link, leg: false } };
  const gaps = linked.holds.map(({ limb, anchor }) =>
    Math.min(
      ...held.holds.filter((own) => own.limb === limb).map((own) => distance(own.anchor.position, anchor.position)),
    ),
  );
  const isAlike = gaps.every((gap) => gap < MAX_LINK_GAP * sizeOf(held.rig));
  return isAlike && faultOf(linked) < Math.max(1, faultOf(freed)) ? linked : freed;
}

/**
 * Holds each foot to the ground for its stances, in place of any such holds that it had. No key or frame changes. A
 * sequence whose feet are planted already comes back itself.
 * @throws InputError if the rig has no legs, a loop's speed is far from its stride's, or the feet cannot be held.
 */
export function lockFeet(sequence: Sequence): Sequence {
  const { rig, name } = sequence;
  requireLegs(rig);
  const hovers =
    measureSlip(sequence).stances.some(({ plantedTime, duration }) => plantedTime < duration / 3) ||
    hoverSpans(solePaths(sequence), PLANTED_HEIGHT).length > 0;
  if (faultOf(sequence) < 1 && !hovers) return sequence;
  const free = withoutFootholds(sequence);
  const stride = betterTravel(free, MAX_SPEED_ERROR);
  if (stride !== null) {
    throw new InputError(
      `"${name}" strides at about ${describeTravel(stride)}, but its speed is ${describeTravel(sequence)}. Fit the speed first.`,
    );
  }

  // Only the latest sequence's soles are cached, so all that is asked of this one is asked now.
  const [before, wasSupported] = [measureSlip(free).drift, supportedShare(free, STANCE_HEIGHT) > SUPPORTED.before];
  const intervals = intervalCount(free) || 1;
  const parts =
    Math.min(Math.ceil(free.duration / intervals / MAX_INTERVAL), Math.floor((LIMITS.frames - 1) / intervals)) || 1;
  const tracks = LegTrack.of(subdivide(free, parts));
  const holds = planPlantings(tracks).flatMap((plantings, leg) =>
    holdsOf(
      tracks[leg],
      plantings.length > 0 ? plantings : touchDown(tracks[leg]),
      intervalCount(free) > 0 ? parts : 1,
    ),
  );
  const locked = withLinkIfItHolds(
    withHolds(free, [...holds.map((hold) => ({ item: fitted(free, hold), tracks: [] })), ...keyedHolds(free)]),
  );

  const after = measureSlip(locked).drift;
  const isOnFeet = !free.contacts && tracks.every((track) => track.isUpright([0, track.path.steps], KNEELING_HEIGHT));
  if (isOnFeet && wasSupported && supportedShare(locked, PLANTED_HEIGHT) < SUPPORTED.after) {
    throw new InputError(
      `The feet of "${name}" cannot be locked: they slide too fast to bear its weight. Fit the speed, or key the steps.`,
    );
  }
  if (after >= SLIP_TARGET && after > before / 2) {
    throw new InputError(
      `The feet of "${name}" cannot be locked: the legs do not reach their footprints, and would still slide ${formatCount(Math.round(after))} mm.`,
    );
  }
  return locked;
}
