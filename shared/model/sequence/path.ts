import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT, rounded } from '../../base/math/scalar.ts';
import { formatCount } from '../../base/text.ts';
import type { Rig } from '../rig/rig.ts';
import type { Sequence } from './sequence.ts';

// A path is a steady travel with three keyed tracks laid over it. In a loop the keys repeat like any others and the
// steady travel carries on, so one lap starts where the last one ended.

/** Travel at one pace and rate of turn. All three are whole. */
export interface SteadyTravel {
  /** Forward, in mm/s. */
  readonly speed: number;
  /** To the left, in mm/s. */
  readonly sideways: number;
  /** To the left, in 1/65536 turn a second. */
  readonly turnRate: number;
}

export const NO_TRAVEL: SteadyTravel = { speed: 0, sideways: 0, turnRate: 0 };

export interface PathChannel {
  readonly name: string;
  /** The part of a placement that it keys. */
  readonly field: 'x' | 'z' | 'heading';
  /** What one count adds: metres, or radians. */
  readonly step: number;
  /** What mirroring multiplies it by. */
  readonly mirrorSign: 1 | -1;
}

/** In the order of their tracks, which follow the rig's. */
export const PATH_CHANNELS: readonly PathChannel[] = [
  { name: 'X', field: 'x', step: 1e-4, mirrorSign: -1 },
  { name: 'Z', field: 'z', step: 1e-4, mirrorSign: 1 },
  { name: 'Heading', field: 'heading', step: RADIANS_PER_COUNT, mirrorSign: -1 },
];

/** The indices of the path's tracks in any sequence of a rig. */
export function pathChannels(rig: Rig): number[] {
  return PATH_CHANNELS.map((_, index) => rig.channels.length + index);
}

/** `channel` is an index into a sequence's tracks. Undefined unless it is one of the path's. */
export function pathChannelAt(rig: Rig, channel: number): PathChannel | undefined {
  return PATH_CHANNELS[channel - rig.channels.length];
}

export function hasPathKeys({ rig, tracks }: Sequence): boolean {
  return pathChannels(rig).some((channel) => tracks[channel].keyCount > 0);
}

/** Whether the path is only a forward speed, which is all that a `.ROT` holds. */
export function hasPlainPath(sequence: Sequence): boolean {
  return sequence.sideways === 0 && sequence.turnRate === 0 && !hasPathKeys(sequence);
}

/** "1,250 mm/s", or with all three "900 mm/s and 400 mm/s to the left, turning right at 30°/s". */
export function describeTravel({ speed, sideways, turnRate }: SteadyTravel): string {
  const side = (value: number): string => (value > 0 ? 'left' : 'right');
  const forward = `${formatCount(speed)} mm/s`;
  const across = `${formatCount(Math.abs(sideways))} mm/s to the ${side(sideways)}`;
  const pace = sideways === 0 ? forward : speed === 0 ? across : `${forward} and ${across}`;
  const degrees = rounded(Math.abs(turnRate) / COUNTS_PER_DEGREE, 1);
  return turnRate === 0 ? pace : `${pace}, turning ${side(turnRate)} at ${degrees}°/s`;
}
