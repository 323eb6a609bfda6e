import { memoize } from '../../base/memoize.ts';
import type { OriginalChannel, OriginalClip, OriginalKeys } from '../../model/sequence/original.ts';
import { firstCustomChannel, type Sequence } from '../../model/sequence/sequence.ts';
import { Curve, columnsOf, type Track } from '../../model/sequence/track.ts';
import { digest } from '../../tools/rigging/rigId.ts';
import type { GltfClip } from './clips.ts';

/** Whether a field shapes the exported keys. The rig, the tracks and the steady travel are digested apart. */
const SHAPES_KEYS: Readonly<Record<keyof Sequence, boolean>> = {
  id: false,
  name: false,
  rig: false,
  type: true,
  frameCount: true,
  duration: true,
  frameDurations: true,
  speed: false,
  sideways: false,
  turnRate: false,
  keepsTravel: true,
  tracks: false,
  customChannels: false,
  // Exports bake these into the tracks first.
  layers: false,
  holds: false,
  props: false,
  gait: false,
  link: false,
  marks: false,
  contacts: false,
  footsteps: false,
  rootMotion: false,
  priority: false,
  parts: false,
  legacy: false,
  modelAnimation: false,
  original: false,
};

const trackDigest = memoize((track: Track): string => {
  const { frames, values, curves, handles } = columnsOf(track);
  const shaping = handles?.filter((_, at) => curves[at >> 2] === Curve.bezier) ?? [];
  const columns = [frames, values, curves, shaping];
  return columns.map((column) => digest(new Uint8Array(Int32Array.from(column).buffer))).join();
});

/** Equal for sequences whose exported keys would be. */
function motionDigest(sequence: Sequence): string {
  const { rig, keepsTravel, speed, sideways, turnRate } = sequence;
  const fields = Object.entries(SHAPES_KEYS).flatMap(([field, shapes]) => {
    const value = sequence[field as keyof Sequence];
    return shapes && value ? [field, value] : [];
  });
  const content = [
    fields,
    keepsTravel ? [speed, sideways, turnRate] : [],
    rig.bones.map(({ name, parent, translation, pre, post, scale }) => [name, parent, translation, pre, post, scale]),
    rig.channels.map(({ bone, kind, axis, step }) => [bone, kind, axis, step]),
    sequence.tracks.slice(0, keepsTravel ? firstCustomChannel(rig) : rig.channels.length).map(trackDigest),
  ];
  return digest(new TextEncoder().encode(JSON.stringify(content)));
}

/** A sequence that remembers the clip which it has just been made from. */
export function withOriginal(sequence: Sequence, { start, end, samplers }: GltfClip): Sequence {
  const channels = samplers.map(({ bone, property, keys }) => ({
    bone: sequence.rig.bones[bone].name,
    property,
    keys,
  }));
  return { ...sequence, original: { digest: motionDigest(sequence), start, end, channels } };
}

type WholeChannel = OriginalChannel & { readonly keys: OriginalKeys };

/** The clip that a sequence came from, if its motion has not been edited since and its keys were kept. */
export function uneditedOriginal(
  sequence: Sequence,
): (Pick<OriginalClip, 'start'> & { readonly channels: readonly WholeChannel[] }) | undefined {
  const { original } = sequence;
  if (!original) return undefined;
  const { start, channels } = original;
  const isWhole = channels.every((channel): channel is WholeChannel => channel.keys !== null);
  return isWhole && original.digest === motionDigest(sequence) ? { start, channels } : undefined;
}
