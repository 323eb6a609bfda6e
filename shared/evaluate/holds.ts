import type { Quat } from '../base/math/quaternion.ts';
import { fromAxisAngle, invert, multiply, rotate, shortestTurn, slerp } from '../base/math/quaternion.ts';
import { add, distance, mean, mix, normalize, scale, subtract, UP, type Vec3 } from '../base/math/vector.ts';
import { endPoint, kneeOf } from '../model/rig/limb.ts';
import type { Limb } from '../model/rig/rig.ts';
import { channelsOfKind, lineage } from '../model/rig/structure.ts';
import { type Anchor, isFoothold, isInWorld } from '../model/sequence/hold.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { footholdShift } from './footholds.ts';
import { hipDrop } from './hipDrop.ts';
import { type ActiveHold, holdsAt, holdValue, holdWeight, isHeld, keyedAnchor, worldTarget } from './holdTimes.ts';
import { carrying, joinEnd, type LimbGoal, reachFor } from './kinematics/inverse.ts';
import { limbShape } from './kinematics/limbShape.ts';
import type { Poser } from './kinematics/poser.ts';
import { rolesOf } from './kinematics/roles.ts';
import { turnedFromRest, turnFromRest } from './kinematics/turn.ts';
import { footPose } from './plantedFoot.ts';

/** The last share of a limb's reach over which it falls behind its goal: while it is held, and where its ease ends. */
const SOFTNESS = { held: 0.004, free: 0.02 };

/** The share of a held foot's turn that its knee follows. */
const KNEE_FOLLOW = 0.6;

/** Each halves what is left when two knees or elbows pull different ways. */
const KNEE_PASSES = 4;

const POLE = 3;

/** What one limb's holds ask of it. */
interface Wanted extends Required<Pick<LimbGoal, 'position' | 'rotation' | 'point'>> {
  /** The knee's or elbow's swing about the limb, in radians. */
  readonly swivel: number;
  /** The greatest weight among its holds. */
  readonly weight: number;
}

/** Where a hold's target is in this pose, in stage space. */
export function holdTarget(sequence: Sequence, poser: Poser, active: ActiveHold): Anchor {
  const { target } = active.timed.hold;
  if (target.kind !== 'bone') return worldTarget(sequence, active);
  const { position, rotation } = keyedAnchor(sequence, active);
  const turn = turnFromRest(poser, target.bone);
  return { position: add(poser.origin(target.bone), rotate(turn, position)), rotation: multiply(turn, rotation) };
}

/** A hold that eases both out and in at once, as in a loop, counts once. */
function strongest(active: readonly ActiveHold[]): ActiveHold[] {
  const byWeight = active.toSorted((a, b) => holdWeight(a) - holdWeight(b));
  const best = new Map(byWeight.map((each) => [each.timed, each]));
  return active.filter((each) => best.get(each.timed) === each);
}

/** Where a limb's end is, moved by its footholds if it has any. */
function footGoal(sequence: Sequence, poser: Poser, limb: Limb, footholds: readonly ActiveHold[]): Wanted {
  if (footholds.length === 0) {
    const point = endPoint(limb);
    return { position: poser.point(point), rotation: poser.rotation(limb.end), point, swivel: 0, weight: 0 };
  }
  const foot = footPose(poser, limb);
  const { offset, turn } = footholdShift(sequence, footholds, foot);
  const turning = fromAxisAngle(UP, turn);
  const held = footholds.findLast(isHeld);
  const poles = (held ? [held] : footholds).map((active) => holdWeight(active) * holdValue(sequence, active, POLE));
  return {
    position: add(add(foot.ankle, offset), rotate(turning, foot.pivot)),
    rotation: multiply(turning, foot.rotation),
    // It is the sole that is placed, since it bends with the ankle, and an ankle with two axes cannot keep its tilt.
    point: foot.contact,
    swivel: poles.reduce((sum, pole) => sum + pole, KNEE_FOLLOW * turn),
    weight: Math.max(...footholds.map(holdWeight)),
  };
}

/** Blends a goal toward the targets of other holds, the later over the earlier. */
function drawnToTargets(
  sequence: Sequence,
  poser: Poser,
  limb: Limb,
  goal: Wanted,
  holds: readonly ActiveHold[],
): Wanted {
  return holds.reduce((wanted, active): Wanted => {
    const [weight, { position, rotation }] = [holdWeight(active), holdTarget(sequence, poser, active)];
    const turned = turnedFromRest(poser.rig, limb.end, rotation);
    const toPoint = rotate(
      invert(poser.rotation(limb.end)),
      subtract(poser.point(wanted.point), poser.point(endPoint(limb))),
    );
    return {
      position: mix(wanted.position, add(position, rotate(turned, toPoint)), weight),
      rotation: slerp(wanted.rotation, turned, weight),
      point: wanted.point,
      swivel: wanted.swivel + weight * holdValue(sequence, active, POLE),
      weight: Math.max(wanted.weight, weight),
    };
  }, goal);
}

