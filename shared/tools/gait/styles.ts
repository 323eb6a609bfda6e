import type { GaitRanges } from './settings.ts';

export type GaitStyle = 'walk' | 'run' | 'sneak';

/** Values at moments of one leg's cycle: 0 when it lands, 1 when it leaves the floor, and 2 when it lands again. */
export type Beats = readonly (readonly [moment: number, value: number])[];

/** What makes a gait look like itself, for a person. Lengths are in metres and angles in degrees. */
export interface Style {
  readonly name: string;
  readonly ranges: GaitRanges;
  /** The step for which `pitch` and `lift` are given. Shorter ones are flatter. */
  readonly usualStep: number;
  readonly longestStep: number;
  /** The share of the cycle that a foot is down, unless the body would pass over it by more than `longestStance`. */
  readonly duty: number;
  readonly longestStance: number;
  /** The foot's tilt, toes down. */
  readonly pitch: Beats;
  /** The height of the sole's lowest point. */
  readonly lift: Beats;
  /** The shares of its swing that a foot spends gaining speed, and losing it. */
  readonly ramps: readonly [number, number];
  /** 1 if the body vaults over a standing leg, and −1 if it sinks into it. */
  readonly vault: 1 | -1;
  /** How far the body stays below the greatest height from which the legs would reach. */
  readonly crouch: number;
  /** To either side: the body over the standing foot, and the hips and shoulders about the upright. */
  readonly sway: number;
  readonly twist: number;
  /** The upper arm's mean angle forward and outward; the elbow's bend when the arm is back and when it is forward. */
  readonly arm: { readonly forward: number; readonly outward: number; readonly elbow: readonly [number, number] };
  /** The bend at each joint of the fingers, where there are any. */
  readonly curl: number;
  /** The share of the cycle by which a foreleg lands after the hind leg on its side. */
  readonly foreLag: number;
}

// biome-ignore format: tables of figures
export const STYLES: Readonly<Record<GaitStyle, Style>> = {
  walk: {
    name: 'Walk',
    ranges: { speed: [400, 1250, 2000], cadence: [70, 107, 140], bounce: [0, 34, 70], lean: [-4, 2, 12], stepWidth: [60, 130, 300], armSwing: [0, 20, 45] },
    usualStep: 0.7, longestStep: 0.88, duty: 0.6, longestStance: 1.05,
    pitch: [[0, -18], [0.2, 0], [0.46, 0], [0.8, 13], [1, 38], [1.2, 54], [1.58, 12], [1.9, -19]],
    lift: [[0, 0], [1, 0], [1.16, 0.03], [1.4, 0.036], [1.65, 0.03], [1.84, 0.028]],
    ramps: [0.4, 0.42], vault: 1, crouch: 0, sway: 0.016, twist: 4,
    arm: { forward: -4, outward: 6, elbow: [12, 36] }, curl: 14, foreLag: 0.25,
  },
  run: {
    name: 'Run',
    ranges: { speed: [2200, 3800, 7000], cadence: [140, 167, 220], bounce: [20, 70, 130], lean: [0, 9, 20], stepWidth: [40, 100, 240], armSwing: [0, 38, 60] },
    usualStep: 1.35, longestStep: 2.1, duty: 0.38, longestStance: 0.86,
    pitch: [[0, -8], [0.2, 0], [0.4, 0], [0.75, 17], [1, 46], [1.08, 72], [1.27, 98], [1.55, 52], [1.8, 2], [1.94, -10]],
    lift: [[0, 0], [1, 0], [1.08, 0.07], [1.33, 0.3], [1.6, 0.22], [1.8, 0.13], [1.93, 0.045]],
    ramps: [0.17, 0.16], vault: -1, crouch: 0.012, sway: 0.008, twist: 7,
    arm: { forward: -14, outward: 10, elbow: [76, 102] }, curl: 48, foreLag: 0.5,
  },
  sneak: {
    name: 'Sneak',
    ranges: { speed: [200, 600, 1100], cadence: [45, 67, 110], bounce: [0, 50, 100], lean: [0, 14, 25], stepWidth: [80, 190, 340], armSwing: [0, 10, 30] },
    usualStep: 0.54, longestStep: 0.8, duty: 0.64, longestStance: 1.05,
    pitch: [[0, 16], [0.25, 0], [0.62, 0], [1, 34], [1.3, 52], [1.7, 24]],
    lift: [[0, 0], [1, 0], [1.15, 0.045], [1.48, 0.13], [1.85, 0.04]],
    ramps: [0.5, 0.5], vault: 1, crouch: 0.07, sway: 0.03, twist: 5,
    arm: { forward: 10, outward: 16, elbow: [78, 92] }, curl: 22, foreLag: 0.25,
  },
};
