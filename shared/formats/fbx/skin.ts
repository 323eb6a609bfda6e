import { createMatrices, inverseOf, type Matrices, premultiply, writeTransform } from '../../base/math/matrix.ts';
import { IDENTITY, type Quat } from '../../base/math/quaternion.ts';
import { isIndex } from '../../base/math/scalar.ts';
import { ONE, scale, ZERO } from '../../base/math/vector.ts';
import { type Hierarchy, restMatrices } from './hierarchy.ts';
import { type FbxModel, geometricTransform } from './models.ts';
import { attached, type FbxFile, type FbxObject, faultAt, kindOf, numbersOf, objectsOf } from './parse.ts';
import type { FbxSettings } from './settings.ts';

/** Bones to a vertex: what every engine takes. */
export const INFLUENCES = 4;
/** A vertex that loses more of its weight than this is worth a warning. */
const NOTABLE_WEIGHT = 0.1;

/** Each `Matrices` here holds one matrix. */
export interface Skin {
  /** From the mesh's own space to the scene's, where it was bound. Its vertices are stored so. */
  readonly bindShape: Matrices;
  /** Models: the whole skeleton, also the bones that move no vertex. */
  readonly joints: readonly number[];
  readonly inverseBinds: Float32Array;
  /** For each control point, its heaviest joints' places in `joints`, and their weights, which add up to 1. */
  readonly slots: Uint16Array;
  readonly weights: Float32Array;
}

export interface Stage {
  readonly file: FbxFile;
  readonly settings: FbxSettings;
  readonly models: readonly FbxModel[];
  readonly hierarchy: Hierarchy;
}

function product(...factors: Matrices[]): Matrices {
  const result = factors[factors.length - 1].slice();
  for (const outer of factors.slice(0, -1).reverse()) premultiply(result, 0, outer, 0);
  return result;
}

function inverse(matrix: Matrices): Matrices {
  return Float64Array.from(inverseOf(matrix, 0));
}

function scaling(factor: number, rotation: Quat = IDENTITY): Matrices {
  const matrix = createMatrices(1);
  writeTransform(matrix, 0, { translation: ZERO, rotation, scale: scale(ONE, factor) });
  return matrix;
}

function matrixOf(cluster: FbxObject, record: string): Matrices | undefined {
  const numbers = Float64Array.from(numbersOf(cluster.node, record));
  if (numbers.length !== 16) return undefined;
  [numbers[3], numbers[7], numbers[11], numbers[15]] = [0, 0, 0, 1];
  return numbers;
}

function geometricMatrix(model: FbxModel): Matrices {
  const matrix = createMatrices(1);
  writeTransform(matrix, 0, geometricTransform(model));
  return matrix;
}

/** From a model's mesh to the space of its node. */
export function meshMatrix({ models, hierarchy }: Stage, model: number): Matrices {
  return product(scaling(hierarchy.units[model]), geometricMatrix(models[model]));
}

/** Keeps each control point's heaviest bones. A point with none follows `fallback`, the mesh's own model. */
function weigh(
  file: FbxFile,
  clusters: readonly (FbxObject & { bone: number })[],
  pointCount: number,
  fallback: number,
): { bones: Int32Array; weights: Float32Array } {
  const [bones, weights] = [new Int32Array(pointCount * INFLUENCES), new Float32Array(pointCount * INFLUENCES)];
  const totals = new Float64Array(pointCount);
  for (const { node, bone } of clusters) {
    const [points, amounts] = [numbersOf(node, 'Indexes'), numbersOf(node, 'Weights')];
    for (let entry = 0; entry < points.length; entry++) {
      const point = points[entry];
      const weight = amounts[entry];
      if (!Number.isFinite(Math.fround(weight))) throw faultAt(file, node, 'a weight is missing or is not a number.');
      // Exporters leave weights behind for vertices that were deleted.
      if (!isIndex(point, pointCount) || weight < 1e-6) continue;
      totals[point] += weight;
      let lightest = point * INFLUENCES;
      let own = -1;
      for (let slot = lightest; slot < (point + 1) * INFLUENCES; slot++) {
        if (weights[slot] > 0 && bones[slot] === bone) own = slot;
        if (weights[slot] < weights[lightest]) lightest = slot;
      }
      if (own >= 0) weights[own] += weight;
      else if (weight > weights[lightest]) {
        bones[lightest] = bone;
        weights[lightest] = weight;
      }
    }
  }
  for (let point = 0; point < pointCount; point++) {
    const first = point * INFLUENCES;
    const end = first + INFLUENCES;
    let sum = 0;
    for (let slot = first; slot < end; slot++) sum += weights[slot];
    if (sum === 0) [bones[first], weights[first]] = [fallback, 1];
    else for (let slot = first; slot < end; slot++) weights[slot] /= sum;
    if (sum < totals[point] * (1 - NOTABLE_WEIGHT)) {
      file.warnings.add(`Some vertices follow more than ${INFLUENCES} bones. Their ${INFLUENCES} heaviest are kept.`);
    }
  }
  return { bones, weights };
}

