import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT } from '../../base/math/scalar.ts';
import { AXIS_NAMES, type Axis } from '../../base/math/vector.ts';
import type { Channel, Rig } from './rig.ts';

/** Counts in a scale of 1. */
const SCALE_COUNTS = 65536;

export function rotateChannel(bone: number, axis: Axis): Channel {
  return { name: `Rotate ${AXIS_NAMES[axis]}`, bone, kind: 'rotate', axis, step: RADIANS_PER_COUNT };
}

export function moveChannel(bone: number, axis: Axis, step: number): Channel {
  return { name: `Move ${AXIS_NAMES[axis]}`, bone, kind: 'move', axis, step };
}

export function scaleChannel(bone: number, axis: Axis): Channel {
  return { name: `Scale ${AXIS_NAMES[axis]}`, bone, kind: 'scale', axis, step: 1 / SCALE_COUNTS };
}

/** A number that is kept, but moves nothing. */
export function idleChannel(name: string): Channel {
  return { name, bone: -1, kind: 'move', axis: 0, step: 0 };
}

/** How a stored integer is shown: as counts ÷ `counts`, followed by `symbol`. */
export interface DisplayUnit {
  readonly symbol: string;
  readonly counts: number;
  /** Enough to tell neighbouring counts apart. */
  readonly decimals: number;
}

export const ANGLE_UNIT: DisplayUnit = { symbol: '°', counts: COUNTS_PER_DEGREE, decimals: 2 };
export const STORED_UNIT: DisplayUnit = { symbol: '', counts: 1, decimals: 0 };

export function displayUnit(rig: Rig, channel: Channel): DisplayUnit {
  if (channel.bone < 0) return STORED_UNIT;
  switch (channel.kind) {
    case 'rotate':
      return ANGLE_UNIT;
    case 'move':
      return { symbol: 'mm', counts: 1 / rig.millimetresPerCount, decimals: rig.millimetresPerCount < 1 ? 1 : 0 };
    case 'scale':
      return { symbol: '%', counts: SCALE_COUNTS / 100, decimals: 2 };
  }
}
