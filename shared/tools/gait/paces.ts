import type { Pace } from '../../model/sequence/gait.ts';
import { type Manner, STANDING } from './manner.ts';
import type { BodyKind } from './physique.ts';

/** One way of going, for a body of size and tempo 1. */
export interface PaceFigures {
  /** In m/s, and the cycle's length in seconds. */
  readonly speed: number;
  readonly period: number;
  /** The share of the cycle for which a foot is down. */
  readonly duty: number;
  /** The share of its stance at which a foot is under its hip. */
  readonly under: number;
  /** The shares of the cycle by which a right foot lands after its left, and a pair after the pair behind it. */
  readonly sideLag: number;
  readonly rowLag: number;
  /** The share of the speed that is kept at 0°, 45°, 90°, 135° and 180° from ahead. */
  readonly speedByDirection: readonly number[];
  readonly ahead: Manner;
  readonly aside: Manner;
  readonly back: Manner;
}

// The angles start from the normal ranges of clinical gait analysis.

// biome-ignore format: a table of figures
const WALKING: Manner = {
  ...STANDING,
  kneeLand: 10, kneeLoad: 20, kneeStand: 10, kneeLeave: 42, kneeSwing: 62, kneeSwingAt: 0.28,
  pitchLand: -19, pitchLeave: 56, pitchEarly: 56, pitchLate: -4, flatTime: 0.13, loadTime: 0.15, pushTime: 0.3,
  clearance: 0.034, width: 0.145, toeOut: 7,
  bob: 0.017, bobCare: 1, sway: 0.028, hipYaw: 5.5, hipRoll: 3.6, lean: 3, chestYaw: 6, chestRoll: 2.5, nod: 1.2, tail: 9,
  armForward: -5, armSwing: 17, armOut: 7, armIn: 14, elbow: 25, elbowSwing: 13, wrist: 8,
};

// biome-ignore format: a table of figures
const RUNNING: Manner = {
  ...WALKING,
  kneeLand: 20, kneeLoad: 43, kneeStand: 30, kneeLeave: 19, kneeSwing: 106, kneeSwingAt: 0.48,
  pitchLand: -7, pitchLeave: 52, pitchEarly: 96, pitchLate: 18, flatTime: 0.04, loadTime: 0.1, pushTime: 0.14,
  clearance: 0.05, trail: 0.16, vigour: 2.2, width: 0.125, toeOut: 4,
  bob: 0, bobCare: 0, sway: 0.016, hipYaw: 5, hipRoll: 5, lean: 13, chestYaw: 14, chestRoll: 2.4, nod: 1.6, lead: 0.15,
  armForward: -14, armSwing: 35, armOut: 13, armIn: 19, elbow: 92, elbowSwing: 16, wrist: 9, curl: 0.6, hang: 0.4,
};

// biome-ignore format: a table of figures
const SPRINTING: Manner = {
  ...RUNNING,
  kneeLand: 26, kneeLoad: 42, kneeStand: 32, kneeLeave: 20, kneeSwing: 124, kneeSwingAt: 0.48,
  pitchLand: 10, pitchStand: 8, pitchLeave: 52, pitchEarly: 108, pitchLate: 24, loadTime: 0.06, pushTime: 0.1,
  clearance: 0.08, trail: 0.2, vigour: 4, sway: 0.01, hipYaw: 7, lean: 20, chestYaw: 15, lead: 0.18,
  armForward: -10, armSwing: 52, armIn: 14, elbow: 86, elbowSwing: 22, curl: 0.7,
};

// biome-ignore format: a table of figures
const ASIDE: Partial<Manner> = {
  kneeLand: 20, kneeLoad: 22, kneeStand: 20, kneeLeave: 22, kneeSwing: 42, kneeSwingAt: 0.45, kneeCare: 0.5,
  pitchLand: 12, pitchLeave: 20, pitchEarly: 18, pitchLate: 12, pushTime: 0.18, clearance: 0.038,
  hipYaw: 1.5, chestYaw: 2, armForward: 0, armSwing: 5, elbowSwing: 5, armOut: 9,
};

// Backward, the toes land first and the heel leaves last, and the knee bends late to reach behind.
// biome-ignore format: a table of figures
const BACK: Partial<Manner> = {
  kneeLand: 34, kneeLoad: 20, kneeStand: 12, kneeLeave: 12, kneeSwing: 50, kneeSwingAt: 0.66,
  pitchLand: 32, pitchLeave: -11, pitchEarly: -2, pitchLate: 26, flatTime: 0.24, loadTime: 0.2, pushTime: 0.14,
  clearance: 0.036, width: 0.165, bob: 0.012, hipYaw: -4, chestYaw: -3, lean: 4, armSwing: -10, elbowSwing: -8, wrist: -7,
};

