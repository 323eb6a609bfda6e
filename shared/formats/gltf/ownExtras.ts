import { storedValue } from '../../base/limits.ts';
import { distanceBetween, moved, type Placement } from '../../base/math/placement.ts';
import { nearestTurn } from '../../base/math/scalar.ts';
import { LIMB_KINDS, setLinked } from '../../edit/link.ts';
import { placementsOf, scalePath, setTravel, setVelocity, withoutPath, withPath } from '../../edit/path.ts';
import { placementAtFrame, travels } from '../../evaluate/path.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import { FLOAT_TRACK_COUNTS, loops, type Mark, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount, type Timing } from '../../model/sequence/time.ts';
import { Curve, FLAT_HANDLES, type Track } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import type { Take } from '../../tools/rigging/take.ts';
import { liftRootTrack, liftStride, withoutPlacement } from '../../tools/rigging/takePath.ts';
import type { GltfClip } from './clips.ts';
import { type Extras, type ExtrasKey, parseExtras } from './extras.ts';

/** In metres and radians: how far an exported root may be from the path that it was keyed from. */
const SAME_PLACE = 0.005;

export interface OwnExtras extends Extras {
  readonly timing: Timing;
}

/**
 * What Manikin wrote beside an animation, unless another program has retimed the animation since.
 * @param size The model's, in its own units.
 */
export function readOwnExtras(extras: unknown, clip: GltfClip, size: number): OwnExtras | undefined {
  const data = parseExtras(extras, size);
  if (!data) return undefined;
  const { count, duration, durations } = data.frames;
  const timing = { type: data.type, frameCount: count, duration, frameDurations: durations };
  const intervals = intervalCount(timing);
  const total = durations?.reduce((sum, each) => sum + each, 0) ?? duration;
  const isWhole =
    (durations?.length ?? intervals) === intervals && duration >= intervals && Math.abs(total - duration) < 1e-3;
  const lastsAsLong = intervals === 0 || Math.abs(1000 * (clip.end - clip.start) - duration) < 1;
  return isWhole && lastsAsLong ? { ...data, timing } : undefined;
}

function trackOf(keys: readonly ExtrasKey[], counts: number, frameCount: number): Track {
  return trackFromKeys(
    keys
      .filter(({ frame }) => frame < frameCount)
      .map(({ frame, value, curve, handles = FLAT_HANDLES }) => ({
        frame,
        value: storedValue(value * counts),
        curve: Curve[curve],
        handles,
      })),
  );
}

/** The path that the extras give, at the size at which the sequence's rig is shown. */
function withPathOf(sequence: Sequence, { speed, sideways, turnRate, path }: Extras): Sequence {
  const { rig, frameCount } = sequence;
  const { metresPerUnit } = rig.stage;
  if (!path?.keys) {
    const [x, z] = [sideways, speed].map((each) => (each * metresPerUnit) / 1000);
    return setVelocity(withoutPath(sequence), { x, z, heading: turnRate });
  }
  const keyed = path.keys.tracks.map((keys) => trackOf(keys, 1, frameCount));
  const tracks = sequence.tracks.toSpliced(rig.channels.length, keyed.length, ...keyed);
  return scalePath(setTravel({ ...sequence, tracks }, path.keys), metresPerUnit / path.keys.metresPerUnit);
}

/** Takes the travel that an export keyed on the body, and not on a root, back out: the sequence has it as its path. */
export function withoutTravel(rig: Rig, take: Take, extras: OwnExtras): Take {
  const routed = withPathOf(createSequence(rig, { name: take.name, ...take.timing }), extras);
  if (!extras.rootMotion || !(travels(routed) || hasPathKeys(routed)) || liftRootTrack(rig, take)) return take;
  // A cycle's stride shows in its keys, which are right even where version 1 gave the speed of a resized model.
  if (loops(take.timing) && liftStride(rig, take)) return take;
  const root = rig.bones.findIndex(({ name }) => name === extras.root);
  return withoutPlacement(rig, take, [root < 0 ? rig.body : root], (frame) => placementAtFrame(routed, frame));
}

/** Joins the path in the extras with any that was found in the keys. */
function withOwnPath(imported: Sequence, extras: OwnExtras): Sequence {
  const { keepsTravel, ...sequence } = imported;
  const routed = withPathOf(sequence, extras);
  if (!travels(routed) && !hasPathKeys(routed)) return imported;
  if (!keepsTravel) return routed;
  const [stated, found] = [placementsOf(routed), placementsOf(sequence)];
  if (!extras.rootMotion) {
    return withPath(
      sequence,
      stated.map((placement, frame) => moved(placement, found[frame])),
    );
  }
  const agrees = (place: Placement, frame: number): boolean =>
    distanceBetween(place, found[frame]) < SAME_PLACE &&
    Math.abs(nearestTurn(place.heading - found[frame].heading, 0)) < SAME_PLACE;
  return stated.every(agrees) ? routed : sequence;
}

/** Gives a sequence its path, events, markers, custom tracks and link back. */
export function withOwnExtras(sequence: Sequence, extras: OwnExtras): Sequence {
  const { frameCount } = sequence;
  const marks: Mark[] = [
    ...extras.events.map((event) => ({ kind: 'event' as const, ...event })),
    ...extras.markers.map((marker) => ({ kind: 'marker' as const, ...marker })),
  ];
  const customTracks = extras.tracks.map(({ kind, keys }) =>
    trackOf(keys, kind === 'float' ? FLOAT_TRACK_COUNTS : 1, frameCount),
  );
  const { link } = extras;
  const routed = withOwnPath(sequence, extras);
  const restored: Sequence = {
    ...routed,
    marks: marks.filter(({ frame }) => frame < frameCount).sort((a, b) => a.frame - b.frame),
    customChannels: extras.tracks.map(({ name, kind }) => ({ name, kind })),
    tracks: [...routed.tracks, ...customTracks],
    link: sequence.link && link ? { ...sequence.link, offset: link.offset % frameCount } : sequence.link,
  };
  return LIMB_KINDS.filter((kind) => restored.link && link?.[kind]).reduce(
    (each, kind) => setLinked(each, kind, true),
    restored,
  );
}
