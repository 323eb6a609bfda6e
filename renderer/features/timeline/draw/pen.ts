import { colour } from '../../../ui/colours.ts';

export type Pen = CanvasRenderingContext2D;

/** White, which neither side's colour comes near. */
export const SELECTED_COLOUR = 'text';

export function fillWith(pen: Pen, token: string, opacity = 1): void {
  pen.fillStyle = colour(token);
  pen.globalAlpha = opacity;
}

export function strokeWith(pen: Pen, token: string, width = 1, opacity = 1): void {
  pen.strokeStyle = colour(token);
  pen.lineWidth = width;
  pen.globalAlpha = opacity;
}

export interface Line {
  readonly token: string;
  /** Lengths of dashes and gaps, in px. */
  readonly dashes: readonly number[];
}

export function strokeLine(pen: Pen, { token, dashes }: Line): void {
  strokeWith(pen, token, 1.5);
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** Adds a closed outline to the path: pairs of offsets from a point. */
export function addShape(pen: Pen, x: number, y: number, offsets: readonly number[]): void {
  pen.moveTo(x + offsets[0], y + offsets[1]);
  for (let at = 2; at < offsets.length; at += 2) pen.lineTo(x + offsets[at], y + offsets[at + 1]);
  pen.lineTo(x + offsets[0], y + offsets[1]);
}

/** The smallest of 1, 2, 5, 10, 20… times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}