// biome-ignore format: a table of figures
const RUNNING_ASIDE: Partial<Manner> = {
  kneeLand: 28, kneeLoad: 44, kneeStand: 36, kneeLeave: 24, kneeSwing: 58, kneeSwingAt: 0.5, kneeCare: 0.7,
  pitchLand: 16, pitchStand: 5, pitchLeave: 30, pitchEarly: 32, pitchLate: 20, flatTime: 0.07,
  trail: 0, hipYaw: 2, hipRoll: 3, chestYaw: 4, lean: 7, armForward: -6, armSwing: 10, elbowSwing: 7, elbow: 80, armOut: 14,
};

// biome-ignore format: a table of figures
const RUNNING_BACK: Partial<Manner> = {
  kneeLand: 40, kneeLoad: 44, kneeStand: 28, kneeLeave: 16, kneeSwing: 76, kneeSwingAt: 0.64,
  pitchLand: 32, pitchStand: 6, pitchLeave: 10, pitchEarly: 14, pitchLate: 44, flatTime: 0.11, pushTime: 0.08,
  trail: 0, width: 0.16, hipYaw: -3, chestYaw: -7, lean: 4, lead: 0.08, armForward: -10, armSwing: -17, elbowSwing: -9, wrist: -8, elbow: 82,
};

// biome-ignore format: a table of figures
const PADDING: Manner = {
  ...STANDING,
  pitchLand: -4, pitchLeave: 30, pitchEarly: 55, pitchLate: 8, flatTime: 0.08, pushTime: 0.2, clearance: 0.11,
  bob: 0.009, bobCare: 0.6, sway: 0.016, hipYaw: 3.5, hipRoll: 3, chestYaw: 3, chestRoll: 2.5, nod: 2.2, tail: 13, armSwing: 7,
};

type Usual = Pick<PaceFigures, 'speed' | 'period' | 'duty' | 'under' | 'ahead'> & Partial<PaceFigures>;

function pace({ ahead, ...figures }: Usual, aside: Partial<Manner> = {}, back: Partial<Manner> = {}): PaceFigures {
  const usual = { sideLag: 0.5, rowLag: 0.5, speedByDirection: [1, 0.86, 0.35, 0.66, 0.72] };
  return { ...usual, ...figures, ahead, aside: { ...ahead, ...aside }, back: { ...ahead, ...back } };
}

const speedByDirection = [1, 0.85, 0.3, 0.56, 0.62];
const walk = pace({ speed: 1.3, period: 1.07, duty: 0.62, under: 0.38, ahead: WALKING }, ASIDE, BACK);
const [run, sprint] = [
  { speed: 3.4, period: 0.73, duty: 0.31, under: 0.32, ahead: RUNNING },
  { speed: 5.6, period: 0.6, duty: 0.24, under: 0.36, ahead: SPRINTING },
].map((figures) => pace({ ...figures, speedByDirection }, RUNNING_ASIDE, RUNNING_BACK));

const prowl = pace({ speed: 0.95, period: 1.05, duty: 0.66, under: 0.5, rowLag: 0.25, ahead: PADDING });
const TROTTING: Manner = { ...PADDING, clearance: 0.17, pitchEarly: 75, bobCare: 0, sway: 0.006, hipYaw: 2, tail: 8 };
const trot = pace({ speed: 2.5, period: 0.62, duty: 0.42, under: 0.5, ahead: TROTTING });
const GALLOPING: Manner = { ...TROTTING, clearance: 0.26, sink: 0.04, hipYaw: 0, hipRoll: 1, chestYaw: 0, arch: 13 };
const gallop = pace({ speed: 5, period: 0.56, duty: 0.26, under: 0.5, sideLag: 0.12, rowLag: 0.45, ahead: GALLOPING });

const STRUTTING: Manner = { ...PADDING, clearance: 0.13, bob: 0.016, sway: 0.045, hipYaw: 5, hipRoll: 3.5, tail: 16 };
const strut = pace({ speed: 1.05, period: 1.1, duty: 0.62, under: 0.48, ahead: STRUTTING });
const dash = pace({ ...trot, speed: 2.7, period: 0.72, duty: 0.38, ahead: { ...TROTTING, lean: 6, sway: 0.02 } });

const CRAWLING: Manner = { ...PADDING, clearance: 0.14, bob: 0.004, sway: 0.004, hipYaw: 1, hipRoll: 0.5, tail: 4 };
const crawl = pace({ ...prowl, speed: 0.7, period: 1, rowLag: 0.36, ahead: { ...CRAWLING, chestYaw: 1, nod: 0.5 } });
const scuttle = pace({ ...crawl, speed: 1.5, period: 0.55, duty: 0.56, rowLag: 0.5 });

export const PACE_FIGURES: Readonly<Record<BodyKind, Readonly<Record<Pace, PaceFigures>>>> = {
  person: { walk, run, sprint, crouch: { ...walk, speed: 0.75, period: 1.2, duty: 0.64, under: 0.46 } },
  biped: { walk: strut, run: dash, sprint: dash, crouch: strut },
  quadruped: { walk: prowl, run: trot, sprint: gallop, crouch: prowl },
  crawler: { walk: crawl, run: scuttle, sprint: scuttle, crouch: crawl },
};
