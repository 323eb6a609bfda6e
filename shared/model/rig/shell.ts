import { range, smoothStep } from '../../base/math/scalar.ts';
import {
  across,
  add,
  cross,
  dot,
  FORWARD,
  mean,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../base/math/vector.ts';
import type { Finish } from './mannequin.ts';

// The modelling kit of the built-in human: closed shells, stretched over rings of places.

/** The bones that move a place, by name: `other` by `share`, and `bone` by the rest. */
export type Binding = readonly [bone: string, other: string, share: number];

export interface Shell {
  readonly places: readonly Vec3[];
  /** Anticlockwise from outside. */
  readonly triangles: readonly { readonly corners: Vec3; readonly finish: Finish }[];
  readonly bind: (place: Vec3) => Binding;
}

export type Ring = readonly Vec3[];

export function rigid(bone: string): Shell['bind'] {
  return () => [bone, bone, 0];
}

/** `bone` where `value` is at `from`, easing over to `other` at `to`. */
export function between(bone: string, other: string, value: number, from: number, to: number): Binding {
  return [bone, other, smoothStep((value - from) / (to - from))];
}

/** Six times the volume between a point and a triangle. It is positive if the triangle faces away from the point. */
function volumeBehind(point: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  return dot(subtract(a, point), cross(subtract(b, a), subtract(c, a)));
}

/**
 * A shell over rings of equal length, closed at both ends.
 * @param finish Or the finish of each quad, by the ring that it follows and its place around. The ends take their neighbours'.
 */
export function loft(
  rings: readonly Ring[],
  finish: Finish | ((band: number, around: number) => Finish),
  bind: Shell['bind'],
): Shell {
  const [sides, last] = [rings[0].length, rings.length - 1];
  const places = [...rings.flat(), mean(rings[0]), mean(rings[last])];
  const [startCap, endCap] = [places.length - 2, places.length - 1];
  const middle = rings[last >> 1];
  const outward = range(sides).map((at) =>
    volumeBehind(places[startCap], mean(middle), middle[at], middle[(at + 1) % sides]),
  );
  const step = outward.reduce((sum, volume) => sum + volume) > 0 ? 1 : 0;
  const triangles = range(last).flatMap((band) =>
    range(sides).flatMap((around) => {
      const [a, b] = [1 - step, step].map((next) => band * sides + ((around + next) % sides));
      const [c, d] = [b + sides, a + sides];
      // A quad that is not flat folds outward, which also makes the two sides of the body mirror images.
      const isConvex = volumeBehind(places[d], places[a], places[b], places[c]) >= 0;
      // biome-ignore format: a triangle a bracket
      const faces: Vec3[] = isConvex ? [[a, b, c], [a, c, d]] : [[a, b, d], [b, c, d]];
      if (band === 0) faces.push([startCap, b, a]);
      if (band === last - 1) faces.push([endCap, d, c]);
      return faces.map((corners) => ({ corners, finish: typeof finish === 'string' ? finish : finish(band, around) }));
    }),
  );
  return { places, triangles, bind };
}

/** A ring that is the same on both sides, from its left half: the middle of the front first, that of the back last. */
export function symmetric(half: Ring): Ring {
  const right = half.slice(1, -1).map(([x, y, z]): Vec3 => [-x, y, z]);
  return [...half, ...right.reverse()];
}

/** A ring drawn in toward its centre, and raised. */
export function inset(ring: Ring, factor: number, rise: number): Ring {
  const [, , centre] = mean(ring);
  return ring.map(([x, y, z]) => [x * factor, y + rise, centre + (z - centre) * factor]);
}

/**
 * A cross-section of a tube: its distance along it, its four radii, and how much further along its front and its outer
 * side are than its middle. Outer is away from the body, on a left limb that hangs down.
 */
export type Section = readonly [
  along: number,
  front: number,
  back: number,
  outer: number,
  inner: number,
  frontLead?: number,
  outerLead?: number,
];

/** The rings of a tube that starts at `from` and heads for `toward`. */
export function tube(from: Vec3, toward: Vec3, sides: number, sections: readonly Section[]): Ring[] {
  const axis = normalize(subtract(toward, from));
  const ahead = normalize(across(FORWARD, axis));
  const out = cross(ahead, axis);
  return sections.map(([along, front, back, outer, inner, frontLead = 0, outerLead = 0]) =>
    range(sides).map((side) => {
      const angle = (2 * Math.PI * (side + 0.5)) / sides;
      const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
      const offset = add(
        scale(ahead, cosine * (cosine > 0 ? front : back)),
        scale(out, sine * (sine > 0 ? outer : inner)),
      );
      return add(add(from, offset), scale(axis, along + cosine * frontLead + sine * outerLead));
    }),
  );
}

/** The sections of a ball about a tube's start. */
export function ball(radius: number): Section[] {
  return [-0.9, -0.38, 0.38, 0.9].map((height) => {
    const girth = radius * Math.sqrt(1 - height ** 2);
    return [height * radius, girth, girth, girth, girth];
  });
}
