import type { Vec3 } from '../../base/math/vector.ts';
import { FINITE, having, listOf, type Shape, satisfying, TEXT } from '../../base/shape.ts';

// What holding feet needs to know of a body. Bones go by name, and points are in metres on the stage, at rest.

export interface FigureLeg {
  /** The bones that bend, top first. */
  readonly bones: readonly string[];
  /** It may hang elsewhere than from the last of `bones`, or be that bone. */
  readonly foot: string;
  readonly ankle: Vec3;
  /** The way that the knee points. */
  readonly bend: Vec3;
  /** Heel first, toe tip last. */
  readonly sole: readonly { readonly bone: string; readonly point: Vec3 }[];
}

export interface GraphFigure {
  /** A column-major 4×4 matrix from the skeleton's model space to the stage: metres, Y up, facing +Z, the floor at 0. */
  readonly stage: readonly number[];
  /** Its legs' length beside a person's. */
  readonly size: number;
  /** The bone that is lowered where a foot is out of reach. */
  readonly hips: string;
  /** The hindmost left one first. */
  readonly legs: readonly FigureLeg[];
}

function numbers(count: number): Shape {
  return satisfying(
    `${count === 3 ? 'three' : count} numbers`,
    (value) => !listOf(FINITE)(value) && (value as number[]).length === count,
  );
}

function someOf(item: Shape): Shape {
  return (value) =>
    listOf(item)(value) ??
    satisfying('a list of 1 to 64', () => (value as []).length > 0 && (value as []).length <= 64)(value);
}

export const VECTOR = numbers(3);

export const FIGURE_SHAPE = having({
  stage: numbers(16),
  size: satisfying('a number above 0', (value) => Number.isFinite(value) && Number(value) > 0),
  hips: TEXT,
  legs: someOf(
    having({
      bones: someOf(TEXT),
      foot: TEXT,
      ankle: VECTOR,
      bend: VECTOR,
      sole: someOf(having({ bone: TEXT, point: VECTOR })),
    }),
  ),
});
