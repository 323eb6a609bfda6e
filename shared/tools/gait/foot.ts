import { multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { clamp, lerp, range } from '../../base/math/scalar.ts';
import { DEGREE, pitchBy, yawBy } from '../../base/math/stageTurns.ts';
import { add, cross, mix, subtract, type Vec3 } from '../../base/math/vector.ts';
import { type LimbGoal, reachFor } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { limbRoles } from '../../evaluate/kinematics/roles.ts';
import { turnedFromRest } from '../../evaluate/kinematics/turn.ts';
import { SOLE_HEIGHT } from '../../evaluate/plantedFoot.ts';
import { endPoint, hasEndBone } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, lineage } from '../../model/rig/structure.ts';

/** A foot in stage space. Angles are in degrees. */
export interface FootGoal {
  readonly ankle: Vec3;
  /** Toes to the left, and toes down. */
  readonly yaw: number;
  readonly pitch: number;
  /** From 0 for straight toes to 1 for toes that bend to stay on the floor. */
  readonly flex: number;
  /** The way that the knee points, in degrees to the left. Without it, the knee keeps the way that it has. */
  readonly kneeYaw?: number;
}

/** The pitches that are tabled, in degrees. */
const [MIN_PITCH, MAX_PITCH] = [-60, 120];
/** In degrees: toes lie flat up to the first, and never bend past the second. */
const TOE_BEND = [32, 46];

/** The share of the way to its footprint that a leg of one bone swings. It slides the rest. */
const STIFF_SWING = 0.8;

function toeBendAt(pitch: number): number {
  const [flat, most] = TOE_BEND;
  return pitch < flat ? Math.max(pitch, 0) : flat + (most - flat) * Math.tanh((pitch - flat) / (most - flat));
}

function lookUp(table: readonly number[], pitch: number): number {
  const at = clamp(pitch, MIN_PITCH, MAX_PITCH - 1e-6) - MIN_PITCH;
  return lerp(table[Math.floor(at)], table[Math.floor(at) + 1], at % 1);
}

function lowestOf(points: readonly Vec3[]): number {
  return points.reduce((best, point, index) => (point[1] < points[best][1] ? index : best), 0);
}

/** How one leg's foot rolls over its sole, and how to put it somewhere. */
export class Foot {
  readonly leg: Limb;
  readonly restAnkle: Vec3;
  /** Whether it can tilt apart from its shin. */
  readonly tilts: boolean;
  /** The most that the shin moves any point of the sole, from 0 to 1. */
  readonly softness: number;
  /** The joint at the ball of the foot, or −1. */
  readonly #toe: number;
  /** The sole's points and the toes' joint, from the ankle at rest, and how much of each point the toes carry. */
  readonly #sole: readonly Vec3[];
  readonly #ball: Vec3;
  readonly #toeShares: readonly number[];
  /** By pitch: the ankle's height with straight toes and with bent ones, and how far it has rolled ahead. */
  readonly #heights: readonly (readonly number[])[];
  readonly #rolled: readonly number[];

