import { plural } from '@manikin/shared/base/text';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { GIFEncoder } from 'gifenc';
import type { Job } from '../../editor/jobs/useJob.ts';
import type { CaptureOptions } from './options.ts';
import { createIndexer, paletteOf, TRANSPARENT_INDEX } from './palette.ts';
import { evenTimes, gifPlan, type Stretch, sheetPlan } from './plan.ts';
import { inStudio } from './studio.ts';

export interface Picture {
  readonly file: Blob;
  /** Its size in px, and what it holds. */
  readonly description: string;
}

/** Pictures from which a GIF's one palette is made. With a palette each, its colours would flicker. */
const PALETTE_PICTURES = 3;

function blankCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('There is not enough memory for a picture of this size.');
  return context;
}

/** Lets the window draw and answer between pictures. */
async function breathe(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal.throwIfAborted();
}

export function animatedGif(sequence: Sequence, stretch: Stretch, options: CaptureOptions): Job<Picture> {
  return async (signal, onProgress) => {
    const { size } = options;
    const { times, delays } = gifPlan(stretch, options.rate);
    return inStudio(sequence, times, stretch.wraps, options, async (shoot) => {
      const strip = blankCanvas(size, PALETTE_PICTURES * size);
      for (const [row, time] of evenTimes(stretch, PALETTE_PICTURES).entries()) {
        await breathe(signal);
        strip.drawImage(shoot(time), 0, row * size);
      }
      const colours = paletteOf(strip.getImageData(0, 0, size, PALETTE_PICTURES * size).data);
      const indicesOf = createIndexer(colours);
      const palette = Array.from({ length: TRANSPARENT_INDEX + 1 }, (_, index) => colours[index] ?? [0, 0, 0]);
      const transparent = options.background === 'none';
      const gif = GIFEncoder();
      for (const [index, time] of times.entries()) {
        await breathe(signal);
        strip.clearRect(0, 0, size, size);
        strip.drawImage(shoot(time), 0, 0);
        const indices = indicesOf(strip.getImageData(0, 0, size, size).data);
        gif.writeFrame(indices, size, size, {
          palette: index === 0 ? palette : undefined,
          delay: delays[index],
          transparent,
          transparentIndex: TRANSPARENT_INDEX,
        });
        onProgress((index + 1) / times.length);
      }
      gif.finish();
      const description = `${size} × ${size} px, ${plural(times.length, 'picture')}`;
      return { file: new Blob([gif.bytes()], { type: 'image/gif' }), description };
    });
  };
}

export function spriteSheet(
  sequence: Sequence,
  stretch: Stretch,
  cells: number,
  options: CaptureOptions,
): Job<Picture> {
  return async (signal, onProgress) => {
    const { size } = options;
    const { columns, rows } = sheetPlan(cells, options.columns, size);
    const times = evenTimes(stretch, cells);
    return inStudio(sequence, times, stretch.wraps, options, async (shoot) => {
      const sheet = blankCanvas(columns * size, rows * size);
      for (const [cell, time] of times.entries()) {
        await breathe(signal);
        sheet.drawImage(shoot(time), (cell % columns) * size, Math.floor(cell / columns) * size);
        onProgress((cell + 1) / cells);
      }
      const description = `${columns * size} × ${rows * size} px, ${plural(cells, 'cell')}`;
      return { file: await sheet.canvas.convertToBlob({ type: 'image/png' }), description };
    });
  };
}
