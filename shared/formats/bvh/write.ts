import { toEuler } from '../../base/math/euler.ts';
import { createMatrices, type Matrices, originOf, rotationOf, type Transform } from '../../base/math/matrix.ts';
import { fromAxisAngle, IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { distance, ONE, subtract, UNIT_VECTORS, type Vec3, vectorAt, ZERO } from '../../base/math/vector.ts';
import { plural } from '../../base/text.ts';
import { placeBones, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import { isBuiltIn } from '../../model/rig/builtIn.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { bareRig } from '../../tools/rigging/skeleton.ts';
import { ALLOWED_ERROR } from '../export/accuracy.ts';
import type { SequenceFile } from '../export/report.ts';
import { checkGrid, evenGrid, gridError, type SampleGrid, sampleTimeOf } from '../export/sampleGrid.ts';
import { type SourceMotion, sourceMotion } from '../export/sourceMotion.ts';
import { decimal, degrees, jointNames, layOut, lengths, ORDER, restOffset } from './writeHierarchy.ts';

// A BVH joint has no rest rotation and no scale. So every joint here has the stage's axes at rest, and turns by as
// much as its bone has turned from rest.

/** In metres: a joint that stays this near its offset needs no position channels. */
const STILL = 0.00005;
/** A position and three angles. */
const JOINT_VALUES = 6;
/** In frames a second: just under film's. */
const MIN_USUAL_RATE = 23.9;

function stagePose(motion: SourceMotion, time: number, out: Matrices): Matrices {
  return placeBones(motion.skeleton.rig, (bone) => motion.local(bone, time), out);
}

/** For each sample, each bone's position and angles. */
function sampleRows(motion: SourceMotion, grid: SampleGrid, onProgress: (fraction: number) => void): Float64Array[] {
  const { rig } = motion.skeleton;
  const fromRest = rig.bones.map((_, bone) => invert(rotationOf(restMatrices(rig), bone)));
  const matrices = createMatrices(rig.bones.length);
  let previous = new Float64Array(rig.bones.length * JOINT_VALUES);
  return range(grid.intervals + 1).map((sample) => {
    onProgress(sample / (grid.intervals + 1));
    stagePose(motion, sampleTimeOf(grid, sample), matrices);
    const row = new Float64Array(previous.length);
    const turns: Quat[] = [];
    for (const [bone, { parent }] of rig.bones.entries()) {
      const turn = multiply(rotationOf(matrices, bone), fromRest[bone]);
      // A bone scaled to nothing has no direction of its own.
      turns.push(Number.isNaN(turn[3]) ? (turns[parent] ?? IDENTITY) : turn);
      const intoParent = invert(turns[parent] ?? IDENTITY);
      const from = parent < 0 ? ZERO : originOf(matrices, parent);
      const at = bone * JOINT_VALUES;
      row.set(rotate(intoParent, subtract(originOf(matrices, bone), from)), at);
      row.set(toEuler(multiply(intoParent, turns[bone]), ORDER, vectorAt(previous, at + 3)), at + 3);
    }
    previous = row;
    return row;
  });
}

/** In mm: reads a few rows back, rounded as in the file, and compares the joints' places with the smooth pose. */
function errorAtRows(
  motion: SourceMotion,
  grid: SampleGrid,
  rows: readonly Float64Array[],
  moves: readonly boolean[],
): number {
  const { rig } = motion.skeleton;
  const asRead = bareRig(rig.name, rig.bones, { kind: 'bones' });
  const [wanted, played] = [createMatrices(rig.bones.length), createMatrices(rig.bones.length)];
  const parse = (text: string): Vec3 => vectorAt(text.split(' ').map(Number), 0);
  const localIn = (row: Float64Array, bone: number): Transform => ({
    translation: parse(lengths(moves[bone] ? vectorAt(row, bone * JOINT_VALUES) : restOffset(rig, bone))),
    rotation: parse(degrees(vectorAt(row, bone * JOINT_VALUES + 3)))
      .map((angle, index) => fromAxisAngle(UNIT_VECTORS[ORDER[index]], (angle * Math.PI) / 180))
      .reduce(multiply),
    scale: ONE,
  });
  let worst = 0;
  for (let sample = 0; sample < rows.length; sample += Math.ceil(rows.length / 64)) {
    stagePose(motion, sampleTimeOf(grid, sample), wanted);
    placeBones(asRead, (bone) => localIn(rows[sample], bone), played);
    for (const bone of rig.bones.keys()) {
      worst = Math.max(worst, 1000 * distance(originOf(played, bone), originOf(wanted, bone)));
    }
  }
  return worst;
}

/** Whether a sequence's frames are a capture's, or an animator's at a usual rate, and so make its rows. */
function hasOwnRate(sequence: Sequence): boolean {
  const { rig, duration, frameDurations } = sequence;
  const rate = (1000 * intervalCount(sequence)) / duration;
  const isRound = [rate, 1.001 * rate].some((each) => Math.abs(each - Math.round(each)) < 0.01);
  if (isBuiltIn(rig) || frameDurations || rate === 0) return false;
  return rig.look.kind === 'bones' ? isRound || rate > MIN_USUAL_RATE : isRound && rate > MIN_USUAL_RATE;
}

/** Rows are evenly spaced, so a rate is adjusted until the last row falls on the end of the clip. */
function bvhGrid(sequence: Sequence, rate: number | null, frameRate: number): SampleGrid {
  if (rate === null && hasOwnRate(sequence)) return evenGrid(sequence, intervalCount(sequence));
  return evenGrid(sequence, Math.max(Math.round((sequence.duration * (rate ?? frameRate)) / 1000), 1));
}

export interface BvhSettings extends Pick<ExportSettings, 'rate' | 'rootMotion' | 'inPlace'> {
  /** The project's, for a sequence that has no rate of its own. */
  readonly frameRate: number;
}

/** A sequence as BVH text, in stage space. */
export function writeBvh(
  sequence: Sequence,
  { rate, frameRate, rootMotion, inPlace }: BvhSettings,
  onProgress: (fraction: number) => void,
): SequenceFile {
  const motion = sourceMotion(sequence, { format: 'bvh', rootMotion, inPlace });
  const { skeleton } = motion;
  const { rig } = skeleton;
  const grid = bvhGrid(sequence, rate, frameRate);
  checkGrid(sequence, grid);
  const rows = sampleRows(motion, grid, onProgress);
  const carriers = lineage(rig, skeleton.figureBones.indexOf(sequence.rig.body));
  const moves = rig.bones.map(({ parent }, bone) => {
    const offset = restOffset(rig, bone);
    const leavesOffset = (row: Float64Array): boolean => distance(vectorAt(row, bone * JOINT_VALUES), offset) > STILL;
    return parent < 0 || carriers.includes(bone) || rows.some(leavesOffset);
  });
  const { lines, joints, prefix } = layOut(sequence.rig, skeleton, moves);
  const jointText = (row: Float64Array, bone: number): string => {
    const angles = degrees(vectorAt(row, bone * JOINT_VALUES + 3));
    return moves[bone] ? `${lengths(vectorAt(row, bone * JOINT_VALUES))} ${angles}` : angles;
  };
  const text = [
    ...lines,
    'MOTION',
    `Frames: ${rows.length}`,
    `Frame Time: ${decimal(1 / grid.rate, 10)}`,
    ...rows.map((row) => [...prefix, ...joints.map((bone) => jointText(row, bone))].join(' ')),
    '',
  ].join('\n');
  const bytes = new TextEncoder().encode(text);

  const notes: string[] = [];
  const between = gridError(motion, grid);
  if (between > ALLOWED_ERROR) {
    notes.push(`Between rows, a player strays by up to ${Math.round(between)} mm. A higher rate follows more closely.`);
  }
  const written = jointNames(rig);
  const renamed = joints.filter((bone) => written[bone] !== rig.bones[bone].name);
  if (renamed.length > 0) {
    const example = `${JSON.stringify(rig.bones[renamed[0]].name)} is "${written[renamed[0]]}"`;
    notes.push(`A BVH name is one word, which changes that of ${plural(renamed.length, 'joint')}: ${example}.`);
  }
  return { bytes, size: bytes.length, rate: grid.rate, worstError: errorAtRows(motion, grid, rows, moves), notes };
}
