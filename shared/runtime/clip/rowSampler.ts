import { ROWS } from '../kernels/compiled.ts';
import { LANES } from '../kernels/layout.ts';
import { aligned, Block, cache, instantiate, Slot } from '../kernels/memory.ts';
import {
  type Channel,
  checkStoredValue,
  dotAt,
  padded,
  rowSizeOf,
  type Sampler,
  targetOf,
  UNIT_TOLERANCE,
  widthOf,
} from './channel.ts';
import type { Section } from './container.ts';
import type { Grid } from './grid.ts';

const { fround, sqrt } = Math;
const { sampleRows } = /* @__PURE__ */ instantiate<'sampleRows'>(ROWS);

/** A rotation or a plain float: its column in a stored row, and its place in the output. */
interface Route {
  readonly column: number;
  readonly target: number;
}

interface Routes {
  readonly floats: readonly Route[];
  readonly rotations: readonly Route[];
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
  const floats: Route[] = [];
  const rotations: Route[] = [];
  let column = 0;
  for (const channel of channels) {
    const flags = moves.subarray(column, column + widthOf(channel));
    if (channel.property === 'rotation') {
      if (flags.includes(1) === moving) rotations.push({ column, target: targetOf(channel) });
    } else {
      for (const [axis, flag] of flags.entries()) {
        if ((flag === 1) === moving) floats.push({ column: column + axis, target: targetOf(channel) + axis });
      }
    }
    column += flags.length;
  }
  return { floats, rotations };
}

/** The uncompressed form: a row of f32 for each sample. What moves is laid out for eight lanes, once for all cursors. */
export class RowSampler extends Block implements Sampler {
  private readonly rows: Float32Array;
  private readonly rowSize: number;
  private readonly constant: Routes;
  /** The rotations that move, and then the floats. */
  private readonly moving: readonly Route[];
  /** For each float of a laid-out row, its stored column. */
  private readonly columns: number[] = [];
  private readonly rotationBytes: number;
  private readonly rowBytes: number;
  private readonly slot = new Slot();
  private still: Float32Array = new Float32Array();
  private targets = 0;
  private firstRow = 0;

  constructor(section: Section, channels: readonly Channel[]) {
    super();
    this.rows = section.floats();
    this.rowSize = rowSizeOf(channels);
    const moves = checkRows(section, channels, this.rowSize);
    this.constant = routesWhere(channels, moves, false);
    const moving = routesWhere(channels, moves, true);
    const [rotations, floats] = [padded(moving.rotations, LANES), padded(moving.floats, 4)];
    for (let group = 0; group < rotations.length; group += LANES) {
      for (let at = 0; at < 4 * LANES; at++)
        this.columns.push(rotations[group + (at % LANES)].column + Math.floor(at / LANES));
    }
    for (const { column } of floats) this.columns.push(column);
    this.moving = [...rotations, ...floats];
    this.rotationBytes = 16 * rotations.length;
    this.rowBytes = 4 * this.columns.length;
  }

  get byteLength(): number {
    const rowCount = this.rows.length / (this.rowSize || 1);
    return aligned(this.still.byteLength) + aligned(4 * this.moving.length) + rowCount * this.rowBytes;
  }

  /** As the kernel would play them: adding zero makes −0 positive, and each step rounds to f32. */
  layOver(still: Float32Array): void {
    const { rows, constant } = this;
    for (const { column, target } of constant.floats) still[target] = rows[column] + 0;
    for (const { column, target } of constant.rotations) {
      const rotation = rows.subarray(column, column + 4);
      const unit = fround(1 / fround(sqrt(rotation.reduce((sum, part) => fround(sum + fround(part * part)), 0))));
      still.set(
        rotation.map((part) => (part + 0) * unit),
        target,
      );
    }
    this.still = still;
  }

  protected fill(buffer: ArrayBuffer): void {
    const { rows, rowSize, columns, slot } = this;
    this.targets = slot.place(buffer, this.address, this.still.length);
    slot.values.set(this.still);
    new Int32Array(buffer, this.targets).set(this.moving.map(({ target }) => slot.address + 4 * target));
    this.firstRow = this.targets + aligned(4 * this.moving.length);
    const laidOut = new Float32Array(buffer, this.firstRow);
    for (let row = 0, at = 0; row < rows.length; row += rowSize) {
      for (let index = 0; index < columns.length; index++) laidOut[at++] = rows[row + columns[index]];
    }
  }

  play(grid: Grid): Slot {
    if (this.epoch !== cache.epoch) this.load();
    cache.numbers[0] = grid.factor;
    sampleRows(this.firstRow + grid.index * this.rowBytes, this.rowBytes, this.rotationBytes, this.targets);
    this.slot.touch();
    return this.slot;
  }

  createState(): null {
    return null;
  }
}
