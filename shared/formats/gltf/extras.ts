import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { HANDLE_SPAN } from '../../model/sequence/track.ts';
import { isRecord, latestVersion, type Migration, migrate } from '../common/migrate.ts';

// The `extras` of an exported glTF animation: what a sequence holds and glTF has no place for. Lengths are the file's.

const frame = z.int().min(0);
const handleTime = z.int().min(0).max(HANDLE_SPAN);
const integer = z.int32().min(-LIMITS.value);
const rate = z.number().min(-1e15).max(1e15);
const key = z.object({
  frame,
  value: z.number(),
  curve: z.enum(['step', 'linear', 'smooth', 'bezier']),
  handles: z.tuple([handleTime, z.int32(), handleTime, z.int32()]).optional(),
});

/** A keyed path as a sequence stores it. */
const storedPath = z.object({
  /** The length of the file's unit in the project that it came from. */
  metresPerUnit: z.number().positive(),
  speed: integer,
  sideways: integer,
  turnRate: integer,
  tracks: z.array(z.array(key)).length(3),
});

/** What is read back. It lets in nothing that a project file could not hold. */
const schema = z.object({
  type: z.enum(['once', 'cycle', 'split']),
  link: z.object({ arm: z.boolean(), leg: z.boolean(), offset: frame }).nullable(),
  /** Forward and to the left, in thousandths of the file's unit a second. */
  speed: rate,
  sideways: rate,
  /** To the left, in radians a second. */
  turnRate: rate,
  path: z.object({ keys: storedPath.nullable() }).nullable(),
  /** Whether the keys include the travel. */
  rootMotion: z.boolean(),
  /** The name of the joint that has it. */
  root: z.string().nullable(),
  frames: z.object({
    count: z.int().min(1).max(LIMITS.frames),
    /** In ms. */
    duration: z.number().min(0).max(LIMITS.value),
    /** In ms, one an interval, or null when frames are evenly spaced. */
    durations: z.array(z.number().positive()).nullable(),
  }),
  events: z.array(z.object({ frame, name: z.string(), payload: z.int32() })),
  markers: z.array(z.object({ frame, name: z.string() })),
  tracks: z.array(z.object({ name: z.string(), kind: z.enum(['float', 'discrete']), keys: z.array(key) })),
});

export type ExtrasKey = z.infer<typeof key>;
export type StoredPath = z.infer<typeof storedPath>;
export type Extras = z.infer<typeof schema>;

/** From each released version to the next, for a model of this size in its own units. */
function migrations(size: number): Migration[] {
  // Version 1 gave the speed at the size that the editor showed, which it chose by this rule.
  const shownUnit = [1, 0.01, 0.001, 100].find((unit) => size * unit >= 0.1 && size * unit <= 15) ?? 1 / (size || 1);
  return [
    ({ speed, ...rest }) => ({
      ...rest,
      speed: typeof speed === 'number' ? speed / shownUnit : speed,
      sideways: 0,
      turnRate: 0,
      path: null,
      root: null,
    }),
  ];
}

export const EXTRAS_VERSION = latestVersion(migrations(1));

/** Manikin's extras, of this or any earlier version. `size` is the model's, in its own units. */
export function parseExtras(extras: unknown, size: number): Extras | undefined {
  if (!isRecord(extras)) return undefined;
  const latest = migrate({ ...extras, version: extras.manikin }, migrations(size));
  return latest.version === EXTRAS_VERSION ? schema.safeParse(latest, { jitless: true }).data : undefined;
}
