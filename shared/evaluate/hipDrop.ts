import { clamp, wrap } from '../base/math/scalar.ts';
import { add, distance, subtract, type Vec3 } from '../base/math/vector.ts';
import { memoize } from '../base/memoize.ts';
import { isFoothold } from '../model/sequence/hold.ts';
import { loops, type Sequence } from '../model/sequence/sequence.ts';
import { keyedLegs, plantingShift } from './footholds.ts';
import { holdsAt } from './holdTimes.ts';
import { limbShape } from './kinematics/limbShape.ts';
import { footPose } from './plantedFoot.ts';

/** In ms: how often the legs' reach is checked, and how long before and after the hips give way to it. */
const GRID_STEP = 25;
const GIVE_TIME = 200;

// As shares of the leg's length.
/** A held leg may use up half of the slack that its keys leave it, and all but this much. Straighter, the knee snaps. */
const KEPT_SLACK = 0.015;
/** A foot that needs more than this is left behind, as when the body jumps. */
const MAX_DROP = 0.12;

/** How much nearer in height a hip and an ankle must be for a leg of this length to join them. Negative if it has slack. */
export function shortfall(hip: Vec3, ankle: Vec3, legLength: number): number {
  const [x, y, z] = subtract(hip, ankle);
  return y - Math.sqrt(Math.max(legLength ** 2 - x * x - z * z, 0));
}

/** How far a hip must come down for its leg to reach a shifted ankle at ease. 0 where that would not help, as when lying. */
export function dropToReach(hip: Vec3, ankle: Vec3, offset: Vec3, reach: number): number {
  const slack = Math.min(Math.max(reach - distance(hip, ankle), 0) / 2, KEPT_SLACK * reach);
  const upright = clamp((4 * (hip[1] - ankle[1])) / reach - 1, 0, 1);
  return upright * Math.max(shortfall(hip, add(ankle, offset), reach - slack), 0);
}

/** The drop that is needed at each point of a grid in time, worked out when first asked for. */
class Needs {
  readonly step: number;
  readonly #count: number;
  readonly #sequence: Sequence;
  readonly #known = new Map<number, number>();

  constructor(sequence: Sequence) {
    this.#sequence = sequence;
    // Even, so that both halves of a split cycle see the same grid.
    this.#count = 2 * Math.ceil(sequence.duration / GRID_STEP / 2) || 1;
    this.step = sequence.duration / this.#count || GRID_STEP;
  }

  at(point: number): number {
    const index = loops(this.#sequence) ? wrap(point, this.#count) : clamp(point, 0, this.#count);
    const need = this.#known.get(index) ?? this.#measure(index * this.step);
    this.#known.set(index, need);
    return need;
  }

  #measure(gridTime: number): number {
    const sequence = this.#sequence;
    const { rig } = sequence;
    const onGrid = keyedLegs(sequence, gridTime);
    let need = 0;
    for (const { timed, time } of holdsAt(sequence, gridTime, this.step)) {
      // A leg is longest at the very edge of its hold, which may lie between two points of the grid.
      const within = clamp(time, timed.start, timed.end);
      if (!isFoothold(rig, timed.hold) || Math.abs(within - time) > this.step / 2) continue;
      const leg = rig.limbs[timed.hold.limb];
      const poser = within === time ? onGrid : keyedLegs(sequence, within);
      const foot = footPose(poser, leg);
      const { offset } = plantingShift(sequence, { timed, time: within }, foot);
      const { reach } = limbShape(rig, leg);
      const drop = leg.bones.length > 1 ? dropToReach(poser.origin(leg.bones[0]), foot.ankle, offset, reach) : 0;
      need = Math.max(need, Math.min(drop, MAX_DROP * reach));
    }
    return need;
  }
}

const needsOf = memoize((sequence: Sequence) => new Needs(sequence));

/** How far the body is lowered at a time in 0..duration, in metres, so that held feet are in reach. It has no corners. */
export function hipDrop(sequence: Sequence, time: number): number {
  const needs = needsOf(sequence);
  const radius = Math.ceil(GIVE_TIME / needs.step);
  const spread = (point: number): number => {
    let most = 0;
    for (let away = 1 - radius; away < radius; away++) {
      most = Math.max(most, needs.at(point + away) * Math.cos((Math.PI * away) / (2 * radius)) ** 2);
    }
    return most;
  };
  const nearest = Math.round(time / needs.step);
  const past = time / needs.step - nearest;
  // A quadratic B-spline.
  return (
    0.5 * (0.5 - past) ** 2 * spread(nearest - 1) +
    (0.75 - past * past) * spread(nearest) +
    0.5 * (0.5 + past) ** 2 * spread(nearest + 1)
  );
}
