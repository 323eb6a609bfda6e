import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { placedPoint } from '@manikin/shared/base/math/placement';
import { range } from '@manikin/shared/base/math/scalar';
import { add, length, scale, subtract, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { evaluate } from '@manikin/shared/evaluate/evaluate';
import { poseMatrices, restMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { importFile } from '@manikin/shared/formats/open';
import { skinPoint } from '@manikin/shared/model/rig/skin';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { centreOf, figureOf } from '@manikin/shared/tools/retarget/figure';
import { jsonBytes } from './madeUpCharacter.ts';
import { referenceBytes, referencePath } from './referenceData.ts';
import { referenceImport } from './referenceImport.ts';

const LIBRARY = 'rigs/library/AnimationLibrary_Godot_Standard.gltf';
/** In mm. Lengths are given for a figure with legs this long, so that figures of all sizes compare. */
const LEG = 830;

/** The clips of a real file by name, without any prefix for their armature. */
export async function referenceClips(path: string): Promise<Record<string, Sequence>> {
  const { sequences } = await referenceImport(path);
  return Object.fromEntries(sequences.map((sequence) => [sequence.name.replace(/.*\|/, ''), sequence]));
}

/** Some clips of Quaternius's library by name. Importing all 46 would take seconds. */
export async function libraryClips(names: readonly string[]): Promise<Record<string, Sequence>> {
  const json = JSON.parse(readFileSync(referencePath(LIBRARY), 'utf8'));
  json.animations = json.animations.filter(({ name }: { name: string }) => names.includes(name));
  const { sequences } = await importFile(jsonBytes(json), 'library.gltf', {
    readSibling: async (sibling) => referenceBytes(dirname(LIBRARY), sibling),
  });
  return Object.fromEntries(sequences.map((sequence) => [sequence.name, sequence]));
}

/** Times in ms that fall between frames too. */
function timesOf({ duration }: Sequence, count: number): number[] {
  return range(count).map((step) => (duration * (step + 0.3)) / count);
}

/** How far the skin's lowest vertex goes under the floor and over it, as percentages of the model's height. */
export function floorGaps(sequence: Sequence, moments = 40): { under: number; over: number } {
  const { rig } = sequence;
  const skin = skinOf(rig);
  const heights = (matrices: Float64Array): number[] =>
    range(skin.count).map((vertex) => skinPoint(skin, vertex, matrices)[1]);
  const top = heights(restMatrices(rig)).reduce((a, b) => Math.max(a, b));
  const lows = timesOf(sequence, moments).map((time) =>
    heights(poseMatrices(rig, sampleTime(sequence, time))).reduce((a, b) => Math.min(a, b)),
  );
  return { under: (100 * Math.max(0, -Math.min(...lows))) / top, over: (100 * Math.max(0, ...lows)) / top };
}

/** In mm: the range of the difference between the heights of two sequences' hips, each to the scale of its legs. */
export function hipCurveGap(source: Sequence, result: Sequence): number {
  const [theirs, ours] = [source, result].map((sequence) => {
    const { legs, legLength } = figureOf(sequence.rig);
    return timesOf(sequence, 120).map(
      (time) => (LEG * centreOf(new Poser(sequence.rig, sampleTime(sequence, time)), legs)[1]) / legLength,
    );
  });
  const gaps = ours.map((height, at) => height - theirs[at]);
  return Math.max(...gaps) - Math.min(...gaps);
}

/** In mm, to the scale of the legs: the furthest that a sole's lowest point is carried while within 5 mm of the floor. */
export function scaledDrift(sequence: Sequence): number {
  const { legs, legLength } = figureOf(sequence.rig);
  const steps = Math.round(sequence.duration / 8);
  const moments = range(steps + 1).map((step) => {
    const { values, placement } = evaluate(sequence, (sequence.duration * step) / steps);
    const poser = new Poser(sequence.rig, values);
    return legs.map(({ contacts }) =>
      contacts.map((point) => scale(placedPoint(placement, poser.point(point)), LEG / legLength)),
    );
  });
  let worst = 0;
  for (const leg of legs.keys()) {
    let carried: Vec3 = ZERO;
    for (const step of range(steps)) {
      const sole = moments[step][leg];
      const lowest = sole.reduce((best, [, y], point) => (y < sole[best][1] ? point : best), 0);
      const [from, to] = [sole[lowest], moments[step + 1][leg][lowest]];
      const [x, , z] = subtract(to, from);
      if (from[1] > 12) carried = ZERO;
      else if (Math.max(from[1], to[1]) <= 5) carried = add(carried, [x, 0, z]);
      worst = Math.max(worst, length(carried));
    }
  }
  return worst;
}
