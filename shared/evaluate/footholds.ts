import { headingOf } from '../base/math/quaternion.ts';
import { lerp, nearestTurn, range, smoothStep } from '../base/math/scalar.ts';
import { add, scale, subtract, ZERO } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import type { Rig } from '../model/rig/rig.ts';
import { channelsOfBones, withAncestors } from '../model/rig/structure.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { type ActiveHold, easing, frameOfTime, isHeld, type TimedHold, worldTarget } from './holdTimes.ts';
import { limbShape } from './kinematics/limbShape.ts';
import { Poser } from './kinematics/poser.ts';
import { sampleLayers } from './layers.ts';
import {
  type FootPose,
  type FootShift,
  footPose,
  rolledPrint,
  SOLE_HEIGHT,
  type SolePrint,
  shiftOnto,
} from './plantedFoot.ts';

/** In ms: the time in which a foot that has left its footprint gets up to the pace that its keys give. */
const RELEASE_TIME = 160;

/** As a share of the leg's length: the most that this holds a foot back. A faster foot gets up to its pace sooner. */
const MAX_LAG = 0.05;

/** In ms: how often a held foot is looked at to see how it rolls, up to a number of times. */
const ROLL_STEP = 60;
const MAX_ROLL_STEPS = 14;

/** In ms: the step over which a shift's rate of change is measured. */
const RATE_STEP = 8;

/** As a share of the leg's length: how high a foot that is off its footprint stays. */
const CLEARANCE = 0.026;

/** A foot leaves and meets its footprint at this slope, so it has hardly moved while it is still touching. */
const DEPARTURE_SLOPE = 4;

/** As a share of the leg's length: about how far a toe is from the ankle that it turns about. */
const FOOT_LENGTH = 0.22;

/** The last share of an ease, in which a foot is no longer kept clear of the floor. */
const CLEARANCE_FADE = 0.3;

/** The channels that can move a hip or a sole. */
const legChannels = memoize((rig: Rig): readonly number[] => {
  const legs = rig.limbs.filter(({ contacts }) => contacts.length > 0);
  const bones = legs.flatMap(({ end, tip, contacts }) => [end, tip.bone, ...contacts.map(({ bone }) => bone)]);
  return channelsOfBones(rig, withAncestors(rig, bones));
});

/** The legs as the keys and layers have them at a time of any lap. */
export function keyedLegs(sequence: Sequence, time: number): Poser {
  const poser = new Poser(sequence.rig);
  sampleLayers(sequence, frameOfTime(sequence, time), poser.values, legChannels(sequence.rig));
  return poser;
}

const solePrints = new WeakMap<TimedHold, SolePrint>();

function solePrintOf(sequence: Sequence, timed: TimedHold): SolePrint {
  const known = solePrints.get(timed);
  if (known) return known;
  const { start, end, anchorTime, hold } = timed;
  const steps = Math.min(Math.ceil((end - start) / ROLL_STEP), MAX_ROLL_STEPS);
  const poses = range(steps + 1).map((step) =>
    footPose(keyedLegs(sequence, lerp(start, end, step / (steps || 1))), sequence.rig.limbs[hold.limb]),
  );
  const print = rolledPrint(poses, Math.round((steps * (anchorTime - start)) / (end - start || 1)));
  solePrints.set(timed, print);
  return print;
}

/** What puts a foot on its hold's footprint. */
export function plantingShift(sequence: Sequence, active: ActiveHold, foot: FootPose): FootShift {
  const { position, rotation } = worldTarget(sequence, active);
  return shiftOnto(
    foot,
    { x: position[0], z: position[2], heading: headingOf(rotation) },
    position[1],
    solePrintOf(sequence, active.timed),
  );
}

/** The shift at one edge of a hold, and how much it would grow in each ms if the foot stayed on past it. */
interface Edge {
  readonly shift: FootShift;
  readonly rate: FootShift;
  /** In ms. */
  readonly release: number;
  /** The height of the ground there. */
  readonly floor: number;
}

const edgesOf = memoize((_: TimedHold) => new Map<number, Edge>());