  constructor(rig: Rig, leg: Limb) {
    const rest = new Poser(rig);
    const turns = (bone: number): boolean => bone >= 0 && channelsOfKind(rig, bone, 'rotate').length > 0;
    const { toe } = limbRoles(rig, leg);
    this.leg = leg;
    this.restAnkle = rest.point(endPoint(leg));
    this.tilts = hasEndBone(leg) && turns(leg.end);
    this.#toe = this.tilts && turns(toe) ? toe : -1;
    this.#sole = leg.contacts.map((contact) => subtract(rest.point(contact), this.restAnkle));
    this.#ball = subtract(rest.origin(Math.max(toe, 0)), this.restAnkle);
    const sharesOf = (carrier: number): number[] => {
      const share = (bone: number): number => Number(lineage(rig, bone).includes(carrier));
      return leg.contacts.map(({ bone, blend = [] }) =>
        blend.reduce((sum, other) => sum + other.weight * (share(other.bone) - share(bone)), share(bone)),
      );
    };
    this.#toeShares = sharesOf(this.#toe);
    this.softness = 1 - Math.min(...sharesOf(leg.end));

    const pitches = range(MAX_PITCH - MIN_PITCH + 1).map((index) => MIN_PITCH + index);
    const soles = [0, 1].map((flex) => pitches.map((pitch) => this.#soleAt(pitch, flex)));
    this.#heights = soles.map((each) => each.map((sole) => SOLE_HEIGHT - sole[lowestOf(sole)][1]));
    let ahead = 0;
    const rolled = soles[1].map((sole, index) => {
      const before = soles[1][Math.max(index - 1, 0)];
      const pivot = lowestOf(sole.map((point, at) => add(point, before[at])));
      ahead += before[pivot][2] - sole[pivot][2];
      return ahead;
    });
    this.#rolled = rolled.map((each) => each - rolled[-MIN_PITCH]);
  }

  #soleAt(pitch: number, flex: number): Vec3[] {
    const [tilt, bend] = [pitchBy(pitch), pitchBy(-flex * toeBendAt(pitch))];
    return this.#sole.map((point, index) =>
      rotate(tilt, mix(point, add(this.#ball, rotate(bend, subtract(point, this.#ball))), this.#toeShares[index])),
    );
  }

  /** The ankle's height when the sole just touches the floor, in metres. */
  heightAt(pitch: number, flex: number): number {
    return lerp(lookUp(this.#heights[0], pitch), lookUp(this.#heights[1], pitch), flex);
  }

  /** How far ahead of its place over a flat foot the ankle has rolled, in metres. */
  rolledAt(pitch: number): number {
    return lookUp(this.#rolled, pitch);
  }

  /** A foot that is all one with its shin tilts as the leg points, and rolls over its edges. */
  #placeStiff(poser: Poser, ankle: Vec3, yaw: number, pole?: Vec3): void {
    const { leg } = this;
    if (leg.bones.length > 1) {
      reachFor(poser, leg, { position: ankle, pole });
      return;
    }
    const [x, y, z] = rotate(yawBy(-yaw), subtract(poser.origin(leg.bones[0]), ankle));
    const pitch = (STIFF_SWING * Math.atan2(z, Math.hypot(x, y))) / DEGREE;
    const lift = ankle[1] - this.heightAt(0, 0);
    const rolled = rotate(yawBy(yaw), [0, this.heightAt(pitch, 0) + lift - ankle[1], this.rolledAt(pitch)]);
    const rotation = turnedFromRest(poser.rig, leg.end, multiply(yawBy(yaw), pitchBy(pitch)));
    reachFor(poser, leg, { position: add(ankle, rolled), rotation, keepsBend: true });
  }

  /** Skin that also follows the shin is not where a rigid foot would have it, so the sole's real height is put right. */
  #settle(poser: Poser, { ankle, pitch, flex }: FootGoal, goal: LimbGoal): void {
    const height = Math.min(...this.leg.contacts.map((contact) => poser.point(contact)[1]));
    const miss = ankle[1] - this.heightAt(pitch, flex) + SOLE_HEIGHT - height;
    if (Math.abs(miss) > SOLE_HEIGHT / 2)
      reachFor(poser, this.leg, { ...goal, position: add(goal.position, [0, miss, 0]) });
  }

  place(poser: Poser, wanted: FootGoal): void {
    const { ankle, yaw, pitch, flex, kneeYaw } = wanted;
    const { leg } = this;
    const { rig } = poser;
    const hip = poser.origin(leg.bones[0]);
    const pole =
      kneeYaw === undefined ? undefined : add(hip, cross(subtract(ankle, hip), rotate(yawBy(kneeYaw), [1, 0, 0])));
    if (!this.tilts) {
      this.#placeStiff(poser, ankle, yaw, pole);
      return;
    }
    const { lengthwise } = limbShape(rig, leg);
    const rotationOf = (bone: number, degrees: number): Quat =>
      turnedFromRest(rig, bone, multiply(yawBy(yaw), pitchBy(degrees)));
    const rotation = rotationOf(leg.end, pitch);
    if (this.#toe >= 0) {
      poser.orient(leg.end, rotation, lengthwise);
      poser.orient(this.#toe, rotationOf(this.#toe, pitch - flex * toeBendAt(pitch)), lengthwise);
    }
    // An ankle with two axes rolls with its shin, so there it is the sole that is placed.
    const bySole = channelsOfKind(rig, leg.end, 'rotate').length < 3;
    const position = bySole ? add(ankle, rotate(yawBy(yaw), this.#soleAt(pitch, flex)[0])) : ankle;
    const goal = { position, rotation, pole, point: bySole ? leg.contacts[0] : undefined };
    reachFor(poser, leg, goal);
    if (this.softness > 0) this.#settle(poser, wanted, goal);
  }
}
