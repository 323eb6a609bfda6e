import { invert, rotate } from '../../base/math/quaternion.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { add, distance, dot, mean, mix, subtract, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { kneeOf } from '../../model/rig/limb.ts';
import type { ContactPoint, Limb } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { limbOf, lineage } from '../../model/rig/structure.ts';
import type { Flesh } from '../weight/flesh.ts';
import { depthIn } from '../weight/hull.ts';
import type { Physique } from './physique.ts';

/** In metres at size 1: the gap that a hand keeps from the body, and that a forearm does. */
const GAP = { hand: 0.034, forearm: 0 };
/** In degrees. An arm that needs more than the most is left touching, since it would look worse held out. */
const [ROOM_STEP, MAX_ROOM] = [2, 46];
/** Maximum number of points of a hand, or of a forearm, that are tested. */
const MAX_POINTS = 48;

function fromSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const rod = subtract(to, from);
  return distance(point, mix(from, to, clamp(dot(subtract(point, from), rod) / (dot(rod, rod) || 1), 0, 1)));
}

/** A hand or a forearm, taken as rigid. Its points are from the bone's origin, along the bone's axes. */
interface ArmPart {
  readonly bone: number;
  readonly points: readonly Vec3[];
  readonly centre: Vec3;
  readonly radius: number;
  readonly gap: number;
}

function armPart(posers: readonly Poser[], bone: number, surface: readonly ContactPoint[], gap: number): ArmPart[] {
  const some = surface.filter((_, index) => index % Math.ceil(surface.length / MAX_POINTS) === 0);
  const points = posers.flatMap((poser) =>
    some.map((point) => rotate(invert(poser.rotation(bone)), subtract(poser.point(point), poser.origin(bone)))),
  );
  if (points.length === 0) return [];
  const centre = mean(points);
  return [{ bone, points, centre, radius: Math.max(...points.map((point) => distance(point, centre))), gap }];
}

/** How far a point is inside a part of the body that is grown by a margin. */
type Obstacle = (point: Vec3, margin: number) => number;

const FLOOR: Obstacle = ([, y], margin) => margin - y;

/** A gait scales no bone, so a part only turns and moves from where its hull was made. */
function obstacleOf(poser: Poser, { bone, hull }: Flesh): Obstacle {
  const [back, origin, atRest] = [invert(turnFromRest(poser, bone)), poser.origin(bone), restOrigins(poser.rig)[bone]];
  return (point, margin) => depthIn(hull, add(atRest, rotate(back, subtract(point, origin))), margin);
}

/** Finds how far an arm must be held out to clear a figure's own skin, and the floor. */
export class ArmRoom {
  readonly #parts: readonly ArmPart[];
  readonly #obstacles: readonly Flesh[];
  /** A hull is thin where a thigh's skin is shared with the hips, so each thigh also counts as a rod of its mean girth. */
  readonly #thighs: readonly { readonly leg: Limb; readonly radius: number }[];
  /** The last answer, which the next is likely to be near. */
  #room = 0;

  /** `posers` have the fingers in each shape that they will take. */
  constructor(body: Physique, flesh: readonly Flesh[], arm: Limb, posers: readonly Poser[]) {
    const { rig, bulk } = body;
    const { pelvis, spine } = rolesOf(rig);
    const surfaceOf = (isPart: (bone: number) => boolean): ContactPoint[] =>
      flesh.filter(({ bone }) => isPart(bone)).flatMap(({ surface }) => surface);
    const hand = surfaceOf((bone) => lineage(rig, bone).includes(arm.end));
    const forearm = arm.bones.length > 1 ? surfaceOf((bone) => bone === kneeOf(arm)) : [];
    this.#parts = [
      ...armPart(posers, arm.end, hand, GAP.hand * bulk),
      ...armPart(posers.slice(0, 1), kneeOf(arm), forearm, GAP.forearm),
    ];
    this.#obstacles = flesh.filter(
      ({ bone }) => bone === pelvis || spine.includes(bone) || limbOf(rig, bone)?.kind === 'leg',
    );
    const [rest, at] = [restMatrices(rig), restOrigins(rig)];
    this.#thighs = body.legs.flatMap(({ limb: leg, hasKnee }) => {
      const radii = surfaceOf((bone) => bone === leg.bones[0]).map((point) =>
        fromSegment(contactPlace(rest, point), at[leg.bones[0]], at[kneeOf(leg)]),
      );
      return hasKnee && radii.length > 0 ? [{ leg, radius: radii.reduce((a, b) => a + b) / radii.length }] : [];
    });
  }

  #touches(poser: Poser, obstacles: readonly Obstacle[]): boolean {
    return this.#parts.some(({ bone, points, centre, radius, gap }) => {
      const [origin, rotation] = [poser.origin(bone), poser.rotation(bone)];
      const middle = add(origin, rotate(rotation, centre));
      const near = obstacles.filter((depth) => depth(middle, radius + gap) > 0);
      const rods = this.#thighs
        .map(({ leg, radius: girth }) => ({ hip: poser.origin(leg.bones[0]), knee: poser.origin(kneeOf(leg)), girth }))
        .filter(({ hip, knee, girth }) => gap > 0 && fromSegment(middle, hip, knee) < girth + radius + gap);
      if (near.length + rods.length === 0) return false;
      return points.some((point) => {
        const place = add(origin, rotate(rotation, point));
        return (
          rods.some(({ hip, knee, girth }) => fromSegment(place, hip, knee) < girth + gap) ||
          near.some((depth) => depth(place, gap) > 0)
        );
      });
    });
  }

  /** In degrees. `holdOut` poses the arm with so much room, in a pose that has the rest of the body. */
  needed(poser: Poser, holdOut: (room: number) => void): number {
    if (this.#parts.length === 0) return 0;
    const obstacles = [FLOOR, ...this.#obstacles.map((flesh) => obstacleOf(poser, flesh))];
    const touchesAt = (room: number): boolean => {
      holdOut(room);
      return this.#touches(poser, obstacles);
    };
    let room = this.#room;
    if (touchesAt(room)) {
      do room += ROOM_STEP;
      while (room < MAX_ROOM && touchesAt(room));
    } else {
      while (room > 0 && !touchesAt(room - ROOM_STEP)) room -= ROOM_STEP;
    }
    this.#room = Math.min(room, MAX_ROOM);
    return this.#room;
  }
}

/** A smooth curve that is nowhere under the needs, and that makes way for each over `radius` of them on either side. */
export function roomOver(needs: readonly number[], radius: number): number[] {
  const around = (values: readonly number[], index: number, reach: number): number[] =>
    range(2 * reach + 1).map((step) => {
      const at = index + step - reach;
      return values[clamp(at, 0, values.length - 1)];
    });
  const average = (values: readonly number[]): number => values.reduce((a, b) => a + b) / values.length;
  const half = Math.max(Math.floor(radius / 2), 1);
  const widened = needs.map((_, index) => Math.max(...around(needs, index, 2 * half)));
  const once = widened.map((_, index) => average(around(widened, index, half)));
  return once.map((_, index) => average(around(once, index, half)));
}
