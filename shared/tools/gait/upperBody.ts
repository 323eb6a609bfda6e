import { orientationOf, originOf } from '../../base/math/matrix.ts';
import { invert, multiply, rotate } from '../../base/math/quaternion.ts';
import { lerp } from '../../base/math/scalar.ts';
import { dot, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { aimLimb } from '../../evaluate/kinematics/inverse.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { kneeOf, limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { channelsByBone, channelsOfKind, limbOf, subtree, withAncestors } from '../../model/rig/structure.ts';
import { legsOf, sizeOf } from '../feet/legs.ts';
import { DEGREE, pitchBy, rollBy, yawBy } from './foot.ts';
import { type GaitSettings, isFourLegged } from './settings.ts';
import { STYLES } from './styles.ts';

/** The share of a cycle by which the arms trail the legs, and the forearms the upper arms. */
const ARM_LAG = 0.02;
const FOREARM_LAG = 0.05;
/** In degrees, further from the body. A character has thicker thighs and larger hands than the mannequin. */
const CHARACTER_ARM_ROOM = { walk: 7, run: 14, sneak: 0 };
/** A digit that points further from the forearm's line than this is a thumb, or something held. */
const THUMB_COSINE = 0.9;

export function armsOf(rig: Rig): Limb[] {
  return limbsOfKind(rig, 'arm');
}

/** 1 for a limb on the stage's +X side. */
export function outward({ side }: Limb): number {
  return side === 'left' ? 1 : -1;
}

/** The joints that bend between the hips and the shoulders, lowest first, and the one above that carries the head. */
const trunkOf = memoize((rig: Rig): { spine: number[]; neck: number } => {
  const turns = (bone: number): boolean => channelsByBone(rig)[bone].length >= 3 && !limbOf(rig, bone);
  const below = withAncestors(
    rig,
    legsOf(rig).map(({ root }) => root),
  );
  const above = withAncestors(
    rig,
    armsOf(rig).map(({ root }) => root),
  );
  const spine = above.filter((bone) => !below.includes(bone) && turns(bone));
  const neck = rig.bones.findIndex(({ parent }, bone) => parent === spine.at(-1) && turns(bone));
  return { spine, neck };
});

/** In degrees: the upper arm forward from hanging and away from the body, the elbow's bend, and its turn inward. */
export interface ArmPose {
  readonly forward: number;
  readonly outward: number;
  readonly elbow: number;
  readonly inward?: number;
}

/** Poses an arm against the chest that carries it, whatever its rest pose. */
export function placeArm(poser: Poser, arm: Limb, pose: ArmPose): void {
  const chest = poser.rig.bones[arm.bones[0]].parent;
  const carried = multiply(poser.rotation(chest), invert(orientationOf(restMatrices(poser.rig), chest)));
  const shoulder = [
    pitchBy(-pose.forward),
    rollBy(outward(arm) * pose.outward),
    yawBy(-outward(arm) * (pose.inward ?? 0)),
  ].reduce(multiply, carried);
  const lower = rotate(multiply(shoulder, pitchBy(-pose.elbow)), [0, -1, 0]);
  aimLimb(poser, arm, rotate(shoulder, [0, -1, 0]), lower, rotate(shoulder, [-1, 0, 0]));
}

/** Curls the fingers of an arm that is still at rest, where its palm faces down or toward the body. */
function curlFingers(poser: Poser, arm: Limb, degrees: number): void {
  const { rig } = poser;
  const rest = restMatrices(rig);
  const along = (from: number, to: number): Vec3 => normalize(subtract(originOf(rest, to), originOf(rest, from)));
  const hand = subtree(rig, arm.end).slice(1);
  const isThumb = (bone: number): boolean => {
    const { parent } = rig.bones[bone];
    if (parent !== arm.end) return isThumb(parent);
    const next = hand.find((each) => rig.bones[each].parent === bone) ?? bone;
    return dot(along(bone, next), along(kneeOf(arm), arm.end)) < THUMB_COSINE;
  };
  for (const bone of hand) if (!isThumb(bone)) poser.turn(bone, rollBy(-outward(arm) * degrees));
}

/** Poses all but the legs at a phase of the cycle, which starts as the right foot lands. `duty` is as in `Style`. */
export function poseUpperBody(poser: Poser, settings: GaitSettings, duty: number, phase: number): void {
  const { rig } = poser;
  const style = STYLES[settings.style];
  const wave = (peak: number, times = 1): number => Math.cos(2 * Math.PI * times * (phase - peak));
  const { spine, neck } = trunkOf(rig);
  for (const arm of armsOf(rig)) curlFingers(poser, arm, style.curl);
  const liveliness = isFourLegged(rig) ? 0.3 : 1;
  // The right leg is furthest forward a little before it lands: earlier, the longer the figure is in the air.
  const reachPhase = Math.min(0, (duty - 0.55) / 2);
  const twist = liveliness * style.twist * wave(reachPhase);
  const sway = -liveliness * style.sway * sizeOf(rig) * wave(duty / 2);
  const hipHeight = originOf(restMatrices(rig), legsOf(rig)[0].bones[0])[1];
  const pivotDepth = hipHeight - originOf(restMatrices(rig), rig.body)[1];
  const slides = channelsOfKind(rig, rig.body, 'move').length > 1;

  // A body in one piece turns with its shoulders, which are what the eye follows. One that cannot slide sways by tipping.
  const hips = spine.length > 0 ? { yaw: twist, lean: settings.lean / 2 } : { yaw: -twist, lean: settings.lean };
  const roll = slides ? (spine.length > 0 ? -2.5 * wave(duty / 4) : 0) : -sway / hipHeight / DEGREE;
  poser.turn(rig.body, [pitchBy(hips.lean), rollBy(roll), yawBy(hips.yaw)].reduce(multiply));
  const rise = (style.vault * settings.bounce * wave(0.46 * duty, 2)) / 2000;
  const tipped = { x: -pivotDepth * Math.sin(roll * DEGREE), z: pivotDepth * Math.sin(hips.lean * DEGREE) };
  poser.move(rig.body, [sway - tipped.x, rise, -tipped.z]);

  const nod = 0.7 * wave(duty / 4, 2);
  const chest = { yaw: -twist * (0.5 + settings.armSwing / 40), lean: 1.25 * settings.lean + nod };
  const face = (bone: number, lean: number, tilt: number, yaw: number): void => {
    const rotation = [pitchBy(lean), rollBy(tilt), yawBy(yaw), orientationOf(restMatrices(rig), bone)].reduce(multiply);
    poser.orient(bone, rotation, [0, 1, 0]);
  };
  for (const [index, bone] of spine.entries()) {
    const share = (index + 1) / spine.length;
    face(bone, lerp(hips.lean, chest.lean, share), lerp(roll, -roll / 4, share), lerp(hips.yaw, chest.yaw, share));
  }
  if (neck >= 0) face(neck, settings.lean / 3, 0, chest.yaw / 5);

  const room = rig.look.kind === 'mannequin' ? 0 : CHARACTER_ARM_ROOM[settings.style];
  for (const arm of armsOf(rig)) {
    const swing = (lag: number): number => outward(arm) * wave(reachPhase + lag);
    const [back, front] = style.arm.elbow;
    const vigour = Math.min(settings.armSwing / style.ranges.armSwing[1], 1.5);
    placeArm(poser, arm, {
      forward: style.arm.forward + settings.armSwing * swing(ARM_LAG),
      outward: style.arm.outward + room - 2 * vigour * swing(ARM_LAG),
      elbow: (back + front + (front - back) * vigour * swing(ARM_LAG + FOREARM_LAG)) / 2,
      inward: 12 + 6 * vigour * swing(ARM_LAG),
    });
  }
}
