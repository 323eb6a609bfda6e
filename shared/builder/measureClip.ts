import { angleBetween } from '../base/math/quaternion.ts';
import { addLayers } from '../runtime/clip/additive.ts';
import { type Property, targetOf } from '../runtime/clip/channel.ts';
import type { Clip } from '../runtime/clip/clip.ts';
import type { Grid } from '../runtime/clip/grid.ts';
import { Pose } from '../runtime/clip/pose.ts';
import { type BoneKeys, checkSource } from './checkSource.ts';
import { type CheckedKeys, evaluateCurve, quatAt } from './curve.ts';
import type { ClipSource } from './source.ts';

export interface WorstCase {
  readonly error: number;
  /** In seconds. */
  readonly time: number;
  /** The bone's or the float track's name, or null where there is no error. */
  readonly item: string | null;
}

/** In each bone's parent's space. Translation and scale are distances, and rotation is in degrees. */
export type WorstErrors = Readonly<Record<Property | 'float', WorstCase>>;

export interface MeasureReport {
  readonly atSamples: WorstErrors;
  /** Halfway between samples. Step channels are left out. */
  readonly atMidpoints: WorstErrors;
  /** The longest that a step key waits for its sample, in seconds. */
  readonly stepDelay: Readonly<Record<'bone' | 'float', WorstCase>>;
}

const NO_ERROR: WorstCase = { error: 0, time: 0, item: null };

/** A function that plays a clip as its source meant it: with root motion restored, or added to its basis. */
function absolutePlayer(source: ClipSource, clip: Clip, bones: readonly BoneKeys[]): (time: number) => Float32Array {
  const cursor = clip.createCursor();
  const [sampled, basis, sum] = [new Pose(source.skeleton), new Pose(source.skeleton), new Pose(source.skeleton)];
  if (clip.additive === 'none') return (time) => clip.restoreRootMotion(time, cursor.sample(time, sampled)).locals;
  for (const channel of clip.additive === 'first' ? bones : []) {
    const value = new Float64Array(channel.curve.width);
    evaluateCurve(channel.curve, 0, value);
    basis.edit().set(value, targetOf(channel));
  }
  return (time) => addLayers([{ pose: cursor.sample(time, sampled), weight: 1 }], sum.copyFrom(basis)).locals;
}

const wanted = new Float64Array(4);

function errorOf(curve: CheckedKeys, time: number, played: Float32Array, at: number): number {
  evaluateCurve(curve, time, wanted);
  if (curve.width === 4) return (angleBetween(quatAt(wanted, 0), quatAt(played, at)) * 180) / Math.PI;
  let squares = 0;
  for (let component = 0; component < curve.width; component++)
    squares += (played[at + component] - wanted[component]) ** 2;
  return Math.sqrt(squares);
}

function worstStepDelay(grid: Grid, tracks: readonly { curve: CheckedKeys; name: string }[]): WorstCase {
  let worst = NO_ERROR;
  for (const { curve, name } of tracks) {
    if (curve.interpolation !== 'step') continue;
    // The first key's value holds before it too, so it is never late.
    for (const time of curve.times.subarray(1)) {
      if (time > grid.duration) break;
      let sample = Math.min(Math.floor(time * grid.rate), grid.count - 1);
      while (grid.timeOf(sample) < time) sample++;
      if (grid.timeOf(sample) - time > worst.error) worst = { error: grid.timeOf(sample) - time, time, item: name };
    }
  }
  return worst;
}

/** How far a clip, as the runtime plays it, is from the source that it was built from. */
export function measureClip(source: ClipSource, clip: Clip): MeasureReport {
  const checked = checkSource(source);
  const { grid } = checked;
  const play = absolutePlayer(source, clip, checked.bones);
  const bones = checked.bones.map((channel) => ({ ...channel, name: source.skeleton.names[channel.bone] }));
  const floats = (source.floats ?? []).map(({ name }, track) => ({
    name,
    curve: checked.floats[track],
    column: clip.floatNames.indexOf(name),
  }));

  const worstErrors = (midpoints: boolean): WorstErrors => {
    const worst = { translation: NO_ERROR, rotation: NO_ERROR, scale: NO_ERROR, float: NO_ERROR };
    for (let sample = midpoints ? 1 : 0; sample < grid.count; sample++) {
      const time = midpoints ? (grid.timeOf(sample - 1) + grid.timeOf(sample)) / 2 : grid.timeOf(sample);
      const compare = (
        kind: keyof WorstErrors,
        item: string,
        curve: CheckedKeys,
        played: Float32Array,
        at: number,
      ): void => {
        const error = midpoints && curve.interpolation === 'step' ? 0 : errorOf(curve, time, played, at);
        if (error > worst[kind].error) worst[kind] = { error, time, item };
      };
      const [locals, values] = [play(time), clip.sampleFloats(time)];
      for (const channel of bones) compare(channel.property, channel.name, channel.curve, locals, targetOf(channel));
      for (const { name, curve, column } of floats) compare('float', name, curve, values, column);
    }
    return worst;
  };
  return {
    atSamples: worstErrors(false),
    atMidpoints: worstErrors(true),
    stepDelay: { bone: worstStepDelay(grid, bones), float: worstStepDelay(grid, floats) },
  };
}
