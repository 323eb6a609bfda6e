import { toEuler } from '../../base/math/euler.ts';
import { createMatrices, type Matrices, originOf, rotationOf } from '../../base/math/matrix.ts';
import { fromAxisAngle, IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { add, distance, subtract, UNIT_VECTORS, type Vec3, vectorAt, ZERO } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import { lineage } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { ALLOWED_ERROR } from '../export/accuracy.ts';
import type { SequenceFile } from '../export/report.ts';
import {
  checkGrid,
  evenGrid,
  gridError,
  intervalsOnFrames,
  type SampleGrid,
  sampleTimeOf,
} from '../export/sampleGrid.ts';
import { type SourceMotion, sourceMotion } from '../export/sourceMotion.ts';
import { composeModel, exportSpace } from '../export/space.ts';
import { decimal, degrees, layOut, lengths, ORDER, restOffset } from './writeHierarchy.ts';

// A BVH joint has no rest rotation and no scale. So every joint here has the stage's axes at rest, and turns by as
// much as its bone has turned from rest.

/** In metres: a joint that stays this near its offset needs no position channels. */
const STILL = 0.00005;
/** A position and three angles. */
const JOINT_VALUES = 6;

function stagePose(motion: SourceMotion, time: number, out: Matrices): Matrices {
  const { rig } = motion.sequence;
  exportSpace(rig).toStage(composeModel(rig, (bone) => motion.local(bone, time), out));
  return out;
}

/** For each sample, each bone's position and angles. */
function sampleRows(motion: SourceMotion, grid: SampleGrid, onProgress: (fraction: number) => void): Float64Array[] {
  const { rig } = motion.sequence;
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
  const { rig } = motion.sequence;
  const matrices = createMatrices(rig.bones.length);
  const parse = (text: string): Vec3 => vectorAt(text.split(' ').map(Number), 0);
  let worst = 0;
  for (let sample = 0; sample < rows.length; sample += Math.ceil(rows.length / 64)) {
    stagePose(motion, sampleTimeOf(grid, sample), matrices);
    const placed: { origin: Vec3; turn: Quat }[] = [];
    for (const [bone, { parent }] of rig.bones.entries()) {
      const outer = placed[parent] ?? { origin: ZERO, turn: IDENTITY };
      const offset = parse(lengths(moves[bone] ? vectorAt(rows[sample], bone * JOINT_VALUES) : restOffset(rig, bone)));
      const turn = parse(degrees(vectorAt(rows[sample], bone * JOINT_VALUES + 3))).reduce(
        (sum, angle, index) => multiply(sum, fromAxisAngle(UNIT_VECTORS[ORDER[index]], (angle * Math.PI) / 180)),
        outer.turn,
      );
      placed.push({ origin: add(outer.origin, rotate(outer.turn, offset)), turn });
      worst = Math.max(worst, 1000 * distance(placed[bone].origin, originOf(matrices, bone)));
    }
  }
  return worst;
}

function bvhGrid(sequence: Sequence, rate: number | null): SampleGrid {
  // Rows are evenly spaced to the end, so a rate is bent to the nearest that divides the duration.
  if (rate !== null) return evenGrid(sequence, Math.max(Math.round((sequence.duration * rate) / 1000), 1));
  return evenGrid(sequence, intervalsOnFrames(sequence) ?? 4 * intervalCount(sequence));
}

/** A sequence as BVH text, in stage space, with a row for each frame or at the given rate. */
export function writeBvh(
  sequence: Sequence,
  { rate, rootMotion }: Pick<ExportSettings, 'rate' | 'rootMotion'>,
  onProgress: (fraction: number) => void,
): SequenceFile {
  const { rig } = sequence;
  const motion = sourceMotion(sequence, rootMotion);
  const grid = bvhGrid(sequence, rate);
  checkGrid(sequence, grid);
  const rows = sampleRows(motion, grid, onProgress);
  const carriers = lineage(rig, rig.body);
  const moves = rig.bones.map(({ parent }, bone) => {
    const offset = restOffset(rig, bone);
    const leavesOffset = (row: Float64Array): boolean => distance(vectorAt(row, bone * JOINT_VALUES), offset) > STILL;
    return parent < 0 || carriers.includes(bone) || rows.some(leavesOffset);
  });
  const { lines, joints, prefix } = layOut(rig, moves);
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
  if (sequence.customChannels.length > 0 || sequence.marks.some((mark) => 'name' in mark)) {
    notes.push('BVH has no place for events, markers or custom tracks.');
  }
  return { bytes, size: bytes.length, rate: grid.rate, worstError: errorAtRows(motion, grid, rows, moves), notes };
}
