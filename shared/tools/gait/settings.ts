import { clamp } from '../../base/math/scalar.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { type GaitStyle, STYLES } from './styles.ts';

export interface GaitNumbers {
  /** In mm/s. */
  readonly speed: number;
  /** Steps a minute. A cycle is two. */
  readonly cadence: number;
  /** From the body's lowest to its highest, in mm. */
  readonly bounce: number;
  /** Forward, in degrees. */
  readonly lean: number;
  /** Between the left and right footprints, in mm. */
  readonly stepWidth: number;
  /** To either side, in degrees. */
  readonly armSwing: number;
}

export interface GaitSettings extends GaitNumbers {
  readonly style: GaitStyle;
}

export type GaitRange = readonly [least: number, usual: number, most: number];
export type GaitRanges = Readonly<Record<keyof GaitNumbers, GaitRange>>;

/** An animal's steps are shorter for the length of its legs, which it never straightens. */
const FOUR_LEGGED_PACE = 0.65;

export function isFourLegged(rig: Rig): boolean {
  return legsOf(rig).length > 2;
}

/** A style's ranges on a rig. Legs swing like pendulums, so speed and tempo go with the square root of their length. */
export function gaitRanges(rig: Rig, style: GaitStyle): GaitRanges {
  const { ranges } = STYLES[style];
  const size = sizeOf(rig);
  const scaled = ([least, usual, most]: GaitRange, factor: number): GaitRange => [
    Math.round(least * factor),
    Math.round(usual * factor),
    Math.round(most * factor),
  ];
  const common = { ...ranges, speed: scaled(ranges.speed, size ** 0.5), cadence: scaled(ranges.cadence, size ** -0.5) };
  if (!isFourLegged(rig)) {
    return { ...common, bounce: scaled(ranges.bounce, size), stepWidth: scaled(ranges.stepWidth, size) };
  }
  const across = legsOf(rig).map(({ end }) => new Poser(rig).origin(end)[0]);
  const restWidth = 1000 * (Math.max(...across) - Math.min(...across));
  return {
    ...common,
    bounce: scaled(ranges.bounce, size / 2),
    speed: scaled(common.speed, FOUR_LEGGED_PACE),
    lean: [-4, 0, 4],
    stepWidth: scaled([0.4, 0.9, 1.4], restWidth),
  };
}

function fromRanges(
  rig: Rig,
  style: GaitStyle,
  pick: (range: GaitRange, name: keyof GaitNumbers) => number,
): GaitSettings {
  const entries = Object.entries(gaitRanges(rig, style)) as [keyof GaitNumbers, GaitRange][];
  const numbers = Object.fromEntries(entries.map(([name, range]) => [name, pick(range, name)]));
  return { style, ...(numbers as Record<keyof GaitNumbers, number>) };
}

export function usualGait(rig: Rig, style: GaitStyle): GaitSettings {
  return fromRanges(rig, style, ([, usual]) => usual);
}

/** The nearest settings that the rig can do: each within its range, and quick enough steps for its legs to span them. */
export function feasibleGait(rig: Rig, settings: GaitSettings): GaitSettings {
  const within = fromRanges(rig, settings.style, ([least, , most], name) => clamp(settings[name], least, most));
  const longestStep = 1000 * STYLES[settings.style].longestStep * sizeOf(rig);
  return { ...within, cadence: Math.max(within.cadence, Math.ceil((60 * within.speed) / longestStep)) };
}
