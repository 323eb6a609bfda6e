import {
  createMatrices,
  inverseOf,
  MATRIX_SIZE,
  premultiply,
  type Transform,
  writeTransform,
} from '../../base/math/matrix.ts';
import { alignedTo, angleBetween, slerp } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, length, mix, scale } from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { heldPose } from '../../evaluate/holds.ts';
import { poseMatrices, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { propPlace } from '../../evaluate/props.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { lineage } from '../../model/rig/structure.ts';
import { carrierOf, carryStart, type Prop, tipOf } from '../../model/sequence/prop.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount, timeToFrame } from '../../model/sequence/time.ts';
import type { ExportSkeleton } from '../export/skeleton.ts';
import { addAccessor, addTimes, unpackGlb } from './container.ts';
import { gridTimes } from './gridKeys.ts';
import { mergeRigid } from './merge.ts';
import type { GltfAnimation, GltfAsset } from './schema.ts';
import { nodeTransform, TRANSFORM_PATHS, transformFields } from './skeleton.ts';

// A prop is one node, under the bone that carries it longest. So it stays in that hand however an engine blends the
// clips, and needs keys only where it leaves the hand or its offset is keyed.

/** In metres: how far a straight line between two keys may leave a prop's tip. */
const MAX_ERROR = 0.0005;
/** In ms. */
const MIN_KEY_GAP = 2;
/** A prop shrinks to this share of its size in a clip that lacks it. Zero would leave a matrix with no inverse. */
const HIDDEN = 1e-4;

/** A prop in one of the sequences. */
interface Use {
  readonly sequence: Sequence;
  readonly index: number;
}

interface Key extends Transform {
  /** In ms. */
  readonly time: number;
}

/** Props with one name and one model are the same thing in every sequence. */
function usesByProp(sequences: readonly Sequence[]): Use[][] {
  const uses = new Map<string, Use[]>();
  for (const sequence of sequences) {
    for (const [index, { name, model }] of sequence.props.entries()) {
      const key = `${model.id} ${name}`;
      uses.set(key, [...(uses.get(key) ?? []), { sequence, index }]);
    }
  }
  return [...uses.values()];
}

/** The hips stand in for the ground, and for a root, whose keys an export may move elsewhere. */
function mainCarrier(rig: Rig, uses: readonly Use[]): number {
  const { pelvis } = rolesOf(rig);
  const above = lineage(rig, pelvis).slice(1);
  const shares = new Map([[pelvis, 0]]);
  for (const { sequence, index } of uses) {
    const [prop, last] = [sequence.props[index], intervalCount(sequence) || 1];
    for (const carry of range(prop.passes.length + 1)) {
      const bone = carrierOf(prop, carry);
      const share = ((prop.passes[carry]?.frame ?? last) - carryStart(prop, carry)) / last;
      if (bone !== null && !above.includes(bone)) shares.set(bone, (shares.get(bone) ?? 0) + share);
    }
  }
  return [...shares].reduce((most, each) => (each[1] > most[1] ? each : most))[0];
}

/** A prop's transform under the exported node of a bone, at any time in ms. */
function localPlacer(skeleton: ExportSkeleton, bone: number, { sequence, index }: Use): (time: number) => Key {
  const { rig, props } = sequence;
  // From the bone's own axes and units to those of its node.
  const toNode = restMatrices(rig).slice(MATRIX_SIZE * bone, MATRIX_SIZE * (bone + 1));
  const node = skeleton.figureBones.indexOf(bone);
  premultiply(toNode, 0, Float64Array.from(inverseOf(restMatrices(skeleton.rig), node)), 0);
  const [pose, local, size] = [createMatrices(rig.bones.length), createMatrices(1), props[index].scale];
  return (time) => {
    const frame = timeToFrame(sequence, time);
    const poser = heldPose(sequence, frame);
    const { position, rotation } = propPlace(sequence, index, frame, poser);
    writeTransform(local, 0, { translation: position, rotation, scale: [size, size, size] });
    premultiply(local, 0, Float64Array.from(inverseOf(poseMatrices(rig, poser.values, pose), bone)), 0);
    premultiply(local, 0, toNode, 0);
    return { time, ...nodeTransform({ matrix: [...local] }) };
  };
}

/** In metres, at the worst of a prop's grip and tip. */
function gapBetween(prop: Prop, a: Transform, b: Transform): number {
  const unitsPerMetre = Math.abs(a.scale[1]) / prop.scale || 1;
  const turn = angleBetween(a.rotation, b.rotation) + distance(a.scale, b.scale) / (length(a.scale) || 1);
  return distance(a.translation, b.translation) / unitsPerMetre + turn * length(tipOf(prop));
}

/** One key for a prop that stays as it is. */
function keysOf({ sequence, index }: Use, placeAt: (time: number) => Key, gridRate: number | undefined): Key[] {
  const prop = sequence.props[index];
  const keysAfter = (from: Key, to: Key): Key[] => {
    if (to.time - from.time < 2 * MIN_KEY_GAP) return [to];
    const middle = placeAt((from.time + to.time) / 2);
    const straight = {
      translation: mix(from.translation, to.translation, 0.5),
      rotation: slerp(from.rotation, to.rotation, 0.5),
      scale: mix(from.scale, to.scale, 0.5),
    };
    if (gapBetween(prop, middle, straight) <= MAX_ERROR) return [to];
    return [...keysAfter(from, middle), ...keysAfter(middle, to)];
  };
  const asNeeded = (): Key[] =>
    range(intervalCount(sequence) + 1)
      .map((frame) => placeAt(frameToTime(sequence, frame)))
      .flatMap((key, at, onFrames) => (at === 0 ? [key] : keysAfter(onFrames[at - 1], key)));
  const keys = gridRate ? gridTimes(sequence, gridRate).map(placeAt) : asNeeded();
  return keys.every((key) => isSame(prop, key, keys[0])) ? [keys[0]] : keys;
}

function isSame(prop: Prop, a: Transform, b: Transform): boolean {
  return gapBetween(prop, a, b) < MAX_ERROR / 10;
}

/** Each rotation has the sign that is nearer to the one before, for readers that do not take the short way. */
function withSteadySigns(keys: readonly Key[]): Key[] {
  let last = keys[0].rotation;
  return keys.map((key) => {
    last = alignedTo(last, key.rotation);
    return { ...key, rotation: last };
  });
}

function addChannels(asset: GltfAsset, animation: GltfAnimation, node: number, keys: readonly Key[]): void {
  // An imported clip need not start at time 0.
  const starts = animation.samplers.map(({ input }) => asset.json.accessors[input].min?.[0] ?? 0);
  const start = starts.length > 0 ? Math.min(...starts) : 0;
  const input = addTimes(
    asset,
    keys.map(({ time }) => start + time / 1000),
  );
  for (const path of TRANSFORM_PATHS) {
    const values = withSteadySigns(keys).flatMap((key) => [...key[path]]);
    const output = addAccessor(asset, values, path === 'rotation' ? 'VEC4' : 'VEC3');
    const sampler = animation.samplers.push({ input, output, interpolation: 'LINEAR' }) - 1;
    animation.channels.push({ sampler, target: { node, path } });
  }
}

/**
 * Adds the sequences' props to an asset, and their keys to the sequences' animations.
 * @param nodes For each of the skeleton's bones, its node.
 */
export function addProps(
  { asset, skeleton, nodes }: { asset: GltfAsset; skeleton: ExportSkeleton; nodes: readonly number[] },
  sequences: readonly Sequence[],
  animations: readonly GltfAnimation[],
  gridRate?: number,
): void {
  const { json } = asset;
  const freshName = createNamer(json.nodes.flatMap(({ name }) => name ?? []));
  for (const uses of usesByProp(sequences)) {
    const { rig, props } = uses[0].sequence;
    const [prop, bone] = [props[uses[0].index], mainCarrier(rig, uses)];
    const keyed = new Map(uses.map((use) => [use.sequence, keysOf(use, localPlacer(skeleton, bone, use), gridRate)]));
    const all = [...keyed.values()];
    const [rest] = all.find((keys) => keys.length === 1) ?? all[0];

    const [name, firstNode] = [freshName(prop.name), json.nodes.length];
    const children = mergeRigid(asset, unpackGlb(prop.model.glb));
    // Engines find the nodes that they animate by name, so none of the model's may take a bone's.
    for (const part of json.nodes.slice(firstNode)) part.name = freshName(`${name} ${part.name ?? 'part'}`);
    const node = json.nodes.push({ name, ...transformFields(rest), children }) - 1;
    const parent = json.nodes[nodes[skeleton.figureBones.indexOf(bone)]];
    parent.children = [...(parent.children ?? []), node];

    if (keyed.size === sequences.length && all.every((keys) => keys.length === 1 && isSame(prop, keys[0], rest)))
      continue;
    const hidden = [{ ...rest, time: 0, scale: scale(rest.scale, HIDDEN) }];
    for (const [at, sequence] of sequences.entries())
      addChannels(asset, animations[at], node, keyed.get(sequence) ?? hidden);
  }
}
