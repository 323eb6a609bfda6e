import { InputError } from '../base/errors.ts';
import { IDENTITY } from '../base/math/quaternion.ts';
import { clamp, wrap } from '../base/math/scalar.ts';
import { distance, ZERO } from '../base/math/vector.ts';
import { formatCount } from '../base/text.ts';
import { heldPlace } from '../evaluate/holds.ts';
import { holdsAt, holdWeight, isHeld, timeOfFrame } from '../evaluate/holdTimes.ts';
import { Poser } from '../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import type { Rig } from '../model/rig/rig.ts';
import { boneLabel, joints } from '../model/rig/structure.ts';
import { type Hold, type HoldTarget, isFoothold, isMovedBy, MAX_HOLDS } from '../model/sequence/hold.ts';
import { loops, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount } from '../model/sequence/time.ts';
import { columnsOf, trackFromColumns } from '../model/sequence/track.ts';
import { remapKeys } from '../model/sequence/trackEdits.ts';
import { keyedHolds, withHolds } from '../model/sequence/trackLayout.ts';
import { fitted, withSpan } from './holdFrames.ts';
import { anchorToPose } from './holdTargets.ts';

/** In ms: how long a new hold and its eases last. */
const USUAL_LENGTH = 500;
const USUAL_EASE = 150;

/** A limb that a hold has more of than this follows its target more than its keys. */
const RULING_WEIGHT = 0.5;

export type HeldJoint = Pick<Hold, 'limb' | 'joint'>;

export type NewHold = Pick<Hold, 'limb' | 'joint' | 'target' | 'start' | 'end'> &
  Partial<Pick<Hold, 'anchorFrame' | 'easeIn' | 'easeOut'>>;

/** Such as "Left foot" or "Right elbow". */
export function heldJointName(rig: Rig, { limb, joint }: HeldJoint): string {
  const { name, kind } = rig.limbs[limb];
  const parts = kind === 'leg' ? { end: 'foot', middle: 'knee' } : { end: 'hand', middle: 'elbow' };
  const stem = name.replace(/\s*\b(leg|arm)$/i, '');
  if (kind !== 'leg' && kind !== 'arm') return `${name} ${joint}`;
  return `${stem || name} ${parts[joint]}`;
}

/** Such as "the ground" or "Head". */
export function targetName(rig: Rig, target: HoldTarget): string {
  if (target.kind === 'prop') return 'a prop';
  return target.kind === 'bone' ? boneLabel(rig, target.bone) : target.kind === 'ground' ? 'the ground' : 'a point';
}

function checkTarget(rig: Rig, hold: HeldJoint & Pick<Hold, 'target'>): void {
  const { target, limb, joint } = hold;
  if (joint === 'middle' && rig.limbs[limb].bones.length < 2)
    throw new InputError(`${rig.limbs[limb].name} is one bone, with no knee or elbow to hold.`);
  if (target.kind === 'bone' && isMovedBy(rig, rig.limbs[limb], target.bone)) {
    throw new InputError(
      `${heldJointName(rig, hold)} cannot be held to ${targetName(rig, target)}, which moves with it. Choose a bone outside that limb.`,
    );
  }
}

/** The whole frames, at least one, that last about so many ms. */
function framesIn(sequence: Sequence, time: number): number {
  return Math.max(Math.round((time * intervalCount(sequence)) / (sequence.duration || 1)), 1);
}

/** The frames of a hold that lasts the whole sequence. */
export function wholeSpan(sequence: Sequence): Pick<Hold, 'start' | 'end'> {
  return { start: 0, end: intervalCount(sequence) };
}

/**
 * Adds a hold after the others. Its target is where the joint is at `anchorFrame`, which is `start` unless given, so the
 * pose there does not change.
 * @example addHold(sequence, { limb: 0, joint: 'end', target: { kind: 'point' }, start: 4, end: 20 })
 */
export function addHold(sequence: Sequence, wanted: NewHold): Sequence {
  checkTarget(sequence.rig, wanted);
  const index = sequence.holds.length;
  if (index >= MAX_HOLDS) throw new InputError(`A sequence has at most ${formatCount(MAX_HOLDS)} holds.`);
  const ease = framesIn(sequence, USUAL_EASE);
  const { anchorFrame = wanted.start, easeIn = ease, easeOut = ease } = wanted;
  const anchor = { position: ZERO, rotation: IDENTITY };
  const hold = fitted(sequence, { ...wanted, anchor, anchorFrame, easeIn, easeOut, lift: 0 });
  const added = withHolds(sequence, [...keyedHolds(sequence), { item: hold, tracks: [] }]);
  return anchorToPose(added, { index, frame: hold.anchorFrame }, sampleFrame(sequence, hold.anchorFrame));
}

export function removeHolds(sequence: Sequence, isUnwanted: (hold: Hold, index: number) => boolean): Sequence {
  const others = keyedHolds(sequence).filter(({ item }, index) => !isUnwanted(item, index));
  return others.length === sequence.holds.length ? sequence : withHolds(sequence, others);
}

export function withoutFootholds(sequence: Sequence): Sequence {
  return removeHolds(sequence, (hold) => isFoothold(sequence.rig, hold));
}

