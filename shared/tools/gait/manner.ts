import { lerp } from '../../base/math/scalar.ts';

/**
 * How a body carries itself at one moment, as numbers that can be mixed. Angles are in degrees, lengths in metres and
 * times in seconds, all for a person of size and tempo 1. A swing or a sway is to either side of its middle.
 */
export const STANDING = {
  /** The knee's bend as the foot lands, as it takes the weight, before the heel rises, as it leaves, and in the air. */
  kneeLand: 14,
  kneeLoad: 14,
  kneeStand: 12,
  kneeLeave: 22,
  kneeSwing: 40,
  /** The share of the swing at which the knee is most bent. */
  kneeSwingAt: 0.45,
  /** How much a standing knee's bend matters, from 0 to 1. */
  kneeCare: 1,
  /** The foot's pitch, toes down: as it lands, while it stands, as it leaves, and early and late in the air. */
  pitchLand: 6,
  pitchStand: 0,
  pitchLeave: 20,
  pitchEarly: 20,
  pitchLate: 10,
  /** How long the foot takes to come flat, the knee to take the weight, and the heel to rise. */
  flatTime: 0.1,
  loadTime: 0.14,
  pushTime: 0.16,
  /** Of the sole over the floor, in a swing. */
  clearance: 0.036,
  /** How far a foot hangs back early in its swing, and how much more sharply than a walker's it may move. */
  trail: 0,
  vigour: 1,
  /** Between the footprints, and how far the toes point out. */
  width: 0.23,
  toeOut: 9,
  /** The turn to the left of the hips, of the feet, and of the line across the two footprints. */
  hipTurn: 0,
  footTurn: 0,
  trackTurn: 0,

  bob: 0,
  /** How much the bob matters, from 0 to 1. Without it, the knees and gravity set the hips' height. */
  bobCare: 0,
  /** How far a body without knees is lowered. */
  sink: 0,
  hipsBack: 0,
  sway: 0.04,
  hipYaw: 0,
  hipRoll: 2.5,
  lean: 0,
  slouch: 0,
  chestYaw: 0,
  chestRoll: 1.6,
  nod: 0,
  /** An animal's back arches and its whole body rocks once in a cycle. */
  arch: 0,
  tail: 5,
  /** The share of a cycle by which a leg is furthest forward before it lands. */
  lead: 0,
  limp: 0,

  armForward: -2,
  armSwing: 0,
  armOut: 6,
  armIn: 14,
  elbow: 15,
  elbowSwing: 0,
  /** The share of the chest's lean that the arms undo by hanging. */
  hang: 0.75,
  wrist: 0,
  /** How far the fingers close beyond their shape, as a share of the way to a fist. */
  curl: 0.14,
};

export type Manner = Readonly<typeof STANDING>;

export const MANNER_FIELDS = Object.keys(STANDING) as (keyof Manner)[];

export function mannerFrom(field: (name: keyof Manner) => number): Manner {
  const manner = { ...STANDING };
  for (const name of MANNER_FIELDS) manner[name] = field(name);
  return manner;
}

export function mixManners(from: Manner, to: Manner, share: number): Manner {
  return share <= 0 ? from : share >= 1 ? to : mannerFrom((name) => lerp(from[name], to[name], share));
}
