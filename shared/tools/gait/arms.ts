import { fromAxisAngle, multiply, rotate } from '../../base/math/quaternion.ts';
import { lerp } from '../../base/math/scalar.ts';
import { DEGREE, pitchBy, tilted } from '../../base/math/stageTurns.ts';
import { cross, normalize, subtract } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { carrying } from '../../evaluate/kinematics/inverse.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { limbRoles } from '../../evaluate/kinematics/roles.ts';
import { turnedFromRest, turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { hasEndBone, kneeOf, outward } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { GaitSettings } from '../../model/sequence/gait.ts';
import { setTurn } from '../retarget/turns.ts';
import { HAND_SHAPES, shapedHand } from '../stance/handShapes.ts';
import { placeArm } from '../stance/placeArm.ts';
import type { Manner } from './manner.ts';
import type { Physique } from './physique.ts';
import { type Plan, weightSide } from './plan.ts';
import { AT_REST, turnWithin, wave } from './trunk.ts';

/** The shares of a cycle by which the shoulder, the elbow and the wrist trail the legs. */
const LAG = { shoulder: 0.025, elbow: 0.075, wrist: 0.24 };
/** In degrees: how far a shoulder that was modelled with its arm out comes down when the arm hangs. */
const SHOULDER_DROP = 7;

/** By shape and curl, each hand's values. */
const knownHands = memoize((_: Rig) => new Map<string, readonly (readonly [number, number])[]>());

function shapeHand(poser: Poser, arm: Limb, shape: GaitSettings['hands'], curl: number): void {
  const { rig } = poser;
  const valuesOf = (name: GaitSettings['hands']): readonly (readonly [number, number])[] => {
    const key = `${arm.end} ${name}`;
    const values = knownHands(rig).get(key) ?? [...shapedHand(rig, arm, HAND_SHAPES[name])];
    knownHands(rig).set(key, values);
    return values;
  };
  const fist = valuesOf('Fist');
  for (const [index, [channel, value]] of valuesOf(shape).entries())
    poser.set(channel, lerp(value, fist[index][1], shape === 'Open' ? 0 : curl));
}

/**
 * Swings an arm against the leg of its side, each joint trailing the one above.
 * @param room How much further from the body it is held, in degrees.
 */
export function poseArm(
  body: Physique,
  plan: Plan,
  beat: number,
  manner: Manner,
  poser: Poser,
  arm: Limb,
  room: number,
): void {
  const { rig } = body;
  const side = outward(arm);
  const swing = (lag: number): number => -side * wave(plan, beat, lag - manner.lead);
  const chest = turnFromRest(poser, rig.bones[arm.root].parent);
  if (body.kind !== 'person') {
    const turn = multiply(chest, pitchBy(-manner.armSwing * swing(LAG.elbow)));
    carrying(poser, arm.tip.bone, arm.tip.bone === arm.end ? [] : [arm.end], () => setTurn(poser, arm.bones[0], turn));
    return;
  }

  const { breath } = plan.stirring?.(beat) ?? AT_REST;
  const { clavicle } = limbRoles(rig, arm);
  if (clavicle >= 0) {
    const at = restOrigins(rig);
    const raised = 1 + normalize(subtract(at[kneeOf(arm)], at[arm.bones[0]]))[1];
    const shrug = -SHOULDER_DROP * raised + 1.6 * breath - 0.8 * manner.nod * wave(plan, beat, 0.16, 2) + room / 6;
    const ahead = 0.2 * manner.armSwing * swing(0) + 7 * manner.slouch;
    setTurn(poser, clavicle, multiply(chest, tilted(0, side * shrug, -side * ahead)));
  }

  // Arms hang by their weight, so they keep little of the chest's lean and twist, and are left behind in a turn.
  const [x, y, z] = rotate(chest, [0, 1, 0]);
  const hanging = (manner.hang * Math.atan2(z, y)) / DEGREE;
  const tipped = (-side * Math.atan2(x, y)) / DEGREE;
  const left = -0.3 * side * turnWithin(body, plan, beat - plan.clock.rate / 15, -0.2);
  const forward = manner.armSwing * swing(LAG.shoulder);
  const adrift = plan.stirring ? 1.5 * side * weightSide(body, plan, 0, beat - plan.clock.rate / 3) : 0;
  placeArm(
    poser,
    arm,
    {
      forward: manner.armForward + forward + hanging + left + adrift,
      outward: manner.armOut + room - 0.07 * forward - 0.7 * tipped + Math.abs(left) / 3,
      elbow:
        manner.elbow +
        manner.elbowSwing * swing(LAG.elbow) +
        1.5 * breath +
        Math.abs(left) / 2 +
        Math.max(room - 24, 0) * 1.5,
      inward: manner.armIn + 0.22 * forward - room / 2,
    },
    chest,
  );

  if (!hasEndBone(arm) || arm.tip.bone !== arm.end) return;
  const forearm = arm.bones[arm.bones.length - 1];
  const along = normalize(subtract(poser.origin(arm.end), poser.origin(forearm)));
  const hinge = rotate(poser.rotation(arm.bones[0]), limbShape(rig, arm).hinge);
  const trail = manner.wrist * swing(LAG.wrist) * DEGREE;
  const flop = multiply(
    fromAxisAngle(hinge, 0.8 * trail),
    fromAxisAngle(normalize(cross(along, hinge)), 0.5 * side * trail),
  );
  const turn = multiply(flop, turnFromRest(poser, forearm));
  poser.orient(arm.end, turnedFromRest(rig, arm.end, turn), limbShape(rig, arm).lengthwise);
}

export function poseHands(poser: Poser, arms: readonly Limb[], shape: GaitSettings['hands'], manner: Manner): void {
  for (const arm of arms) shapeHand(poser, arm, shape, manner.curl);
}
