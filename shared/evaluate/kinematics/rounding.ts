import { subtract, type Vec3 } from '../../base/math/vector.ts';
import type { ContactPoint } from '../../model/rig/rig.ts';
import type { Poser } from './poser.ts';

/** The choices double with each channel. */
const MAX_CHANNELS = 9;

/**
 * Makes some channels whole, each rounded up or down so that together they move a point least over the ground. Plain
 * rounding shakes a sole by 0.05 mm a frame, which adds up to many mm of slip over a long stance.
 */
export function roundHolding(poser: Poser, channels: readonly number[], point: ContactPoint): void {
  const wanted = poser.point(point);
  const free = channels.slice(0, MAX_CHANNELS);
  for (const channel of channels) {
    poser.set(channel, free.includes(channel) ? Math.floor(poser.values[channel]) : Math.round(poser.values[channel]));
  }
  const floored = poser.point(point);
  // Entry i is the miss when the channels whose bits are set in i go up by one.
  const misses: Vec3[] = [subtract(floored, wanted)];
  for (const channel of free) {
    poser.set(channel, poser.values[channel] + 1);
    const [x, , z] = subtract(poser.point(point), floored);
    poser.set(channel, poser.values[channel] - 1);
    misses.push(...misses.map((miss): Vec3 => [miss[0] + x, 0, miss[2] + z]));
  }
  const size = ([x, , z]: Vec3): number => x * x + z * z;
  const best = misses.reduce((least, miss, index) => (size(miss) < size(misses[least]) ? index : least), 0);
  for (const [bit, channel] of free.entries()) poser.set(channel, poser.values[channel] + ((best >> bit) & 1));
}
