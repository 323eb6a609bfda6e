import {
  evaluateLayeredChannel,
  evaluateLayeredProperty,
  extractAnimations,
  extractLegacyTakes,
  type FBXAnimationStackData,
  type FBXCurveNodeData,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
import type { FBXConnection, FBXObjectMap } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import type { FBXNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { median, range } from '../../base/math/scalar.ts';
import { type Vec3, vectorAt } from '../../base/math/vector.ts';
import { formatCount, plural } from '../../base/text.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';
import { type FbxModel, localTransform } from './models.ts';
import { attached, type FbxFile, type FbxObject, numbersOf, objectsOf, textOf } from './parse.ts';

/** Numbers in a sampled transform: translation, rotation, scale. */
const STRIDE = 10;
/** In frames a second. Keys that miss the file's frames are tried on these. */
const OTHER_RATES = [24, 25, 30, 48, 50, 60, 100, 120, 240];

/** A take with its layers and curves evaluated at every frame. */
export interface FbxTake {
  readonly name: string;
  /** In seconds from its start. */
  readonly times: Float32Array;
  /** By model, for those that it keys. `transformAt` reads them. */
  readonly transforms: ReadonlyMap<number, Float64Array>;
  /** The models whose curves all jump from key to key. */
  readonly stepped: ReadonlySet<number>;
  /** By the id of a blend shape's channel: how far it is applied, 0 to 100. */
  readonly percents: ReadonlyMap<number, Float64Array>;
}

export function transformAt(samples: Float64Array, frame: number): Transform {
  const at = frame * STRIDE;
  return {
    translation: vectorAt(samples, at),
    rotation: [samples[at + 3], samples[at + 4], samples[at + 5], samples[at + 6]],
    scale: vectorAt(samples, at + 7),
  };
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** A take's own span is its local one. The parser would let the reference span, often the whole scene's, replace it. */
function withLocalSpan(stack: FBXNode): FBXNode {
  const children = stack.children.map((list) =>
    list.children.some((property) => textOf(property) === 'LocalStop')
      ? { ...list, children: list.children.filter((property) => !textOf(property).startsWith('Reference')) }
      : list,
  );
  return { ...stack, children };
}

/**
 * One take at a time, so that only its keys are in memory. The parser searches all connections for each curve, so it is
 * shown only those of the take.
 */
function* eachStack(file: FbxFile): Generator<FBXAnimationStackData> {
  const { objects, connections } = file.objects;
  const stacks = objectsOf(file, 'AnimationStack');
  if (stacks.length > LIMITS.sequences) {
    const cause = `its ${plural(stacks.length, 'take')} are past the limit of ${formatCount(LIMITS.sequences)}.`;
    throw fileError(file.name, null, cause);
  }
  if (stacks.length === 0) yield* extractLegacyTakes(file.document, file.objects, false);
  const [upward, downward] = [grouped(connections, (c) => c.childId), grouped(connections, (c) => c.parentId)];
  let keyCount = 0;
  for (const stack of stacks) {
    const layers = attached(file, stack.id, 'AnimationLayer');
    const curveNodes = layers.flatMap(({ id }) => attached(file, id, 'AnimationCurveNode'));
    const curves = curveNodes.flatMap(({ id }) => attached(file, id, 'AnimationCurve'));
    for (const { node } of curves) keyCount += numbersOf(node, 'KeyTime').length;
    checkKeyCount(keyCount, file.name);
    const own = new Set<FBXConnection>(
      curveNodes.flatMap(({ id }) => [...(upward.get(id) ?? []), ...(downward.get(id) ?? [])]),
    );
    const targets = [...own].flatMap(({ parentId: id }): FbxObject[] => {
      const node = objects.get(id);
      if (!node || node.name === 'AnimationStack') return [];
      const shapes = node.name === 'Geometry' ? attached(file, id, 'Deformer', 'BlendShape') : [];
      return [{ id, node }, ...shapes, ...shapes.flatMap((shape) => attached(file, shape.id, 'Deformer'))];
    });
    const shown = [{ id: stack.id, node: withLocalSpan(stack.node) }, ...layers, ...curveNodes, ...curves, ...targets];
    const part: FBXObjectMap = {
      ...file.objects,
      objects: new Map(shown.map(({ id, node }) => [id, node])),
      connections: [...own],
    };
    yield* extractAnimations(part, undefined, { rebaseKeyframes: false });
  }
}

/** The file's rate if the keys lie on its frames. A capture is often keyed faster than its scene plays. */
function rateOf({ curveNodes, startTime, stopTime }: FBXAnimationStackData, fileRate: number): number {
  const keyed = new Set<number>();
  for (const { keys } of curveNodes.flatMap(({ curves }) => curves)) {
    for (const { time } of keys) if (time >= startTime && time <= stopTime) keyed.add(time - startTime);
  }
  const times = Float64Array.from(keyed).sort();
  const holdsKeys = (rate: number): boolean =>
    times.every((time) => Math.abs(time - Math.round(time * rate) / rate) < 2e-4);
  const exact = [fileRate, ...OTHER_RATES].find(holdsKeys);
  if (exact) return exact;
  const usualGap = median(Array.from(times, (time, index) => time - (times[index - 1] ?? -1)));
  return fileRate * Math.min(Math.max(Math.round(1 / (usualGap * fileRate)), 1), 4);
}

function sampleModel(
  model: FbxModel,
  curveNodes: readonly FBXCurveNodeData[],
  { layers }: FBXAnimationStackData,
  times: readonly number[],
): Float64Array {
  const own = model.properties;
  const samples = new Float64Array(times.length * STRIDE);
  const channel = (type: 'T' | 'R' | 'S', rest: Vec3): ((time: number) => Vec3) => {
    const keyed = curveNodes.filter((each) => each.type === type);
    if (keyed.length === 0) return () => rest;
    return (time) => evaluateLayeredChannel(keyed, layers, type, rest, own.rotationOrder, time);
  };
  const [move, angles, scale] = [channel('T', own.translation), channel('R', own.rotation), channel('S', own.scale)];
  for (let frame = 0; frame < times.length; frame++) {
    const local = localTransform(model, move(times[frame]), angles(times[frame]), scale(times[frame]));
    const at = frame * STRIDE;
    for (let part = 0; part < 4; part++) samples[at + 3 + part] = local.rotation[part];
    for (let axis = 0; axis < 3; axis++) {
      samples[at + axis] = local.translation[axis];
      samples[at + 7 + axis] = local.scale[axis];
    }
  }
  return samples;
}

function samplePercents(
  curveNodes: readonly FBXCurveNodeData[],
  { layers }: FBXAnimationStackData,
  times: readonly number[],
): Float64Array {
  const sources = curveNodes.map(({ layerIndex, curves }) => ({ layerIndex, curves: [{ ...curves[0], channel: '' }] }));
  return Float64Array.from(times, (time) => evaluateLayeredProperty(sources, layers, [''], [0], time)[0]);
}

/** Every take that moves something. A take with no keys counts only where no other has any. */
export function readTakes(file: FbxFile, models: readonly FbxModel[], fileRate: number): FbxTake[] {
  const indices = new Map(models.map(({ id }, index) => [id, index]));
  const [keyed, still]: FbxTake[][] = [[], []];
  let keyCount = 0;
  for (const stack of eachStack(file)) {
    const fault = (cause: string): Error =>
      fileError(file.name, `take ${JSON.stringify(stack.name.slice(0, 80))}`, cause);
    const wanted = stack.curveNodes.filter((each) => each.type === 'DeformPercent' || indices.has(each.targetModelId));
    if (wanted.length === 0) continue;
    const hasKeys = wanted.some(({ curves }) => curves.length > 0);
    const { startTime, duration } = stack;
    const intervals = Math.round(duration * rateOf(stack, fileRate));
    if (!(intervals < LIMITS.frames))
      throw fault(`it needs more frames than the limit of ${formatCount(LIMITS.frames)}.`);
    const targets = grouped(wanted, ({ targetModelId }) => targetModelId);
    keyCount += 3 * targets.size * (intervals + 1);
    checkKeyCount(keyCount, file.name);

    const offsets = range(intervals + 1).map((frame) => (duration * frame) / (intervals || 1));
    // A hair late, so that rounding never puts a frame before the key that steps on it.
    const times = offsets.map((offset) => startTime + offset + 1e-9);
    const [transforms, percents] = [new Map<number, Float64Array>(), new Map<number, Float64Array>()];
    const stepped = new Set<number>();
    for (const [id, curveNodes] of targets) {
      const index = indices.get(id);
      if (index === undefined) percents.set(id, samplePercents(curveNodes, stack, times));
      else {
        transforms.set(index, sampleModel(models[index], curveNodes, stack, times));
        const curves = curveNodes.flatMap((each) => each.curves).filter(({ keys }) => keys.length > 1);
        const steps = curves.every(({ keys }) =>
          keys.every((key, at) => key.interpolation === 'constant' || !keys[at + 1]),
        );
        if (curves.length > 0 && steps) stepped.add(index);
      }
    }
    (hasKeys ? keyed : still).push({
      name: stack.name,
      times: Float32Array.from(offsets),
      transforms,
      stepped,
      percents,
    });
  }
  return keyed.length > 0 ? keyed : still;
}
