import { pointInside, transformPoint } from '../../base/math/matrix.ts';
import { IDENTITY, multiply, shortestTurn } from '../../base/math/quaternion.ts';
import { range, spreadFrames } from '../../base/math/scalar.ts';
import {
  add,
  dot,
  length,
  mainAxis,
  mean,
  nearestAxis,
  ONE,
  subtract,
  UNIT_VECTORS,
  UP,
  type Vec3,
  ZERO,
} from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { origins, parentSpace, restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Bone, Rig } from '../../model/rig/rig.ts';
import { type Anatomy, guessAnatomy, legDirection, standing } from '../../tools/rigging/anatomy.ts';
import { withChannels } from '../../tools/rigging/channels.ts';
import { freedomsFor, type Imported, importTake, restTake } from '../../tools/rigging/importTakes.ts';
import { limbLength } from '../../tools/rigging/limbs.ts';
import { type LengthUnit, likeliestUnit, METRES_PER_UNIT, placeOnStage } from '../../tools/rigging/place.ts';
import { bareRig, restBone, sizeOf } from '../../tools/rigging/skeleton.ts';
import { type Take, takeMatrices, withRestHeld } from '../../tools/rigging/take.ts';
import { checkFileSize, withoutExtension } from '../fileRules.ts';
import { type BvhFile, readBvh } from './read.ts';
import { positionsRepeatOffsets, takeOfBvh } from './take.ts';

export const UP_AXES = ['x', 'y', 'z'] as const;

/** A BVH file says neither. What is left out is guessed. */
export interface BvhOptions {
  readonly units?: LengthUnit;
  readonly up?: (typeof UP_AXES)[number];
}

export interface ImportedBvh extends Imported {
  /** As given, or as guessed. */
  readonly options: Required<BvhOptions>;
}

/** In metres. */
const USUAL = { leg: 0.85, size: 1.7 };
const SAMPLED_FRAMES = 120;

/** The joint whose position channels place the figure: the root, or the hips of a root that only carries them. */
function moverOf({ joints }: BvhFile): number {
  const hasOneChild = joints.filter(({ parent }) => parent <= 0).length === 2;
  const staysOut = joints[1]?.channels.some(({ kind }) => kind === 'position') && length(joints[0].offset) === 0;
  return hasOneChild && staysOut ? 1 : 0;
}

/** With its angles at 0, or as they are in the first frame. A joint with no OFFSET rests where it starts. */
function restRig(file: BvhFile, take: Take, posed: boolean): Rig {
  const freshName = createNamer();
  const bones = file.joints.map(({ name, parent, offset }, index) => {
    const motion = take.bones[index];
    const isCarrier = parent < 0 && moverOf(file) !== 0 && index === 0;
    const start = !isCarrier && (parent < 0 || length(offset) === 0) ? motion?.translation?.at(0) : undefined;
    const rotation = (posed ? motion?.rotation?.at(0) : undefined) ?? IDENTITY;
    return restBone(freshName(name), parent, { translation: start ?? offset, rotation, scale: ONE });
  });
  return bareRig(take.name, bones, { kind: 'bones' });
}

/** Some programs lay every bone along one axis, so that with its angles at 0 the legs lie inside the trunk. */
function isFolded(rig: Rig, { limbs: [legs, arms] }: Anatomy): boolean {
  if (!arms) return false;
  const at = restOrigins(rig);
  const rise = legDirection(legs, at);
  return dot(subtract(at[arms[0].upper], at[legs[0].upper]), rise) < -0.4 * dot(rise, rise);
}

function withRoots(rig: Rig, change: (root: Bone) => Partial<Bone>): Rig {
  return { ...rig, bones: rig.bones.map((bone) => (bone.parent < 0 ? { ...bone, ...change(bone) } : bone)) };
}

/** Y if the rest pose or the motion stands along it, or else the motion's. */
function guessUp(rig: Rig, { limbs: [legs] }: Anatomy, take: Take): Vec3 {
  if (!legs) return UP;
  const frames = spreadFrames(take.timing.frameCount - 1, SAMPLED_FRAMES);
  const moving = mean(frames.map((frame) => legDirection(legs, origins(rig, takeMatrices(rig, take, frame)))));
  return mainAxis(legDirection(legs, restOrigins(rig))) === 1 ? UP : UNIT_VECTORS[mainAxis(moving)];
}

