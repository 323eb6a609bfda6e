import { moveBetween } from '../../base/math/placement.ts';
import { multiply, type Quat, slerp } from '../../base/math/quaternion.ts';
import { DEGREE, pitchBy, tilted, yawBy } from '../../base/math/stageTurns.ts';
import { add, mean, subtract, type Vec3 } from '../../base/math/vector.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { bonesToEnd, limbsOfKind } from '../../model/rig/limb.ts';
import { setTurn } from '../retarget/turns.ts';
import type { Manner } from './manner.ts';
import type { Physique } from './physique.ts';
import { type Plan, type Stirring, weightSide } from './plan.ts';

/** The turns from rest of the trunk's three masses, and the hips' move across the floor in metres. */
interface Carriage {
  readonly pelvis: Quat;
  readonly chest: Quat;
  readonly head: Quat;
  readonly offset: Vec3;
}

export const AT_REST: Stirring = { shift: 0, breath: 0, glance: 0 };

/** The share of the lean that would balance an acceleration which the trunk takes. The feet do the rest. */
const BANKING = 0.55;

/** 1 when the cycle is at `peak`, repeating so many `times` in it. */
export function wave(plan: Plan, beat: number, peak: number, times = 1): number {
  return Math.cos(2 * Math.PI * times * (plan.phase(beat) - peak));
}

/** How far the path turns to the left in the next `seconds`, in degrees. Below 0, they look back. */
export function turnWithin(body: Physique, plan: Plan, beat: number, seconds: number): number {
  return (plan.path(beat + seconds * body.tempo * plan.clock.rate).heading - plan.path(beat).heading) / DEGREE;
}

/** The lean into the path's acceleration, in degrees: forward, and to the left. */
function banking(body: Physique, plan: Plan, beat: number): [forward: number, left: number] {
  if (!body.slides) return [0, 0];
  const seconds = 0.12 * body.tempo;
  const [before, after] = [-1, 1].map((way) =>
    moveBetween(plan.path(beat), plan.path(beat + way * seconds * plan.clock.rate)),
  );
  const lean = (sum: number): number => (BANKING * Math.atan(sum / seconds ** 2 / body.gravity)) / DEGREE;
  return [lean(before.z + after.z), lean(before.x + after.x)];
}

/** The pelvis goes with the legs and tips under the weight, the chest answers it a little later, and the head stays level. */
function uprightCarriage(body: Physique, plan: Plan, beat: number, manner: Manner): Carriage {
  const { breath, glance } = plan.stirring?.(beat) ?? AT_REST;
  const side = (later: number): number => weightSide(body, plan, 0, beat - later * plan.shiftTime);
  const stride = (later: number): number => wave(plan, beat, later - manner.lead);
  const nod = (later: number): number => manner.nod * wave(plan, beat, 0.1 + later, 2);
  const [surge, bank] = banking(body, plan, beat);
  const lean = manner.lean + surge;
  // A limp throws the trunk over the sore leg, and ducks.
  const lurch = manner.limp * Math.max(-side(0), 0) ** 2;
  // A walker's hip drops as soon as the other foot leaves, and is level again by the middle of the stance.
  const dropped = side(-0.22 * manner.bobCare);
  const lithe = body.litheness;
  const hipYaw = manner.hipTurn - Math.sqrt(lithe) * manner.hipYaw * stride(0);
  const chestYaw = 0.3 * manner.hipTurn + manner.chestYaw * stride(0.03) + 0.4 * turnWithin(body, plan, beat, 0.15);
  const headYaw = 0.24 * manner.chestYaw * stride(0.1) + 0.6 * turnWithin(body, plan, beat, 0.3) + 4 * glance;
  const sway = manner.sway * side(0.04) * (lithe < 1 ? body.size : body.bulk);
  const push = -0.45 * manner.bob * wave(plan, beat, -0.07, 2);
  return {
    pelvis: tilted(
      0.55 * lean - 3 * manner.slouch + 0.6 * nod(-0.08),
      lithe * manner.hipRoll * dropped - lithe * bank,
      hipYaw,
    ),
    chest: tilted(
      1.15 * lean + 13 * manner.slouch + nod(0) - 1.3 * breath + 5 * lurch,
      -manner.chestRoll * side(-0.05) - bank + 5 * lurch,
      chestYaw + glance,
    ),
    head: tilted(
      0.3 * lean + 9 * manner.slouch + 0.9 * nod(0.07) - 0.5 * breath + 3 * lurch,
      -0.3 * manner.chestRoll * side(0.2) - bank / 2 + 2 * lurch,
      headYaw,
    ),
    offset: [sway, 0, (push - manner.hipsBack) * body.size],
  };
}

