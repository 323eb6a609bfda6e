import { fileError } from '../../base/errors.ts';
import { quatDot } from '../../base/math/quaternion.ts';
import { quatAt } from '../../builder/curve.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';
import type { GltfAnimation } from '../gltf/schema.ts';
import type { Output } from './output.ts';
import { type ShapeChannel, shapeWeights } from './shapes.ts';
import type { Stage } from './skin.ts';
import type { FbxTake } from './takes.ts';

const PATHS = ['translation', 'rotation', 'scale'] as const;
/** Of a value's size: less than this is the rounding of the file's 32-bit keys. */
const NOISE = 2e-6;

/** Whether every value in a list of them is the given one. */
function staysAt(values: Float32Array, value: ArrayLike<number>): boolean {
  const slack = NOISE * Math.max(Math.hypot(...Array.from(value)), 0.01);
  return values.every((each, at) => Math.abs(each - value[at % value.length]) <= slack);
}

/** For each node that a take may move, its values at every frame, in the order of `PATHS`. */
function sampleNodes({ hierarchy, file }: Stage, take: FbxTake): Map<number, Float32Array[]> {
  const moved = hierarchy.movedBy(take);
  const frameCount = take.times.length;
  checkKeyCount(3 * moved.length * frameCount, file.name);
  const columns = new Map<number, Float32Array[]>();
  for (let frame = 0; frame < frameCount; frame++) {
    hierarchy.poseAt(take, frame, moved, (node, { translation, rotation, scale }) => {
      const own = columns.get(node) ?? [3, 4, 3].map((size) => new Float32Array(size * frameCount));
      if (frame === 0) columns.set(node, own);
      const before = frame === 0 ? hierarchy.nodes[node].rest.rotation : quatAt(own[1], 4 * frame - 4);
      const sign = quatDot(rotation, before) < 0 ? -1 : 1;
      for (let part = 0; part < 4; part++) own[1][4 * frame + part] = sign * rotation[part];
      for (let axis = 0; axis < 3; axis++) {
        own[0][3 * frame + axis] = translation[axis];
        own[2][3 * frame + axis] = scale[axis];
      }
    });
  }
  return columns;
}

/**
 * A take as a glTF animation, with a key on every frame of whatever moves.
 * @param morphed By node, the blend shapes of its mesh.
 */
export function addAnimation(
  stage: Stage,
  output: Output,
  take: FbxTake,
  morphed: ReadonlyMap<number, readonly ShapeChannel[]>,
): void {
  const { times } = take;
  const animation: GltfAnimation = { name: take.name, channels: [], samplers: [] };
  const inputs = new Map<boolean, number>();
  const animate = (node: number, path: string, values: Float32Array, isStepped = false): void => {
    if (!values.every(Number.isFinite)) {
      throw fileError(stage.file.name, `take ${JSON.stringify(take.name.slice(0, 80))}`, 'a key is not a number.');
    }
    const size = values.length / times.length;
    // The first channel keeps all its keys, which then give the take its frames.
    const isStill = animation.channels.length > 0 && staysAt(values, values.subarray(0, size));
    const keyed = isStill ? times.subarray(0, 1) : times;
    const input =
      inputs.get(isStill) ?? output.accessor(keyed, 'SCALAR', undefined, { min: [0], max: [keyed[keyed.length - 1]] });
    inputs.set(isStill, input);
    const type = path === 'weights' ? 'SCALAR' : size === 4 ? 'VEC4' : 'VEC3';
    const written = output.accessor(values.subarray(0, size * keyed.length), type);
    const sampler =
      animation.samplers.push({ input, output: written, interpolation: isStepped ? 'STEP' : 'LINEAR' }) - 1;
    animation.channels.push({ sampler, target: { node, path } });
  };

  const columns = sampleNodes(stage, take);
  for (const [node, own] of columns) {
    for (const [at, path] of PATHS.entries()) {
      if (!staysAt(own[at], stage.hierarchy.nodes[node].rest[path]))
        animate(node, path, own[at], take.stepped.has(node));
    }
  }
  for (const [node, channels] of morphed) {
    if (!channels.some(({ id }) => take.percents.has(id))) continue;
    const size = channels.reduce((sum, { shapes }) => sum + shapes.length, 0);
    checkKeyCount(size * times.length, stage.file.name);
    const weights = new Float32Array(size * times.length);
    for (let frame = 0; frame < times.length; frame++) {
      const own = channels.flatMap((each) =>
        shapeWeights(each, take.percents.get(each.id)?.[frame] ?? each.deformPercent),
      );
      weights.set(own, size * frame);
    }
    // Mixamo keys every shape in every take, moving or not.
    const resting = channels.flatMap((each) => shapeWeights(each, each.deformPercent));
    if (!staysAt(weights, resting)) animate(node, 'weights', weights);
  }
  // A take that only holds the rest pose still has its name and its length.
  for (const [node, [, rotations]] of columns)
    if (animation.channels.length === 0) animate(node, 'rotation', rotations);
  if (animation.channels.length > 0) output.asset.json.animations.push(animation);
}
