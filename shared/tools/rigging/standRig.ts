import { type Matrices, orientationOf, pointInside } from '../../base/math/matrix.ts';
import { invert, multiply, type Quat, rotate, shortestTurn, slerp } from '../../base/math/quaternion.ts';
import { range, spreadFrames } from '../../base/math/scalar.ts';
import { add, dot, mean, nearestAxis, scale, subtract, UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { origins, parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Bone, Rig } from '../../model/rig/rig.ts';
import { contactPlace, type Skin } from '../../model/rig/skin.ts';
import { lineage } from '../../model/rig/structure.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { type Givens, type Reading, readRig } from '../anatomy/readRig.ts';
import { restReach } from '../anatomy/soles.ts';
import { backToRest, extent, type Glimpse, quantile } from '../anatomy/survey.ts';
import { restBone, restTransform } from './skeleton.ts';
import { squaredBones } from './squarePose.ts';
import { type Take, takeMatrices } from './take.ts';

/** A figure as a file gives it. */
export interface Figure extends Givens {
  /** With the file's own space as its stage. */
  readonly bare: Rig;
  /** The bones that can be posed. */
  readonly joints: readonly number[];
  readonly skin: Skin;
  /** They must hold every bone: see `withRestHeld`. */
  readonly takes: readonly Take[];
  /** Whether the clips are known to have their floor at the file's origin. */
  readonly isOnFloor?: boolean;
  /** The bones as the skin was bound to them, if the file says. */
  readonly bindPose?: readonly Bone[];
}

export interface StoodRig extends Reading {
  /** A sentence, if the rest pose is not the file's. */
  readonly warnings: readonly string[];
}

const BIND_POSE = 'Its nodes do not stand square, so its skin’s bind pose serves as the rest pose.';
const MADE_POSE = 'It has no pose in which it stands square, so one was made to serve as the rest pose.';
const MAX_CLIPS = 12;
const MAX_GLIMPSES = 120;
/** As a share of the figure's size: a rest pose more lopsided than this is a pose from some animation. */
const MAX_LOPSIDEDNESS = 0.03;

/** Moments spread over some of the takes. */
export function glimpsesOf(takes: readonly Take[]): (rig: Rig) => Glimpse[][] {
  const some = spreadFrames(takes.length - 1, MAX_CLIPS).map((index) => takes[index]);
  return (rig) =>
    some.map((take) => {
      const intervals = intervalCount(take.timing);
      const count = Math.min(4 * intervals + 1, Math.floor(MAX_GLIMPSES / some.length));
      const step = Math.min(1, intervals / count);
      return range(count).map((index) => {
        const frame = (index * intervals) / count;
        return {
          pose: takeMatrices(rig, take, frame),
          next: takeMatrices(rig, take, Math.min(frame + step, intervals)),
        };
      });
    });
}

/** The joints turned as they are on average over some frames of a take. */
function meanPose({ bare, joints }: Figure, take: Take, frames: readonly number[]): Bone[] {
  return bare.bones.map((bone, index) => {
    const motion = take.bones[index]?.rotation;
    if (!motion || !joints.includes(index)) return bone;
    const rotation = frames
      .map((frame) => motion.at(frame))
      .reduce((sum: Quat, turn, count) => slerp(sum, turn, 1 / (count + 1)));
    return restBone(bone.name, bone.parent, { ...restTransform(bone), rotation });
  });
}

/** The way up in the clips, in the file's space: the rest pose's, as the pelvis carries it. */
function upInClips({ rig, up }: Reading, takes: readonly Take[]): Vec3 {
  const { pelvis } = rolesOf(rig);
  const poses = glimpsesOf(takes)(rig).flat();
  const carried = mean(poses.map(({ pose }) => rotate(invert(backToRest(rig, pose, pelvis)), UP)));
  return poses.length === 0 || carried[1] > 0.5 ? up : nearestAxis(rotate(invert(rig.stage.rotation), carried));
}

function withBody({ bones, body }: Rig, change: (bone: Bone) => Partial<Bone>): Bone[] {
  return bones.with(body, { ...bones[body], ...change(bones[body]) });
}

/** The height on the stage at which the feet mostly are in the clips. */
function floorOfClips(rig: Rig, takes: readonly Take[]): number {
  const contacts = rig.limbs.flatMap((limb) => limb.contacts);
  const lowest = (pose: Matrices): number =>
    extent(contacts.length > 0 ? contacts.map((contact) => contactPlace(pose, contact)) : origins(rig, pose), UP)[0];
  // A runner is in the air for much of the time.
  const floors = glimpsesOf(takes)(rig).map((clip) =>
    quantile(
      clip.map(({ pose }) => lowest(pose)),
      0.3,
    ),
  );
  return quantile(floors, 0.4) || 0;
}

/** Moves a bone's rest by an offset, and the stage with it, so that the rest pose stays and the clips move the other way. */
function withRestMoved(rig: Rig, bone: number, offset: Vec3): Rig {
  const space = parentSpace(rig, bone, restMatrices(rig));
  const translation = add(
    rig.bones[bone].translation,
    subtract(pointInside(...space, offset), pointInside(...space, ZERO)),
  );
  if (!translation.every(Number.isFinite)) return rig;
  const bones = rig.bones.with(bone, { ...rig.bones[bone], translation });
  return { ...rig, bones, stage: { ...rig.stage, offset: subtract(rig.stage.offset, offset) } };
}

/** Gives the rest pose and the clips one floor. A capture also keeps its place on that floor. */
function onFloorOfClips(rig: Rig, { bare, skin, takes, isOnFloor }: Figure, source: string | undefined): Rig {
  const [x, origin, z] = rig.stage.offset;
  if (rig.look.kind !== 'model') {
    const mover = lineage(rig, rig.body).find((bone) => bone === bare.body) ?? rig.body;
    return withRestMoved(rig, mover, [x, isOnFloor ? origin : floorOfClips(rig, takes), z]);
  }
  const [leg] = limbsOfKind(rig, 'leg');
  if (!leg || takes.length === 0 || Math.abs(origin) < 0.005 * restReach(rig, leg)) return rig;
  const near = 0.05 * restReach(rig, leg);
  const floor = floorOfClips(rig, takes);
  const isOnOrigin = Math.abs(floor - origin) < near;
  // A skin shows the floor, unless the clips are on the file's own floor and it is not. A bind pose may be anywhere.
  const isAdrift =
    isOnOrigin && (source === BIND_POSE ? Math.abs(floor - origin) < Math.abs(floor) : Math.abs(origin) > near);
  if (skin.count > 0 && source !== MADE_POSE && !isAdrift) return rig;
  return withRestMoved(rig, rig.body, [0, isOnOrigin ? origin : floor, 0]);
}

/** Reads a figure in the best rest pose to be had, and stands it on the stage in the file's own units. */
export function standRig(figure: Figure): StoodRig {
  const { bare, joints, skin, takes } = figure;
  const glimpses = glimpsesOf(takes);
  const read = (bones: readonly Bone[], givens: Givens = { roles: figure.roles }): Reading =>
    readRig({ ...bare, bones }, { skin, glimpses }, givens);
  const usual = figure.up ?? UP;
  const crookedness = ({ stands, lopsidedness, up }: Reading): number =>
    lopsidedness + (stands ? 0.5 * Number(dot(up, usual) < 0.5) : 1);
  let reading = read(bare.bones);
  let warning: string | undefined;

  const bound = crookedness(reading) > MAX_LOPSIDEDNESS ? figure.bindPose : undefined;
  const asBound = bound && read(bound);
  if (asBound && crookedness(asBound) < crookedness(reading) / 2) {
    [reading, warning] = [asBound, BIND_POSE];
  }

  let isFolded = false;
  if (takes.length > 0 && (!reading.stands || reading.lopsidedness > 10 * MAX_LOPSIDEDNESS)) {
    for (const frames of [spreadFrames(intervalCount(takes[0].timing), MAX_GLIMPSES), [0]]) {
      const moving = read(meanPose(figure, takes[0], frames));
      if (!moving.stands || (reading.stands && moving.lopsidedness > reading.lopsidedness / 2)) continue;
      [reading, isFolded] = [moving, true];
      break;
    }
  }
  if (reading.stands && (isFolded || reading.lopsidedness > MAX_LOPSIDEDNESS)) {
    const { rig, pairs } = reading;
    const legs = limbsOfKind(rig, 'leg');
    const isPerson = skin.count === 0 && legs.length === 2 && legs[0].bones.length === 2;
    const poses = [
      ...glimpses(rig)
        .flat()
        .map(({ pose }) => pose),
      ...(takes.length > 0 ? [] : [restMatrices(rig)]),
    ];
    const squared = read(squaredBones(rig, pairs, joints, isPerson ? poses : undefined));
    if (squared.stands && (isFolded || squared.lopsidedness < 0.7 * reading.lopsidedness)) {
      [reading, warning] = [squared, MADE_POSE];
    }
  }

  const up = figure.up ?? (reading.stands && dot(reading.up, UP) < 0.5 ? upInClips(reading, takes) : reading.up);
  if (dot(up, reading.up) < 0.5) {
    const { rig } = reading;
    const outer = multiply(invert(rig.stage.rotation), orientationOf(...parentSpace(rig, rig.body, restMatrices(rig))));
    const raise = [invert(outer), shortestTurn(reading.up, up), outer].reduce(multiply);
    reading = read(reading.stands ? withBody(rig, ({ pre }) => ({ pre: multiply(raise, pre) })) : rig.bones, {
      ...figure,
      up,
    });
  }
  return {
    ...reading,
    rig: onFloorOfClips(reading.rig, figure, warning),
    warnings: warning ? [warning] : [],
  };
}

/** The same rig, shown larger or smaller by a factor. */
export function resized(rig: Rig, factor: number): Rig {
  const { stage } = rig;
  return {
    ...rig,
    stage: { ...stage, metresPerUnit: stage.metresPerUnit * factor, offset: scale(stage.offset, factor) },
  };
}
