import { angleBetween } from '../../base/math/quaternion.ts';
import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT, range, TURN, wrap } from '../../base/math/scalar.ts';
import { finish, type Steps } from '../../base/steps.ts';
import { linkedPairs } from '../../edit/link.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { layerChannels } from '../../evaluate/layers.ts';
import { allChannels, boneLabel, channelsOfKind, lineage } from '../../model/rig/structure.ts';
import { segmentAt, valueAt } from '../../model/sequence/curve.ts';
import { isPlain, loops, periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { Curve } from '../../model/sequence/track.ts';
import { firstPoseChannel } from '../../model/sequence/trackLayout.ts';
import { leverageOf } from '../cleanup/leverage.ts';
import { type SuddenMove, suddenMoves, timeOfSample } from '../cleanup/suddenMoves.ts';
import type { Problem } from './problem.ts';
import { repeatedFrameProblems } from './repeatedFrame.ts';
import { SampledMotion } from './sampledMotion.ts';

/** In mm, at the farthest part that a joint carries on a figure of a person's height. */
const MIN_TRAVEL = { spike: 30, jump: 90, seam: 45 };
/** In degrees. This much is a pop however little the joint carries. */
const ALWAYS_SEEN = { spike: 15, jump: 30, seam: 15 };
/** In mm: as `ALWAYS_SEEN`, for a channel that moves. */
const MIN_STRAY_MOVE = 150;
/** In ms, to each side: the time over which a joint's usual pace is taken. */
const SURROUNDINGS = 300;
/** How many times that pace a pop moves at. */
const PACE_RATIOS = { spike: 0.7, jump: 3, seam: 1.5 };
/** So many joints that pop at once are the whole body. */
const MIN_MANY_JOINTS = 4;

interface Pop extends SuddenMove {
  readonly channel: number;
  /** In mm, as for `MIN_TRAVEL`. */
  readonly travel: number;
}

/** The tracks whose keys make one of the rig's channels: the base's, and those of layers that are heard. */
export function tracksBehind(sequence: Sequence, channel: number): number[] {
  const layers = [...layerChannels(sequence).entries()].filter(([, channels]) => channels.includes(channel));
  return [channel, ...layers.map(([layer]) => firstPoseChannel(sequence, layer) + channel)];
}

function isStepped({ sequence, samplesPerFrame }: SampledMotion, { channel, first, last }: Pop): boolean {
  return tracksBehind(sequence, channel).some((track) =>
    range(last - first).some((step) => {
      const { from } = segmentAt(sequence.tracks[track], (first + step) / samplesPerFrame, periodOf(sequence));
      return from?.curve === Curve.step && sequence.tracks[track].keyCount > 1;
    }),
  );
}

/**
 * A pop counts only if the bone makes it. Near gimbal lock two angles can race while their bone hardly turns, and a joint
 * may turn quickly just to keep its bone still under its parent.
 */
function boneMakes(motion: SampledMotion, { channel, isSpike, first, last, size }: Pop): boolean {
  const { rig } = motion.sequence;
  const { kind, bone } = rig.channels[channel];
  // A whole turn between two frames leaves the bone where it was, but spins it on the way.
  if (kind !== 'rotate' || size > 0.75 * TURN) return true;
  const [from, to] = [first, isSpike ? (first + last) / 2 : last].map((sample) => new Poser(rig, motion.pose(sample)));
  const [own, ownAfter] = [from, to].map(({ values }) => localTransform(rig, bone, values).rotation);
  const turn = Math.min(angleBetween(own, ownAfter), angleBetween(from.rotation(bone), to.rotation(bone)));
  return turn / RADIANS_PER_COUNT > size / 2;
}

/** A runner's knee may turn 30° in a frame, so a pop must also stand out from what its joint does around that time. */
function standsOut(motion: SampledMotion, { channel, isSpike, first, last, size, duration }: Pop): boolean {
  const { sequence, times } = motion;
  const { kind, bone } = sequence.rig.channels[channel];
  const signals = channelsOfKind(sequence.rig, bone, kind).flatMap((each) => motion.signal(each) ?? []);
  const reach = Math.max(2, Math.ceil((SURROUNDINGS * times.length) / sequence.duration));
  const speeds = range(2 * reach)
    .map((step) => (step < reach ? first - 1 - step : last + step - reach))
    .filter((at) =>
      loops(sequence) ? wrap(at - first, times.length) >= last - first : at >= 0 && at + 1 < times.length,
    )
    .map((at) => {
      const moves = signals.map(({ values }) => values[wrap(at + 1, times.length)] - values[wrap(at, times.length)]);
      return Math.hypot(...moves) / (timeOfSample(signals[0], at + 1) - timeOfSample(signals[0], at));
    })
    .sort((a, b) => a - b);
  const usual = speeds[Math.floor(0.75 * speeds.length)] ?? 0;
  const ratio = isSpike ? PACE_RATIOS.spike : isAtSeam(motion, first, last) ? PACE_RATIOS.seam : PACE_RATIOS.jump;
  return ((isSpike ? 2 : 1) * size) / duration > ratio * usual;
}

function isAtSeam({ sequence, times }: SampledMotion, first: number, last: number): boolean {
  return loops(sequence) && first < times.length && last >= times.length;
}

function popsOf(motion: SampledMotion, channel: number): Pop[] {
  const { sequence, samplesPerFrame } = motion;
  const [signal, leverage] = [motion.signal(channel), leverageOf(sequence.rig)[channel]];
  if (!signal || leverage === 0) return [];
  const isAngle = sequence.rig.channels[channel].kind === 'rotate';
  const limit = (kind: keyof typeof MIN_TRAVEL): number =>
    Math.min(MIN_TRAVEL[kind] / leverage, isAngle ? ALWAYS_SEEN[kind] * COUNTS_PER_DEGREE : Infinity);
  const stray = isAngle ? ALWAYS_SEEN.spike * COUNTS_PER_DEGREE : MIN_STRAY_MOVE / leverage;
  // A linked limb makes the same move in mid-cycle on the other side, so it is not the seam's doing.
  const isLinked = linkedPairs(sequence).some(({ left, right }) => left === channel || right === channel);
  const limits = { spike: limit('spike'), jump: limit('jump'), seam: limit(isLinked ? 'jump' : 'seam'), stray };
  return suddenMoves(signal, limits, isPlain(sequence) ? [samplesPerFrame] : [1, samplesPerFrame])
    .map((move) => ({ ...move, channel, travel: move.size * leverage }))
    .filter((pop) => standsOut(motion, pop) && !isStepped(motion, pop) && boneMakes(motion, pop));
}

/** Pops that happen together, the most visible first. */
function together(pops: readonly Pop[]): Pop[][] {
  const groups: Pop[][] = [];
  let end = 0;
  for (const pop of pops.toSorted((a, b) => a.first - b.first)) {
    if (pop.first < end) groups[groups.length - 1].push(pop);
    else groups.push([pop]);
    end = Math.max(end, pop.last);
  }
  return groups.map((group) => group.sort((a, b) => b.travel - a.travel));
}

/** Whether keys make a pop, rather than a hold or a layer's weight. */
function isKeyed({ sequence, samplesPerFrame }: SampledMotion, { channel, isSpike, first, last, size }: Pop): boolean {
  return tracksBehind(sequence, channel).some((track) => {
    const at = (sample: number): number =>
      valueAt(sequence.tracks[track], sample / samplesPerFrame, periodOf(sequence));
    const change = isSpike ? at((first + last) / 2) - (at(first) + at(last)) / 2 : at(last) - at(first);
    return Math.abs(change) > size / 2;
  });
}

function problemOf(motion: SampledMotion, group: readonly Pop[]): Problem {
  const { sequence, samplesPerFrame } = motion;
  const { rig, frameCount } = sequence;
  const [worst] = group;
  const { isSpike, first, last, size, duration } = worst;
  const { bone, kind } = rig.channels[worst.channel];
  const others = new Set(group.map(({ channel }) => rig.channels[channel].bone)).size - 1;
  const isWhole = others + 1 >= MIN_MANY_JOINTS || lineage(rig, rolesOf(rig).pelvis).includes(bone);
  const subject = isWhole ? 'The whole body' : boneLabel(rig, bone);
  const amount =
    kind === 'rotate' ? `${Math.round(size / COUNTS_PER_DEGREE)}°` : `${Math.round(size * rig.millimetresPerCount)} mm`;
  const company = isWhole || others === 0 ? '' : `, with ${others === 1 ? 'another joint' : `${others} other joints`}`;

  if (!isSpike && isAtSeam(motion, first, last)) {
    const message = `${subject} jumps ${amount} from the last frame back to the first${company}.`;
    return { kind: 'seam', message, frame: frameCount - 1, bone };
  }
  const move = isSpike ? `twitches ${amount} out and back` : `jumps ${amount}`;
  const message = `${subject} ${move} in ${Math.max(1, Math.round(duration))} ms${company}.`;
  const frame = motion.frameOf(isSpike ? (first + last) / 2 : last);
  if (!isKeyed(motion, worst)) {
    return { kind: 'pop', message: `${message} A hold or a layer's weight changes too quickly.`, frame, bone };
  }
  const frames = [Math.floor(first / samplesPerFrame), Math.ceil(last / samplesPerFrame)] as const;
  // In a pop of many joints, those that it moves too little to be found are mended with the rest.
  const channels = others + 1 >= MIN_MANY_JOINTS ? allChannels(rig) : group.map(({ channel }) => channel);
  const pop = { kind: 'pop', message, frame, bone, frames, channels } as const;
  if (isSpike) return { ...pop, remedy: 'smoothPop' };
  // Many captures open with a T-pose, which is no part of the motion.
  if (!loops(sequence) && frames[1] === 1) return { ...pop, remedy: 'dropFirstFrame' };
  if (!loops(sequence) && frames[0] === frameCount - 2) return { ...pop, remedy: 'dropLastFrame' };
  return { ...pop, remedy: 'easeJump' };
}

/** Pops, one for each moment, and what is wrong with a loop's seam. */
export function* popProblems(motion: SampledMotion): Steps<Problem[]> {
  const { channels } = motion.sequence.rig;
  const pops: Pop[][] = [];
  for (const channel of channels.keys()) {
    pops.push(popsOf(motion, channel));
    yield channel / channels.length;
  }
  return [...together(pops.flat()).map((group) => problemOf(motion, group)), ...repeatedFrameProblems(motion.sequence)];
}

/** Just the pops and seams, which need no skin and no feet. */
export function findPops(sequence: Sequence): Problem[] {
  return finish(popProblems(finish(SampledMotion.of(sequence))));
}
