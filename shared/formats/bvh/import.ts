import { IDENTITY } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { length, mainAxis, ONE, UNIT_VECTORS } from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { NO_SKIN } from '../../model/rig/skin.ts';
import { restReach } from '../../tools/anatomy/soles.ts';
import { withChannels } from '../../tools/rigging/channels.ts';
import { freedomsFor, type Imported, importTake, restTake } from '../../tools/rigging/importTakes.ts';
import { type LengthUnit, likeliestUnit, METRES_PER_UNIT } from '../../tools/rigging/place.ts';
import { bareRig, restBone } from '../../tools/rigging/skeleton.ts';
import { resized, standRig } from '../../tools/rigging/standRig.ts';
import { type Take, withRestHeld } from '../../tools/rigging/take.ts';
import { checkFileSize, withoutExtension } from '../common/fileRules.ts';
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

/** The joint whose position channels place the figure: the root, or the hips of a root that only carries them. */
function moverOf({ joints }: BvhFile): number {
  const hasOneChild = joints.filter(({ parent }) => parent <= 0).length === 2;
  const staysOut = joints[1]?.channels.some(({ kind }) => kind === 'position') && length(joints[0].offset) === 0;
  return hasOneChild && staysOut ? 1 : 0;
}

/** With its angles at 0. A joint with no OFFSET rests where it starts. */
function restRig(file: BvhFile, take: Take): Rig {
  const freshName = createNamer();
  const bones = file.joints.map(({ name, parent, offset }, index) => {
    const motion = take.bones[index];
    const isCarrier = parent < 0 && moverOf(file) !== 0 && index === 0;
    const start = !isCarrier && (parent < 0 || length(offset) === 0) ? motion?.translation?.at(0) : undefined;
    return restBone(freshName(name), parent, { translation: start ?? offset, rotation: IDENTITY, scale: ONE });
  });
  return { ...bareRig(take.name, bones, { kind: 'bones' }), body: moverOf(file) };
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
  const bare = restRig(file, read);
  const take = withRestHeld(read, bare);
  const joints = range(file.joints.length).filter(
    (bone) => file.joints[bone].parent < 0 || file.joints[bone].channels.length > 0,
  );
  const stood = standRig({
    bare,
    joints,
    skin: NO_SKIN,
    takes: [take],
    up: options.up && UNIT_VECTORS[UP_AXES.indexOf(options.up)],
    isOnFloor: file.isOwn,
  });
  warnings.push(...stood.warnings);
  const { size, up } = stood;
  const [leg] = limbsOfKind(stood.rig, 'leg');
  const units =
    options.units ?? (leg ? likeliestUnit(restReach(stood.rig, leg), USUAL.leg) : likeliestUnit(size || 1, USUAL.size));
  const metresPerUnit = METRES_PER_UNIT[units];
  const placed = resized(stood.rig, metresPerUnit);
  const rig = withChannels(placed, stood.pairs, freedomsFor(placed, joints, [take], size), [take]);
  const { sequence, error } = importTake(rig, take, size * metresPerUnit, false);
  return { sequences: [sequence], errors: [error], warnings, options: { units, up: UP_AXES[mainAxis(up)] } };
}
