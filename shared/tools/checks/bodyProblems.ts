import { holdsAt } from '../../evaluate/holdTimes.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import { boneLabel, jointOf } from '../../model/rig/structure.ts';
import { loops } from '../../model/sequence/sequence.ts';
import { playbackTime } from '../../model/sequence/time.ts';
import { HIGHEST_HOVER, PLANTED_HEIGHT } from '../feet/contacts.ts';
import { isHover } from '../feet/hovering.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import type { Postures } from './postures.ts';
import { inMillimetres, type Problem } from './problem.ts';

/** In metres, for a person: how far skin may press into the floor, and a hand into the body. */
const MAX_SKIN_DEPTH = 0.015;
export const MAX_HAND_DEPTH = 0.015;

/** Spells in which nothing bears the figure, and which are too low and too long to be a jump. */
export function hoverProblems(postures: Postures): Problem[] {
  const { sequence, count } = postures;
  const size = sizeOf(sequence.rig);
  const hangs = (index: number): boolean =>
    holdsAt(sequence, playbackTime(sequence, postures.time(index))).some(
      ({ timed }) => timed.hold.target.kind === 'point',
    );
  return postures
    .runs(({ lowest }, index) => lowest > PLANTED_HEIGHT * Math.max(size, 1) && !hangs(index))
    .flatMap(([first, last]): Problem[] => {
      const peak = postures.worst([first, last], ({ lowest }) => lowest);
      const [time, height] = [postures.time(last) - postures.time(first), postures.at(peak).lowest];
      const isAlways = last - first + 1 === count;
      const least = postures.at(postures.worst([first, last], ({ lowest }) => -lowest)).lowest;
      if (!(isAlways ? isHover(sequence.rig, least, Infinity) : isHover(sequence.rig, height, time))) return [];
      const message = isAlways
        ? `The figure never touches the floor: it hovers ${inMillimetres(least)} above it at the least.`
        : `The figure hovers up to ${inMillimetres(height)} above the floor for ${Math.round(time)} ms, with nothing to bear it.`;
      const frames = postures.frames([first, last]);
      return [{ kind: 'hover', message, frame: postures.frame(peak), bone: -1, frames, remedy: 'lowerToFloor' }];
    });
}

/** Skin other than the soles that goes under the floor, or for a bare skeleton a joint. */
export function sunkenSkinProblems(postures: Postures): Problem[] {
  const { rig } = postures.sequence;
  const allowed = MAX_SKIN_DEPTH * sizeOf(rig);
  return postures
    .runs(({ skin }) => skin.amount < 0)
    .flatMap((span): Problem[] => {
      const deepest = postures.worst(span, ({ skin }) => -skin.amount);
      const { amount, bone } = postures.at(deepest).skin;
      if (-amount < allowed) return [];
      const message = `${boneLabel(rig, bone)} goes ${inMillimetres(-amount)} through the floor.`;
      const [frame, frames] = [postures.frame(deepest), postures.frames(span)];
      // Raising the body would lift a foot that stands.
      const stands = Math.abs(Math.min(...postures.at(deepest).soles)) <= PLANTED_HEIGHT;
      const remedy = stands ? undefined : 'raiseFromFloor';
      return [{ kind: 'floor', message, frame, bone: jointOf(rig, bone), frames, remedy }];
    });
}

/** One for each hand and each time that it goes in, or in a loop one for each hand. */
export function handProblems(postures: Postures): Problem[] {
  const { sequence, count } = postures;
  const { rig } = sequence;
  return limbsOfKind(rig, 'arm').flatMap(({ end }, arm) => {
    const spells = postures.runs(({ hands }) => hands[arm].amount > 0);
    return (loops(sequence) && spells.length > 1 ? [[0, count - 1] as const] : spells).flatMap((span): Problem[] => {
      const deepest = postures.worst(span, ({ hands }) => hands[arm].amount);
      const { amount, bone } = postures.at(deepest).hands[arm];
      if (amount < MAX_HAND_DEPTH * sizeOf(rig)) return [];
      const message = `${boneLabel(rig, end)} goes ${inMillimetres(amount)} inside ${boneLabel(rig, bone)}.`;
      const [frame, frames] = [postures.frame(deepest), postures.frames(span)];
      return [{ kind: 'inside', message, frame, bone: jointOf(rig, end), frames, remedy: 'clearArm' }];
    });
  });
}

/** In ms: the time over which a knee's speed is taken, which is a frame of a game at 30 a second. */
const KNEE_REACH = 33;
/** In degrees a second. A walking knee peaks at 300 to 450, and takes a tenth of a second to get there. */
const MAX_KNEE_SPEED = 580;
/** In degrees. Near straight, a small move of the ankle is a large one of the knee. */
const NEARLY_STRAIGHT = 30;
/** A snap starts from, or stops at, under this share of its speed. */
const SNAP_SHARE = 0.4;

/** A knee that flies out of straight, or slams into it, by a foot near the floor while another foot stands. */
export function kneeProblems(postures: Postures): Problem[] {
  const { sequence, count } = postures;
  const { rig } = sequence;
  const reach = Math.max(1, Math.round((KNEE_REACH * count) / sequence.duration));
  // The short legs of an animal are quicker than this by nature.
  if (legsOf(rig).length !== 2 || count < 5 * reach) return [];
  return legsOf(rig).flatMap(({ bones }, leg) => {
    const bend = (index: number): number => postures.at(index).knees[leg];
    const speed = (index: number): number =>
      (1000 * (bend(index + reach) - bend(index))) / (postures.time(index + reach) - postures.time(index) || Infinity);
    const snaps = (_: unknown, index: number): boolean => {
      const own = speed(index);
      if (Math.abs(own) <= MAX_KNEE_SPEED) return false;
      const [straightest, beside] = own > 0 ? [index, index - reach] : [index + reach, index + reach];
      if (!loops(sequence) && (beside < 0 || beside + reach >= count)) return false;
      const { soles } = postures.at(straightest);
      const walks =
        soles[leg] < HIGHEST_HOVER * sizeOf(rig) &&
        soles.some((height, other) => other !== leg && height <= 4 * PLANTED_HEIGHT);
      return walks && bend(straightest) < NEARLY_STRAIGHT && speed(beside) / own < SNAP_SHARE;
    };
    return postures.runs(snaps).map((span): Problem => {
      const fastest = postures.worst(span, (_, index) => Math.abs(speed(index)));
      const way = speed(fastest) > 0 ? 'out of straight' : 'straight';
      const message = `${boneLabel(rig, bones[1])} snaps ${way} at ${Math.round(Math.abs(speed(fastest)))}° a second.`;
      const [frame, frames] = [postures.frame(fastest + (reach >> 1)), postures.frames(span)];
      return { kind: 'pop', message, frame, bone: bones[1], frames, remedy: 'softenKnees' };
    });
  });
}
