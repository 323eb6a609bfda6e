import { uniqueName } from '../../base/text.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import type { Decoded } from './accessors.ts';
import type { GltfClip } from './clips.ts';
import { addTimes, dropUnused, packGlb } from './container.ts';
import type { GltfAnimation, GltfAsset } from './schema.ts';
import { movesNode } from './skeleton.ts';

// The user's model is kept as its own JSON and bytes, never as a library's idea of them, so that extensions which no
// library knows come back too. Only the animation channels that became keys are taken out.

/** An animation of a stored model: what did not become keys, with times that start at 0. */
type KeptAnimation = GltfAnimation & { /** In ms. */ manikinDuration?: number };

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

/**
 * What a stored model kept of a sequence's animation, stretched as the sequence has been.
 * @param start The time of its first key, in seconds.
 */
export function keptPart(
  asset: GltfAsset,
  { modelAnimation, duration, frameCount }: Sequence,
  start: number,
): GltfAnimation {
  const kept: KeptAnimation | undefined = asset.json.animations[modelAnimation ?? -1];
  if (!kept) return { channels: [], samplers: [] };
  const { manikinDuration, ...animation } = structuredClone(kept);
  const isAsLong = !manikinDuration || frameCount === 1 || Math.abs(duration - manikinDuration) < 1;
  if (isAsLong && start === 0) return animation;
  const stretch = isAsLong ? 1 : duration / manikinDuration;
  for (const sampler of animation.samplers) {
    const times = new Float32Array(
      Uint8Array.from(asset.views[asset.json.accessors[sampler.input].bufferView ?? -1]).buffer,
    );
    sampler.input = addTimes(
      asset,
      times.map((time) => start + time * stretch),
    );
  }
  return animation;
}

/** What a stored model kept of the animations whose sequences are not among these. Each stays one of its own. */
export function unclaimedAnimations({ json }: GltfAsset, sequences: readonly Sequence[]): GltfAnimation[] {
  const names = sequences.map(({ name }) => name);
  const claimed = new Set(sequences.map(({ modelAnimation }) => modelAnimation));
  return json.animations
    .filter((_, index) => !claimed.has(index))
    .map(({ manikinDuration: _, ...animation }) => ({
      ...animation,
      name: animation.name && uniqueName(animation.name, names),
    }));
}
