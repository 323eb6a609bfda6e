import { moved, ORIGIN, type Placement, placedPoint } from '../../base/math/placement.ts';
import { rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { add, length, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { placementsOf } from '../../edit/path.ts';
import { joinEnd } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { endPoint } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { steadied } from '../path/steadied.ts';
import type { Adjustments } from './adjustments.ts';
import { followAppendage, liftTail, steadyTail } from './appendages.ts';
import { followArm, handFloorOf, liftArm } from './arms.ts';
import { canMove } from './figure.ts';
import { clearanceOf, planStep, type Step, shortfallOf, soleOf, takeStep } from './legs.ts';
import type { LimbPair, Match } from './match.ts';
import { dipsFor, plantingOffsets, skidOf, stillnessOf } from './planting.ts';
import { followTrunk } from './trunk.ts';
import { setTurn } from './turns.ts';

/** As a share of the leg: the sway that legs take up for hips that cannot move. More would pull them out of their pose. */
const MAX_SWAY = 0.1;
/** As a share of the leg: how far the hips come down for a foot that is out of reach. */
const MAX_DIP = 0.3;

/** One of frames 0..K, posed as if it were the only one. */
interface Draft {
  readonly values: Float32Array;
  /** What `followTrunk` left over. */
  readonly gap: Vec3;
  /** For each leg. */
  readonly steps: readonly Step[];
  /** For each leg, how far its leader's sole has gone from the frame before. */
  readonly skids: readonly Vec3[];
  /** For each leg, how far its ankle must go from the frame before, along the floor's axes, to slide only as its leader does. */
  readonly strides: readonly Vec3[];
  /** For each arm. */
  readonly handFloors: readonly number[];
}

export interface Solution {
  /** The target's channels on each frame, in counts. */
  readonly rows: readonly Float32Array[];
  /** For frames 0..K, where the path must differ from the source's, to scale. Null where it need not. */
  readonly placements: readonly Placement[] | null;
}

function pairsOfKind({ pairs }: Match, kind: Limb['kind']): LimbPair[] {
  return pairs.filter(({ to }) => to.kind === kind);
}

function turned(heading: number, offset: Vec3): Vec3 {
  return placedPoint({ ...ORIGIN, heading }, offset);
}

function poseUpperBody(match: Match, source: Poser, target: Poser, adjustments: Adjustments): Vec3 {
  const gap = followTrunk(match, source, target, adjustments.hipHeight * match.to.legLength);
  for (const limb of target.rig.limbs) {
    const pair = match.pairs.find(({ to }) => to === limb);
    if (pair && limb.kind === 'arm') followArm(match, pair, source, target, adjustments);
    else if (pair && limb.kind !== 'leg') followAppendage(pair, source, target);
    else if (limb.kind === 'tail') steadyTail(target, limb);
  }
  return gap;
}

function draftFrames(match: Match, sequence: Sequence, adjustments: Adjustments, start: Sequence | null): Draft[] {
  const { from, to, size } = match;
  const [source, target] = [new Poser(from.rig), new Poser(to.rig)];
  const legs = pairsOfKind(match, 'leg');
  let before: { theirs: Vec3[]; ours: Vec3[] }[] | undefined;
  return placementsOf(sequence).map((placement, frame) => {
    source.load(sampleFrame(sequence, frame));
    // Angles carry on from the frame before, so that none jumps by a turn.
    const angles = (): Float64Array =>
      target.values.map((value, at) => (to.rig.channels[at].kind === 'rotate' ? value : 0));
    target.load(start ? sampleFrame(start, frame) : angles());
    const gap = poseUpperBody(match, source, target, adjustments);
    const steps = legs.map((pair) => planStep(match, pair, source, target, adjustments.legSpacing * to.legLength));
    const soles = legs.map((pair) => {
      const ankle = target.point(endPoint(pair.to));
      return {
        theirs: soleOf(source, pair.from).map((point) => placedPoint(placement, point)),
        ours: soleOf(target, pair.to).map((point) => turned(placement.heading, subtract(point, ankle))),
      };
    });
    const earlier = before ?? soles;
    const skids = soles.map(({ theirs }, leg) => skidOf(earlier[leg].theirs, theirs, from.legLength));
    const strides = soles.map(({ ours }, leg) =>
      subtract(scale(skids[leg], size), skidOf(earlier[leg].ours, ours, to.legLength)),
    );
    before = soles;
    const handFloors = pairsOfKind(match, 'arm').map((pair) => handFloorOf(match, pair, source));
    return { values: Float32Array.from(target.values), gap, steps, skids, strides, handFloors };
  });
}

/** The path, moved by as much of the hips' motion as the legs cannot take up. Null if they can take it all. */
function withGaps(
  match: Match,
  path: readonly Placement[],
  drafts: readonly Draft[],
  rate: number,
): Placement[] | null {
  const sway = MAX_SWAY * match.to.legLength;
  const gaps = drafts.map(({ gap }) => subtract(gap, drafts[0].gap));
  if (gaps.every((gap) => length(gap) < 2 * sway)) return null;
  const slack = gaps.map(() => sway);
  const [xs, zs] = [0, 2].map((axis) =>
    steadied(
      gaps.map((gap) => gap[axis]),
      slack,
      rate,
    ),
  );
  return path.map((placement, frame) => moved(placement, { x: xs[frame], z: zs[frame], heading: 0 }));
}

/** One leg's steps, moved over the floor so that its foot stays as planted as its leader's. */
function plantedSteps(
  match: Match,
  sequence: Sequence,
  path: readonly Placement[],
  drafts: readonly Draft[],
  leg: number,
): Step[] {
  const steps = drafts.map((draft) => draft.steps[leg]);
  const places = steps.map(({ ankle }, frame) => placedPoint(path[frame], ankle));
  const intervals = range(intervalCount(sequence)).map((frame) => {
    const [x, , z] = subtract(subtract(places[frame + 1], places[frame]), drafts[frame + 1].strides[leg]);
    const seconds = (frameToTime(sequence, frame + 1) - frameToTime(sequence, frame)) / 1000;
    const velocities = drafts[frame + 1].skids.map((skid) => scale(skid, 1 / (seconds * match.from.legLength)));
    const heights = drafts[frame].steps.map(
      ({ clearance }, each) => clearance + drafts[frame + 1].steps[each].clearance,
    );
    const stillness = stillnessOf(velocities[leg], velocities[heights.indexOf(Math.min(...heights))]);
    return {
      slide: [x, 0, z] as const,
      planted: (stillness * (steps[frame].planted + steps[frame + 1].planted)) / 2,
      seconds,
    };
  });
  const offsets = plantingOffsets(intervals, loops(sequence) ? path[path.length - 1].heading - path[0].heading : null);
  return steps.map((step, frame) => ({
    ...step,
    ankle: add(step.ankle, turned(-path[frame].heading, offsets[frame])),
  }));
}

/** Puts the control bones that stay with a hand or foot where it now is. */
function bringFollowers({ to: { rest } }: Match, target: Poser, { end, followers }: Limb): void {
  for (const bone of followers) {
    const turn = turnFromRest(target, end);
    const place = add(target.origin(end), rotate(turn, subtract(rest.origin(bone), rest.origin(end))));
    target.move(bone, subtract(place, target.origin(bone)));
    setTurn(target, bone, turn);
  }
}

/**
 * Poses the target on every frame. The hips keep the source's curve, to scale, and the legs reach from there to the
 * feet. Where they cannot, the hips come down smoothly.
 * @param start The same motion already in the target's channels, as far as it has equal ones. Each frame starts from it.
 */
export function solveFrames(
  match: Match,
  sequence: Sequence,
  adjustments: Adjustments,
  start: Sequence | null,
): Solution {
  const { to, size } = match;
  const rate = (1000 * intervalCount(sequence)) / (sequence.duration || 1);
  const drafts = draftFrames(match, sequence, adjustments, start);
  const scaled = placementsOf(sequence).map(({ x, z, heading }) => ({ x: size * x, z: size * z, heading }));
  const placements = withGaps(match, scaled, drafts, rate);
  const legs = pairsOfKind(match, 'leg').map((pair, leg) => ({
    limb: pair.to,
    steps: plantedSteps(match, sequence, placements ?? scaled, drafts, leg),
  }));
  const needs = range(sequence.frameCount).map((frame) =>
    Math.min(Math.max(...legs.map(({ steps }) => shortfallOf(steps[frame]))), MAX_DIP * to.legLength),
  );
  const areStilts = legs.every(({ limb: { bones } }) => bones.length === 1 && !canMove(to.rig, bones[0]));
  const target = new Poser(to.rig);
  const rows = dipsFor(needs, to.legLength, rate, loops(sequence)).map((dip, frame) => {
    const { values, handFloors } = drafts[frame];
    target.load(values).move(to.mover, [0, -dip, 0]);
    for (const { limb, steps } of legs)
      takeStep(match, limb, target, { ...steps[frame], hip: add(steps[frame].hip, [0, -dip, 0]) });
    if (areStilts) {
      // Legs that cannot shorten leave the height to the hips.
      const wanted = Math.min(...legs.map(({ steps }) => steps[frame].clearance));
      target.move(to.mover, [0, wanted - Math.min(...legs.map(({ limb }) => clearanceOf(target, limb))), 0]);
    }
    for (const [arm, pair] of start ? [] : pairsOfKind(match, 'arm').entries())
      liftArm(target, pair.to, handFloors[arm]);
    for (const limb of to.rig.limbs) {
      if (limb.kind === 'arm') joinEnd(target, limb);
      if (limb.kind === 'tail' && !start) liftTail(target, limb);
      bringFollowers(match, target, limb);
    }
    values.set(target.values);
    return values;
  });
  return { rows, placements };
}
