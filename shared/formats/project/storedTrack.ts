import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { plural } from '../../base/text.ts';
import {
  allocateColumns,
  Curve,
  columnsOf,
  HANDLE_FIELDS,
  HANDLE_SPAN,
  type KeyColumns,
  type Track,
  trackFromColumns,
} from '../../model/sequence/track.ts';
import { ensure, Fault, type Path } from './fault.ts';
import { index, keyColumn, type Shape, type Stored } from './fields.ts';
import { packColumn } from './packedColumn.ts';

const CURVE_LETTERS: Readonly<Record<Curve, string>> = {
  [Curve.step]: 'h',
  [Curve.linear]: 'l',
  [Curve.smooth]: 's',
  [Curve.bezier]: 'b',
};
const CURVE_NAMES: readonly (readonly [name: string, curve: Curve])[] = Object.entries(Curve);
const CURVE_OF_LETTER = new Map(CURVE_NAMES.map(([, curve]) => [CURVE_LETTERS[curve], curve]));

export const trackSchema = z.strictObject({
  channel: index,
  /** For people. Reading ignores it. */
  label: z.string().optional(),
  /** Absent when the keys are on frames 0, 1, 2… */
  frames: keyColumn(LIMITS.frames, 'keys').optional(),
  values: keyColumn(LIMITS.frames, 'keys'),
  /** The name of every key's curve, or a letter a key. */
  curves: z.string(),
  /** Of the Bézier keys alone. */
  handles: keyColumn(LIMITS.frames * HANDLE_FIELDS, 'handle fields').optional(),
} satisfies Shape<KeyColumns & { channel: number; label: string }>);

type CheckedTrack = Stored<z.output<typeof trackSchema>>;

/** Plain columns are lists of numbers, for people and diffs. Packed ones are text, a fraction of the size. */
export type ColumnForm = 'plain' | 'packed';

type StoredColumn = readonly number[] | string;

export interface StoredTrack extends Omit<CheckedTrack, 'frames' | 'values' | 'handles'> {
  readonly frames?: StoredColumn;
  readonly values: StoredColumn;
  readonly handles?: StoredColumn;
}

function isDense(frames: Int32Array): boolean {
  for (let key = 0; key < frames.length; key++) if (frames[key] !== key) return false;
  return true;
}

export function storeTrack(track: Track, channel: number, label: string, form: ColumnForm): StoredTrack {
  const { frames, values, curves, handles } = columnsOf(track);
  const store = (column: Int32Array): StoredColumn => (form === 'packed' ? packColumn(column) : [...column]);
  const sharedCurve = CURVE_NAMES.find(([, curve]) => curves.includes(curve));
  const isMixed = CURVE_NAMES.some((each) => each !== sharedCurve && curves.includes(each[1]));
  return {
    channel,
    label,
    frames: isDense(frames) ? undefined : store(frames),
    values: store(values),
    curves:
      sharedCurve && !isMixed ? sharedCurve[0] : Array.from(curves, (curve) => CURVE_LETTERS[curve as Curve]).join(''),
    handles: handles
      ? store(handles.filter((_, field) => curves[Math.floor(field / HANDLE_FIELDS)] === Curve.bezier))
      : undefined,
  };
}

function loadFrames({ frames }: CheckedTrack, column: Int32Array, frameCount: number, path: Path): void {
  if (frames && frames.length !== column.length) {
    throw new Fault(path, `expected ${plural(column.length, 'frame')}, one for each value.`);
  }
  for (let key = 0; key < column.length; key++) {
    const frame = frames ? frames[key] : key;
    if (frame < 0 || frame >= frameCount) {
      throw new Fault(path, `a key is on frame ${frame}, but the frames are 0 to ${frameCount - 1}.`);
    }
    if (key > 0 && frame <= column[key - 1]) throw new Fault([...path, key], 'frames must ascend.');
    column[key] = frame;
  }
}

function loadCurves({ curves }: CheckedTrack, column: Uint8Array, path: Path): void {
  const sharedCurve = CURVE_NAMES.find(([name]) => name === curves);
  if (sharedCurve) {
    column.fill(sharedCurve[1]);
    return;
  }
  const expected = 'expected step, linear, smooth or bezier, or one of the letters h, l, s and b for each key.';
  ensure(curves.length === column.length, path, expected);
  for (let key = 0; key < column.length; key++) {
    const curve = CURVE_OF_LETTER.get(curves[key]);
    ensure(curve !== undefined, path, expected);
    column[key] = curve;
  }
}

function loadHandles({ handles = [] }: CheckedTrack, columns: KeyColumns, path: Path): void {
  if (handles.length === 0 && !columns.curves.includes(Curve.bezier)) return;
  let used = 0;
  for (let key = 0; key < columns.curves.length; key++) {
    if (columns.curves[key] !== Curve.bezier) continue;
    columns.handles?.set(handles.slice(used, used + HANDLE_FIELDS), key * HANDLE_FIELDS);
    used += HANDLE_FIELDS;
  }
  ensure(handles.length === used, path, `expected ${plural(used, 'number')}, ${HANDLE_FIELDS} for each Bézier key.`);
  const badTime = handles.findIndex((value, field) => field % 2 === 0 && (value < 0 || value > HANDLE_SPAN));
  ensure(badTime < 0, [...path, badTime], `a handle's time must be 0 to ${HANDLE_SPAN}.`);
}

export function loadTrack(stored: CheckedTrack, frameCount: number, path: Path): Track {
  const columns = allocateColumns(stored.values.length, stored.handles !== undefined);
  columns.values.set(stored.values);
  loadFrames(stored, columns.frames, frameCount, [...path, 'frames']);
  loadCurves(stored, columns.curves, [...path, 'curves']);
  loadHandles(stored, columns, [...path, 'handles']);
  return trackFromColumns(columns);
}