/** Gives the reader of a model's skin, if it has one. `points` are the control points that its polygons use. */
export function createSkinReader(stage: Stage): (model: number, points: Uint32Array) => Skin | undefined {
  const { file, settings, models, hierarchy } = stage;
  const indices = new Map(models.map(({ id }, index) => [id, index]));
  const withBone = (cluster: FbxObject): (FbxObject & { bone: number })[] => {
    const bone = indices.get(attached(file, cluster.id, 'Model')[0]?.id);
    return bone === undefined ? [] : [{ ...cluster, bone }];
  };
  const toScene = scaling(settings.handedness * settings.metresPerUnit, settings.turn);
  const rests = restMatrices(hierarchy);

  // Where each model's node stood when a skin was bound. One that no skin follows keeps its place in its parent.
  const bound: Matrices[] = [];
  const allClusters = objectsOf(file, 'Deformer').filter(({ node }) => kindOf(node) === 'Cluster');
  for (const cluster of allClusters.flatMap(withBone)) {
    const link = matrixOf(cluster, 'TransformLink');
    if (link) bound[cluster.bone] ??= product(toScene, link, scaling(1 / hierarchy.units[cluster.bone]));
  }
  const tops: number[] = [];
  for (const [index, { parent }] of models.entries()) {
    bound[index] ??= parent < 0 ? rests[index] : product(bound[parent], inverse(rests[parent]), rests[index]);
    tops.push(tops[parent] ?? index);
  }

  return (model, points) => {
    const { geometry } = models[model];
    const [deformer] = geometry ? attached(file, geometry.id, 'Deformer', 'Skin') : [];
    const clusters = deformer ? attached(file, deformer.id, 'Deformer', 'Cluster').flatMap(withBone) : [];
    if (clusters.length === 0) return undefined;

    const toNode = meshMatrix(stage, model);
    /** By model: from the mesh's own space to that of the model's node. */
    const toJoints = new Map([[model, toNode]]);
    for (const cluster of clusters) {
      const toBone = matrixOf(cluster, 'Transform');
      toJoints.set(
        cluster.bone,
        toBone
          ? product(scaling(hierarchy.units[cluster.bone]), toBone, geometricMatrix(models[model]))
          : product(inverse(bound[cluster.bone]), rests[model], toNode),
      );
    }
    const bindShape = product(bound[clusters[0].bone], toJoints.get(clusters[0].bone) ?? toNode);
    const toMesh = inverse(bindShape);

    const pointCount = Math.floor(numbersOf(geometry?.node, 'Vertices').length / 3);
    const { bones, weights } = weigh(file, clusters, pointCount, model);
    const skeletons = new Set(clusters.map(({ bone }) => tops[bone]));
    const followsMesh = points.some((point) => bones[point * INFLUENCES] === model);
    const joints = [...models.keys()].filter(
      (each) => (models[each].isBone && skeletons.has(tops[each])) || (each === model && followsMesh),
    );
    const inverseBinds = new Float32Array(16 * joints.length);
    for (const [slot, joint] of joints.entries()) {
      const toJoint = toJoints.get(joint);
      inverseBinds.set(toJoint ? product(toJoint, toMesh) : inverse(bound[joint]), 16 * slot);
    }
    const slotOf = new Map(joints.map((joint, slot) => [joint, slot]));
    const slots = new Uint16Array(bones.map((bone, at) => (weights[at] > 0 ? (slotOf.get(bone) ?? 0) : 0)));
    return { bindShape, joints, inverseBinds, slots, weights };
  };
}
