import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import type { OriginalChannel, OriginalClip, OriginalKeys } from '../../model/sequence/original.ts';
import { LAYOUT } from '../../runtime/clip/channel.ts';
import { ensure, type Path } from './fault.ts';
import { list, type Shape, type Stored } from './fields.ts';

const floats = z.base64();

const channel = z.strictObject({
  bone: z.string(),
  property: z.enum(['translation', 'rotation', 'scale']),
  /** Absent, as the values are, where the keys were not kept. */
  interpolation: z.enum(['step', 'linear', 'cubic']).optional(),
  /** Absent where they are those of the channel before. */
  times: floats.optional(),
  floats: floats.optional(),
});

export const originalSchema = z.strictObject({
  digest: z.string(),
  start: z.number(),
  end: z.number(),
  channels: list(channel, 10 * LIMITS.bones, 'channels'),
} satisfies Shape<OriginalClip>);

type StoredOriginal = Stored<z.output<typeof originalSchema>>;

function toBase64({ buffer, byteOffset, byteLength }: Float32Array): string {
  return btoa(strFromU8(new Uint8Array(buffer, byteOffset, byteLength), true));
}

function fromBase64(text: string): Float32Array {
  const bytes = strToU8(atob(text), true);
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
}

export function storeOriginal({ digest, start, end, channels }: OriginalClip): StoredOriginal {
  let lastTimes = '';
  const stored = channels.map(({ bone, property, keys }) => {
    if (!keys) return { bone, property };
    const [before, times] = [lastTimes, toBase64(keys.times)];
    lastTimes = times;
    const { interpolation } = keys;
    return { bone, property, interpolation, ...(times !== before && { times }), floats: toBase64(keys.values) };
  });
  return { digest, start, end, channels: stored };
}

export function loadOriginal(stored: StoredOriginal, path: Path): OriginalClip {
  let times: Float32Array = new Float32Array();
  const channels = stored.channels.map(({ bone, property, interpolation, ...columns }, at): OriginalChannel => {
    if (!interpolation) return { bone, property, keys: null };
    if (columns.times !== undefined) times = fromBase64(columns.times);
    const keys: OriginalKeys = { interpolation, times, values: fromBase64(columns.floats ?? '') };
    const needed = times.length * LAYOUT[property].width * (interpolation === 'cubic' ? 3 : 1);
    const isSound = keys.values.every(Number.isFinite) && times.every((time, key) => time >= (times[key - 1] ?? time));
    ensure(needed > 0 && keys.values.length === needed && isSound, [...path, 'channels', at], 'its keys are damaged.');
    return { bone, property, keys };
  });
  return { ...stored, channels };
}
