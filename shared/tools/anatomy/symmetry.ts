import { range } from '../../base/math/scalar.ts';
import {
  across,
  add,
  distance,
  dot,
  length,
  mean,
  nearestAxis,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  type Vec3,
  ZERO,
} from '../../base/math/vector.ts';
import { childrenOf } from '../../model/rig/structure.ts';
import { rightByName } from './names.ts';
import { best, quantile, type Survey } from './survey.ts';

export type BonePair = readonly [left: number, right: number];

export interface Symmetry {
  /** A unit vector across the figure. It points to the left once the facing is known. */
  readonly sideways: Vec3;
  /** Parents first. The first of each pair is on the side that `sideways` points to. */
  readonly pairs: readonly BonePair[];
}

/** Two branches from the centre line are no pair if they miss each other's mirror image by this share of their gap. */
const MAX_MISMATCH = 0.45;
const NAME_BONUS = 0.2;
/** The directions tried besides the axes. */
const MAX_DIRECTIONS = 6;
/** Of a bone with more children, only the longest branches are paired. */
const MAX_SIBLINGS = 128;

/** What is compared of each bone. */
interface Build {
  /** The length of the longest way down, through its skin. */
  readonly length: number;
  /** The first point on that way that is not at the bone's origin. */
  readonly toward: Vec3;
}

function buildsOf({ rig, at, tips, size }: Survey): Build[] {
  const builds = at.map((origin, bone) => ({ length: distance(origin, tips[bone]), toward: tips[bone] }));
  const hasChild = at.map(() => false);
  for (const bone of range(at.length).reverse()) {
    const { parent } = rig.bones[bone];
    if (parent < 0) continue;
    const offset = distance(at[bone], at[parent]);
    if (hasChild[parent] && builds[bone].length + offset <= builds[parent].length) continue;
    builds[parent] = {
      length: builds[bone].length + offset,
      toward: offset > 1e-3 * size ? at[bone] : builds[bone].toward,
    };
    hasChild[parent] = true;
  }
  return builds;
}

function unlike(a: number, b: number, floor: number): number {
  return Math.abs(a - b) / (a + b + floor);
}

/** Takes the cheapest pairs first, each bone once. */
function cheapest(offers: readonly (readonly [BonePair, number])[]): (readonly [BonePair, number])[] {
  const taken = new Set<number>();
  return offers
    .toSorted((a, b) => a[1] - b[1])
    .filter(([[left, right]]) => !taken.has(left) && !taken.has(right) && taken.add(left).add(right));
}

class Matcher {
  private readonly survey: Survey;
  private readonly builds: readonly Build[];
  private readonly named: ReadonlyMap<number, number>;
  /** By parent, with the roots last. */
  private readonly siblings: readonly (readonly number[])[];

  constructor(survey: Survey) {
    const { bones } = survey.rig;
    this.survey = survey;
    this.builds = buildsOf(survey);
    this.named = rightByName(survey.rig);
    this.siblings = [...childrenOf(bones), range(bones.length).filter((bone) => bones[bone].parent < 0)].map((all) =>
      all.toSorted((a, b) => this.builds[b].length - this.builds[a].length).slice(0, MAX_SIBLINGS),
    );
  }

  private nameBonus(a: number, b: number): number {
    return this.named.get(a) === b || this.named.get(b) === a ? NAME_BONUS : 0;
  }

  /** From one bone to another, or between what they lead to if they start together. */
  span([left, right]: BonePair): Vec3 {
    const { at, size } = this.survey;
    const between = subtract(at[left], at[right]);
    return length(between) > 0.01 * size ? between : subtract(this.builds[left].toward, this.builds[right].toward);
  }

  weight([left, right]: BonePair): number {
    const { isSolid, size } = this.survey;
    return (isSolid[left] ? 1 : 0.1) * (Math.min(this.builds[left].length, this.builds[right].length) + 0.01 * size);
  }

  /** The ways across the largest siblings that are built alike, whatever their pose. */
  likelyDirections(): Vec3[] {
    const alike = this.siblings.flatMap((all) =>
      all.slice(0, 16).flatMap((a, index) =>
        all
          .slice(index + 1, 16)
          .filter((b) => unlike(this.builds[a].length, this.builds[b].length, 1e-9) < 0.05)
          .map((b): BonePair => [a, b]),
      ),
    );
    return alike
      .filter((pair) => length(this.span(pair)) > 0)
      .sort((a, b) => this.weight(b) - this.weight(a))
      .slice(0, MAX_DIRECTIONS)
      .map((pair) => normalize(this.span(pair)));
  }

  /** How badly two siblings mirror each other in the plane at `plane` along `sideways`. */
  private mismatch(left: number, right: number, sideways: Vec3, plane: number): number {
    const { at, size } = this.survey;
    const [a, b] = [this.builds[left], this.builds[right]];
    const miss = (from: Vec3, to: Vec3): number =>
      distance(subtract(from, scale(sideways, 2 * (dot(from, sideways) - plane))), to);
    const gap = dot(add(subtract(at[left], at[right]), subtract(a.toward, b.toward)), sideways);
    if (gap < 0.01 * size) return Infinity;
    return (
      (miss(at[left], at[right]) + 0.4 * miss(a.toward, b.toward)) / gap + 0.5 * unlike(a.length, b.length, 0.02 * size)
    );
  }

