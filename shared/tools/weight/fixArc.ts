import { InputError } from '../../base/errors.ts';
import { ORIGIN, placedPoint } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { add, length, mix, scale, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import { correctionBy, withCorrection } from '../../edit/correction.ts';
import { timeOfFrame } from '../../evaluate/holdTimes.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { placementAt } from '../../evaluate/path.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import type { Span } from '../feet/runs.ts';
import { centreAt } from './centreOfMass.ts';

export interface ArcOptions {
  /** The frames of each take-off and landing, as `flightsOf` numbers them. */
  readonly flights: readonly Span[];
  /** In metres a second, each second. Null keeps each jump as high as it is. */
  readonly gravity: number | null;
  /** Whether it also travels over the floor in a straight line at a steady speed. */
  readonly steadiesTravel: boolean;
}

const LAYER_NAME = 'Arc';
/** Held limbs do not go along with the body, so one move leaves a little for a second. */
const PASSES_WITH_HOLDS = 3;
const SAMPLES_PER_FLIGHT = 24;

interface Arc {
  /** In ms. */
  readonly start: number;
  readonly end: number;
  /** In metres, above the middle of the line from take-off to landing. */
  readonly rise: number;
  at(time: number): Vec3;
}

function timesAlong({ start, end }: Pick<Arc, 'start' | 'end'>): number[] {
  return range(SAMPLES_PER_FLIGHT + 1).map((step) => start + ((end - start) * step) / SAMPLES_PER_FLIGHT);
}

function arcOf(sequence: Sequence, skin: Skin, flight: Span, gravity: number | null): Arc {
  const [start, end] = flight.map((frame) => timeOfFrame(sequence, frame));
  const [from, to] = [start, end].map((time) => centreAt(sequence, skin, time));
  const keptRise = (): number => {
    const top = Math.max(...timesAlong({ start, end }).map((time) => centreAt(sequence, skin, time)[1]));
    return (Math.sqrt(top - from[1]) + Math.sqrt(top - to[1])) ** 2 / 4;
  };
  const rise = gravity === null ? keptRise() : (gravity * ((end - start) / 1000) ** 2) / 8;
  const at = (time: number): Vec3 => {
    const share = (time - start) / (end - start);
    return add(mix(from, to, share), scale(UP, 4 * rise * share * (1 - share)));
  };
  return { start, end, rise, at };
}

function missOf(sequence: Sequence, skin: Skin, arc: Arc, time: number, { steadiesTravel }: ArcOptions): Vec3 {
  const miss = subtract(arc.at(time), centreAt(sequence, skin, time));
  return steadiesTravel ? miss : [0, miss[1], 0];
}

/** For the highest of some flights: its rise in metres and the gravity that makes it. And how far any strays from its arc. */
export function describeArcs(
  sequence: Sequence,
  skin: Skin,
  options: ArcOptions,
): { rise: number; gravity: number; miss: number } {
  const arcs = options.flights.map((flight) => arcOf(sequence, skin, flight, options.gravity));
  const { rise, start, end } = arcs.reduce((a, b) => (b.rise > a.rise ? b : a));
  const misses = arcs.flatMap((arc) =>
    timesAlong(arc).map((time) => length(missOf(sequence, skin, arc, time, options))),
  );
  return { rise, gravity: (8 * rise) / ((end - start) / 1000) ** 2, miss: misses.reduce((a, b) => Math.max(a, b)) };
}

/**
 * Moves the body, on a layer, so that the centre of mass falls freely from each take-off to its landing. The poses, and
 * the frames of take-off and landing, stay as they are.
 * @throws InputError if there is no flight, or the body cannot move.
 */
export function fixArc(sequence: Sequence, skin: Skin, options: ArcOptions): Sequence {
  const { rig, duration } = sequence;
  if (channelsOfKind(rig, rig.body, 'move').length === 0) {
    throw new InputError(`"${rig.name}" has no body that can move up and down.`);
  }
  if (options.flights.length === 0) throw new InputError('The feet never leave the floor. Give the frames yourself.');
  if (options.flights.some(([first, last]) => last - first < 2)) {
    throw new InputError('The landing must be at least two frames after the take-off.');
  }
  const arcs = options.flights.map((flight) => arcOf(sequence, skin, flight, options.gravity));
  const poser = new Poser(rig);
  return range(sequence.holds.length > 0 ? PASSES_WITH_HOLDS : 1).reduce((moved) => {
    const correction = correctionBy(moved, (frame) => {
      for (const time of (loops(sequence) ? [0, duration] : [0]).map((lap) => lap + timeOfFrame(sequence, frame))) {
        const arc = arcs.find(({ start, end }) => time > start && time < end);
        if (!arc) continue;
        const before = sampleLayers(moved, frame);
        const unturned = { ...ORIGIN, heading: -placementAt(moved, time).heading };
        poser.load(before).move(rig.body, placedPoint(unturned, missOf(moved, skin, arc, time, options)));
        return [before, poser.values];
      }
      return null;
    });
    return withCorrection(moved, LAYER_NAME, correction);
  }, sequence);
}
