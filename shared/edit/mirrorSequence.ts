import { InputError } from '../base/errors.ts';
import { wrap } from '../base/math/scalar.ts';
import type { Rig } from '../model/rig/rig.ts';
import type { MirrorImage } from '../model/rig/structure.ts';
import { mirrorImages } from '../model/rig/structure.ts';
import { PATH_CHANNELS } from '../model/sequence/path.ts';
import { PROP_CHANNELS, type Prop } from '../model/sequence/prop.ts';
import { loops, type Sequence, type SplitLink } from '../model/sequence/sequence.ts';
import { timingOfIntervals } from '../model/sequence/time.ts';
import { columnsOf, type KeyColumns, trackFromColumns } from '../model/sequence/track.ts';
import { signKeys } from '../model/sequence/trackEdits.ts';
import {
  firstPoseChannel,
  firstPoseChannels,
  keyedHolds,
  type TrackLayout,
  trackRole,
  withHolds,
} from '../model/sequence/trackLayout.ts';
import { overlayKeys, partitionKeys, shiftKeys } from './keyColumns.ts';
import { delayedHold, mirroredAnchor, mirroredHold } from './mirrorHolds.ts';
import { oppositeLimb, oppositePart } from './opposites.ts';
import { insertKeys } from './pose.ts';
import { withCarriers } from './propFrames.ts';
import { mapTracks } from './tracks.ts';

/** The link once the sides are swapped or time is reversed: the side that was ahead is now behind. */
export function oppositeLink({ link, frameCount }: Sequence): SplitLink | null {
  return link && { ...link, offset: wrap(-link.offset, frameCount) };
}

/** Where mirroring takes any of a sequence's tracks. A hold's stay with it. */
export function trackImage(layout: TrackLayout, channel: number): MirrorImage {
  const role = trackRole(layout, channel);
  if (role.kind === 'pose') {
    const image = mirrorImages(layout.rig)[role.channel];
    return { ...image, channel: firstPoseChannel(layout, role.layer) + image.channel };
  }
  if (role.kind === 'prop') return { channel, sign: PROP_CHANNELS[role.part].mirrorSign };
  return { channel, sign: role.kind === 'path' ? PATH_CHANNELS[role.part].mirrorSign : 1 };
}

function mirroredKeys(sequence: Sequence, channel: number): KeyColumns {
  const image = trackImage(sequence, channel);
  return signKeys(columnsOf(sequence.tracks[image.channel]), image.sign);
}

function mirroredProp(rig: Rig, prop: Prop): Prop {
  return withCarriers({ ...prop, anchor: mirroredAnchor(prop.anchor) }, (bone) => oppositePart(rig, bone));
}

/** Swaps left and right on every frame, and in the path. */
export function mirrorSequence(sequence: Sequence): Sequence {
  const { rig, contacts, parts, layers } = sequence;
  const opposite = (bones: readonly number[] | null): number[] | null =>
    bones?.map((bone) => oppositePart(rig, bone)).sort((a, b) => a - b) ?? null;
  const keyed = mapTracks(sequence, (track, channel) => trackFromColumns(mirroredKeys(sequence, channel), track));
  return {
    ...withHolds(
      keyed,
      keyedHolds(keyed).map((hold) => mirroredHold(rig, hold)),
    ),
    layers: layers.map((layer) => ({ ...layer, mask: opposite(layer.mask) })),
    props: sequence.props.map((prop) => mirroredProp(rig, prop)),
    sideways: 0 - sequence.sideways,
    turnRate: 0 - sequence.turnRate,
    link: oppositeLink(sequence),
    contacts: contacts?.map((contact) => ({ ...contact, limb: oppositeLimb(rig, contact.limb) })) ?? null,
    parts: opposite(parts),
  };
}

/**
 * Replaces the second half of a loop by the first half, mirrored. Channels that have no mirror image stay as they are,
 * and contacts go back to being found automatically.
 */
export function buildSecondHalf(sequence: Sequence): Sequence {
  const { frameCount, frameDurations, link } = sequence;
  if (!loops(sequence)) throw new InputError('Only a cycle has a second half. Change the type first.');
  if (frameCount % 2 === 1) {
    throw new InputError(`${frameCount} frames have no halves. Subdivide them to ${2 * frameCount}.`);
  }
  const half = frameCount / 2;
  const paired = new Set(
    firstPoseChannels(sequence).flatMap((first) =>
      sequence.rig.mirror.flatMap(({ left, right }) => [first + left, first + right]),
    ),
  );
  const firstHalf = (keys: KeyColumns): KeyColumns => partitionKeys(keys, [0, half])[0];
  // A channel keyed only in the second half still has a pose in the first.
  const keyedLate = [...paired].filter((channel) => columnsOf(sequence.tracks[channel]).frames[0] >= half);
  const source = insertKeys(sequence, 0, keyedLate);
  const built = mapTracks(source, (track, channel) => {
    if (!paired.has(channel)) return track;
    const second = shiftKeys(firstHalf(mirroredKeys(source, channel)), half);
    return trackFromColumns(overlayKeys(firstHalf(columnsOf(track)), second), track);
  });
  const timing = frameDurations && timingOfIntervals(frameDurations.map((_, frame) => frameDurations[frame % half]));
  const early = keyedHolds(built).filter(({ item }) => item.start < half);
  const late = early
    .filter(({ item }) => item.end - item.start < frameCount)
    .map((hold) => delayedHold(built, mirroredHold(built.rig, hold), half));
  return {
    ...withHolds(built, [...early, ...late]),
    ...timing,
    link: link && { ...link, offset: half },
    contacts: null,
  };
}
