import {
  type Channel,
  checkStoredValue,
  dotAt,
  type IndexMask,
  rowSizeOf,
  type Sampler,
  targetOf,
  UNIT_TOLERANCE,
  widthOf,
} from './channel.ts';
import type { Section } from './container.ts';
import { Grid } from './grid.ts';

const { fround, sqrt } = Math;
const INDEX_MASK: IndexMask = 0xfffffff;

/** Pairs of a column in a row and its place in the output: one for each plain float, and one for each rotation. */
interface Routes {
  readonly floats: Int32Array;
  readonly rotations: Int32Array;
}

const START = new Grid(0, 1);

/** Lerp and nlerp, rounding to f32 after every operation. */
function interpolate(rows: Float32Array, stride: number, routes: Routes, grid: Grid, out: Float32Array): void {
  const { floats, rotations } = routes;
  const { factor } = grid;
  const row = grid.index * stride;
  for (let route = 0; route < floats.length; route += 2) {
    const a = row + floats[route];
    const from = rows[a];
    out[floats[route + 1]] = from + fround(fround(rows[a + stride] - from) * factor);
  }
  for (let route = 0; route < rotations.length; route += 2) {
    const a = (row + rotations[route]) & INDEX_MASK;
    const b = (a + stride) & INDEX_MASK;
    const at = rotations[route + 1] & INDEX_MASK;
    const x = rows[a];
    const y = rows[a + 1];
    const z = rows[a + 2];
    const w = rows[a + 3];
    out[at] = x + fround(fround(rows[b] - x) * factor);
    out[at + 1] = y + fround(fround(rows[b + 1] - y) * factor);
    out[at + 2] = z + fround(fround(rows[b + 2] - z) * factor);
    out[at + 3] = w + fround(fround(rows[b + 3] - w) * factor);
  }
  // Normalising in a pass of its own shortens the chains of dependent operations, so the processor overlaps more bones.
  for (let route = 1; route < rotations.length; route += 2) {
    const at = rotations[route] & INDEX_MASK;
    const x = out[at];
    const y = out[at + 1];
    const z = out[at + 2];
    const w = out[at + 3];
    const squares = fround(fround(fround(fround(x * x) + fround(y * y)) + fround(z * z)) + fround(w * w));
    const scale = fround(1 / fround(sqrt(squares)));
    out[at] = x * scale;
    out[at + 1] = y * scale;
    out[at + 2] = z * scale;
    out[at + 3] = w * scale;
  }
}

/** Refuses bad samples, and gives for each column whether it ever changes. */
function checkRows(section: Section, channels: readonly Channel[], rowSize: number): Uint8Array {
  const rows = section.floats();
  const widths = channels.map(widthOf);
  const moves = new Uint8Array(rowSize);
  for (let row = 0; row < rows.length; row += rowSize) {
    let at = row;
    for (const width of widths) {
      checkStoredValue(section, rows, at, width);
      if (width === 4 && row > 0 && dotAt(rows, at, at - rowSize) < -UNIT_TOLERANCE) {
        section.refuse(at * 4, 'a rotation has the opposite sign to the sample before it.');
      }
      at += width;
    }
    for (let column = 0; column < rowSize; column++) if (rows[row + column] !== rows[column]) moves[column] = 1;
  }
  return moves;
}

function routesWhere(channels: readonly Channel[], moves: Uint8Array, moving: boolean): Routes {
  const floats: number[] = [];
  const rotations: number[] = [];
  let column = 0;
  for (const channel of channels) {
    const flags = moves.subarray(column, column + widthOf(channel));
    if (channel.property === 'rotation') {
      if (flags.includes(1) === moving) rotations.push(column, targetOf(channel));
    } else {
      for (const [axis, flag] of flags.entries()) {
        if ((flag === 1) === moving) floats.push(column + axis, targetOf(channel) + axis);
      }
    }
    column += flags.length;
  }
  return { floats: Int32Array.from(floats), rotations: Int32Array.from(rotations) };
}

/** The uncompressed form: a row of f32 for each sample. */
export class RowSampler implements Sampler {
  private readonly rows: Float32Array;
  private readonly rowSize: number;
  private readonly constant: Routes;
  private readonly moving: Routes;

  constructor(section: Section, channels: readonly Channel[]) {
    this.rows = section.floats();
    this.rowSize = rowSizeOf(channels);
    const moves = checkRows(section, channels, this.rowSize);
    this.constant = routesWhere(channels, moves, false);
    this.moving = routesWhere(channels, moves, true);
  }

  writeConstant(out: Float32Array): void {
    interpolate(this.rows, 0, this.constant, START, out);
  }

  writeMoving(grid: Grid, out: Float32Array): void {
    interpolate(this.rows, this.rowSize, this.moving, grid, out);
  }

  remembering(): Sampler {
    return this;
  }
}
