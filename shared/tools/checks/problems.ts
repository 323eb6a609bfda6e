import { COUNTS_PER_DEGREE, lerp, range } from '../../base/math/scalar.ts';
import { finish, type Steps } from '../../base/steps.ts';
import { formatCount, plural } from '../../base/text.ts';
import { LIMB_KINDS, limbPairs } from '../../edit/link.ts';
import { isClassic } from '../../model/rig/classic.ts';
import type { LimbKind } from '../../model/rig/rig.ts';
import { NO_SKIN, type Skin } from '../../model/rig/skin.ts';
import { boneLabel } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { legsOf } from '../feet/legs.ts';
import { fleshSteps } from '../weight/flesh.ts';
import { handProblems, hoverProblems, kneeProblems, sunkenSkinProblems } from './bodyProblems.ts';
import { footProblems } from './footProblems.ts';
import { popProblems } from './pops.ts';
import { Postures } from './postures.ts';
import type { Problem } from './problem.ts';
import { SampledMotion } from './sampledMotion.ts';

/** Unlinked limbs that match on this share of their frames were meant to match on all. */
const NEARLY_LINKED = 0.7;
/** In degrees. Less than this is lost among the steps of MANEDIT's integer arithmetic and of its screen. */
const MIN_JITTER = 1.5;

function linkProblem(sequence: Sequence, kind: LimbKind): Problem[] {
  const { rig, link, frameCount, tracks } = sequence;
  if (!link) return [];
  const pairs = limbPairs(rig, kind);
  let worst = { gap: 0, frame: 0, channel: 0 };
  const matching = range(frameCount).filter((frame) => {
    let matches = true;
    for (const { left, right, sign } of pairs) {
      const mirrored = sign * valueAt(tracks[right], frame + link.offset, frameCount);
      const gap = Math.abs(valueAt(tracks[left], frame, frameCount) - mirrored);
      if (gap > worst.gap) worst = { gap, frame, channel: left };
      if (gap >= 1) matches = false;
    }
    return matches;
  });
  if (matching.length === frameCount || (!link[kind] && matching.length < NEARLY_LINKED * frameCount)) return [];
  const { bone } = rig.channels[worst.channel];
  const message = `${boneLabel(rig, bone)} does not mirror the right side on ${plural(frameCount - matching.length, 'frame')}.`;
  return [{ kind: 'link', message, frame: worst.frame, bone, remedy: kind === 'arm' ? 'linkArms' : 'linkLegs' }];
}

function linkProblems(sequence: Sequence): Problem[] {
  if (sequence.type !== 'split' || sequence.link) return LIMB_KINDS.flatMap((kind) => linkProblem(sequence, kind));
  const message = `A split cycle of ${plural(sequence.frameCount, 'frame')} cannot link its sides: it needs an even number.`;
  return [{ kind: 'link', message, frame: 0, bone: -1, remedy: 'doubleFrames' }];
}

/** MANEDIT divides by the shorter of its two interval lengths, and so inflates every value during the longer ones. */
function jitterProblems(sequence: Sequence): Problem[] {
  const { rig, frameCount, frameDurations, tracks } = sequence;
  const [duration, intervals] = [Math.round(sequence.duration), intervalCount(sequence)];
  if (!isClassic(rig) || frameDurations || intervals === 0 || duration % intervals === 0) return [];
  let worst = { value: 0, frame: 0, bone: -1 };
  for (const [channel, { kind, bone }] of rig.channels.entries()) {
    for (const { frames, values } of kind === 'rotate' ? tracks[channel].chunks : []) {
      for (const [key, value] of values.entries()) {
        if (Math.abs(value) > worst.value) worst = { value: Math.abs(value), frame: frames[key], bone };
      }
    }
  }
  const degrees = worst.value / Math.floor(duration / intervals) / COUNTS_PER_DEGREE;
  if (degrees < MIN_JITTER) return [];
  const message = `${boneLabel(rig, worst.bone)} jitters by up to ${Math.round(degrees)}° in MANEDIT: ${plural(frameCount, 'frame')} do not divide ${formatCount(duration)} ms into whole intervals.`;
  return [{ kind: 'jitter', message, frame: worst.frame, bone: worst.bone, remedy: 'steadyFrames' }];
}

/** Runs steps that make up the part of a longer work between two fractions. */
function* part<Result>(steps: Steps<Result>, from: number, to: number): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield lerp(from, to, step.value);
  }
}

/** As `findProblems`, for a caller that must stay responsive. */
export function* problemSteps(sequence: Sequence, skin: Skin): Steps<readonly Problem[]> {
  const motion = yield* part(SampledMotion.of(sequence), 0, 0.4);
  const pops = yield* part(popProblems(motion), 0.4, 0.5);
  const found = [pops, linkProblems(sequence), jitterProblems(sequence)];
  // A rig without legs has no floor to speak of.
  const stands = legsOf(sequence.rig).length > 0;
  if (sequence.rig.limbs.length > 0) {
    yield* part(fleshSteps(sequence.rig, skin), 0.5, 0.6);
    const postures = yield* part(Postures.of(motion, skin), 0.6, 1);
    found.push(handProblems(postures));
    if (stands) {
      const snaps = kneeProblems(postures).filter(
        (snap) => !pops.some(({ frame }) => Math.abs(frame - snap.frame) <= 1),
      );
      found.unshift(footProblems(sequence), hoverProblems(postures), sunkenSkinProblems(postures), snaps);
    }
  }
  return found.flat().sort((a, b) => a.frame - b.frame);
}

/**
 * What an animator would want to mend in a sequence, in frame order.
 * @param skin That of the rig's model. Without it, an imported character is judged by its joints and soles alone.
 */
export function findProblems(sequence: Sequence, skin: Skin = NO_SKIN): readonly Problem[] {
  return finish(problemSteps(sequence, skin));
}
