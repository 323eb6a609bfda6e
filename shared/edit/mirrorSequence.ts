import { InputError } from '../base/errors.ts';
import { wrap } from '../base/math/scalar.ts';
import type { Rig } from '../model/rig/rig.ts';
import type { MirrorImage } from '../model/rig/structure.ts';
import { jointOf, mirrorImages, oppositeBone, subtree } from '../model/rig/structure.ts';
import { pathChannelAt } from '../model/sequence/path.ts';
import { loops, type Sequence, type SplitLink } from '../model/sequence/sequence.ts';
import { timingOfIntervals } from '../model/sequence/time.ts';
import { columnsOf, type KeyColumns, trackFromColumns } from '../model/sequence/track.ts';
import { signKeys } from '../model/sequence/trackEdits.ts';
import { overlayKeys, partitionKeys, shiftKeys } from './keyColumns.ts';
import { insertKeys } from './pose.ts';
import { mapTracks } from './tracks.ts';

/** An index into the rig's limbs. A limb with no partner is its own opposite. */
export function oppositeLimb(rig: Rig, limb: number): number {
  const upper = oppositeBone(rig, rig.limbs[limb].bones[0]);
  const opposite = rig.limbs.findIndex((each) => each.bones[0] === upper);
  return opposite < 0 ? limb : opposite;
}

/** A bone with no channels, such as the classic figure's hand, has the same place below the opposite joint. */
function oppositePart(rig: Rig, bone: number): number {
  const joint = jointOf(rig, bone);
  return joint < 0 ? bone : (subtree(rig, oppositeBone(rig, joint))[subtree(rig, joint).indexOf(bone)] ?? bone);
}

/** The link once the sides are swapped or time is reversed: the side that was ahead is now behind. */
export function oppositeLink({ link, frameCount }: Sequence): SplitLink | null {
  return link && { ...link, offset: wrap(-link.offset, frameCount) };
}

/** Where mirroring takes any of a sequence's tracks. */
export function trackImage(rig: Rig, channel: number): MirrorImage {
  return mirrorImages(rig)[channel] ?? { channel, sign: pathChannelAt(rig, channel)?.mirrorSign ?? 1 };
}

function mirroredKeys(sequence: Sequence, channel: number): KeyColumns {
  const image = trackImage(sequence.rig, channel);
  return signKeys(columnsOf(sequence.tracks[image.channel]), image.sign);
}

/** Swaps left and right on every frame, and in the path. */
export function mirrorSequence(sequence: Sequence): Sequence {
  const { rig, contacts, parts } = sequence;
  return {
    ...mapTracks(sequence, (track, channel) => trackFromColumns(mirroredKeys(sequence, channel), track)),
    sideways: 0 - sequence.sideways,
    turnRate: 0 - sequence.turnRate,
    link: oppositeLink(sequence),
    contacts: contacts?.map((contact) => ({ ...contact, limb: oppositeLimb(rig, contact.limb) })) ?? null,
    parts: parts?.map((bone) => oppositePart(rig, bone)).sort((a, b) => a - b) ?? null,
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
  const paired = new Set(sequence.rig.mirror.flatMap(({ left, right }) => [left, right]));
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
  return { ...built, ...timing, link: link && { ...link, offset: half }, contacts: null };
}
