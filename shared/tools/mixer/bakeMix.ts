import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { lastAtMost, range, roundHalfAway } from '../../base/math/scalar.ts';
import { formatCount } from '../../base/text.ts';
import { withBakedPath } from '../../edit/bakedPath.ts';
import { withBlendedCustomTracks } from '../../edit/customTrackBlend.ts';
import { fitDuration } from '../../edit/frameRate.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { inheritedFootsteps } from '../../model/sequence/footsteps.ts';
import { isFoothold } from '../../model/sequence/hold.ts';
import { loops, type Mark, type Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, frameToTime, intervalCount, steadyIntervalCount } from '../../model/sequence/time.ts';
import { Curve } from '../../model/sequence/track.ts';
import { bakedTrack } from '../../model/sequence/trackEdits.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { faultOf, measureSlip } from '../feet/slip.ts';
import type { Mix } from './mix.ts';
import { MixPlayer } from './mixPlayer.ts';
import type { MixTiming } from './timing.ts';

/** Frames a second. */
const MIN_RATE = 30;
/** The share by which the duration may change so that every frame lasts a whole number of ms, as MANEDIT needs. */
const MAX_STRETCH = 0.02;

/** Enough frames for the densest layer, in a count that divides the duration where one can. */
function chooseFrames({ layers }: Mix, timing: MixTiming): { intervals: number; duration: number } {
  const passed = layers.map(({ sequence, weight }, layer) => {
    const laps = (timing.clocks[layer](timing.duration) - timing.clocks[layer](0)) / (sequence.duration || 1);
    return weight > 0 ? laps * intervalCount(sequence) : 0;
  });
  const least = Math.max(Math.ceil(Math.max(...passed, (timing.duration * MIN_RATE) / 1000) - 1e-6), 1);
  const whole = Math.max(Math.round(timing.duration), least);
  const intervals = steadyIntervalCount(whole, least, Math.min(2 * least, least + 64));
  const even = intervals * Math.round(whole / intervals);
  const stretches = isClassic(layers[0].sequence.rig) && Math.abs(even - whole) <= MAX_STRETCH * whole;
  return { intervals, duration: stretches ? even : whole };
}

/** The events and markers of the layer that leads the steps, and of every other at half weight or more. */
function carriedMarks(mix: Mix, timing: MixTiming, intervals: number): Mark[] {
  const [leader] = timing.group.toSorted((a, b) => timing.legShares[b] - timing.legShares[a]);
  const marks = mix.layers.flatMap(({ sequence, weight }, layer) => {
    if (timing.group.includes(layer) ? layer !== leader || weight === 0 : weight < 0.5) return [];
    // A mark goes to the frame whose half-open stretch of the layer's time holds it.
    const edges = range(framesForIntervals({ type: timing.loops ? 'cycle' : 'once' }, intervals) + 1).map((frame) =>
      timing.clocks[layer](((frame - 0.5) * timing.duration) / intervals),
    );
    const [first, last] = [edges[0], edges[edges.length - 1]].map((time) => Math.floor(time / sequence.duration));
    const starts = loops(sequence) ? range(last - first + 1).map((lap) => (first + lap) * sequence.duration) : [0];
    return starts
      .flatMap((start) =>
        sequence.marks.map((mark) => ({
          ...mark,
          frame: lastAtMost(edges, start + frameToTime(sequence, mark.frame)),
        })),
      )
      .filter((mark) => 'name' in mark && mark.frame >= 0 && mark.frame < edges.length - 1);
  });
  return marks.sort((a, b) => a.frame - b.frame);
}

function isPlanted(sequence: Sequence): boolean {
  return (
    sequence.holds.some((hold) => isFoothold(sequence.rig, hold)) ||
    (measureSlip(sequence).stances.length > 0 && faultOf(sequence) < 1)
  );
}

/** Keys cannot keep a foot still between frames, so holds do. A mix whose feet cannot be held stays as it played. */
function plantedAgain(baked: Sequence): Sequence {
  try {
    return lockFeet(baked);
  } catch (error) {
    if (error instanceof InputError) return baked;
    throw error;
  }
}

/**
 * A mix as a new sequence, with a key on every frame of each channel that moves. Given a rate, it lasts whole frames at
 * it, unless it is on MANEDIT's figure.
 */
export function bakeMix(mix: Mix, frameRate?: number): Sequence {
  const player = new MixPlayer(mix);
  const { rig, timing } = player;
  const type = timing.loops ? 'cycle' : 'once';
  const { intervals, duration } = chooseFrames(mix, timing);
  const frameCount = framesForIntervals({ type }, intervals);
  const most = Math.min(LIMITS.frames, Math.floor(LIMITS.keys / rig.channels.length));
  if (frameCount > most) {
    throw new InputError(
      `The mix would need ${formatCount(frameCount)} frames, and the limit is ${formatCount(most)}.`,
    );
  }
  let values: Float64Array | undefined;
  const rows = range(frameCount).map((frame) => {
    values = player.sample((frame * timing.duration) / intervals, values);
    return Int32Array.from(values, roundHalfAway);
  });
  const names = new Set(mix.layers.filter(({ weight }) => weight > 0).map(({ sequence }) => sequence.name));
  const baked = createSequence(rig, {
    name: names.size > 1 ? [...names].join(' + ') : [...names, 'mix'].join(' '),
    type,
    frameCount,
    duration,
    tracks: rig.channels.map((_, channel) => bakedTrack(frameCount, (frame) => rows[frame][channel], Curve.smooth)),
    marks: carriedMarks(mix, timing, intervals),
    ...inheritedFootsteps(mix.layers.filter(({ weight }) => weight > 0).map(({ sequence }) => sequence)),
  });
  const path = range(intervals + 1).map((frame) => player.placementAt((frame * timing.duration) / intervals));
  const whole = withBlendedCustomTracks(withBakedPath(baked, path), (frame) =>
    mix.layers.map(({ sequence, weight }, layer) => ({
      sequence,
      time: timing.clocks[layer]((frame * timing.duration) / intervals),
      weight: timing.group.includes(layer) ? timing.legShares[layer] : weight,
    })),
  );
  const fitted = frameRate === undefined || isClassic(rig) ? whole : fitDuration(whole, frameRate);
  const onLegs = mix.layers.filter((_, layer) => timing.legShares[layer] > 0).map(({ sequence }) => sequence);
  return onLegs.length > 0 && onLegs.every(isPlanted) ? plantedAgain(fitted) : fitted;
}
