import { fromAxisAngle, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, mix, subtract, type Vec3 } from '../../base/math/vector.ts';
import { reachFor } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { SOLE_HEIGHT } from '../../evaluate/plantedFoot.ts';
import type { ContactPoint, Limb, Rig } from '../../model/rig/rig.ts';
import { channelsByBone, lineage } from '../../model/rig/structure.ts';

export const DEGREE = Math.PI / 180;

export function pitchBy(degrees: number): Quat {
  return fromAxisAngle([1, 0, 0], degrees * DEGREE);
}

export function rollBy(degrees: number): Quat {
  return fromAxisAngle([0, 0, 1], degrees * DEGREE);
}

export function yawBy(degrees: number): Quat {
  return fromAxisAngle([0, 1, 0], degrees * DEGREE);
}

/** A foot on or over its footprint. Lengths are in metres and angles in degrees. */
export interface FootPose {
  /** Where the ankle would be if the foot stood flat: across the stage, and along it. */
  readonly x: number;
  readonly z: number;
  /** Of the sole's lowest point. */
  readonly lift: number;
  /** Toes to the left, and toes down. */
  readonly yaw: number;
  readonly pitch: number;
  /** What it tilts about, from 0 for the heel to 1 for the toe tip. By default, whichever is lower. */
  readonly pivot?: number;
  /** How far the toes bend back, if they can. */
  readonly toeBend?: number;
  /** Rounds off the corner in the ankle's path where heel and toe change places as the lowest point. */
  readonly softness?: number;
}

/** Places one leg's foot by its sole. */
export class Foot {
  readonly leg: Limb;
  readonly restAnkle: Vec3;
  private readonly rest: Poser;
  /** The joint at the ball of the foot, or −1. */
  private readonly toe: number;

  constructor(rig: Rig, leg: Limb) {
    this.leg = leg;
    this.rest = new Poser(rig);
    this.restAnkle = this.rest.origin(leg.end);
    let toe = leg.contacts[leg.contacts.length - 1].bone;
    while (toe > leg.end && rig.bones[toe].parent !== leg.end) toe = rig.bones[toe].parent;
    this.toe = toe > leg.end && channelsByBone(rig)[toe].length > 0 ? toe : -1;
  }

  /** How much of a point of the sole the toes carry. */
  private toeShare({ bone, blend = [] }: ContactPoint): number {
    const share = (each: number): number => Number(lineage(this.rest.rig, each).includes(this.toe));
    return blend.reduce((sum, other) => sum + other.weight * (share(other.bone) - share(bone)), share(bone));
  }

  /** The sole's points from the ankle. */
  private sole({ yaw, pitch, toeBend = 0 }: Pick<FootPose, 'yaw' | 'pitch' | 'toeBend'>): Vec3[] {
    const turn = multiply(yawBy(yaw), pitchBy(pitch));
    return this.leg.contacts.map((contact) => {
      let point = this.rest.point(contact);
      if (this.toe >= 0) {
        const joint = this.rest.origin(this.toe);
        point = mix(point, add(joint, rotate(pitchBy(-toeBend), subtract(point, joint))), this.toeShare(contact));
      }
      return rotate(turn, subtract(point, this.restAnkle));
    });
  }

  ankle(pose: FootPose): Vec3 {
    const [flat, tilted] = [this.sole({ yaw: pose.yaw, pitch: 0 }), this.sole(pose)];
    const tip = tilted.length - 1;
    const pivot = pose.pivot ?? Number(tilted[tip][1] < tilted[0][1]);
    const [x, , z] = mix(subtract(flat[0], tilted[0]), subtract(flat[tip], tilted[tip]), pivot);
    const tilt = Math.abs(tilted[tip][1] - tilted[0][1]);
    const rounding = (Math.hypot(tilt, pose.softness ?? 0) - tilt) / 2;
    const depth = Math.max(...tilted.map((point) => -point[1]));
    return [pose.x + x, SOLE_HEIGHT + pose.lift + depth + rounding, pose.z + z];
  }

  place(poser: Poser, pose: FootPose): void {
    const { leg, rest, toe } = this;
    const { lengthwise } = limbShape(poser.rig, leg);
    const rotationOf = (bone: number, pitch: number): Quat =>
      multiply(multiply(yawBy(pose.yaw), pitchBy(pitch)), rest.rotation(bone));
    const rotation = rotationOf(leg.end, pose.pitch);
    poser.orient(leg.end, rotation, lengthwise);
    if (toe >= 0) poser.orient(toe, rotationOf(toe, pose.pitch - (pose.toeBend ?? 0)), lengthwise);
    reachFor(poser, leg, { position: add(this.ankle(pose), this.sole(pose)[0]), rotation, point: leg.contacts[0] });
  }
}
