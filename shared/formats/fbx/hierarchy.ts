import { createMatrices, type Matrices, premultiply, type Transform, writeTransform } from '../../base/math/matrix.ts';
import { IDENTITY, multiply, rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, length, ONE, scale, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import { type FbxModel, restTransform } from './models.ts';
import type { FbxSettings } from './settings.ts';
import { type FbxTake, transformAt } from './takes.ts';

// FBX's models as glTF's nodes, in metres with Y up.
//
// A glTF node takes on its parent's whole matrix. An FBX model may instead take its parent's scale along its own axes,
// or ignore it. Where that scale is uniform, the child's own scale makes up the difference. Where it is not, that would
// need a shear, so the parent's node goes unscaled, and a child "NAME scale" carries the scale for its skin and mesh.

/** A model's InheritType. Any other value inherits as glTF does. */
const [SCALE_ON_OWN_AXES, IGNORES_PARENT_SCALE] = [0, 2];

type Visit = (node: number, local: Transform) => void;

export interface Hierarchy {
  /** A node for each model, in the models' order, and then those that carry a scale. */
  readonly nodes: readonly { readonly name: string; readonly parent: number; readonly rest: Transform }[];
  /** For each model, the node that has its whole matrix. */
  readonly carriers: readonly number[];
  /** For each model, the length in its node's space of a unit of its own space. */
  readonly units: readonly number[];
  /** The models whose nodes a take may move, ascending. */
  movedBy(take: FbxTake): number[];
  /** Gives `visit` the transform at a frame of each node of `moved`. */
  poseAt(take: FbxTake, frame: number, moved: readonly number[], visit: Visit): void;
}

function times(a: Vec3, b: Vec3): Vec3 {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

function over(a: Vec3, b: Vec3): Vec3 {
  return vectorOf((axis) => a[axis] / (b[axis] || 1));
}

function isNear(a: Vec3, b: Vec3, share: number): boolean {
  return distance(a, b) <= share * length(a);
}

function isUniform(size: Vec3): boolean {
  return isNear(size, scale(ONE, size[0]), 1e-3);
}

export function buildHierarchy(
  models: readonly FbxModel[],
  takes: readonly FbxTake[],
  settings: FbxSettings,
): Hierarchy {
  const rests = models.map(restTransform);
  const scalesAlways = (model: number, test: (size: Vec3) => boolean): boolean =>
    test(rests[model].scale) &&
    takes.every(({ transforms, times }) => {
      const samples = transforms.get(model);
      return !samples || times.every((_, frame) => test(transformAt(samples, frame).scale));
    });
  const isPlain = models.map(
    ({ parent, properties }) =>
      parent < 0 || ![SCALE_ON_OWN_AXES, IGNORES_PARENT_SCALE].includes(properties.inheritType),
  );
  /** For each model, the one whose scale multiplies its own, or −1. */
  const scaleSources: number[] = [];
  const isUneven: boolean[] = [];
  const units: number[] = [];
  const carriers = range(models.length);
  const split: number[] = [];
  for (const [index, { parent, properties }] of models.entries()) {
    const passedOn = properties.inheritType === SCALE_ON_OWN_AXES ? parent : scaleSources[parent];
    scaleSources.push(isPlain[index] ? -1 : passedOn);
    isUneven.push(isUneven[scaleSources[index]] || !scalesAlways(index, isUniform));
    if (!isPlain[index] && isUneven[parent] && carriers[parent] === parent) {
      carriers[parent] = models.length + split.push(parent) - 1;
    }
    // Blender scales its top nodes by 100 to make up for its unit. Folded into the lengths, that leaves a scale of 1.
    const [size] = rests[index].scale;
    const folds = parent < 0 && size > 0 && scalesAlways(index, (each) => isNear(each, scale(ONE, size), 1e-5));
    units.push(parent < 0 ? settings.metresPerUnit * (folds ? size : 1) : units[parent]);
  }

  /** Visits a model's nodes. `sizes` holds each model's scale with what it inherits, and gains this one's. */
  const place = (index: number, local: Transform, sizes: Vec3[], visit: Visit): void => {
    const { parent } = models[index];
    sizes[index] = times(local.scale, sizes[scaleSources[index]] ?? ONE);
    let { translation, rotation } = local;
    let size = sizes[index];
    if (carriers[index] !== index) {
      visit(carriers[index], { translation: ZERO, rotation: IDENTITY, scale: size });
      size = ONE;
    }
    if (parent < 0) {
      const { turn, handedness, metresPerUnit } = settings;
      translation = rotate(turn, scale(translation, handedness * metresPerUnit));
      rotation = multiply(turn, rotation);
      size = scale(size, (handedness * metresPerUnit) / units[index]);
    } else {
      if (!isPlain[index] && carriers[parent] === parent) size = over(size, sizes[parent]);
      else if (!isPlain[index]) translation = times(translation, sizes[parent]);
      translation = scale(translation, units[index]);
    }
    visit(index, { translation, rotation, scale: isNear(size, ONE, 1e-5) ? ONE : size });
  };

  const restSizes: Vec3[] = [];
  const restPose: Transform[] = [];
  for (const [index, rest] of rests.entries())
    place(index, rest, restSizes, (node, local) => {
      restPose[node] = local;
    });
  const links = [
    ...models.map(({ name, parent }, index) => ({ name, parent: isPlain[index] ? (carriers[parent] ?? -1) : parent })),
    ...split.map((parent) => ({ name: `${models[parent].name} scale`, parent })),
  ];

  return {
    nodes: links.map((link, node) => ({ ...link, rest: restPose[node] })),
    carriers,
    units,
    movedBy({ transforms }): number[] {
      const moved = new Set<number>();
      for (const [index, { parent }] of models.entries()) {
        if (transforms.has(index) || (!isPlain[index] && moved.has(parent))) moved.add(index);
      }
      return [...moved];
    },
    poseAt({ transforms }, frame, moved, visit): void {
      const sizes = [...restSizes];
      for (const index of moved) {
        const samples = transforms.get(index);
        place(index, samples ? transformAt(samples, frame) : rests[index], sizes, visit);
      }
    },
  };
}

/** For each model, the matrix at rest from the space of the node that carries it to the scene's. */
export function restMatrices({ nodes, carriers }: Hierarchy): Matrices[] {
  const placed: Matrices[] = [];
  for (const node of carriers.flatMap((carrier, model) => [model, carrier])) {
    const { parent, rest } = nodes[node];
    placed[node] = createMatrices(1);
    writeTransform(placed[node], 0, rest);
    if (parent >= 0) premultiply(placed[node], 0, placed[parent], 0);
  }
  return carriers.map((node) => placed[node]);
}