function edgeOf(sequence: Sequence, timed: TimedHold, outward: -1 | 1): Edge {
  const known = edgesOf(timed).get(outward);
  if (known) return known;
  const edgeTime = outward < 0 ? timed.start : timed.end;
  const [shift, outer] = [edgeTime, edgeTime + outward * RATE_STEP].map((time) =>
    plantingShift(sequence, { timed, time }, footPose(keyedLegs(sequence, time), sequence.rig.limbs[timed.hold.limb])),
  );
  const [x, , z] = scale(subtract(outer.offset, shift.offset), 1 / RATE_STEP);
  const rate: FootShift = { offset: [x, 0, z], turn: (outer.turn - shift.turn) / RATE_STEP };
  const { reach } = limbShape(sequence.rig, sequence.rig.limbs[timed.hold.limb]);
  // The lag peaks at 4/27 of the way that the keys go in that time.
  const release = Math.min(RELEASE_TIME, (MAX_LAG * reach * 27) / 4 / Math.hypot(x, z));
  const edge = { shift, rate, release, floor: worldTarget(sequence, { timed, time: edgeTime }).position[1] };
  edgesOf(timed).set(outward, edge);
  return edge;
}

/** The greater of two values, with the corner rounded over `width`. */
function softMax(a: number, b: number, width: number): number {
  const overlap = Math.max(width - Math.abs(a - b), 0);
  return Math.max(a, b) + (overlap * overlap) / (4 * width || 1);
}

/**
 * Between footholds a foot keeps the shift that it had at each edge, less and less. It is not drawn toward the footprints
 * themselves, which would hold it back and then snap the knee.
 */
function swingShift(sequence: Sequence, eases: readonly ActiveHold[], foot: FootPose): FootShift {
  let [offset, turn, fade, lift, floor] = [ZERO, 0, 0, 0, 0];
  for (const active of eases) {
    const [elapsed, length] = easing(active);
    const isLeaving = active.time > active.timed.end;
    const edge = edgeOf(sequence, active.timed, isLeaving ? 1 : -1);
    const kept = 1 - smoothStep(elapsed / length);
    const { keepsSwing } = active.timed.hold;
    const carried = keepsSwing ? 0 : elapsed * Math.max(0, 1 - elapsed / Math.min(edge.release, length)) ** 2;
    offset = add(offset, add(scale(edge.shift.offset, kept), scale(edge.rate.offset, carried)));
    turn += edge.shift.turn * kept + edge.rate.turn * carried;
    floor += edge.floor * kept;
    if (!keepsSwing || active.timed.hold.lift > 0)
      fade = Math.max(fade, smoothStep((1 - elapsed / length) / CLEARANCE_FADE));
    if (isLeaving) lift += active.timed.hold.lift * Math.sin((Math.PI * elapsed) / length) ** 2;
  }
  if (fade === 0) return { offset, turn };
  const { reach } = limbShape(sequence.rig, sequence.rig.limbs[eases[0].timed.hold.limb]);
  const awayFrom = (planted: FootShift): number =>
    Math.hypot(offset[0] - planted.offset[0], offset[2] - planted.offset[2]) +
    FOOT_LENGTH * reach * Math.abs(nearestTurn(turn - planted.turn, 0));
  const away = Math.min(...eases.map((active) => awayFrom(plantingShift(sequence, active, foot))));
  const clearance = CLEARANCE * reach;
  const clear = clearance * Math.tanh((DEPARTURE_SLOPE * away) / clearance);
  const raised = softMax(offset[1], floor + SOLE_HEIGHT + clear + lift - foot.height, clear / 2);
  return { offset: [offset[0], offset[1] + fade * (raised - offset[1]), offset[2]], turn };
}

/** How one foot's active footholds, of which there is at least one, move it from where its keys have it. */
export function footholdShift(sequence: Sequence, active: readonly ActiveHold[], foot: FootPose): FootShift {
  const held = active.findLast(isHeld);
  return held ? plantingShift(sequence, held, foot) : swingShift(sequence, active, foot);
}
