import type { RotationOrder } from '../../base/math/euler.ts';
import { axisOf } from '../../base/math/matrix.ts';
import type { Quat } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { AXES, dot, length, normalize, type Vec3 } from '../../base/math/vector.ts';
import { movePerCount, parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { moveChannel, rotateChannel, scaleChannel } from '../../model/rig/channel.ts';
import { isDetached } from '../../model/rig/limb.ts';
import type { Channel, MirrorPair, Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { alignedBones, safestOrder, turnsOf, usualOrder } from './axes.ts';
import { identified } from './rigId.ts';
import type { Take } from './take.ts';

/** The bones that have channels of each kind. */
export type Freedoms = Readonly<Record<Channel['kind'], ReadonlySet<number>>>;

function moveChannels(rig: Rig, bone: number): Channel[] {
  return AXES.map((axis) => {
    const unit = length(axisOf(...parentSpace(rig, bone, restMatrices(rig)), axis));
    return moveChannel(bone, axis, rig.millimetresPerCount / 1000 / (unit || rig.stage.metresPerUnit));
  });
}

/** The bones that must be free to move and turn, whether or not a clip moves them. */
function movingBones(rig: Rig): Set<number> {
  const ofLimbs = rig.limbs.flatMap((limb) => [
    ...limb.followers,
    ...(isDetached(limb) ? [limb.end] : []),
    // A leg with no knee slides at its hip.
    ...(limb.kind === 'leg' && limb.bones.length === 1 ? limb.bones : []),
  ]);
  return new Set([rig.body, rolesOf(rig).pelvis, ...ofLimbs]);
}

/** Moves and scales follow the file's own axes, so each is paired with whichever one points the mirrored way. */
function mirrorPairs(rig: Rig, [leftBone, rightBone]: BonePair): MirrorPair[] {
  const rest = restMatrices(rig);
  const direction = (channel: number): Vec3 => {
    const { kind, bone, axis } = rig.channels[channel];
    return normalize(kind === 'move' ? movePerCount(rig, channel, rest) : axisOf(rest, bone, axis));
  };
  return channelsByBone(rig)[leftBone].flatMap((left) =>
    channelsByBone(rig)[rightBone].flatMap((right): MirrorPair[] => {
      const { kind, axis } = rig.channels[left];
      if (rig.channels[right].kind !== kind || (leftBone === rightBone && right < left)) return [];
      if (kind === 'rotate')
        return rig.channels[right].axis === axis ? [{ left, right, sign: axis === 0 ? 1 : -1 }] : [];
      const [x, y, z] = direction(left);
      const likeness = dot([-x, y, z], direction(right));
      return Math.abs(likeness) < 0.9 ? [] : [{ left, right, sign: kind === 'move' && likeness < 0 ? -1 : 1 }];
    }),
  );
}

/**
 * Gives a rig that stands on the stage its channels, its mirror table and its id. Partners get the same channels, in a
 * rotation order that suits `takes`, unless `keptOrder` gives one.
 */
export function withChannels(
  placed: Rig,
  pairs: readonly BonePair[],
  freedoms: Freedoms,
  takes: readonly Take[],
  keptOrder?: (pair: BonePair) => RotationOrder | undefined,
): Rig {
  const bones = alignedBones(placed, pairs);
  const moving = movingBones(placed);
  const paired = new Set(pairs.flat());
  const singles = range(bones.length).filter((bone) => !paired.has(bone));
  const groups = [...pairs, ...singles.map((bone): BonePair => [bone, bone])];
  const byBone: Channel[][] = [];
  for (const pair of groups) {
    const has = (kind: Channel['kind']): boolean =>
      pair.some((bone) => freedoms[kind].has(bone) || (kind !== 'scale' && moving.has(bone)));
    const turns = (): Quat[] =>
      [...new Set(pair)].flatMap((bone) =>
        takes.flatMap((take) => {
          const motion = take.bones[bone]?.rotation;
          return motion ? turnsOf(bones[bone], motion) : [];
        }),
      );
    const order = keptOrder?.(pair) ?? safestOrder(usualOrder(placed, pair), turns());
    for (const bone of pair) {
      byBone[bone] = [
        ...(has('move') ? moveChannels(placed, bone) : []),
        ...(has('rotate') ? order.map((axis) => rotateChannel(bone, axis)) : []),
        ...(has('scale') ? AXES.map((axis) => scaleChannel(bone, axis)) : []),
      ];
    }
  }
  const rig = { ...placed, bones, channels: byBone.flat() };
  // A bone that hangs on one side with no partner, such as a prop, has no mirror image.
  const sided = new Set(paired);
  for (const bone of singles) if (sided.has(bones[bone].parent)) sided.add(bone);
  const mirrored = groups.filter(([left, right]) => left !== right || !sided.has(left));
  return identified({ ...rig, mirror: mirrored.flatMap((pair) => mirrorPairs(rig, pair)) });
}