  /** Below a pair the pose may differ, so lengths count for more than places. */
  private childMismatch(left: number, right: number, sideways: Vec3): number {
    const { rig, at, size } = this.survey;
    const [a, b] = [left, right].map((bone) => {
      const from = at[rig.bones[bone].parent];
      return { offset: distance(at[bone], from), way: normalize(subtract(this.builds[bone].toward, from)) };
    });
    const image = subtract(a.way, scale(sideways, 2 * dot(a.way, sideways)));
    return (
      unlike(a.offset, b.offset, 0.01 * size) +
      0.3 * unlike(this.builds[left].length, this.builds[right].length, 0.01 * size) +
      0.12 * distance(image, b.way)
    );
  }

  /** The length of bone that a pair explains, less the farther it is from mirroring. */
  private credit([left, right]: BonePair, sideways: Vec3, plane: number): number {
    const { rig, at, tips, size, isSolid } = this.survey;
    const image = subtract(at[left], scale(sideways, 2 * (dot(at[left], sideways) - plane)));
    const own = distance(at[left], at[rig.bones[left].parent] ?? at[left]) + distance(at[left], tips[left]);
    return ((isSolid[left] ? 1 : 0.1) * (own + 0.01 * size)) / (1 + distance(image, at[right]) / (0.05 * size));
  }

  /** The pairs across `sideways`, and how much of the figure they explain. */
  match(sideways: Vec3): Symmetry & { score: number; tops: BonePair[] } {
    const { at } = this.survey;
    const middle = quantile(
      at.map((origin) => dot(origin, sideways)),
      0.5,
    );
    const partners = new Map<number, number>();
    const rights = new Set<number>();
    const tops: BonePair[] = [];
    let score = 0;
    for (const bone of [at.length, ...range(at.length)]) {
      if (rights.has(bone)) continue;
      const other = partners.get(bone);
      const planes = [middle, dot(at[bone] ?? ZERO, sideways)];
      const offers = this.siblings[bone].flatMap((left) =>
        this.siblings[other ?? bone].flatMap((right): [BonePair, number][] => {
          const mismatch =
            other === undefined
              ? Math.min(...planes.map((plane) => this.mismatch(left, right, sideways, plane)))
              : this.childMismatch(left, right, sideways);
          const cost = mismatch - (other === undefined ? 1 : 0.2) * this.nameBonus(left, right);
          return cost < MAX_MISMATCH ? [[[left, right], cost]] : [];
        }),
      );
      for (const [pair] of cheapest(offers)) {
        partners.set(...pair);
        rights.add(pair[1]);
        if (other === undefined) tops.push(pair);
        score += this.credit(pair, sideways, middle);
      }
    }
    return { sideways, pairs: [...partners].sort((a, b) => a[0] - b[0]), score, tops };
  }
}

/** Finds the plane that the figure is mirrored in, unless `known` gives the way across it, and the bones that pair up. */
export function symmetryOf(survey: Survey, known?: Vec3): Symmetry {
  const matcher = new Matcher(survey);
  if (known) return matcher.match(known);
  const tried = [...UNIT_VECTORS, ...matcher.likelyDirections()].map((direction) => matcher.match(direction));
  // Most files face along Z, and a figure with four like legs is as symmetrical lengthways.
  const found = best(tried, ({ score, sideways }) => score * (1 + 0.1 * sideways[0] ** 2)) ?? tried[0];
  if (found.tops.length === 0) return found;
  const even = normalize(mean(found.tops.map((pair) => scale(normalize(matcher.span(pair)), matcher.weight(pair)))));
  const [exact, square] = [even, nearestAxis(even)].map((direction) => matcher.match(direction));
  return dot(even, square.sideways) > 0.997 || square.score > 0.97 * exact.score ? square : exact;
}

export function flipped({ sideways, pairs }: Symmetry): Symmetry {
  return { sideways: scale(sideways, -1), pairs: pairs.map(([left, right]) => [right, left]) };
}

/** The most by which a pair of bones that matter misses its mirror image, as a share of the figure's size. */
export function lopsidedness({ at, size, isSolid }: Survey, { sideways, pairs }: Symmetry): number {
  const solid = pairs.filter(([left]) => isSolid[left]);
  const middles = solid.map(([left, right]) => dot(add(at[left], at[right]), sideways) / 2);
  const plane = quantile(middles, 0.5);
  const misses = solid.map(([left, right], index) =>
    Math.hypot(length(across(subtract(at[left], at[right]), sideways)), 2 * (middles[index] - plane)),
  );
  return Math.max(0, ...misses) / (size || 1);
}
