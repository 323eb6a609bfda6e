// gifenc sees 5 or 6 bits of each channel, which turns the faint shades of a floor into blotches. So the commonest
// colours are kept exactly, it chooses only the rest, and pixels are matched at their full depth.

import { nearestColorIndex, type Palette, quantize } from 'gifenc';

/** A palette's last place, after its colours. */
export const TRANSPARENT_INDEX = 255;
const EXACT_COLOURS = 128;
const MIN_OPAQUE_ALPHA = 128;

function packed(rgba: Uint8ClampedArray, at: number): number {
  return (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
}

export function paletteOf(rgba: Uint8ClampedArray): Palette {
  const counts = new Map<number, number>();
  for (let at = 0; at < rgba.length; at += 4) counts.set(packed(rgba, at), (counts.get(packed(rgba, at)) ?? 0) + 1);
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, EXACT_COLOURS);
  const exact = new Set(commonest.map(([colour]) => colour));
  const rest = rgba.filter((_, at) => !exact.has(packed(rgba, at - (at % 4))));
  return [
    ...Array.from(exact, (colour) => [colour >> 16, (colour >> 8) & 255, colour & 255]),
    ...(rest.length > 0 ? quantize(rest, TRANSPARENT_INDEX - exact.size) : []),
  ];
}

/** Gives each pixel of a picture the index of its nearest colour, or the transparent one. */
export function createIndexer(palette: Palette): (rgba: Uint8ClampedArray) => Uint8Array {
  const known = new Map<number, number>();
  const indexAt = (rgba: Uint8ClampedArray, at: number): number => {
    const colour = packed(rgba, at);
    const index = known.get(colour) ?? nearestColorIndex(palette, [rgba[at], rgba[at + 1], rgba[at + 2]]);
    known.set(colour, index);
    return index;
  };
  return (rgba) =>
    new Uint8Array(rgba.length / 4).map((_, pixel) =>
      rgba[4 * pixel + 3] < MIN_OPAQUE_ALPHA ? TRANSPARENT_INDEX : indexAt(rgba, 4 * pixel),
    );
}
