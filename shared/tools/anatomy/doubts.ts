import { originOf } from '../../base/math/matrix.ts';
import { distance, UP } from '../../base/math/vector.ts';
import { quoted } from '../../base/text.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import { bonesToEnd, isDetached, limbsOfKind } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { limbOf, lineage, subtree } from '../../model/rig/structure.ts';
import { strayOf } from './branches.ts';
import { isNamed } from './names.ts';
import { restReach } from './soles.ts';
import { average, best, extent, quantile, type Survey } from './survey.ts';
import type { BonePair } from './symmetry.ts';

export const QUESTIONS = {
  up: 'It could stand in more than one way. Is it the right way up?',
  facing: 'Its feet, knees and head do not show which way it faces. Does it face the arrow?',
} as const;

function lowestSole(legs: readonly Limb[], pose: Float64Array): number {
  return Math.min(...legs.flatMap(({ contacts }) => contacts.map((contact) => contactPlace(pose, contact)[1])));
}

/** At rest, the feet should be the lowest part of the body. A tail may drag, and a prop may lie anywhere. */
function skinBelowFeet({ rig, flesh }: Survey, legs: readonly Limb[], reach: number): string[] {
  const lows = flesh.map((points, bone) => {
    const limb = limbOf(rig, bone);
    const isBody = limb
      ? limb.kind === 'leg' || bonesToEnd(limb).includes(bone)
      : bone !== rig.body && lineage(rig, bone).includes(rig.body);
    return isBody && limb?.kind !== 'tail' ? extent(points, UP)[0] : Infinity;
  });
  const bone = lows.indexOf(Math.min(...lows));
  if (!(lows[bone] < lowestSole(legs, restMatrices(rig)) - 0.15 * reach)) return [];
  return [`${quoted(rig.bones[bone].name)} reaches well below the feet. Which bones are the legs?`];
}

/** In some clip, the feet should be what is lowest. Legs that are named so may be in a handstand. */
function otherBoneOnFloor(
  { rig, clips, isSolid }: Survey,
  pairs: readonly BonePair[],
  legs: readonly Limb[],
  reach: number,
): string[] {
  if (clips.length === 0 || isNamed(rig, legs.flatMap(bonesToEnd), 'leg')) return [];
  const others = pairs.flat().filter((bone) => isSolid[bone] && limbOf(rig, bone)?.kind !== 'leg');
  const moments = clips.flat().map(({ pose }) => {
    const bone = best(others, (each) => -originOf(pose, each)[1]) ?? -1;
    return { bone, lead: bone < 0 ? 0 : lowestSole(legs, pose) - originOf(pose, bone)[1] };
  });
  if (
    quantile(
      moments.map(({ lead }) => lead),
      0.1,
    ) <
    0.25 * reach
  )
    return [];
  return [
    `In its clips ${quoted(rig.bones[moments[0].bone].name)} is on the floor, and the feet are not. Which bones are the legs?`,
  ];
}

/** A limb's bones should stay joined in the clips. */
function limbsComingApart(survey: Survey): string[] {
  const { rig, clips, at } = survey;
  const poses = clips.flat().map(({ pose }) => pose);
  const limb = rig.limbs.find((each) => {
    const bones = bonesToEnd(each);
    const reach = restReach(rig, each);
    if (each.kind !== 'leg' && each.kind !== 'arm') return false;
    if (isDetached(each) && (strayOf(survey, each.end, each.tip.bone) ?? 0) > 0.3 * reach) return true;
    return bones.slice(1).some((bone, above) => {
      const gaps = poses.map((pose) => distance(originOf(pose, bone), originOf(pose, bones[above])));
      return quantile(gaps, 0.9) - quantile(gaps, 0.1) > 0.4 * reach + 0.2 * distance(at[bone], at[bones[above]]);
    });
  });
  return limb ? [`The ${limb.name.toLowerCase()} comes apart in its clips. Are its bones the right ones?`] : [];
}

/** Large paired parts that are in no limb, on a figure that lacks limbs, are most likely limbs whose bones are not linked. */
function partsLeftOver({ rig, at, tips, size, isSolid, skin }: Survey, pairs: readonly BonePair[]): string[] {
  const legs = limbsOfKind(rig, 'leg');
  const firsts = new Set(pairs.map(([left]) => left));
  const carriers = new Set(rig.limbs.flatMap(({ root }) => lineage(rig, root)));
  const spare = [...firsts].filter((bone) => {
    if (firsts.has(rig.bones[bone].parent) || limbOf(rig, bone) || carriers.has(bone) || !isSolid[bone]) return false;
    if (lineage(rig, bone).includes(rig.head ?? -1) || isNamed(rig, [bone], 'control')) return false;
    return skin.count === 0 || subtree(rig, bone).some((each) => distance(tips[each], at[bone]) > 0.08 * size);
  });
  const isWhole = legs.length > 0 && rig.limbs.every(({ kind, bones }) => bones.length > 1 || kind === 'tail');
  const hasUpper = legs.length > 2 || rig.limbs.some(({ kind }) => kind === 'arm' || kind === 'wing');
  if (
    legs.length === 0 &&
    spare.length + rig.limbs.filter(({ side }) => side === 'left').length >= 2 &&
    (skin.count > 0 || spare.some((bone) => subtree(rig, bone).length > 2))
  ) {
    return ['No legs were found that reach the floor. Which bones are the legs, if it has any?'];
  }
  const isArmLike = (bone: number): boolean =>
    subtree(rig, bone).length > 1 && legs.every(({ bones }) => at[bone][1] > 1.2 * at[bones[0]][1]);
  const isSuspect = spare.length > (isWhole && !spare.some(isArmLike) ? 1 : 0);
  if (legs.length === 0 || (isWhole && hasUpper) || !isSuspect) return [];
  const names = spare.slice(0, 2).map((bone) => quoted(rig.bones[bone].name));
  return [`No limb has ${names.join(' or ')}. Bones may not hang from those that they follow. Are the limbs complete?`];
}

/** Checks a reading against the rig's own skin and clips. Each doubt is a finding and a question. */
export function doubtsAbout(survey: Survey, pairs: readonly BonePair[]): string[] {
  const legs = limbsOfKind(survey.rig, 'leg');
  const reach = average(legs.map((leg) => restReach(survey.rig, leg)));
  const ofFeet =
    legs.length > 0 ? [...skinBelowFeet(survey, legs, reach), ...otherBoneOnFloor(survey, pairs, legs, reach)] : [];
  return [...ofFeet.slice(0, 1), ...limbsComingApart(survey), ...partsLeftOver(survey, pairs)];
}
