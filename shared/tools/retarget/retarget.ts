import { range, roundHalfAway } from '../../base/math/scalar.ts';
import { LIMB_KINDS, setLinked } from '../../edit/link.ts';
import { scalePath, setTravel } from '../../edit/path.ts';
import { setDuration } from '../../edit/properties.ts';
import { resample } from '../../edit/resample.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { isClassic } from '../../model/rig/classic.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount } from '../../model/sequence/time.ts';
import { Curve, EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import { bakedTrack } from '../../model/sequence/trackEdits.ts';
import { extractPath } from '../path/extractPath.ts';
import { adoptClip } from '../rigging/adoptClip.ts';
import { matchSkeleton, type SkeletonMatch } from '../rigging/matchSkeleton.ts';
import { areMannequins, humanoidOf, isHumanoid } from './humanoid.ts';
import { transferPose } from './transfer.ts';
import { swaysOf, travels } from './travel.ts';

/** One skeleton on bodies of the same build, whatever pose their nodes stand in and whatever their sizes. */
function sameSkeleton(from: Rig, to: Rig): SkeletonMatch | undefined {
  const match = matchSkeleton(from, to);
  return match?.hasSameProportions ? match : undefined;
}

export function canRetarget(from: Rig, to: Rig): boolean {
  return from.id === to.id || sameSkeleton(from, to) !== undefined || (isHumanoid(from) && isHumanoid(to));
}

/** The source's tracks on the target's equal channels, and whether that leaves none behind. For the built-in figures. */
function equalTracks({ rig: from, tracks }: Sequence, to: Rig): { tracks: Track[]; isWhole: boolean } {
  const sources = to.channels.map(({ bone, kind, axis }) =>
    from.channels.findIndex((channel) => channel.bone === bone && channel.kind === kind && channel.axis === axis),
  );
  const isStill = ({ chunks }: Track): boolean =>
    chunks.every(({ values, handles }) => !handles && values.every((value) => value === 0));
  return {
    tracks: sources.map((source) => tracks[source] ?? EMPTY_TRACK),
    isWhole: from.channels.every((_, channel) => sources.includes(channel) || isStill(tracks[channel])),
  };
}

/** MANEDIT plays values true only if every frame lasts the same whole number of ms, so this finds the nearest such timing. */
function withWholeFrameTimes(sequence: Sequence): Sequence {
  const intervals = intervalCount(sequence);
  if (intervals === 0 || (!sequence.frameDurations && sequence.duration % intervals === 0)) return sequence;
  const own = sequence.duration / intervals;
  const pairs = sequence.type === 'split' ? 2 : 1;
  const [best] = range(Math.ceil(own / 4) + 2)
    .map((shorter) => Math.max(Math.ceil(own) - shorter, 1))
    .map((step) => ({ step, count: pairs * Math.max(Math.round(sequence.duration / step / pairs), 1) }))
    .map((each) => ({
      ...each,
      cost: Math.abs((each.step * each.count) / sequence.duration - 1) + (each.count === intervals ? 0 : 0.004),
    }))
    .sort((a, b) => a.cost - b.cost);
  const resampled = resample(sequence, framesForIntervals(sequence, best.count));
  const timed = setDuration(resampled, best.step * best.count);
  return setTravel(timed, { speed: (sequence.speed * sequence.duration) / timed.duration });
}

/** Every frame solved. With `equal` tracks, each frame starts from their values, and one that needs no change is kept. */
function solvedTracks(sequence: Sequence, rig: Rig, equal: readonly Track[] | null): Track[] {
  const [source, target] = [new Poser(sequence.rig), new Poser(rig)];
  const unchanged = rig.channels.map(() => equal !== null);
  const sways = travels(rig) ? [] : swaysOf(sequence, rig);
  const rows = range(sequence.frameCount).map((frame) => {
    const start = equal && sampleFrame({ ...sequence, rig, tracks: equal }, frame);
    transferPose(source.load(sampleFrame(sequence, frame)), start ? target.load(start) : target, sways[frame]);
    start?.forEach((value, channel) => {
      unchanged[channel] &&= Math.abs(value - target.values[channel]) <= 1;
    });
    return Int32Array.from(target.values, roundHalfAway);
  });
  const isSparse = sequence.duration / sequence.frameCount > 50 && !isClassic(rig);
  const curve = isSparse && hasCurves(sequence) ? Curve.smooth : Curve.linear;
  return rig.channels.map((_, channel) => {
    if (equal && unchanged[channel]) return equal[channel];
    return bakedTrack(rows.length, (frame) => rows[frame][channel], curve);
  });
}

function hasCurves({ tracks }: Sequence): boolean {
  return tracks.some(({ chunks }) => chunks.some(({ curves }) => curves.includes(Curve.smooth)));
}

function onRig(sequence: Sequence, rig: Rig, tracks: readonly Track[]): Sequence {
  const { rig: old, link, modelAnimation: _, original: __, keepsTravel, ...rest } = sequence;
  const contacts = sequence.contacts?.flatMap((contact) => {
    const limb = rig.limbs.findIndex(({ name }) => name === old.limbs[contact.limb].name);
    return limb < 0 ? [] : [{ ...contact, limb }];
  });
  const sameBones = areMannequins(old, rig);
  const moved: Sequence = {
    ...rest,
    ...(keepsTravel && travels(rig) && { keepsTravel }),
    rig,
    tracks: [...tracks.slice(0, rig.channels.length), ...sequence.tracks.slice(old.channels.length)],
    link: link && { ...link, arm: false, leg: false },
    contacts: contacts ?? null,
    rootMotion: sameBones ? sequence.rootMotion : null,
    parts: sameBones ? sequence.parts : null,
  };
  return LIMB_KINDS.reduce((result, kind) => (link?.[kind] ? setLinked(result, kind, true) : result), moved);
}

/**
 * The same motion on another humanoid rig, whatever its rest pose and proportions. Limbs point the same way, and the
 * feet's paths, the travel and the speed scale with the legs. A rig that cannot travel gets the travel as its path.
 * The classic figure converts to the full one exactly, as does any rig to another import of the same skeleton.
 * @throws InputError if either rig is not humanoid.
 */
export function retarget(sequence: Sequence, rig: Rig): Sequence {
  if (sequence.rig.id === rig.id) return sequence;
  const match = sameSkeleton(sequence.rig, rig);
  if (match) return adoptClip(sequence, rig, match);
  const size = humanoidOf(rig).legLength / humanoidOf(sequence.rig).legLength;
  const equal = areMannequins(sequence.rig, rig) ? equalTracks(sequence, rig) : null;
  if (equal?.isWhole) return onRig(sequence, rig, equal.tracks);

  const routed = travels(sequence.rig) && !travels(rig) ? extractPath(sequence) : sequence;
  const source = isClassic(rig) && !equal ? withWholeFrameTimes(routed) : routed;
  return scalePath(onRig(source, rig, solvedTracks(source, rig, equal?.tracks ?? null)), size);
}
