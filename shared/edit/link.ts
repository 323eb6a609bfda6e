import { InputError } from '../base/errors.ts';
import { clamp, wrap } from '../base/math/scalar.ts';
import type { Limb, LimbKind, MirrorPair, Rig, Side } from '../model/rig/rig.ts';
import { limbOf } from '../model/rig/structure.ts';
import type { Sequence, SplitLink } from '../model/sequence/sequence.ts';
import { timingOfIntervals } from '../model/sequence/time.ts';
import { columnsOf, type Key, keyAt, keysOf, type Track, trackFromColumns } from '../model/sequence/track.ts';
import { remapKeys, signKeys, trackFromKeys } from '../model/sequence/trackEdits.ts';
import { firstPoseChannels } from '../model/sequence/trackLayout.ts';
import { restoreHoldLinks } from './mirrorHolds.ts';
import { mapTracks } from './tracks.ts';

export const LIMB_KINDS: readonly LimbKind[] = ['arm', 'leg'];

/** The channel pairs that linking the arms, or the legs, would tie together. */
export function limbPairs(rig: Rig, kind: LimbKind): MirrorPair[] {
  return rig.mirror.filter(({ left, right }) => left !== right && limbOf(rig, rig.channels[right].bone)?.kind === kind);
}

/** `limbPairs` as pairs of a sequence's tracks: in the base keys, and on every layer. */
function trackPairs(sequence: Sequence, kind: LimbKind): MirrorPair[] {
  const pairs = limbPairs(sequence.rig, kind);
  return firstPoseChannels(sequence).flatMap((first) =>
    pairs.map(({ left, right, sign }) => ({ left: first + left, right: first + right, sign })),
  );
}

/** The pairs of tracks that a sequence's link ties together. */
export function linkedPairs(sequence: Sequence): MirrorPair[] {
  return LIMB_KINDS.filter((kind) => sequence.link?.[kind]).flatMap((kind) => trackPairs(sequence, kind));
}

export function isLinked({ link }: Sequence): boolean {
  return link !== null && (link.arm || link.leg);
}

export function isLimbLinked({ link }: Sequence, limb: Limb): boolean {
  return LIMB_KINDS.some((kind) => kind === limb.kind && link?.[kind]);
}

/** What one side's track must be, given the other's. It is that side's present track if the link holds. */
function derivedTrack(sequence: Sequence, pair: MirrorPair, side: Side, other: Track): Track {
  const shift = (sequence.link?.offset ?? 0) * (side === 'left' ? -1 : 1);
  const keys = remapKeys(columnsOf(other), (frame) => wrap(frame + shift, sequence.frameCount));
  return trackFromColumns(signKeys(keys, pair.sign), sequence.tracks[pair[side]]);
}

/** Whether the left limbs of this kind are the mirrored right ones, at the link's offset. */
export function linkHolds(sequence: Sequence, kind: LimbKind): boolean {
  const { tracks } = sequence;
  const pairs = sequence.link ? trackPairs(sequence, kind) : [];
  return (
    pairs.length > 0 &&
    pairs.every((pair) => derivedTrack(sequence, pair, 'left', tracks[pair.right]) === tracks[pair.left])
  );
}

/** Switches the link on just where that changes no key. */
export function withLinksThatHold(sequence: Sequence): Sequence {
  if (!sequence.link) return sequence;
  return { ...sequence, link: { ...sequence.link, arm: linkHolds(sequence, 'arm'), leg: linkHolds(sequence, 'leg') } };
}

function sameKey(a: Key | undefined, b: Key | undefined): boolean {
  return a?.value === b?.value && a?.curve === b?.curve && String(a?.handles) === String(b?.handles);
}

/** Frame by frame: `preferred` where it differs from `base`, else `other`. */
function mergeTracks(base: Track, preferred: Track, other: Track): Track {
  if (preferred === base || preferred === other) return other;
  const changed = ({ frame }: Key): boolean => !sameKey(keyAt(base, frame), keyAt(preferred, frame));
  return trackFromKeys(
    [...keysOf(other).filter((key) => !changed(key)), ...keysOf(preferred).filter(changed)],
    preferred,
  );
}

function withEqualHalves(before: Sequence, after: Sequence): Sequence {
  const durations = after.frameDurations;
  const half = after.frameCount / 2;
  if (!durations || durations.every((duration, index) => duration === durations[index % half])) return after;
  const oldDuration = (index: number): number => before.frameDurations?.[index] ?? before.duration / before.frameCount;
  const halfCycle = durations
    .slice(0, half)
    .map((duration, index) =>
      duration === oldDuration(index) && isLinked(before) ? durations[index + half] : duration,
    );
  return { ...after, ...timingOfIntervals([...halfCycle, ...halfCycle]) };
}

/**
 * Carries an edit of either side over to the other. Where both sides changed on matching frames, or the timing changed,
 * the right side leads. Every edit of a project's sequence passes through here.
 */
export function restoreLinks(before: Sequence, after: Sequence): Sequence {
  if (!isLinked(after)) return after;
  const sameGrid =
    before.rig === after.rig &&
    String(firstPoseChannels(before)) === String(firstPoseChannels(after)) &&
    before.frameCount === after.frameCount &&
    before.link?.offset === after.link?.offset;
  const alreadyLinked = new Set(sameGrid ? linkedPairs(before).map(({ left }) => left) : []);
  const tracks = [...after.tracks];
  for (const pair of linkedPairs(after)) {
    const { left, right } = pair;
    if (alreadyLinked.has(left)) {
      if (tracks[left] !== before.tracks[left]) {
        tracks[right] = mergeTracks(
          before.tracks[right],
          tracks[right],
          derivedTrack(after, pair, 'right', tracks[left]),
        );
      } else if (tracks[right] === before.tracks[right]) continue;
    }
    tracks[left] = derivedTrack(after, pair, 'left', tracks[right]);
  }
  return withEqualHalves(
    before,
    restoreHoldLinks(
      before,
      mapTracks(after, (_, channel) => tracks[channel]),
    ),
  );
}

function linkOf(sequence: Sequence): SplitLink {
  if (!sequence.link) throw new InputError('Only a split cycle with an even number of frames can link its limbs.');
  return sequence.link;
}

/** Links or frees the arms or the legs. Linking overwrites the other side with the `source` side. */
export function setLinked(sequence: Sequence, kind: LimbKind, linked: boolean, source: Side = 'right'): Sequence {
  const link = linkOf(sequence);
  if (link[kind] === linked) return sequence;
  const tracks = [...sequence.tracks];
  const target = source === 'right' ? 'left' : 'right';
  for (const pair of linked ? trackPairs(sequence, kind) : []) {
    tracks[pair[target]] = derivedTrack(sequence, pair, target, tracks[pair[source]]);
  }
  return { ...sequence, tracks, link: { ...link, [kind]: linked } };
}

/** How many frames the left side runs ahead of the right. */
export function setLinkOffset(sequence: Sequence, frames: number): Sequence {
  const link = linkOf(sequence);
  const offset = clamp(Math.round(frames), 0, sequence.frameCount - 1);
  return offset === link.offset ? sequence : { ...sequence, link: { ...link, offset } };
}