/** Turns a limb's chain about its top. A foot that hangs elsewhere goes with it. */
function swingChain(poser: Poser, limb: Limb, turn: Quat): void {
  const [top] = limb.bones;
  poser.turn(top, turn, subtract(poser.origin(kneeOf(limb)), poser.origin(top)));
  joinEnd(poser, limb);
}

function reach(poser: Poser, limb: Limb, { position, rotation, point, swivel, weight }: Wanted): void {
  if (swivel !== 0 && limb.bones.length > 1) {
    const axis = normalize(subtract(poser.origin(limb.bones[0]), poser.point(limb.tip)));
    swingChain(poser, limb, fromAxisAngle(axis, swivel));
  }
  const softness = SOFTNESS.free + weight * (SOFTNESS.held - SOFTNESS.free);
  reachFor(poser, limb, { position, rotation, point, softness, keepsBend: true });
}

/** A thigh or an upper arm cannot stretch, so the body moves until each held knee or elbow is its length from the target. */
function bringKneesInReach(poser: Poser, knees: readonly (readonly [Limb, Vec3])[], mover: number): void {
  for (let pass = 0; pass < KNEE_PASSES && knees.length > 0; pass++) {
    const misses = knees.map(([limb, target]) => {
      const top = poser.origin(limb.bones[0]);
      const excess = distance(top, target) - distance(top, poser.origin(kneeOf(limb)));
      return scale(normalize(subtract(target, top)), excess);
    });
    poser.move(mover, mean(misses));
  }
}

/** Puts a knee or elbow on its target. What is below it keeps its direction. */
function aimKnee(poser: Poser, limb: Limb, target: Vec3): void {
  const [top, knee] = [poser.origin(limb.bones[0]), kneeOf(limb)];
  const lower = poser.rotation(knee);
  carrying(poser, limb.end, limb.followers, () => {
    swingChain(
      poser,
      limb,
      shortestTurn(normalize(subtract(poser.origin(knee), top)), normalize(subtract(target, top))),
    );
    poser.orient(knee, lower, limbShape(poser.rig, limb).lengthwise);
    joinEnd(poser, limb);
  });
}

/** The lowest bone that can move the hips. Feet that hang elsewhere then stay where they are. */
function moverOf(poser: Poser): number {
  const { rig } = poser;
  return lineage(rig, rolesOf(rig).pelvis).find((bone) => channelsOfKind(rig, bone, 'move').length > 0) ?? rig.body;
}

/** Changes a pose, which the keys and layers gave for a time in 0..duration, to meet the holds that act then. */
export function solveHolds(sequence: Sequence, time: number, poser: Poser): void {
  const { rig } = sequence;
  const active = holdsAt(sequence, time);
  const drop = hipDrop(sequence, time);
  if (active.length === 0 && drop === 0) return;

  const limbs = rig.limbs.map((limb, index) => {
    const own = active.filter(({ timed }) => timed.hold.limb === index);
    const footholds = own.filter(({ timed }) => isFoothold(rig, timed.hold));
    const others = strongest(own.filter((each) => !footholds.includes(each)));
    const knees = others.filter(({ timed }) => timed.hold.joint === 'middle' && limb.bones.length > 1);
    const ends = others.filter(({ timed }) => timed.hold.joint === 'end');
    const knee = knees.reduce(
      (place, each) => mix(place, holdTarget(sequence, poser, each).position, holdWeight(each)),
      poser.origin(kneeOf(limb)),
    );
    // A foot keeps its place as the hips come down, whether or not it is held.
    const stays = footholds.length > 0 || (drop > 0 && limb.contacts.length > 0);
    return {
      limb,
      ends,
      knee: knees.length > 0 ? knee : undefined,
      foot: stays ? footGoal(sequence, poser, limb, footholds) : undefined,
    };
  });

  const mover = moverOf(poser);
  if (drop > 0) poser.move(mover, [0, -drop, 0]);
  bringKneesInReach(
    poser,
    limbs.flatMap(({ limb, knee }) => (knee ? [[limb, knee] as const] : [])),
    mover,
  );

  // What is held to a bone goes last, since that bone may belong to another held limb.
  const followsBone = ({ ends }: (typeof limbs)[number]): number =>
    Number(ends.some(({ timed }) => !isInWorld(timed.hold)));
  for (const { limb, ends, knee, foot } of limbs.sort((a, b) => followsBone(a) - followsBone(b))) {
    if (knee) aimKnee(poser, limb, knee);
    if (!foot && ends.length === 0) continue;
    reach(poser, limb, drawnToTargets(sequence, poser, limb, foot ?? footGoal(sequence, poser, limb, []), ends));
  }
}
