import { pointInside } from '../../base/math/matrix.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import {
  across,
  add,
  distance,
  FORWARD,
  length,
  mean,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  UP,
  type Vec3,
  vectorOf,
  ZERO,
} from '../../base/math/vector.ts';
import { sentenceCase } from '../../base/text.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import { type Chain, jointPoints } from '../../model/rig/limb.ts';
import type { BonePoint, Limb, Rig } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { childrenOf, lineage } from '../../model/rig/structure.ts';
import { strayOf } from './branches.ts';
import type { LimbBones } from './chains.ts';
import { kneeOffset } from './facing.ts';
import { restReach } from './soles.ts';
import { average, extent, type Survey } from './survey.ts';

const KIND_ORDER: readonly Limb['kind'][] = ['arm', 'leg', 'wing', 'tail'];
const BACKWARD: Vec3 = [0, 0, -1];

/** Where a limb with no end bone stops: at the bones that leave it, or the end of its skin, or as far on again. */
function farEnd({ rig, at, tips, size }: Survey, bone: number): Vec3 {
  const children = childrenOf(rig.bones)[bone].map((child) => at[child]);
  const onward = subtract(at[bone], at[rig.bones[bone].parent] ?? at[bone]);
  const ends = [...(children.length > 1 ? [mean(children)] : []), tips[bone], ...children, add(at[bone], onward)];
  return ends.find((end) => distance(end, at[bone]) > 0.01 * size) ?? subtract(at[bone], scale(UP, 0.1 * size || 1));
}

/** The point of a stiff leg's underside that is nearest to being below its top. */
function underside({ at, flesh }: Survey, bone: number): Vec3 {
  const [low, high] = extent(flesh[bone], UP);
  const bottom = flesh[bone].filter(([, y]) => y <= low + 0.1 * (high - low));
  return vectorOf((axis) => (axis === 1 ? low : clamp(at[bone][axis], ...extent(bottom, UNIT_VECTORS[axis]))));
}

function tipOf(survey: Survey, kind: Limb['kind'], { bones, end }: LimbBones): BonePoint {
  const { rig, at } = survey;
  const last = bones[bones.length - 1];
  if (end !== last && lineage(rig, end).includes(last)) return { bone: end, point: ZERO };
  const far = kind === 'leg' && survey.flesh[last].length > 0 ? underside(survey, last) : farEnd(survey, last);
  return { bone: last, point: pointInside(restMatrices(rig), last, end === last ? far : at[end]) };
}

/** Bones outside the figure that move no skin, stand at the limb's tip, and stay there in the clips. */
function followersOf(survey: Survey, chain: Chain): number[] {
  const { rig, at, isSolid, skin } = survey;
  const tip = contactPlace(restMatrices(rig), chain.tip);
  const reach = restReach(rig, chain);
  const found = range(at.length).filter((bone) => {
    if (distance(at[bone], tip) > (chain.tip.point === ZERO ? 0.01 : 0.2) * reach) return false;
    const line = lineage(rig, bone);
    if ((skin.count > 0 && isSolid[bone]) || line.includes(chain.root) || line.includes(chain.end)) return false;
    return (strayOf(survey, bone, chain.end) ?? 0) < 0.05 * reach;
  });
  return found.filter((bone) => !found.includes(rig.bones[bone].parent));
}

/** The way that the joint is bent at rest if it clearly is, or else as the clips bend it, or else the usual way. */
function bendOf(survey: Survey, limb: Limb): Vec3 {
  const [top, joint, ...below] = jointPoints(limb).map((each) => contactPlace(restMatrices(survey.rig), each));
  const line = subtract(below.at(-1) ?? joint, top);
  const offset = across(subtract(joint, top), normalize(line));
  const isBent = length(offset) > 0.08 * length(line);
  if (limb.kind === 'tail') return isBent ? normalize(offset) : UP;
  if (limb.kind !== 'leg') return isBent ? normalize(offset) : BACKWARD;
  const hangs = -line[1] > 0.7 * length(line);
  if (!hangs) return isBent ? normalize(offset) : UP;
  const moving = average(survey.clips.flat().map(({ pose }) => kneeOffset(survey, limb, pose)));
  const sign = isBent ? offset[2] : Math.abs(moving) > 0.02 ? moving : limb.bend[2];
  return sign < 0 ? BACKWARD : FORWARD;
}

/** A limb of these bones, not yet named, and with no sole. */
export function buildLimb(survey: Survey, kind: Limb['kind'], bones: LimbBones, isFrontLeg = false): Limb {
  const chain: Chain = {
    root: bones.root,
    bones: bones.bones,
    end: bones.end,
    tip: tipOf(survey, kind, bones),
    followers: [],
  };
  const limb: Limb = { name: '', kind, side: 'centre', ...chain, bend: isFrontLeg ? BACKWARD : FORWARD, contacts: [] };
  const followers = kind === 'leg' || kind === 'arm' ? followersOf(survey, chain) : [];
  return { ...limb, followers, bend: bendOf(survey, limb) };
}

/** Gives limbs the sides and names that their places on the stage earn. Right before left, and front before back. */
export function namedLimbs(rig: Rig, limbs: readonly Limb[]): Limb[] {
  const placeOf = ({ bones, tip }: Limb): Vec3 =>
    mean([restOrigins(rig)[bones[0]], restOrigins(rig)[bones[0]], contactPlace(restMatrices(rig), tip)]);
  const sideOf = (limb: Limb): Limb['side'] => {
    const alike = limbs.filter(({ kind }) => kind === limb.kind);
    const centre = alike.length % 2 === 0 ? mean(alike.map(placeOf))[0] : 0;
    const out = placeOf(limb)[0] - centre;
    if (limb.kind === 'tail' || Math.abs(out) < 0.005 * restReach(rig, limb)) return 'centre';
    return out > 0 ? 'left' : 'right';
  };
  return (['right', 'left', 'centre'] as const).flatMap((side) =>
    KIND_ORDER.flatMap((kind) => {
      const alike = limbs.filter((limb) => limb.kind === kind && sideOf(limb) === side);
      const nouns = [[kind], kind === 'leg' ? ['front leg', 'hind leg'] : undefined][alike.length - 1];
      const rank = (limb: Limb): number => placeOf(limb)[kind === 'arm' ? 1 : 2];
      return alike
        .sort((a, b) => rank(b) - rank(a))
        .map(({ root, bones, end, tip, followers, bend, contacts }, index): Limb => {
          const noun = nouns?.[index] ?? `${kind} ${index + 1}`;
          const name = sentenceCase(side === 'centre' ? noun : `${side} ${noun}`);
          return { name, kind, side, root, bones, end, tip, followers, bend, contacts };
        });
    }),
  );
}
