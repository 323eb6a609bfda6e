import type { Transform } from '../../base/math/matrix.ts';
import { angleBetween } from '../../base/math/quaternion.ts';
import { add, subtract } from '../../base/math/vector.ts';
import { flattenLayers } from '../../edit/mergeLayers.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import type { Channel, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import { fitBone, trackOfKeys } from './fit.ts';
import type { BoneTracks, Take, TakeTrack } from './take.ts';

/** With its layers, and before its holds. */
export function takeOfSequence(sequence: Sequence): Take {
  const { rig, tracks } = flattenLayers(sequence);
  const values = new Float64Array(rig.channels.length);
  const bones = rig.bones.map((_, bone): BoneTracks => {
    const motion = <Part extends keyof Transform>(
      kind: Channel['kind'],
      part: Part,
    ): TakeTrack<Transform[Part]> | undefined => {
      const channels = channelsOfKind(rig, bone, kind);
      const keyed = channels.flatMap((channel) => tracks[channel].chunks.flatMap(({ frames }) => [...frames]));
      if (keyed.length === 0) return undefined;
      return {
        frames: [...new Set([0, ...keyed, intervalCount(sequence)])].sort((a, b) => a - b),
        straight: false,
        at(frame: number): Transform[Part] {
          for (const channel of channels) values[channel] = valueAt(tracks[channel], frame, periodOf(sequence));
          return localTransform(rig, bone, values)[part];
        },
      };
    };
    return {
      rotation: motion('rotate', 'rotation'),
      translation: motion('move', 'translation'),
      scale: motion('scale', 'scale'),
    };
  });
  return { name: sequence.name, timing: sequence, bones };
}

export function turnsAlike(from: Rig, to: Rig, bone: number): boolean {
  return angleBetween(from.bones[bone].pre, to.bones[bone].pre) < 1e-7;
}

/** Whether a bone's channels of one kind do the same in two rigs with the same bones. */
export function meansTheSame(source: Rig, rig: Rig, bone: number, kind: Channel['kind']): boolean {
  const to = channelsOfKind(rig, bone, kind);
  const matches = (channel: number, index: number): boolean => {
    const [a, b] = [source.channels[channel], rig.channels[to[index]]];
    return a.axis === b?.axis && Math.abs(a.step / b.step - 1) < 1e-9;
  };
  return channelsOfKind(source, bone, kind).every(matches) && (kind !== 'rotate' || turnsAlike(source, rig, bone));
}

/**
 * A sequence's tracks in the channels of another rig with the same bones, giving the same motion. A track whose channel
 * means the same in both is kept as it is.
 */
export function reexpressedTracks(sequence: Sequence, rig: Rig): Track[] {
  const source = sequence.rig;
  const take = takeOfSequence(sequence);
  const tracks = rig.channels.map(() => EMPTY_TRACK);
  for (const [bone, motion] of take.bones.entries()) {
    const isCopied = (kind: Channel['kind']): boolean => {
      const [from, to] = [channelsOfKind(source, bone, kind), channelsOfKind(rig, bone, kind)];
      if (!meansTheSame(source, rig, bone, kind)) return false;
      for (const [index, channel] of from.entries()) tracks[to[index]] = sequence.tracks[channel];
      return true;
    };
    const moving = isCopied('move') ? undefined : motion?.translation;
    const shift = subtract(rig.bones[bone].translation, source.bones[bone].translation);
    const changed = {
      rotation: isCopied('rotate') ? undefined : motion?.rotation,
      translation: moving && { ...moving, at: (frame: number) => add(moving.at(frame), shift) },
      scale: isCopied('scale') ? undefined : motion?.scale,
    };
    for (const { channels, keys } of fitBone(rig, bone, changed)) {
      for (const [index, channel] of channels.entries())
        tracks[channel] = trackOfKeys(keys[index], sequence.frameCount);
    }
  }
  return [...tracks, ...sequence.tracks.slice(source.channels.length)];
}
