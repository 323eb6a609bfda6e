import { LIMITS } from '../base/limits.ts';
import { roundHalfAway } from '../base/math/scalar.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { Curve, FLAT_HANDLES, type Handles, type Key, keysOf, type Track } from '../model/sequence/track.ts';
import { trackFromKeys } from '../model/sequence/trackEdits.ts';
import { presentHandles } from './keyCurves.ts';

/** A curve is compared with the original on every frame, and halfway between. */
const SAMPLES_PER_FRAME = 2;

/** A stretch of more keys than this is split near its middle, which keeps the work at n log n. */
const LONG_STRETCH = 64;

/** The worst gap between samples and the Bézier through their ends that has these handle values at even thirds. */
function worstGap(samples: Float64Array, outValue: number, inValue: number): number {
  const last = samples.length - 1;
  const rise = samples[last] - samples[0];
  let worst = 0;
  for (let index = 1; index < last; index++) {
    const along = index / last;
    const rest = 1 - along;
    const value = 3 * rest * along * (rest * outValue + along * (rise + inValue)) + along * along * along * rise;
    worst = Math.max(worst, Math.abs(samples[0] + value - samples[index]));
  }
  return worst;
}

/** Least squares. */
function fitHandles(samples: Float64Array): Handles {
  const last = samples.length - 1;
  const rise = samples[last] - samples[0];
  let [aa, ab, bb, ay, by] = [0, 0, 0, 0, 0];
  for (let index = 1; index < last; index++) {
    const along = index / last;
    const a = 3 * (1 - along) * (1 - along) * along;
    const b = 3 * (1 - along) * along * along;
    const y = samples[index] - samples[0] - (b + along * along * along) * rise;
    aa += a * a;
    ab += a * b;
    bb += b * b;
    ay += a * y;
    by += b * y;
  }
  const solved = (numerator: number): number => roundHalfAway(numerator / (aa * bb - ab * ab));
  return [FLAT_HANDLES[0], solved(ay * bb - by * ab), FLAT_HANDLES[2], solved(by * aa - ay * ab)];
}

/** A key that stands for a whole stretch of samples, if there is one. */
function fitKey(from: Key, samples: Float64Array, tolerance: number, fitCurves: boolean): Key | undefined {
  const { frame, value } = from;
  const last = samples.length - 1;
  if (from.curve === Curve.step && samples.subarray(0, last).every((sample) => sample === value)) return from;
  const third = (samples[last] - value) / 3;
  if (worstGap(samples, third, -third) <= tolerance + 1e-6) return { frame, value, curve: Curve.linear };
  if (!fitCurves) return undefined;
  const handles = fitHandles(samples);
  const fits =
    worstGap(samples, handles[1], handles[3]) <= tolerance && handles.every((each) => Math.abs(each) <= LIMITS.value);
  return fits ? { frame, value, curve: Curve.bezier, handles } : undefined;
}

/** The key between two others that is furthest from the line between them: an extreme, as an animator would keep. */
function splitIndex(keys: readonly Key[], first: number, last: number): number {
  const margin = last - first > LONG_STRETCH ? (last - first) >> 2 : 1;
  const slope = (keys[last].value - keys[first].value) / (keys[last].frame - keys[first].frame);
  const gap = ({ frame, value }: Key): number =>
    Math.abs(keys[first].value + slope * (frame - keys[first].frame) - value);
  let furthest = first + margin;
  for (let index = furthest; index <= last - margin; index++)
    if (gap(keys[index]) > gap(keys[furthest])) furthest = index;
  return furthest;
}

/** The fewest of its keys that keep a track within `tolerance` counts. `fitCurves` allows Béziers as well as lines. */
export function reduceTrack(
  track: Track,
  period: number,
  tolerance: number,
  fitCurves: boolean,
  samplesPerFrame: number = SAMPLES_PER_FRAME,
): Track {
  if (track.keyCount < 2) return track;
  const keys = keysOf(track);
  const [start] = keys;
  if (period) keys.push({ ...start, frame: start.frame + period });
  const sampleIndex = (index: number): number => (keys[index].frame - start.frame) * samplesPerFrame;
  const samples = new Float64Array(sampleIndex(keys.length - 1) + 1).map((_, index) =>
    valueAt(track, start.frame + index / samplesPerFrame, period),
  );
  if (samples.every((sample) => Math.abs(sample - start.value) <= tolerance)) {
    return trackFromKeys([start.curve === Curve.bezier ? { ...start, curve: Curve.smooth } : start]);
  }

  const reduce = (first: number, last: number): Key[] => {
    if (last - first === 1) return [keys[first]];
    const fitted = fitKey(
      keys[first],
      samples.subarray(sampleIndex(first), sampleIndex(last) + 1),
      tolerance,
      fitCurves,
    );
    if (fitted) return [fitted];
    const middle = splitIndex(keys, first, last);
    return [...reduce(first, middle), ...reduce(middle, last)];
  };
  const kept = [...reduce(0, keys.length - 1), ...(period ? [] : keys.slice(-1))];
  if (kept.length === track.keyCount) return track;
  // A smooth segment takes its shape from the keys around it, so one that has lost a neighbour is fixed as a Bézier.
  const draft = trackFromKeys(kept);
  return trackFromKeys(
    kept.map((key, index) => {
      if (key.curve !== Curve.smooth || (!period && index === kept.length - 1)) return key;
      const handles = presentHandles(track, key.frame, period);
      const isSame = String(handles) === String(presentHandles(draft, key.frame, period));
      return isSame ? key : { ...key, curve: Curve.bezier, handles };
    }),
    track,
  );
}