/** Hips and shoulders each go with their own legs, the spine bends between them and into a turn, and the head nods. */
function levelCarriage(body: Physique, plan: Plan, beat: number, manner: Manner): Carriage {
  const { breath, glance } = plan.stirring?.(beat) ?? AT_REST;
  const frontRow = Math.max(...body.legs.map(({ row }) => row));
  const [hind, front] = [0, frontRow].map((row) => weightSide(body, plan, row, beat));
  const bend = body.kind === 'crawler' ? 0 : turnWithin(body, plan, beat, 0.12);
  // The back is roundest as the hind feet reach under it, and the nose is lowest as the front feet carry the body.
  const [arch, rock] = [manner.arch * wave(plan, beat, -0.04), 0.4 * manner.arch * wave(plan, beat, 0.68)];
  const lean = manner.lean / (frontRow > 0 ? 4 : 1) + rock;
  const shoulders = frontRow > 0 ? -wave(plan, beat, plan.frontLag) : 0.3 * wave(plan, beat, 0.05);
  const nod = manner.arch > 0 ? -0.3 * rock : manner.nod * wave(plan, beat, plan.frontLag + 0.14, 2);
  const calm = body.kind === 'crawler' ? 0.2 : 1;
  return {
    pelvis: tilted(lean - arch, calm * manner.hipRoll * hind, -manner.hipYaw * wave(plan, beat, 0) - bend / 2),
    chest: tilted(
      lean + 0.7 * arch - 0.7 * breath,
      calm * manner.chestRoll * front,
      manner.chestYaw * shoulders + bend,
    ),
    head: tilted(
      lean / 2 + nod + 12 * manner.slouch + breath,
      0,
      calm * (0.8 * turnWithin(body, plan, beat, 0.45) + 9 * glance),
    ),
    offset: [calm * manner.sway * body.size * hind, 0, 0],
  };
}

/** A wave runs down each tail, against the hips' swing, and it trails in a turn. */
function poseTails(body: Physique, plan: Plan, beat: number, manner: Manner, poser: Poser, pelvis: Quat): void {
  for (const tail of limbsOfKind(body.rig, 'tail')) {
    const bones = bonesToEnd(tail);
    for (const [index, bone] of bones.entries()) {
      const share = (index + 1) / bones.length;
      const swing = manner.tail * (0.4 + share) * wave(plan, beat, 0.1 + 0.35 * share);
      const bounce =
        manner.nod * wave(plan, beat, 0.15 + 0.2 * share, 2) + manner.arch * wave(plan, beat, 0.5 + 0.3 * share);
      const trailing = 0.7 * turnWithin(body, plan, beat, -0.4 * share);
      // The tip is carried a little higher, to keep it off the floor as the hips sink.
      const own = multiply(yawBy(swing + trailing), pitchBy(share * (bounce + 2 * manner.nod + 60 * manner.sink)));
      setTurn(poser, bone, slerp(pelvis, own, Math.min(1, 0.4 + share)));
    }
  }
}

/** Poses all from the hips to the head, and any tail, with the hips at their modelled height. */
export function poseTrunk(body: Physique, plan: Plan, beat: number, manner: Manner, poser: Poser): void {
  const { pelvis, spine, neck, head } = rolesOf(body.rig);
  const carriage = (body.kind === 'person' ? uprightCarriage : levelCarriage)(body, plan, beat, manner);
  if (body.slides) {
    // A trunk in one piece shows more of the shoulders' motion, which is what the eye follows.
    const hips = spine.length > 0 ? carriage.pelvis : slerp(carriage.pelvis, carriage.chest, 0.7);
    for (const bone of new Set([body.turner, pelvis])) setTurn(poser, bone, hips);
  } else {
    const roll = -carriage.offset[0] / body.hips[1] / DEGREE;
    setTurn(poser, body.turner, tilted(manner.lean, roll, manner.chestYaw * wave(plan, beat, -manner.lead)));
  }
  for (const [index, bone] of spine.entries())
    setTurn(poser, bone, slerp(carriage.pelvis, carriage.chest, (index + 1) / spine.length));
  for (const [index, bone] of neck.entries())
    setTurn(poser, bone, slerp(carriage.chest, carriage.head, (index + 1) / (neck.length + 1)));
  if (head >= 0) setTurn(poser, head, carriage.head);
  poseTails(body, plan, beat, manner, poser, carriage.pelvis);
  const hind = body.legs.filter(({ row }) => row === 0).map(({ limb }) => poser.origin(limb.bones[0]));
  poser.move(body.mover, subtract(add(body.hips, carriage.offset), mean(hind)));
}
