import { type Matrices, originOf, pointInside, transformPoint } from '../../base/math/matrix.ts';
import { add, distance, dot, mean, scale, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import { memoize } from '../../base/memoize.ts';
import { finish, type Steps } from '../../base/steps.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { longestBranches } from '../../evaluate/kinematics/longestBranches.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { mannequinPieces } from '../../model/rig/mannequin.ts';
import type { ContactPoint, Rig } from '../../model/rig/rig.ts';
import { contactOfVertex, contactPlace, INFLUENCES, type Skin } from '../../model/rig/skin.ts';
import { limbOf, lineage } from '../../model/rig/structure.ts';
import { depthIn, type Hull, hullOf } from './hull.ts';

/** The part of the body that one bone carries. */
export interface Flesh {
  readonly bone: number;
  /** Around its skin, in stage space at rest. */
  readonly hull: Hull;
  /** The outermost vertices of its skin. */
  readonly surface: readonly ContactPoint[];
  /** A ball around the hull: its centre in the bone's space, and its radius in metres. */
  readonly centre: Vec3;
  readonly radius: number;
}

/** A vertex near a joint shapes the flesh on both sides of it, which leaves no gap there. */
const MIN_SHARE = 0.35;
/** A bent joint carries skin a little way out of the ball that holds it at rest. */
const BALL_SLACK = 1.2;
/** As a share of a bone's length. */
const MAX_GAP = 0.2;
/** In metres. */
const MIN_LENGTH = 1e-4;

function mannequinVertices(rig: Rig): ContactPoint[][] {
  const byBone = rig.bones.map((): ContactPoint[] => []);
  for (const { bone, finish, positions } of mannequinPieces()) {
    if (finish === 'weapon') continue;
    for (let at = 0; at < positions.length; at += 3) {
      byBone[bone].push({ bone, point: [positions[at], positions[at + 1], positions[at + 2]] });
    }
  }
  return byBone;
}

function skinVertices(rig: Rig, skin: Skin): ContactPoint[][] {
  const byBone = rig.bones.map((): ContactPoint[] => []);
  for (let vertex = 0; vertex < skin.count; vertex++) {
    const [first, contact] = [vertex * INFLUENCES, contactOfVertex(skin, vertex)];
    byBone[skin.bones[first]].push(contact);
    if (skin.weights[first + 1] >= MIN_SHARE) byBone[skin.bones[first + 1]].push(contact);
  }
  return byBone;
}

/** A coarse model may give a bone one ring of vertices. These points carry its ends on to the joints, and so fill the gaps. */
function fillers(points: readonly Vec3[], from: Vec3, to: Vec3): Vec3[] {
  const rod = subtract(to, from);
  const shares = points.map((point) => dot(subtract(point, from), rod) / dot(rod, rod));
  const [least, most] = [Math.min(...shares), Math.max(...shares)];
  const carried = (edge: number, joint: number): Vec3[] =>
    points.flatMap((point, at) =>
      Math.abs(shares[at] - edge) < MAX_GAP ? [add(point, scale(rod, joint - shares[at]))] : [],
    );
  return [...(least > MAX_GAP ? carried(least, 0) : []), ...(most < 1 - MAX_GAP ? carried(most, 1) : [])];
}

/** The next bone along the trunk, a limb or a tail, or −1. A head, a hand or a foot ends its line. */
function nextInLine(rig: Rig, bone: number): number {
  const { pelvis, spine, neck, head } = rolesOf(rig);
  const trunk = [pelvis, ...spine, ...neck, head];
  if (trunk.includes(bone)) return trunk[trunk.indexOf(bone) + 1] ?? -1;
  const limb = limbOf(rig, bone);
  return limb && !lineage(rig, bone).includes(limb.end) ? longestBranches(rig)[bone].next : -1;
}

function fleshAround(rig: Rig, bone: number, vertices: readonly ContactPoint[]): Flesh {
  const rest = restMatrices(rig);
  const points = vertices.map((vertex) => contactPlace(rest, vertex));
  const [origin, next] = [originOf(rest, bone), nextInLine(rig, bone)];
  const toward = [...(next < 0 ? [] : [restOrigins(rig)[next]]), mean(points)];
  const end = toward.find((point) => distance(point, origin) > MIN_LENGTH);
  const lengthwise = end ? subtract(end, origin) : UP;
  const own = hullOf(points, lengthwise);
  const outermost = own.corners.map((index) => points[index]);
  const isSegment = next >= 0 && end === toward[0];
  const corners = [...outermost, ...(isSegment ? fillers(outermost, origin, end) : [])];
  const hull = corners.length > outermost.length ? hullOf(corners, lengthwise) : own;
  const centre = mean(corners);
  return {
    bone,
    hull,
    surface: own.corners.map((index) => vertices[index]),
    centre: pointInside(rest, bone, centre),
    radius: BALL_SLACK * Math.max(...corners.map((corner) => distance(corner, centre))),
  };
}

const knownFlesh = memoize((_: Rig) => new WeakMap<Skin, readonly Flesh[]>());

/** As `fleshOf`, a bone at a time. */
export function* fleshSteps(rig: Rig, skin: Skin): Steps<readonly Flesh[]> {
  const known = knownFlesh(rig).get(skin);
  if (known) return known;
  const byBone = rig.look.kind === 'mannequin' ? mannequinVertices(rig) : skinVertices(rig, skin);
  const body: Flesh[] = [];
  for (const [bone, vertices] of byBone.entries()) {
    if (vertices.length > 0) body.push(fleshAround(rig, bone, vertices));
    yield bone / byBone.length;
  }
  knownFlesh(rig).set(skin, body);
  return body;
}

/** The solid body of a rig, from its skin or from the mannequin. A bare skeleton has none. */
export function fleshOf(rig: Rig, skin: Skin): readonly Flesh[] {
  return finish(fleshSteps(rig, skin));
}

/** The centre of its ball in a pose. */
export function ballCentre({ bone, centre }: Flesh, matrices: Matrices): Vec3 {
  return transformPoint(matrices, bone, centre);
}

/** As `depthIn`, for a point in stage space and a part of the posed body. */
export function depthInFlesh(rig: Rig, { bone, hull }: Flesh, matrices: Matrices, point: Vec3, margin = 0): number {
  return depthIn(hull, transformPoint(restMatrices(rig), bone, pointInside(matrices, bone, point)), margin);
}

/** The outermost points of the skin that are no higher than `height` in a pose, each with its bone. */
export function skinBelow(body: readonly Flesh[], matrices: Matrices, height: number): { bone: number; place: Vec3 }[] {
  const found: { bone: number; place: Vec3 }[] = [];
  for (const flesh of body) {
    if (ballCentre(flesh, matrices)[1] - flesh.radius > height) continue;
    for (const vertex of flesh.surface) {
      const place = contactPlace(matrices, vertex);
      if (place[1] <= height) found.push({ bone: vertex.bone, place });
    }
  }
  return found;
}
