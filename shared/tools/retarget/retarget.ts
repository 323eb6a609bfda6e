import { range } from '../../base/math/scalar.ts';
import { carryLayers } from '../../edit/carryLayers.ts';
import { LIMB_KINDS, setLinked } from '../../edit/link.ts';
import { scalePath, setTravel, withPath } from '../../edit/path.ts';
import { setDuration } from '../../edit/properties.ts';
import { resample } from '../../edit/resample.ts';
import { isClassic } from '../../model/rig/classic.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount } from '../../model/sequence/time.ts';
import { Curve, EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import { bakedTrack } from '../../model/sequence/trackEdits.ts';
import { withHolds } from '../../model/sequence/trackLayout.ts';
import { extractPath } from '../path/extractPath.ts';
import { adoptClip } from '../rigging/adoptClip.ts';
import { matchSkeleton, type SkeletonMatch } from '../rigging/matchSkeleton.ts';
import { type Adjustments, isAdjusted, NO_ADJUSTMENTS } from './adjustments.ts';
import { areMannequins, canMove } from './figure.ts';
import { withHoldsOf } from './holds.ts';
import { type Match, matchRigs, mismatchOf } from './match.ts';
import { followerOf, matchedParts } from './parts.ts';
import { solveFrames } from './solve.ts';

/** One skeleton on bodies of the same build, whatever pose their nodes stand in and whatever their sizes. */
function sameSkeleton(from: Rig, to: Rig): SkeletonMatch | undefined {
  const match = matchSkeleton(from, to);
  return match?.hasSameProportions ? match : undefined;
}

/** Why motion cannot go from one rig to another, or null if it can. */
export function retargetRefusal(from: Rig, to: Rig): string | null {
  return from.id === to.id || sameSkeleton(from, to) ? null : mismatchOf(from, to);
}

/** What retargeting multiplies lengths over the floor by. */
export function retargetScale(from: Rig, to: Rig): number {
  if (from.id === to.id) return 1;
  const same = sameSkeleton(from, to);
  return same ? (same.size * to.stage.metresPerUnit) / from.stage.metresPerUnit : matchRigs(from, to).size;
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

function hasCurves({ tracks }: Sequence): boolean {
  return tracks.some(({ chunks }) => chunks.some(({ curves }) => curves.includes(Curve.smooth)));
}

/** A key on every frame. A track of `start` that the rows do not differ from is kept as it is. */
function tracksOfRows(sequence: Sequence, rig: Rig, rows: readonly Float32Array[], start: Sequence | null): Track[] {
  const isSparse = sequence.duration / sequence.frameCount > 50 && !isClassic(rig);
  const curve = isSparse && hasCurves(sequence) ? Curve.smooth : Curve.linear;
  return rig.channels.map((_, channel) => {
    const kept = start?.tracks[channel];
    const isKept =
      kept && rows.every((row, frame) => Math.abs(row[channel] - valueAt(kept, frame, periodOf(sequence))) <= 1);
    return isKept ? kept : bakedTrack(rows.length, (frame) => rows[frame][channel], curve);
  });
}

/** The sequence with another rig's tracks. With no `match`, the two rigs have the same bones. */
function onRig(sequence: Sequence, rig: Rig, tracks: readonly Track[], match: Match | null): Sequence {
  const { rig: old, link, modelAnimation: _, original: __, keepsTravel, ...rest } = sequence;
  const contacts = sequence.contacts?.flatMap((contact) => {
    const leader = old.limbs[contact.limb];
    const follower = match?.pairs.find(({ from }) => from === leader)?.to;
    const limb = rig.limbs.findIndex((each) => (match ? each === follower : each.end === leader.end));
    return limb < 0 ? [] : [{ ...contact, limb }];
  });
  const moved: Sequence = {
    ...rest,
    ...(keepsTravel && !isClassic(rig) && { keepsTravel }),
    rig,
    tracks: [...tracks.slice(0, rig.channels.length), ...sequence.tracks.slice(old.channels.length)],
    link: link && { ...link, arm: false, leg: false },
    contacts: contacts ?? null,
    rootMotion: match ? null : sequence.rootMotion,
    parts: match ? matchedParts(match, sequence.parts) : sequence.parts,
  };
  return LIMB_KINDS.reduce((result, kind) => (link?.[kind] ? setLinked(result, kind, true) : result), moved);
}

function adoptedWithHolds(sequence: Sequence, rig: Rig, same: SkeletonMatch): Sequence {
  const boneFor = (bone: number): number => same.sources.indexOf(bone);
  return withHoldsOf(sequence, adoptClip(withHolds(sequence, []), rig, same), {
    limbFor: (leader) => rig.limbs.find(({ end }) => end === boneFor(leader.end)),
    boneFor,
    size: retargetScale(sequence.rig, rig),
  });
}

/**
 * The same motion on another rig with as many legs, whatever its rest pose, proportions and bones. Limbs point the same
 * way, the path and the hips' curve scale with the legs, and planted feet stay as planted as they were. Travel that the
 * target's body cannot hold goes into the path. Holds stay holds.
 * The classic figure converts to the full one exactly, as does any rig to another import of the same skeleton.
 * @throws InputError with the cause, for rigs that do not match.
 */
export function retarget(sequence: Sequence, rig: Rig, adjustments: Adjustments = NO_ADJUSTMENTS): Sequence {
  if (sequence.rig.id === rig.id) return sequence;
  if (sequence.layers.length > 0) return carryLayers(sequence, (each) => retarget(each, rig, adjustments));
  const same = sameSkeleton(sequence.rig, rig);
  const adopted = same && adoptedWithHolds(sequence, rig, same);
  if (adopted && !isAdjusted(adjustments)) return adopted;
  const equal = areMannequins(sequence.rig, rig) ? equalTracks(sequence, rig) : null;
  if (equal?.isWhole && !isAdjusted(adjustments)) return onRig(sequence, rig, equal.tracks, null);

  // A sequence that is on the rig already is adjusted there, which keeps the bones that no limb has.
  const given = adopted ?? sequence;
  const match = matchRigs(given.rig, rig);
  const { from, to, size } = match;
  const routed = canMove(from.rig, from.mover) && !canMove(rig, to.mover) ? extractPath(given) : given;
  const timed = isClassic(rig) && !equal ? withWholeFrameTimes(routed) : routed;
  const source = withHolds(timed, []);
  const start = equal ? onRig(source, rig, equalTracks(source, rig).tracks, null) : adopted ? source : null;
  const { rows, placements } = solveFrames(match, source, adjustments, start);
  const result = scalePath(onRig(source, rig, tracksOfRows(source, rig, rows, start), start ? null : match), size);
  return withHoldsOf(timed, placements ? withPath(result, placements) : result, {
    limbFor: (leader) => match.pairs.find((pair) => pair.from === leader)?.to,
    boneFor: (bone) => (start ? bone : followerOf(match, bone)),
    size,
  });
}
