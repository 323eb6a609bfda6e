import { moveBetween, moved, type Placement, steadyMove, velocityOf } from '../../base/math/placement.ts';
import { smoothStep } from '../../base/math/scalar.ts';
import { DEGREE } from '../../base/math/stageTurns.ts';
import { mix } from '../../base/math/vector.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { outward } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Manner } from './manner.ts';
import type { Leg, Physique } from './physique.ts';

/** A gait is worked out on beats, and its feet land and leave on them. */
export interface Clock {
  /** Beats a second. */
  readonly rate: number;
  /** The sequence's frames in a beat. */
  readonly split: number;
  /** Lengths in beats are multiples of these, so that they are whole frames of the project. */
  readonly multiple: number;
  readonly cycleMultiple: number;
}

/** About 30 beats a second. The classic figure's last whole ms, as MANEDIT needs. */
export function clockFor(rig: Rig, frameRate: number): Clock {
  if (isClassic(rig)) return { rate: 40, split: 1, multiple: 4, cycleMultiple: 4 };
  const [split, multiple] = [Math.max(Math.round(frameRate / 32), 1), Math.ceil(23 / frameRate)];
  return { rate: (frameRate * multiple) / split, split, multiple, cycleMultiple: multiple * (1 + (multiple % 2)) };
}

/** One foot on one footprint, from one beat to another. */
export interface Plant {
  readonly land: number;
  readonly leave: number;
  /** In the world: where the ankle is over the flat foot, and its turn from rest. */
  readonly print: Placement;
}

/** In beats: when a foot that stands at one end of a clip landed, or will leave. */
export const LONG = 600;

/** What a figure does while it stands, each from −1 to 1. */
export interface Stirring {
  /** Onto the left foot. */
  readonly shift: number;
  readonly breath: number;
  /** To the left. */
  readonly glance: number;
}

/** Where a body goes and where its feet are put. Every function takes any beat, before and after the clip too. */
export interface Plan {
  readonly clock: Clock;
  readonly beats: number;
  readonly loops: boolean;
  readonly path: (beat: number) => Placement;
  /** By leg, in order. */
  readonly plants: readonly (readonly Plant[])[];
  readonly manner: (beat: number) => Manner;
  /** In cycles. It is whole as the hindmost left foot lands. */
  readonly phase: (beat: number) => number;
  /** The share of a cycle by which the front legs follow the hind ones. */
  readonly frontLag: number;
  /** In beats: how long the weight takes to pass from foot to foot. */
  readonly shiftTime: number;
  /** The hips' height over standing, in metres, where it is not a step's bob. */
  readonly rise?: (beat: number) => number;
  readonly stirring?: (beat: number) => Stirring;
}

/** The share of the way to its hip by which a sprawled foot is drawn in, to leave the leg room to step. */
const CRAWLER_TUCK = 0.15;

/** The footprint of a leg that stands under a body at a placement. */
export function printOf(body: Physique, leg: Leg, at: Placement, manner: Manner): Placement {
  const { size, hips, kind, slides } = body;
  if (kind === 'crawler') {
    const [x, , z] = mix(leg.foot.restAnkle, leg.restHip, CRAWLER_TUCK);
    return moved(at, { x, z, heading: 0 });
  }
  if (kind !== 'person') {
    // An animal may be modelled in mid-stride, so each pair is squared up.
    const pair = body.legs.filter(({ row }) => row === leg.row);
    const z = pair.reduce((sum, { foot }) => sum + foot.restAnkle[2], 0) / pair.length;
    return moved(at, { x: leg.foot.restAnkle[0], z: (2 * z + leg.restHip[2]) / 3, heading: 0 });
  }
  const side = outward(leg.limb);
  const half = side * ((manner.width * size) / 2 + body.girth);
  const tipped = slides ? -0.025 * size : hips[1] * Math.sin(manner.lean * DEGREE);
  const toeOut = leg.foot.tilts ? manner.footTurn + side * Math.max(manner.toeOut - Math.max(leg.splay, 0), -15) : 0;
  return moved(at, {
    x: hips[0] + half * Math.cos(manner.trackTurn * DEGREE),
    z: hips[2] + tipped - half * Math.sin(manner.trackTurn * DEGREE),
    heading: toeOut * DEGREE,
  });
}

/** The plant that a foot is on or has last left, and the next if it is in the air. */
export function plantsAt(plants: readonly Plant[], beat: number): readonly [Plant, Plant | undefined] {
  const index = Math.max(
    plants.findLastIndex(({ land }) => land <= beat),
    0,
  );
  return [plants[index], beat > plants[index].leave ? plants[index + 1] : undefined];
}

/** The way from one footprint to the next, by share. It is an arc, so in a turn the foot goes around the other. */
export function swingBetween(from: Placement, to: Placement): (share: number) => Placement {
  const velocity = velocityOf(moveBetween(from, to), 1);
  return (share) => moved(from, steadyMove(velocity, share));
}

/** Which of a pair of legs has the weight, from −1 for the right to 1 for the left. It has no corners. */
export function weightSide(body: Physique, plan: Plan, row: number, beat: number): number {
  let side = plan.stirring?.(beat).shift ?? 0;
  for (const [index, leg] of body.legs.entries()) {
    if (leg.row !== row) continue;
    for (const { land, leave } of plan.plants[index]) {
      const down = smoothStep((beat - land) / plan.shiftTime + 0.5) - smoothStep((beat - leave) / plan.shiftTime + 0.5);
      side += outward(leg.limb) * down;
    }
  }
  return side;
}
