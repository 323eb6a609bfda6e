import type { Accessor, Animation, Node } from '@gltf-transform/core';
import { angleBetween } from '../../base/math/quaternion.ts';
import { distance, length } from '../../base/math/vector.ts';
import { uniqueName } from '../../base/text.ts';
import type { RigModel } from '../../model/rig/model.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { Decoded } from './accessors.ts';
import type { GltfClip } from './clips.ts';
import { addAccessor, addTimes, packGlb, unpackGlb } from './container.ts';
import { forEachObject, type GltfAnimation, type GltfAsset, mapAccessors } from './schema.ts';
import { movesNode, nodeTransform } from './skeleton.ts';

// The user's model is kept as its own JSON and bytes, never as a library's idea of them, so that extensions which no
// library knows come back too. Only the animation channels that became keys are taken out.

/** An animation of a stored model: what did not become keys, with times that start at 0. */
type KeptAnimation = GltfAnimation & { /** In ms. */ manikinDuration?: number };

/** Gives each kept index its place among those kept. */
function renumbering(count: number, dropped: ReadonlySet<number>): number[] {
  let kept = 0;
  return Array.from({ length: count }, (_, index) => (dropped.has(index) ? -1 : kept++));
}

/** Drops those of some accessors that nothing uses any more, and the buffer views that only they used. */
function dropUnused({ json, views }: GltfAsset, candidates: readonly number[]): GltfAsset {
  const accessors = new Set(candidates);
  mapAccessors(json, (accessor) => {
    accessors.delete(accessor);
    return accessor;
  });
  const forEachViewUser = (within: unknown, visit: (user: { bufferView: number }) => void): void =>
    forEachObject(within, (user) => typeof user.bufferView === 'number' && visit(user as { bufferView: number }));
  const unused = new Set<number>();
  forEachViewUser(
    json.accessors.filter((_, index) => accessors.has(index)),
    ({ bufferView }) => unused.add(bufferView),
  );
  const newAccessors = renumbering(json.accessors.length, accessors);
  mapAccessors(json, (accessor) => newAccessors[accessor]);
  json.accessors = json.accessors.filter((_, index) => !accessors.has(index));
  forEachViewUser(json, ({ bufferView }) => unused.delete(bufferView));
  const newViews = renumbering(views.length, unused);
  forEachViewUser(json, (user) => {
    user.bufferView = newViews[user.bufferView];
  });
  json.bufferViews = json.bufferViews.filter((_, index) => !unused.has(index));
  return { json, views: views.filter((_, index) => !unused.has(index)) };
}

/**
 * Uses up an asset to make the GLB that a project keeps.
 * @returns Also, for each clip, its sequence's `modelAnimation`, or −1 if nothing of it is left in the model.
 */
export function storeModel(
  asset: GltfAsset,
  clips: readonly GltfClip[],
  decoded: Decoded,
): { glb: Uint8Array; kept: number[] } {
  const { animations } = asset.json;
  const left: KeptAnimation[] = [];
  const kept = animations.map(({ channels, samplers, extras, ...rest }, index) => {
    const { start, end } = clips[index];
    const unedited = channels.filter((channel) => !movesNode(channel));
    const usersExtras = Object(extras).manikin === undefined ? extras : undefined;
    if (unedited.length === 0 && usersExtras === undefined && !rest.extensions) return -1;
    const keptSamplers = unedited.map(({ sampler }) => ({
      ...samplers[sampler],
      input: addTimes(asset, decoded.get(samplers[sampler].input)?.map((time) => time - start) ?? []),
    }));
    const keptChannels = unedited.map((channel, sampler) => ({ ...channel, sampler }));
    const manikinDuration = 1000 * (end - start);
    return (
      left.push({ ...rest, extras: usersExtras, channels: keptChannels, samplers: keptSamplers, manikinDuration }) - 1
    );
  });
  asset.json.animations = left;
  const replaced = animations.flatMap(({ samplers }) => samplers.flatMap(({ input, output }) => [input, output]));
  return { glb: packGlb(dropUnused(asset, replaced)), kept };
}

export interface ExportedClip {
  readonly sequence: Sequence;
  /** Its channels target the bones' nodes, with float values. */
  readonly animation: Animation;
}

