import { toEuler } from '../../../base/math/euler.ts';
import type { Transform } from '../../../base/math/matrix.ts';
import { range } from '../../../base/math/scalar.ts';
import { AXES, AXIS_NAMES, scale, type Vec3, ZERO } from '../../../base/math/vector.ts';
import { evaluateCurve } from '../../../builder/curve.ts';
import type { OriginalKeys } from '../../../model/sequence/original.ts';
import type { Decoded } from '../../gltf/accessors.ts';
import { INTERPOLATION_NAMES, samplerValue } from '../../gltf/sampler.ts';
import type { GltfAnimation, GltfJson } from '../../gltf/schema.ts';
import { nodeTransform, TRANSFORM_PATHS } from '../../gltf/skeleton.ts';
import { group, int, record } from './binary.ts';
import { animatable, type FbxDocument, fbxName, properties, property, ticksAt } from './document.ts';
import type { FbxScene } from './scene.ts';

export const MODEL_PROPERTIES = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'] as const;
const CURVE_NODE_NAMES = ['T', 'R', 'S'];
/** A change of less than this, in centimetres, degrees or scale, is rounding. */
const STILL = [1e-4, 1e-4, 1e-5];
const LINEAR_KEY = 0x6104;
/** Two slopes, and two weights of a third packed into the bits of a float. */
const KEY_DATA = new Float32Array(Uint32Array.of(0, 0, 0x0d050d05, 0).buffer);

/** A model's `MODEL_PROPERTIES`. The angles are in degrees, and nearest to those of `before`. */
export function modelValues({ translation, rotation, scale: size }: Transform, before?: readonly Vec3[]): Vec3[] {
  const [nearX, nearY, nearZ] = scale(before?.[1] ?? ZERO, Math.PI / 180);
  const [z, y, x] = toEuler(rotation, [2, 1, 0], [nearZ, nearY, nearX]);
  return [translation, scale([x, y, z], 180 / Math.PI), size];
}

export interface TakeSource {
  readonly json: GltfJson;
  readonly decoded: Decoded;
  readonly scene: FbxScene;
  readonly frameRate: number;
  /** The models, by node. */
  readonly ids: ReadonlyMap<number, bigint>;
  /** The blend shapes' channels, by node. */
  readonly shapes: ReadonlyMap<number, readonly bigint[]>;
}

function channelsOf(
  { channels, samplers }: GltfAnimation,
  decoded: Decoded,
): { node: number; path: string; keys: OriginalKeys }[] {
  return channels.map(({ sampler, target: { node = -1, path } }) => {
    const { input, output, interpolation: name } = samplers[sampler];
    const [times, values] = [input, output].map((accessor) => decoded.get(accessor) ?? new Float32Array());
    const interpolation = (['step', 'cubic'] as const).find((each) => INTERPOLATION_NAMES[each] === name) ?? 'linear';
    return { node, path, keys: { interpolation, times, values } };
  });
}

interface SampledTake {
  readonly name: string;
  readonly lastFrame: number;
  /** By frame, model and property. */
  readonly values: readonly (readonly Vec3[][])[];
  /** By a blend shape's channel, for each frame. */
  readonly percents: ReadonlyMap<bigint, readonly number[]>;
}

function sampleTake(
  { json, decoded, scene, frameRate, shapes }: TakeSource,
  animation: GltfAnimation,
  rest: readonly Vec3[][],
): SampledTake {
  const channels = channelsOf(animation, decoded);
  const end = channels.reduce((most, { keys }) => Math.max(most, keys.times.at(-1) ?? 0), 0);
  const lastFrame = Math.max(Math.round(end * frameRate), 1);
  const times = range(lastFrame + 1).map((frame) => frame / frameRate);
  const locals = json.nodes.map((node) => ({ ...nodeTransform(node) }));
  let before = rest;
  const values = times.map((time) => {
    for (const { node, path, keys } of channels) {
      const own = TRANSFORM_PATHS.find((each) => each === path);
      if (own && node >= 0)
        Object.assign(locals[node], { [own]: samplerValue({ bone: node, property: own, keys }, time) });
    }
    before = scene.pose((node) => locals[node]).map((transform, model) => modelValues(transform, before[model]));
    return before;
  });
  const percents = new Map<bigint, number[]>();
  const weight = new Float64Array(1);
  for (const { node, keys } of channels.filter(({ path }) => path === 'weights')) {
    for (const [target, id] of shapes.get(node)?.entries() ?? []) {
      const own = keys.values.filter((_, at) => at % (shapes.get(node)?.length ?? 1) === target);
      const percentAt = (time: number): number => {
        evaluateCurve({ ...keys, values: own, width: 1, item: 'weights' }, time, weight);
        return 100 * weight[0];
      };
      percents.set(id, times.map(percentAt));
    }
  }
  return { name: fbxName(animation.name ?? 'Take'), lastFrame, values, percents };
}

