import { formatCount } from '../base/text.ts';
import { type Channel, LAYOUT, PROPERTIES, targetOf } from '../runtime/clip/channel.ts';
import { MAX_SAMPLES } from '../runtime/clip/format.ts';
import { Grid } from '../runtime/clip/grid.ts';
import { type CheckedKeys, checkCurve, checkTimes } from './curve.ts';
import { BuildError } from './refusal.ts';
import type { ClipSource } from './source.ts';
import { CLIP_SOURCE, checkFields } from './sourceShapes.ts';

export interface BoneKeys extends Channel {
  readonly curve: CheckedKeys;
}

export interface CheckedSource {
  readonly grid: Grid;
  /** In stored order. */
  readonly bones: readonly BoneKeys[];
  /** In source order. */
  readonly floats: readonly CheckedKeys[];
}

const DEFAULT_RATE = 30;

function checkBoneTracks({ skeleton, bones = [] }: ClipSource): BoneKeys[] {
  const seen = new Set<number>();
  const curves = bones.flatMap((track, index) => {
    const bone = skeleton.findBone(track.bone);
    if (bone < 0) {
      throw new BuildError('track', `bone track ${index}`, `the skeleton has no bone ${JSON.stringify(track.bone)}.`);
    }
    const item = `bone "${skeleton.names[bone]}"`;
    if (seen.has(bone)) throw new BuildError('track', item, 'it has more than one track.');
    seen.add(bone);
    return PROPERTIES.flatMap((property) => {
      const keys = track[property];
      if (!keys || keys.times.length + keys.values.length === 0) return [];
      return { bone, property, curve: checkCurve(keys, LAYOUT[property].width, `${item}, ${property}`) };
    });
  });
  return curves.sort((a, b) => targetOf(a) - targetOf(b));
}

/** The last times of everything that must lie within the clip, each with its name for a refusal. */
function boundedTimes({ discretes = [], events = [], markers = [] }: ClipSource): { item: string; time: number }[] {
  const marks = [
    ...events.map(({ name, time }, index) => ({ item: `event ${index}, "${name}"`, time: Math.fround(time) })),
    ...markers.map(({ name, time }, index) => ({ item: `marker ${index}, "${name}"`, time: Math.fround(time) })),
  ];
  const bad = marks.find(({ time }) => !(time >= 0 && time < Infinity));
  if (bad) throw new BuildError('time', bad.item, `its time is ${bad.time} s, and must be finite and 0 or more.`);
  const lastKeys = discretes.map(({ name, times }) => {
    const [item, last] = [`discrete track "${name}"`, times.length - 1];
    return { item: `${item}, key ${last}`, time: checkTimes(times, item)[last] };
  });
  return [...marks, ...lastKeys];
}

function checkGrid(source: ClipSource, curves: readonly CheckedKeys[]): Grid {
  const rate = Math.fround(source.rate === 0 ? DEFAULT_RATE : (source.rate ?? DEFAULT_RATE));
  if (!(rate > 0 && rate < Infinity)) {
    throw new BuildError('rate', 'the clip', `its rate is ${source.rate}, and must be finite and above 0.`);
  }
  const given = Math.fround(source.duration ?? 0);
  if (!(given >= 0 && given < Infinity)) {
    throw new BuildError(
      'duration',
      'the clip',
      `its duration is ${source.duration}, and must be finite and 0 or more.`,
    );
  }
  const bounded = boundedTimes(source);
  const lastTimes = [...bounded.map(({ time }) => time), ...curves.map(({ times }) => times[times.length - 1])];
  const duration = given || lastTimes.reduce((latest, time) => Math.max(latest, time), 0);
  const late = bounded.find(({ time }) => time > duration);
  if (late) throw new BuildError('time', late.item, `it lies past the clip's duration of ${source.duration} s.`);

  const grid = new Grid(duration, rate);
  if (!(grid.count <= MAX_SAMPLES)) {
    const cause = `it would have ${formatCount(grid.count)} samples, and the limit is ${formatCount(MAX_SAMPLES)}.`;
    throw new BuildError('limit', 'the clip', cause);
  }
  return grid;
}

/** Checks a source's keys and times, and settles its sample grid. */
export function checkSource(source: ClipSource): CheckedSource {
  checkFields(CLIP_SOURCE, source, 'source');
  const bones = checkBoneTracks(source);
  const floats = (source.floats ?? []).map((track) => checkCurve(track, 1, `float track "${track.name}"`));
  return { bones, floats, grid: checkGrid(source, [...bones.map(({ curve }) => curve), ...floats]) };
}
