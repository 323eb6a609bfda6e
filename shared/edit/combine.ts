import { InputError } from '../base/errors.ts';
import { lerp, RADIANS_PER_COUNT, range, TURN, wrap } from '../base/math/scalar.ts';
import { blendPaths } from '../evaluate/blendPaths.ts';
import { isRotRig } from '../evaluate/manedit/fromSequence.ts';
import { fitValues, poseOfValues } from '../evaluate/runtimePose.ts';
import { sampleFrame, sampleTime } from '../evaluate/sample.ts';
import type { PoseValues, Rig } from '../model/rig/rig.ts';
import { limbChannels } from '../model/rig/structure.ts';
import { createSequence } from '../model/sequence/create.ts';
import { inheritedFootsteps } from '../model/sequence/footsteps.ts';
import { loops, type Mark, type Sequence } from '../model/sequence/sequence.ts';
import {
  framesForIntervals,
  frameToTime,
  intervalCount,
  steadyIntervalCount,
  type Timing,
  timeToFrame,
} from '../model/sequence/time.ts';
import { Curve, EMPTY_TRACK } from '../model/sequence/track.ts';
import { bakedTrack, denseTrack } from '../model/sequence/trackEdits.ts';
import { keyedHolds, trackRole, withHolds } from '../model/sequence/trackLayout.ts';
import { blendPoses } from '../runtime/clip/blend.ts';
import { withBakedPath } from './bakedPath.ts';
import { withBlendedCustomTracks } from './customTrackBlend.ts';
import { fitDuration } from './frameRate.ts';
import { LIMB_KINDS, linkHolds, restoreLinks } from './link.ts';
import { flattenLayers } from './mergeLayers.ts';
import { mapTracks } from './tracks.ts';

// A phase is a fraction of a sequence's duration. Sequences of different lengths are matched phase for phase.

function checkSameRig(a: Sequence, b: Sequence): void {
  if (a.rig.id !== b.rig.id) {
    throw new InputError(`"${a.name}" and "${b.name}" are on different characters. Retarget one of them first.`);
  }
}

function phasesOf(timing: Timing): number[] {
  return range(timing.frameCount).map((frame) => frameToTime(timing, frame) / (timing.duration || 1));
}

/** With layers and holds. */
function poseAtPhase(sequence: Sequence, phase: number): Float64Array {
  return sampleFrame(sequence, timeToFrame(sequence, (loops(sequence) ? wrap(phase, 1) : phase) * sequence.duration));
}

/**
 * Copies the motion of some of the rig's limbs from `source`, stretched to this sequence's length. It goes into
 * the base keys, and this sequence's layers and holds let go of those limbs. Limbs that no longer
 * match their partners are unlinked, and contacts go back to being found automatically if a leg changes.
 */
export function takeLimbs(sequence: Sequence, source: Sequence, limbs: readonly number[]): Sequence {
  checkSameRig(sequence, source);
  const { rig, frameCount, link } = sequence;
  const channels = new Set(limbs.flatMap((limb) => limbChannels(rig, rig.limbs[limb])));
  const phases = phasesOf(sequence);
  const sameFrames = loops(source) === loops(sequence) && String(phasesOf(source)) === String(phases);
  const { tracks } = flattenLayers(source);
  const held = new Set(source.holds.flatMap(({ limb }) => limbChannels(rig, rig.limbs[limb])));
  const poses = phases.map((phase) => poseAtPhase(source, phase));
  const kept = keyedHolds(sequence).filter(({ item }) => !limbs.includes(item.limb));
  const freed = kept.length === sequence.holds.length ? sequence : withHolds(sequence, kept);
  const taken = mapTracks(freed, (track, channel) => {
    const role = trackRole(freed, channel);
    if (role.kind !== 'pose' || !channels.has(role.channel)) return track;
    if (role.layer !== null) return EMPTY_TRACK;
    if (!held.has(channel) && (sameFrames || tracks[channel].keyCount === 0)) return tracks[channel];
    return denseTrack(frameCount, (frame) => poses[frame][channel], Curve.smooth, track);
  });
  if (taken === sequence) return sequence;
  const stillLinked = Object.fromEntries(LIMB_KINDS.map((kind) => [kind, link?.[kind] && linkHolds(taken, kind)]));
  return {
    ...taken,
    link: link && { ...link, ...stillLinked },
    contacts: limbs.some((limb) => rig.limbs[limb].kind === 'leg') ? null : sequence.contacts,
  };
}

const PHASE_STEPS = 48;

/** The phase of `second` at which its legs best match the start of `first`, so that a blend keeps the same foot down. */
export function matchingPhase(first: Sequence, second: Sequence): number {
  checkSameRig(first, second);
  if (!loops(first) || !loops(second)) return 0;
  const { rig } = first;
  const legs = rig.limbs.filter(({ kind }) => kind === 'leg').flatMap((limb) => limbChannels(rig, limb));
  const turning = (legs.length > 0 ? legs : range(rig.channels.length)).filter(
    (channel) => rig.channels[channel].kind === 'rotate',
  );
  const sampled = (sequence: Sequence): number[][] => {
    const poses = range(PHASE_STEPS).map((step) => poseAtPhase(sequence, step / PHASE_STEPS));
    return turning.map((channel) => poses.map((pose) => pose[channel]));
  };
  const [a, b] = [sampled(first), sampled(second)];
  const likeness = range(PHASE_STEPS).map((shift) =>
    a
      .flatMap((curve, index) => curve.map((value, step) => value - b[index][(step + shift) % PHASE_STEPS]))
      .reduce((sum, gap) => sum + Math.cos(gap * RADIANS_PER_COUNT), 0),
  );
  const best = Math.max(...likeness);
  return likeness.findIndex((each) => each > best - 1e-9) / PHASE_STEPS;
}

