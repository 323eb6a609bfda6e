import { expect, it } from 'vitest';
import { createIndexer, paletteOf, TRANSPARENT_INDEX } from './palette.ts';

it("keeps every faint shade of a floor, beside a figure's many colours", () => {
  const floor = Array.from({ length: 4000 }, (_, at) => [20, 22, 28].map((base) => base + (at % 40)));
  const figure = Array.from({ length: 2000 }, (_, at) => [100 + (at % 150), 60 + (at % 97), 200 - (at % 61)]);
  const rgba = new Uint8ClampedArray([...floor, ...figure].flatMap((colour) => [...colour, 255]));
  const palette = paletteOf(rgba);
  const shown = Array.from(createIndexer(palette)(rgba), (index) => palette[index]);
  expect(palette.length).toBeLessThanOrEqual(TRANSPARENT_INDEX);
  expect(shown.slice(0, floor.length)).toEqual(floor);
});
