import { fromBasis, IDENTITY } from '../../base/math/quaternion.ts';
import {
  across,
  add,
  cross,
  FORWARD,
  length,
  mean,
  normalize,
  scale,
  subtract,
  UP,
  ZERO,
} from '../../base/math/vector.ts';
import { jointPoints } from '../../model/rig/limb.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import type { Anchor } from '../../model/sequence/hold.ts';
import { Poser } from './poser.ts';
import { limbRoles } from './roles.ts';

/** As shares of the forearm's length: from the wrist to the middle of a fist, and from the palm's bones out to it. */
const TO_FIST = 0.33;
const OFF_PALM = 0.1;

/** The arm whose hand a bone is. */
export function armOfHand(rig: Rig, bone: number | null): Limb | undefined {
  return rig.limbs.find(({ kind, end }) => kind === 'arm' && end === bone);
}

/**
 * Where a bone holds a prop, as an anchor on it. A hand has it in its fist, pointing out past the thumb, with its
 * breadth along the knuckles' way. Any other bone has it at its origin, pointing forward.
 */
export function gripOf(rig: Rig, bone: number | null): Anchor {
  const arm = armOfHand(rig, bone);
  if (!arm) return { position: ZERO, rotation: IDENTITY };
  const rest = new Poser(rig);
  const [elbow, wrist] = jointPoints(arm)
    .slice(-2)
    .map((point) => rest.point(point));
  const forearm = subtract(wrist, elbow);
  const fingers = limbRoles(rig, arm)
    .fingers.filter(({ name }) => name !== 'thumb')
    .map(({ bones }) => mean(bones.map((each) => rest.origin(each))));
  const along = normalize(fingers.length > 0 ? subtract(mean(fingers), wrist) : forearm);
  // With no fingers to tell, thumbs point forward, as they do in a T-pose and with the arms down.
  const thumbward = [...(fingers.length > 1 ? [subtract(fingers[0], fingers[fingers.length - 1])] : []), FORWARD, UP]
    .map((direction) => across(normalize(direction), along))
    .find((direction) => length(direction) > 0.5);
  if (!thumbward || length(along) === 0) return { position: ZERO, rotation: IDENTITY };
  const z = normalize(thumbward);
  const x = cross(along, z);
  // The mannequin's hand is a solid block.
  const offPalm = fingers.length === 0 ? 0 : arm.side === 'left' ? OFF_PALM : -OFF_PALM;
  const fist = add(wrist, scale(add(scale(along, TO_FIST), scale(x, offPalm)), length(forearm)));
  return { position: subtract(fist, rest.origin(arm.end)), rotation: fromBasis(x, along, z) };
}