export interface BlendOptions {
  /** 0 gives the first sequence's motion, and 1 the second's. */
  readonly amount: number;
  /** The phase of a second loop that goes with the start of the first. */
  readonly phase: number;
  /** The result lasts whole frames at this rate, unless it is on one of MANEDIT's rigs. */
  readonly frameRate?: number;
}

/** A sequence's events and markers on the nearest frames of another timing, which starts at its phase `shift`. */
function marksByPhase(source: Sequence, timing: Timing, shift: number): Mark[] {
  const phases = phasesOf(source);
  return source.marks
    .filter((mark) => 'name' in mark)
    .map((mark) => {
      const phase = loops(source) ? wrap(phases[mark.frame] - shift, 1) : phases[mark.frame];
      return { ...mark, frame: Math.round(phase * intervalCount(timing)) % timing.frameCount };
    })
    .sort((a, b) => a.frame - b.frame);
}

/** The runtime's blend of each pair of poses, as channels whose angles run on from the first of `from`. */
function blendRows(rig: Rig, from: readonly PoseValues[], to: readonly PoseValues[], amount: number): Float64Array[] {
  // How far the last result lay from the straight mix of the channels. It starts at the whole turns between the two.
  let offsets = Float64Array.from(rig.channels, ({ kind }, channel) =>
    kind === 'rotate' ? amount * TURN * Math.round((from[0][channel] - to[0][channel]) / TURN) : 0,
  );
  return from.map((first, frame) => {
    const straight = offsets.map((_, channel) => lerp(first[channel], to[frame][channel], amount));
    const values = straight.map((value, channel) => value + offsets[channel]);
    if (rig.bones.length === 0) return values;
    const layers = [
      { pose: poseOfValues(rig, first), weight: 1 - amount },
      { pose: poseOfValues(rig, to[frame]), weight: amount },
    ];
    fitValues(rig, blendPoses(layers, layers[0].pose), values);
    offsets = values.map((value, channel) => value - straight[channel]);
    return values;
  });
}

/**
 * A new sequence between two others, in pose, duration, path and custom tracks. It has the first one's type, and the
 * events and markers of the one that it is nearer to.
 */
export function blendSequences(first: Sequence, second: Sequence, options: BlendOptions): Sequence {
  const { amount, phase, frameRate } = options;
  checkSameRig(first, second);
  const { rig, type } = first;
  const least = Math.max(intervalCount(first), intervalCount(second), 1);
  const duration = Math.max(Math.round(lerp(first.duration, second.duration, amount)), least + 1);
  const intervals = steadyIntervalCount(duration, least, Math.min(2 * least, least + 64), type === 'split' ? 2 : 1);
  const timing = { type, frameCount: framesForIntervals(first, intervals), duration, frameDurations: null };
  const shift = loops(second) ? phase : 0;
  const shares = [
    { sequence: first, weight: 1 - amount, clock: (time: number) => (time / duration) * first.duration },
    { sequence: second, weight: amount, clock: (time: number) => (time / duration + shift) * second.duration },
  ];
  const times = range(intervals + 1).map((frame) => frameToTime(timing, frame));
  const [from, to] = shares.map(({ sequence, clock }) =>
    times.slice(0, timing.frameCount).map((time) => sampleTime(sequence, clock(time))),
  );
  const rows = blendRows(rig, from, to, amount);
  const tracks = rig.channels.map((_, channel) =>
    bakedTrack(timing.frameCount, (frame) => rows[frame][channel], Curve.smooth),
  );
  const posed = createSequence(rig, {
    ...timing,
    name: `${first.name} + ${second.name}`,
    tracks,
    marks: amount > 0.5 ? marksByPhase(second, timing, shift) : marksByPhase(first, timing, 0),
    ...inheritedFootsteps([first, second]),
  });
  const moving = withBlendedCustomTracks(withBakedPath(posed, times.map(blendPaths(shares, duration))), (frame) =>
    shares.map(({ sequence, weight, clock }) => ({ sequence, weight, time: clock(times[frame]) })),
  );
  const blend = frameRate === undefined || isRotRig(rig) ? moving : fitDuration(moving, frameRate);
  if (!blend.link) return blend;
  const linkedInBoth = LIMB_KINDS.map((kind) => [
    kind,
    [first, second].every(({ link, frameCount }) => link?.[kind] && 2 * link.offset === frameCount),
  ]);
  return restoreLinks(blend, { ...blend, link: { ...blend.link, ...Object.fromEntries(linkedInBoth) } });
}
