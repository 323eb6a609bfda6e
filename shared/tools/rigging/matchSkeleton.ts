import { axisOf } from '../../base/math/matrix.ts';
import { median } from '../../base/math/scalar.ts';
import { dot, length, normalize } from '../../base/math/vector.ts';
import { parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { bonesToEnd, isDetached } from '../../model/rig/limb.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { joints, lineage } from '../../model/rig/structure.ts';

// Nothing here reads a bone's rotation or a rig's stage, so neither the pose that a file's nodes stand in nor resizing
// changes the answer.

/** Of the smaller skeleton's joints, the share that must be found in the other. */
const MIN_SHARED = 0.8;
/** Of the bones that can be compared, the share that must agree. Others may have been moved by the pose. */
const MIN_AGREEING = 0.8;
/** One skeleton fitted to two bodies has its bones within about 30° of each other. Other conventions are 90° apart. */
const MIN_AXIS_LIKENESS = Math.cos(Math.PI / 6);
const LENGTH_TOLERANCE = 0.005;

export interface SkeletonMatch {
  /** For each of the target's bones, the source's bone of that name, or −1. */
  readonly sources: readonly number[];
  /** What takes a length in the source's file to one in the target's. */
  readonly size: number;
  /** False for one skeleton fitted to two different bodies. */
  readonly hasSameProportions: boolean;
}

/** Without the prefix that programs add and change: "hips" for "mixamorig1:Hips", and for "mixamorig_Hips". */
function plainName(name: string): string {
  return name.replace(/^.*[:|]|^mixamorig\d*_?/i, '').toLowerCase();
}

function sourcesByName(source: Rig, target: Rig): number[] {
  const exact = new Map(source.bones.map(({ name }, bone) => [name, bone]));
  const plain = new Map(source.bones.map(({ name }, bone) => [plainName(name), bone]));
  const sources = target.bones.map(({ name }) => exact.get(name) ?? -1);
  const taken = new Set(sources);
  return sources.map((found, bone) => {
    const similar = plain.get(plainName(target.bones[bone].name)) ?? -1;
    if (found >= 0 || taken.has(similar)) return found;
    taken.add(similar);
    return similar;
  });
}

/** The length in a rig's file of a unit of the space that a bone moves in. */
export function unitOf(rig: Rig, bone: number): number {
  return length(axisOf(...parentSpace(rig, bone, restMatrices(rig)), 0)) / rig.stage.metresPerUnit;
}

/**
 * Pairs the bones of two imported rigs that are one skeleton: the same names, in the same hierarchy, with the same axes.
 * Either may have bones that the other lacks. Undefined if they are different skeletons.
 */
export function matchSkeleton(source: Rig, target: Rig): SkeletonMatch | undefined {
  if (![source, target].every(({ look }) => look.kind === 'model' || look.kind === 'bones')) return undefined;
  const sources = sourcesByName(source, target);
  const matched = [...sources.keys()].filter((bone) => sources[bone] >= 0);
  const limbBones = target.limbs.filter(({ kind }) => kind === 'leg' || kind === 'arm').flatMap(bonesToEnd);
  const wanted = MIN_SHARED * Math.min(joints(source).length, joints(target).length);
  if (matched.length < Math.max(wanted, 2) || limbBones.some((bone) => sources[bone] < 0)) return undefined;

  const inSource = new Set(sources);
  const keepsHierarchy = matched.every((bone) => {
    const above = lineage(target, bone).find((each) => each !== bone && sources[each] >= 0);
    const theirs = lineage(source, sources[bone]).find((each) => each !== sources[bone] && inSource.has(each));
    return theirs === (above === undefined ? undefined : sources[above]);
  });
  if (!keepsHierarchy) return undefined;

  // The body and IK feet stand wherever the pose puts them. Any other bone's offset from its parent is its build.
  const free = new Set([...lineage(target, target.body), ...target.limbs.filter(isDetached).map(({ end }) => end)]);
  const offsets = matched
    .filter((bone) => !free.has(bone) && target.bones[bone].parent >= 0)
    .filter((bone) => sources[target.bones[bone].parent] === source.bones[sources[bone]].parent)
    .map((bone) => {
      const [ours, theirs] = [target.bones[bone].translation, source.bones[sources[bone]].translation];
      return {
        bone,
        ours: length(ours) * unitOf(target, bone),
        theirs: length(theirs) * unitOf(source, sources[bone]),
        likeness: dot(normalize(ours), normalize(theirs)),
      };
    });
  const longest = Math.max(...offsets.map(({ ours }) => ours));
  const compared = offsets.filter(({ ours, theirs }) => ours > 0.01 * longest && theirs > 0);
  if (compared.length === 0) return undefined;
  // A limb's first bone sits where the body's width puts it. Those below it lie along the limb.
  const alongLimbs = compared.filter(
    ({ bone }) => limbBones.includes(bone) && limbBones.includes(target.bones[bone].parent),
  );
  const mostAndLimbs = (test: (offset: (typeof offsets)[number]) => boolean): boolean =>
    compared.filter(test).length >= MIN_AGREEING * compared.length && alongLimbs.every(test);
  if (!mostAndLimbs(({ likeness }) => likeness > MIN_AXIS_LIKENESS)) return undefined;

  const usual = median(compared.map(({ ours, theirs }) => ours / theirs));
  const hasSameProportions = mostAndLimbs(
    ({ ours, theirs, likeness }) => Math.abs(ours - usual * theirs) <= LENGTH_TOLERANCE * ours && likeness > 0.9995,
  );
  // Steps and the height of the hips go with the legs.
  const legBones = target.limbs.filter(({ kind }) => kind === 'leg').flatMap(bonesToEnd);
  const legs = alongLimbs.filter(({ bone }) => legBones.includes(bone));
  const total = (side: 'ours' | 'theirs'): number => legs.reduce((sum, offset) => sum + offset[side], 0);
  const size = hasSameProportions || legs.length === 0 ? usual : total('ours') / total('theirs');
  return { sources, size: Math.abs(size - 1) < 1e-4 ? 1 : size, hasSameProportions };
}
