import type { FBXBlendShapeChannelData } from '@babylonjs/loaders/FBX/interpreter/blendShapes.js';
import { clamp } from '../../base/math/scalar.ts';
import { length, type Vec3, vectorAt } from '../../base/math/vector.ts';
import type { Output } from './output.ts';

// A blend shape's channel has one shape, or several that it passes through. Each shape becomes a morph target.

export type ShapeChannel = FBXBlendShapeChannelData;

export function targetNames(channels: readonly ShapeChannel[]): string[] {
  return channels.flatMap(({ name, shapes }) =>
    shapes.map((_, index) => (index === shapes.length - 1 ? name : `${name} ${index + 1}`)),
  );
}

/** The weight of each of a channel's shapes, when it is applied by `percent`. */
export function shapeWeights({ shapes, fullWeights }: ShapeChannel, percent: number): number[] {
  const stops = [0, ...(fullWeights ?? [100])];
  const after = stops.findIndex((stop) => stop >= percent);
  const upper = clamp(after < 0 ? shapes.length : after, 1, shapes.length);
  const share = (percent - stops[upper - 1]) / (stops[upper] - stops[upper - 1] || 100);
  return shapes.map((_, index) => (index + 1 === upper ? share : index + 2 === upper ? 1 - share : 0));
}

/** How a change of a control point's place or normal appears in the stored mesh. */
export interface ShapeSpace {
  move(change: Vec3): Vec3;
  turn(change: Vec3): Vec3;
}

/** @param points For each vertex, its control point. */
export function addTargets(
  output: Output,
  channels: readonly ShapeChannel[],
  points: Uint32Array,
  space: ShapeSpace,
  hasNormals: boolean,
): Record<string, number>[] {
  const shapes = channels.flatMap((channel) => channel.shapes);
  if (shapes.length === 0) return [];
  const verticesOf = new Map<number, number[]>();
  for (const [vertex, point] of points.entries())
    if (!verticesOf.get(point)?.push(vertex)) verticesOf.set(point, [vertex]);
  const turnsNormals = hasNormals && shapes.some(({ normals }) => normals?.some((value) => value !== 0));

  return shapes.map(({ indices, vertices, normals }) => {
    const sparse = (changes: Float64Array | null, convert: (change: Vec3) => Vec3): number => {
      const changed = new Map<number, Vec3>();
      for (const [entry, point] of indices.entries()) {
        const change = convert(vectorAt(changes ?? [], 3 * entry));
        if (!(length(change) > 0 && length(change) < 1e30)) continue;
        for (const vertex of verticesOf.get(point) ?? []) changed.set(vertex, change);
      }
      const places = Uint32Array.from(changed.keys()).sort();
      const vectors = new Float32Array(3 * places.length);
      for (const [at, vertex] of places.entries()) vectors.set(changed.get(vertex) ?? [], 3 * at);
      return output.sparseVectors(points.length, places, vectors);
    };
    return { POSITION: sparse(vertices, space.move), ...(turnsNormals && { NORMAL: sparse(normals, space.turn) }) };
  });
}
