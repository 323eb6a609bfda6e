import { InputError } from '../base/errors.ts';
import { plural } from '../base/text.ts';
import { type CustomChannel, firstCustomChannel, loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { intervalCount, intervalDurations, timingOfIntervals } from '../model/sequence/time.ts';
import { columnsOf, type KeyColumns, trackFromColumns } from '../model/sequence/track.ts';
import { signKeys } from '../model/sequence/trackEdits.ts';
import {
  firstHoldChannel,
  firstPoseChannel,
  firstPropChannel,
  type TrackLayout,
  trackRole,
  weightChannel,
} from '../model/sequence/trackLayout.ts';
import { addCustomChannel } from './customChannels.ts';
import { overlayKeys, partitionKeys, shiftKeys } from './keyColumns.ts';
import { type KeySelection, runsOfFrames, selectionExtent } from './keySelection.ts';
import type { PlacedKeys } from './keys.ts';
import { trackImage } from './mirrorSequence.ts';
import { retime } from './retime.ts';
import { mapTracks } from './tracks.ts';

export interface CopiedKeys extends TrackLayout {
  /** From the first key's frame to the last one's, inclusive. */
  readonly frameCount: number;
  /** By channel. The earliest key of them all is on frame 0. */
  readonly keys: ReadonlyMap<number, KeyColumns>;
}

/** Null if the selection holds no key. */
export function copySelectedKeys(sequence: Sequence, selection: KeySelection): CopiedKeys | null {
  const extent = selectionExtent(sequence, selection);
  if (!extent) return null;
  const keys = new Map<number, KeyColumns>();
  for (const [channel, track] of sequence.tracks.entries()) {
    const [selected] = partitionKeys(columnsOf(track), selection.get(channel) ?? []);
    if (selected.frames.length > 0) keys.set(channel, shiftKeys(selected, -extent[0]));
  }
  const { rig, customChannels, layers, holds } = sequence;
  return { rig, customChannels, layers, holds, frameCount: extent[1] - extent[0] + 1, keys };
}

/** The same keys, for the opposite side of the figure. */
export function mirrorCopiedKeys(copied: CopiedKeys): CopiedKeys {
  const keys = [...copied.keys].map(([channel, columns]): [number, KeyColumns] => {
    const image = trackImage(copied, channel);
    return [image.channel, signKeys(columns, image.sign)];
  });
  return { ...copied, keys: new Map(keys) };
}

/** Adds frames as long as the last one to a sequence that plays once. */
function lengthened(sequence: Sequence, frameCount: number): Sequence {
  const added = frameCount - sequence.frameCount;
  if (added <= 0) return sequence;
  const durations = intervalCount(sequence) === 0 ? [] : intervalDurations(sequence);
  const last = durations.at(-1) ?? Math.max(sequence.duration, 1);
  const timing = timingOfIntervals([...durations, ...new Array<number>(added).fill(last)]);
  const duration = timing.frameDurations ? timing.duration : Math.round(timing.duration);
  return retime(sequence, { ...timing, duration, frameCount, destination: (frame) => frame });
}

/** The track of a sequence that takes copied keys. Layers, holds and props go by their number, and may be missing. */
function matchingTrack(sequence: Sequence, copied: CopiedKeys, channel: number): number | null {
  const role = trackRole(copied, channel);
  const hasLayer = (layer: number | null): boolean => layer === null || layer < sequence.layers.length;
  switch (role.kind) {
    case 'path':
      return channel;
    case 'custom':
      return firstCustomChannel(sequence.rig) + customIndex(sequence, copied.customChannels[role.part]);
    case 'pose':
      return hasLayer(role.layer) ? firstPoseChannel(sequence, role.layer) + role.channel : null;
    case 'weight':
      return hasLayer(role.layer) ? weightChannel(sequence, role.layer) : null;
    case 'hold':
      return role.hold < sequence.holds.length ? firstHoldChannel(sequence, role.hold) + role.part : null;
    case 'prop':
      return role.prop < sequence.props.length ? firstPropChannel(sequence, role.prop) + role.part : null;
  }
}

function customIndex({ customChannels }: Sequence, custom: CustomChannel): number {
  return customChannels.findIndex(({ name, kind }) => name === custom.name && kind === custom.kind);
}

/** Custom tracks are matched by name and kind, and added where the sequence lacks them. */
function withChannelsFor(sequence: Sequence, copied: CopiedKeys): [Sequence, Map<number, KeyColumns>] {
  const customChannels = [...copied.customChannels];
  let result = sequence;
  for (const [part, custom] of copied.customChannels.entries()) {
    if (!copied.keys.has(firstCustomChannel(copied.rig) + part) || customIndex(result, custom) >= 0) continue;
    result = addCustomChannel(result, custom);
    // It may have been given another name.
    customChannels[part] = result.customChannels[result.customChannels.length - 1];
  }
  const keys = [...copied.keys].flatMap(([channel, columns]) => {
    const track = matchingTrack(result, { ...copied, customChannels }, channel);
    return track === null ? [] : [[track, columns] as const];
  });
  return [result, new Map(keys)];
}

/** Keys that were all on one layer, or all in the base, as if copied from this layer of `sequence`. Others stay as they are. */
function onLayer(copied: CopiedKeys, { layers }: Sequence, layer: number | null): CopiedKeys {
  const roles = [...copied.keys.keys()].map((channel) => trackRole(copied, channel));
  if (new Set(roles.flatMap((role) => ('layer' in role ? [role.layer] : []))).size !== 1) return copied;
  const moved = { ...copied, layers };
  const keys = [...copied.keys].flatMap(([channel, columns], at): [number, KeyColumns][] => {
    const role = roles[at];
    if (role.kind === 'pose') return [[firstPoseChannel(moved, layer) + role.channel, columns]];
    if (role.kind === 'weight') return layer === null ? [] : [[weightChannel(moved, layer), columns]];
    const isAfterLayers = channel >= firstHoldChannel(copied, 0);
    return [[channel + (isAfterLayers ? firstHoldChannel(moved, 0) - firstHoldChannel(copied, 0) : 0), columns]];
  });
  return { ...moved, keys: new Map(keys) };
}

/**
 * Puts the first copied key on `frame`. Keys wrap in a loop; any other sequence grows to hold them.
 * @param layer Takes the keys if they all came from one layer. Null is the base.
 */
export function pasteKeys(sequence: Sequence, copied: CopiedKeys, frame: number, layer?: number | null): PlacedKeys {
  if (copied.rig.id !== sequence.rig.id) {
    throw new InputError(`These keys were copied from "${copied.rig.name}", and fit no other character.`);
  }
  if (loops(sequence) && copied.frameCount > sequence.frameCount) {
    throw new InputError(
      `The copied keys span ${plural(copied.frameCount, 'frame')}, and this loop has ${sequence.frameCount}. Add frames first.`,
    );
  }
  const [target, keys] = withChannelsFor(
    loops(sequence) ? sequence : lengthened(sequence, frame + copied.frameCount),
    layer === undefined ? copied : onLayer(copied, sequence, layer),
  );
  const placed = new Map([...keys].map(([channel, each]) => [channel, shiftKeys(each, frame, periodOf(target))]));
  return {
    sequence: mapTracks(target, (track, channel) => {
      const pasted = placed.get(channel);
      return pasted ? trackFromColumns(overlayKeys(columnsOf(track), pasted), track) : track;
    }),
    selection: new Map([...placed].map(([channel, { frames }]) => [channel, runsOfFrames(frames)])),
  };
}