/** What the model kept of a sequence's animation, stretched as the sequence has been. */
function keptPart(
  asset: GltfAsset,
  kept: KeptAnimation | undefined,
  { duration, frameCount }: Sequence,
): GltfAnimation {
  if (!kept) return { channels: [], samplers: [] };
  const { manikinDuration, ...animation } = structuredClone(kept);
  if (!manikinDuration || frameCount === 1 || Math.abs(duration - manikinDuration) < 1) return animation;
  for (const sampler of animation.samplers) {
    const times = new Float32Array(
      Uint8Array.from(asset.views[asset.json.accessors[sampler.input].bufferView ?? -1]).buffer,
    );
    sampler.input = addTimes(
      asset,
      times.map((time) => (time * duration) / manikinDuration),
    );
  }
  return animation;
}

/**
 * The user's own model as a GLB, with the given animations in place of those that were imported. Morph and other
 * unedited channels join the sequence that came from their animation, or else stay an animation of their own.
 * @param boneNodes For each bone, the node that stands for it in the clips' document, at rest.
 */
export function writeModel(model: RigModel, boneNodes: readonly Node[], clips: readonly ExportedClip[]): Uint8Array {
  const asset = unpackGlb(model.glb);
  const { json } = asset;
  const kept: readonly KeptAnimation[] = json.animations;
  const copies = new Map<Accessor | null, number>();
  const copy = (accessor: Accessor | null): number => {
    const [values, type] = [accessor?.getArray() ?? [], accessor?.getType()];
    const index =
      copies.get(accessor) ??
      (type === 'VEC3' || type === 'VEC4' ? addAccessor(asset, values, type) : addTimes(asset, values));
    copies.set(accessor, index);
    return index;
  };

  // Where the rig rests in the bind pose, a bone with no keys must be held there, away from its node's own pose.
  const restsToHold = boneNodes.flatMap((bone, index) => {
    const node = model.nodes[index];
    const own = nodeTransform(json.nodes[node]);
    const [translation, rotation] = [bone.getTranslation(), bone.getRotation()];
    return [
      ...(distance(translation, own.translation) > 1e-5 * length(translation)
        ? [{ node, path: 'translation', value: translation }]
        : []),
      ...(angleBetween(rotation, own.rotation) > 1e-5 ? [{ node, path: 'rotation', value: rotation }] : []),
    ];
  });

  const written = clips.map(({ sequence, animation }): GltfAnimation => {
    const part = keptPart(asset, kept[sequence.modelAnimation ?? -1], sequence);
    const animate = (node: number, path: string, sampler: GltfAnimation['samplers'][number]): void => {
      // glTF animates only nodes that have no matrix.
      const { matrix, ...plain } = json.nodes[node];
      if (matrix) json.nodes[node] = Object.assign(plain, nodeTransform(json.nodes[node]));
      part.channels.push({ sampler: part.samplers.push(sampler) - 1, target: { node, path } });
    };
    for (const channel of animation.listChannels()) {
      const [sampler, target, path] = [channel.getSampler(), channel.getTargetNode(), channel.getTargetPath()];
      if (!sampler || !target || !path) continue;
      const [input, output] = [copy(sampler.getInput()), copy(sampler.getOutput())];
      animate(model.nodes[boneNodes.indexOf(target)], path, {
        input,
        output,
        interpolation: sampler.getInterpolation(),
      });
    }
    for (const { node, path, value } of restsToHold) {
      if (part.channels.some(({ target }) => target.node === node && target.path === path)) continue;
      animate(node, path, {
        input: addTimes(asset, [0]),
        output: addAccessor(asset, value, path === 'rotation' ? 'VEC4' : 'VEC3'),
      });
    }
    return { ...part, name: animation.getName(), extras: { ...Object(part.extras), ...animation.getExtras() } };
  });
  const names = clips.map(({ animation }) => animation.getName());
  const unclaimed = kept
    .filter((_, index) => !clips.some(({ sequence }) => sequence.modelAnimation === index))
    .map(({ manikinDuration: _, ...animation }) => ({
      ...animation,
      name: animation.name && uniqueName(animation.name, names),
    }));
  json.animations = [...written, ...unclaimed].filter(({ channels }) => channels.length > 0);
  return packGlb(asset);
}
