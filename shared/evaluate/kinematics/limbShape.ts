import { invert, rotate } from '../../base/math/quaternion.ts';
import { cross, distance, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import { Poser } from './poser.ts';

/** What a limb's rest pose says about how it moves. Directions are unit vectors. */
export interface LimbShape {
  /** The knee's or elbow's axis in the upper bone's space: the way it points × the way the limb runs. */
  readonly hinge: Vec3;
  /** The middle of the limb's range of directions, in the space of the upper bone's parent. */
  readonly neutral: Vec3;
  /** Heel to toe, or wrist to fingers, in the end bone's space. */
  readonly lengthwise: Vec3;
  /** A second bent joint below the knee, as in an animal's leg, or −1. */
  readonly hock: number;
  /** From hip to ankle when the knee is straight, in metres. */
  readonly reach: number;
}

function hockOf(rest: Poser, { middle, end }: Limb): number {
  const [knee, ankle] = [rest.origin(middle), rest.origin(end)];
  let hock = -1;
  // Twist bones lie along the shin, so straightening them gains nothing.
  let longest = 1.002 * distance(knee, ankle);
  for (let bone = rest.rig.bones[end].parent; bone > middle; bone = rest.rig.bones[bone].parent) {
    const straightened = distance(knee, rest.origin(bone)) + distance(rest.origin(bone), ankle);
    if (straightened > longest && channelsByBone(rest.rig)[bone].length > 0) [hock, longest] = [bone, straightened];
  }
  return hock;
}

const shapes = memoize((rig: Rig) => {
  const rest = new Poser(rig);
  const inSpaceOf = (bone: number, direction: Vec3): Vec3 => rotate(invert(rest.rotation(bone)), normalize(direction));
  return memoize((limb: Limb): LimbShape => {
    const [hip, knee, ankle] = [limb.upper, limb.middle, limb.end].map((bone) => rest.origin(bone));
    const direction = normalize(subtract(ankle, hip));
    const sole = limb.contacts.map((contact) => rest.point(contact));
    return {
      hinge: inSpaceOf(limb.upper, cross(limb.bend, direction)),
      neutral: inSpaceOf(
        rig.bones[limb.upper].parent,
        limb.kind === 'arm' ? subtract(direction, limb.bend) : direction,
      ),
      lengthwise: inSpaceOf(limb.end, sole.length > 1 ? subtract(sole[sole.length - 1], sole[0]) : direction),
      hock: hockOf(rest, limb),
      reach: distance(hip, knee) + distance(knee, ankle),
    };
  });
});

export function limbShape(rig: Rig, limb: Limb): LimbShape {
  return shapes(rig)(limb);
}