export type HoldTiming = Pick<Hold, 'start' | 'end' | 'easeIn' | 'easeOut' | 'lift'>;

/** Changes a hold's frames, eases or lift. Its target stays where it is. */
export function changeHold(sequence: Sequence, index: number, change: Partial<HoldTiming>): Sequence {
  const before = sequence.holds[index];
  const { start, end } = fitted(sequence, { ...before, ...change });
  // `fitted` may have moved it by a lap.
  const lap = loops(sequence) ? (change.start ?? before.start) - start : 0;
  const after = fitted(sequence, withSpan(sequence, { ...before, ...change }, start + lap, end + lap));
  const isSame = (['start', 'end', 'easeIn', 'easeOut', 'lift'] as const).every((part) => after[part] === before[part]);
  return isSame ? sequence : { ...sequence, holds: sequence.holds.with(index, after) };
}

/** Moves a hold in time, with its keys, as far as the sequence allows. Its target stays where it is. */
export function slideHold(sequence: Sequence, index: number, wholeFrames: number): Sequence {
  const { start, end } = sequence.holds[index];
  const last = sequence.frameCount - 1;
  const by = loops(sequence) ? wholeFrames : clamp(wholeFrames, -start, last - end);
  if (by === 0) return sequence;
  const place = (frame: number): number =>
    loops(sequence) ? wrap(frame + by, sequence.frameCount) : clamp(Math.round(frame + by), 0, last);
  const moved = keyedHolds(changeHold(sequence, index, { start: start + by, end: end + by }));
  const tracks = moved[index].tracks.map((track) => trackFromColumns(remapKeys(columnsOf(track), place), track));
  return withHolds(sequence, moved.with(index, { ...moved[index], tracks }));
}

/** The frame within a hold that is nearest to this one. */
export function frameWithin(sequence: Sequence, { start, end }: Pick<Hold, 'start' | 'end'>, frame: number): number {
  const { frameCount } = sequence;
  const laps = loops(sequence) ? Math.round(((start + end) / 2 - frame) / frameCount) : 0;
  return clamp(frame + laps * frameCount, start, end);
}

export function isWithin(sequence: Sequence, { start, end }: Hold, frame: number): boolean {
  const since = loops(sequence) ? wrap(frame - start, sequence.frameCount) : frame - start;
  return since >= 0 && since <= end - start;
}

/** The ground for a foot, and a point for anything else. */
export function usualTarget(rig: Rig, { limb, joint }: HeldJoint): HoldTarget {
  return { kind: joint === 'end' && rig.limbs[limb].contacts.length > 0 ? 'ground' : 'point' };
}

/** The frames for a new hold that starts at one. */
export function usualSpan(sequence: Sequence, start: number): Pick<Hold, 'start' | 'end'> {
  const length = Math.min(framesIn(sequence, USUAL_LENGTH), Math.ceil(sequence.frameCount / 2));
  return { start, end: start + length };
}

/** Of the bones that a joint can be held to, the one that is nearest to it at a frame. */
export function nearestBone(sequence: Sequence, held: HeldJoint, frame: number): HoldTarget {
  const { rig } = sequence;
  const poser = new Poser(rig, sampleFrame(sequence, frame));
  const away = (bone: number): number => distance(poser.origin(bone), heldPlace(poser, held));
  const [bone = rig.body] = targetBones(rig, held.limb).sort((a, b) => away(a) - away(b));
  return { kind: 'bone', bone };
}

/** The joints that a limb can be held to: all but its own. */
export function targetBones(rig: Rig, limb: number): number[] {
  return joints(rig).filter((bone) => !isMovedBy(rig, rig.limbs[limb], bone));
}

/** Holds the joint to something else, from where it is at the hold's frame nearest to `frame`. */
export function setHoldTarget(sequence: Sequence, index: number, target: HoldTarget, frame: number): Sequence {
  const anchorFrame = frameWithin(sequence, sequence.holds[index], frame);
  const hold = { ...sequence.holds[index], target, anchorFrame };
  checkTarget(sequence.rig, hold);
  const changed = { ...sequence, holds: sequence.holds.with(index, hold) };
  return anchorToPose(changed, { index, frame: anchorFrame }, sampleFrame(sequence, anchorFrame));
}

/** Puts a hold's target where the joint would be without that hold, at its frame nearest to `frame`. */
export function retakeHold(sequence: Sequence, index: number, frame: number): Sequence {
  const within = frameWithin(sequence, sequence.holds[index], frame);
  const free = removeHolds(sequence, (_, each) => each === index);
  return anchorToPose(sequence, { index, frame: within }, sampleFrame(free, within));
}

/** The hold that decides where a joint is at a frame, or −1 if its keys do. */
export function rulingHold(sequence: Sequence, { limb, joint }: HeldJoint, frame: number): number {
  const own = holdsAt(sequence, timeOfFrame(sequence, frame)).filter(
    ({ timed: { hold } }) => hold.limb === limb && hold.joint === joint,
  );
  const ruling =
    own.findLast((each) => !isFoothold(sequence.rig, each.timed.hold) && holdWeight(each) > RULING_WEIGHT) ??
    own.findLast(isHeld);
  return ruling?.timed.index ?? -1;
}
