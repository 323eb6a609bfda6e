import { rounded } from '@manikin/shared/base/math/scalar';
import { currentProject } from './document.ts';

export function frameRate(): number {
  return currentProject().frameRate;
}

/** "0.700", for a readout whose width must not change as it counts. */
export function secondsText(ms: number): string {
  return (ms / 1000).toFixed(3);
}

/** How many frames at a rate a duration lasts, to the two decimals that are shown. */
export function framesAtRate(durationMs: number, rate: number): number {
  return rounded((durationMs * rate) / 1000, 2);
}