/** The height on the stage at which the feet mostly are in the motion. */
function floorOfTake(rig: Rig, take: Take): number {
  const contacts = rig.limbs.flatMap((limb) => limb.contacts);
  const heights = spreadFrames(take.timing.frameCount - 1, SAMPLED_FRAMES).map((frame) => {
    const matrices = takeMatrices(rig, take, frame);
    const points = contacts.map(({ bone, point }) => transformPoint(matrices, bone, point));
    return Math.min(...(points.length > 0 ? points : origins(rig, matrices)).map(([, y]) => y));
  });
  return heights.sort((a, b) => a - b)[Math.floor(heights.length / 3)];
}

/** Stands the rest pose on the take's floor at the file's origin, so that the take keeps its place on the stage. */
function atOriginOfTake(rig: Rig, file: BvhFile, floor: number): Rig {
  const [x, y, z] = rig.stage.offset;
  const shifted = (bone: Bone, index: number): Bone => {
    const space = parentSpace(rig, index, restMatrices(rig));
    const shift = subtract(pointInside(...space, [x, floor, z]), pointInside(...space, ZERO));
    return { ...bone, translation: add(bone.translation, shift) };
  };
  const mover = moverOf(file);
  const bones = rig.bones.map((bone, index) =>
    (mover > 0 ? index === mover : bone.parent < 0) ? shifted(bone, index) : bone,
  );
  return { ...rig, bones, stage: { ...rig.stage, offset: [0, y - floor, 0] } };
}

/**
 * Motion capture as one sequence on a rig of its own.
 * @throws InputError that names the line, for a file that is broken, short or past a limit.
 */
export function importBvh(bytes: Uint8Array, fileName: string, given: BvhOptions = {}): ImportedBvh {
  checkFileSize(fileName, bytes.length);
  const file = readBvh(bytes, fileName);
  const options: BvhOptions = file.isOwn ? { units: given.units ?? 'm', up: given.up ?? 'y' } : given;
  const name = withoutExtension(fileName);
  const warnings = [...file.warnings];
  if (positionsRepeatOffsets(file)) {
    warnings.push('The position channels repeat the OFFSETs, so they replace them instead of adding to them.');
  }
  const read = file.frameCount > 0 ? takeOfBvh(file, name) : { ...restTake(), name };
  let bare = restRig(file, read, false);
  const take = withRestHeld(read, bare);
  if (isFolded(bare, guessAnatomy(bare))) {
    bare = restRig(file, take, true);
    warnings.push('With its angles at 0 the skeleton is folded up, so its first frame serves as the rest pose.');
  }

  const lying = guessAnatomy(bare);
  const up = options.up ? UNIT_VECTORS[UP_AXES.indexOf(options.up)] : guessUp(bare, lying, take);
  const [legs] = lying.limbs;
  const raise = legs ? shortestTurn(nearestAxis(legDirection(legs, restOrigins(bare))), up) : IDENTITY;
  bare = withRoots(bare, ({ pre }) => ({ pre: multiply(raise, pre) }));
  const anatomy = standing(bare, guessAnatomy(bare), up);
  const size = sizeOf(restOrigins(bare));
  const units =
    options.units ??
    (legs ? likeliestUnit(limbLength(bare, legs[0]), USUAL.leg) : likeliestUnit(size || 1, USUAL.size));
  const metresPerUnit = METRES_PER_UNIT[units];

  const stood = placeOnStage(bare, anatomy, { up, metresPerUnit, bounds: [], mainBone: moverOf(file) });
  const placed = atOriginOfTake(stood, file, file.isOwn ? stood.stage.offset[1] : floorOfTake(stood, take));
  const joints = range(file.joints.length).filter(
    (bone) => file.joints[bone].parent < 0 || file.joints[bone].channels.length > 0,
  );
  const rig = withChannels(placed, anatomy.pairs, freedomsFor(placed, joints, [take], size), [take]);
  const { sequence, error } = importTake(rig, take, size * metresPerUnit, false);
  return { sequences: [sequence], errors: [error], warnings, options: { units, up: UP_AXES[mainAxis(up)] } };
}
