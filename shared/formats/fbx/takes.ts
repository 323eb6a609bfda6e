import {
  evaluateLayeredChannel,
  evaluateLayeredProperty,
  type FBXCurveNodeData,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
import { fileError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { clamp, median, range } from '../../base/math/scalar.ts';
import { type Vec3, vectorAt } from '../../base/math/vector.ts';
import { formatCount } from '../../base/text.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';
import { type FbxModel, localTransform } from './models.ts';
import type { FbxFile } from './parse.ts';
import { grouped, readStacks, type Stack, type StackAnimation } from './stacks.ts';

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

/** The file's rate if the keys lie on its frames. A capture is often keyed faster than its scene plays. */
function rateOf({ keyTimes, start, duration }: Stack, fileRate: number): number {
  const times = keyTimes.map((time) => time - start).filter((time) => time >= 0 && time <= duration);
  const holdsKeys = (rate: number): boolean =>
    times.every((time) => Math.abs(time - Math.round(time * rate) / rate) < 2e-4);
  const exact = [fileRate, ...OTHER_RATES].find(holdsKeys);
  if (exact) return exact;
  const usualGap = median(Array.from(times, (time, index) => time - (times[index - 1] ?? -1)));
  return fileRate * clamp(Math.round(1 / (usualGap * fileRate)), 1, 4);
}

function sampleModel(
  model: FbxModel,
  curveNodes: readonly FBXCurveNodeData[],
  { layers }: StackAnimation,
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
  { layers }: StackAnimation,
  times: readonly number[],
): Float64Array {
  const sources = curveNodes.map(({ layerIndex, curves }) => ({ layerIndex, curves: [{ ...curves[0], channel: '' }] }));
  return Float64Array.from(times, (time) => evaluateLayeredProperty(sources, layers, [''], [0], time)[0]);
}

function isStepped(curveNodes: readonly FBXCurveNodeData[]): boolean {
  const curves = curveNodes.flatMap((each) => each.curves).filter(({ keys }) => keys.length > 1);
  return (
    curves.length > 0 &&
    curves.every(({ keys }) => keys.every((key, at) => key.interpolation === 'constant' || !keys[at + 1]))
  );
}

/** Every take that moves something. A take with no keys counts only where no other has any. */
export function readTakes(file: FbxFile, models: readonly FbxModel[], fileRate: number): FbxTake[] {
  const indices = new Map(models.map(({ id }, index) => [id, index]));
  const [keyed, still]: FbxTake[][] = [[], []];
  let keyCount = 0;
  for (const stack of readStacks(file)) {
    const { name, start, duration } = stack;
    const intervals = Math.round(duration * rateOf(stack, fileRate));
    if (!(intervals < LIMITS.frames)) {
      const cause = `it needs more frames than the limit of ${formatCount(LIMITS.frames)}.`;
      throw fileError(file.name, `take ${JSON.stringify(name.slice(0, 80))}`, cause);
    }
    const countKeys = (): void => {
      keyCount += 3 * (intervals + 1);
      checkKeyCount(keyCount, file.name);
    };
    countKeys();
    const offsets = range(intervals + 1).map((frame) => (duration * frame) / (intervals || 1));
    // A hair late, so that rounding never puts a frame before the key that steps on it.
    const times = offsets.map((offset) => start + offset + 1e-9);
    const [transforms, percents] = [new Map<number, Float64Array>(), new Map<number, Float64Array>()];
    const stepped = new Set<number>();
    let hasKeys = false;
    for (const part of stack.parts()) {
      const wanted = part.curveNodes.filter((each) => each.type === 'DeformPercent' || indices.has(each.targetModelId));
      hasKeys ||= wanted.some(({ curves }) => curves.length > 0);
      for (const [id, curveNodes] of grouped(wanted, ({ targetModelId }) => targetModelId)) {
        countKeys();
        const index = indices.get(id);
        if (index === undefined) percents.set(id, samplePercents(curveNodes, part, times));
        else transforms.set(index, sampleModel(models[index], curveNodes, part, times));
        if (index !== undefined && isStepped(curveNodes)) stepped.add(index);
      }
    }
    if (transforms.size + percents.size === 0) continue;
    (hasKeys ? keyed : still).push({ name, times: Float32Array.from(offsets), transforms, stepped, percents });
  }
  return keyed.length > 0 ? keyed : still;
}