/** Writes a take for each animation, with a key on every frame. What any take moves, all of them key. */
export function addTakes(document: FbxDocument, source: TakeSource, rest: readonly Vec3[][]): void {
  const { json, scene, frameRate, ids } = source;
  const takes = json.animations.map((animation) => sampleTake(source, animation, rest));
  const differs = (a: Vec3, b: Vec3, kind: number): boolean =>
    AXES.some((axis) => Math.abs(a[axis] - b[axis]) > STILL[kind]);
  const keyed = scene.models.flatMap(({ node, isBone }, model) =>
    range(MODEL_PROPERTIES.length)
      .filter(
        (kind) =>
          (isBone && kind === 1) ||
          takes.some(({ values }) => values.some((frame) => differs(frame[model][kind], rest[model][kind], kind))),
      )
      .map((kind) => ({ id: ids.get(node) ?? 0n, model, kind })),
  );

  for (const { name, lastFrame, values, percents } of takes) {
    const end = ticksAt(lastFrame, frameRate);
    const span = ['Local', 'Reference'].flatMap((kind) => [
      property(`${kind}Start`, 'KTime', 'Time', 0n),
      property(`${kind}Stop`, 'KTime', 'Time', end),
    ]);
    const layer = document.add('AnimationLayer', 'Base', '', []);
    document.connect(layer, document.add('AnimationStack', name, '', [properties(...span)]));
    document.takes.push(
      group(
        'Take',
        [name],
        [record('FileName', 'take.tak'), record('LocalTime', 0n, end), record('ReferenceTime', 0n, end)],
      ),
    );

    const addCurves = (
      nodeName: string,
      target: bigint,
      slot: string,
      frames: readonly number[],
      curves: [name: string, at: (frame: number) => number][],
    ): void => {
      const defaults = curves.map(([curve, at]) => animatable(`d|${curve}`, 'Number', at(0)));
      const curveNode = document.add('AnimationCurveNode', nodeName, '', [properties(...defaults)]);
      document.connect(curveNode, layer);
      document.connect(curveNode, target, slot);
      for (const [curve, at] of curves) {
        const id = document.add('AnimationCurve', '', '', [
          record('Default', at(0)),
          record('KeyVer', int(4008)),
          record(
            'KeyTime',
            BigInt64Array.from(frames, (frame) => ticksAt(frame, frameRate)),
          ),
          record('KeyValueFloat', Float32Array.from(frames, at)),
          record('KeyAttrFlags', Int32Array.of(LINEAR_KEY)),
          record('KeyAttrDataFloat', KEY_DATA),
          record('KeyAttrRefCount', Int32Array.of(frames.length)),
        ]);
        document.connect(id, curveNode, `d|${curve}`);
      }
    };
    const everyFrame = range(lastFrame + 1);
    for (const { id, model, kind } of keyed) {
      const moves = values.some((frame) => differs(frame[model][kind], values[0][model][kind], kind));
      addCurves(
        CURVE_NODE_NAMES[kind],
        id,
        MODEL_PROPERTIES[kind],
        moves ? everyFrame : [0, lastFrame],
        AXES.map((axis) => [AXIS_NAMES[axis], (frame) => values[frame][model][kind][axis]]),
      );
    }
    for (const [id, own] of percents)
      addCurves('DeformPercent', id, 'DeformPercent', everyFrame, [['DeformPercent', (frame) => own[frame]]]);
  }
}
