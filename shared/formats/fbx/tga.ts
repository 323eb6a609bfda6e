import { encode } from 'fast-png';
import { LIMITS } from '../../base/limits.ts';

const HEADER_BYTES = 18;
const [COLOUR, GREY, RUN_LENGTH] = [2, 3, 8];
/** The most pixels that one byte of runs can stand for. */
const MAX_RUN_RATIO = 64;

/** A true-colour or grey TGA image as a PNG, which glTF can hold. Undefined for anything else. */
export function pngOfTga(bytes: Uint8Array): Uint8Array | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const [idBytes, hasPalette, type] = bytes;
  const [width, height] = [12, 14].map((at) => bytes[at] + 256 * bytes[at + 1]);
  const [channels, layout, count] = [bytes[16] / 8, bytes[17], width * height];
  const kind = type & ~RUN_LENGTH;
  const isKnown =
    !hasPalette && (kind === GREY ? channels === 1 : kind === COLOUR && (channels === 3 || channels === 4));
  if (!isKnown || count === 0 || count > bytes.length * MAX_RUN_RATIO || count * channels > LIMITS.fileBytes) {
    return undefined;
  }
  const data = new Uint8Array(count * channels);
  let at = HEADER_BYTES + idBytes;
  for (let pixel = 0; pixel < count; ) {
    const packet = type & RUN_LENGTH ? bytes[at++] : undefined;
    const end = packet === undefined ? count : Math.min(pixel + (packet & 127) + 1, count);
    const repeats = (packet ?? 0) > 127;
    if (at + (repeats ? 1 : end - pixel) * channels > bytes.length) return undefined;
    for (; pixel < end; pixel++) {
      const [column, row] = [pixel % width, Math.floor(pixel / width)];
      const to =
        ((layout & 32 ? row : height - 1 - row) * width + (layout & 16 ? width - 1 - column : column)) * channels;
      // Blue comes first.
      for (let part = 0; part < channels; part++)
        data[to + part] = bytes[at + (channels > 1 && part < 3 ? 2 - part : part)];
      if (!repeats || pixel === end - 1) at += channels;
    }
  }
  return encode({ width, height, channels, data });
}
