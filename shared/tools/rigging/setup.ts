import { InputError } from '../../base/errors.ts';
import { pointInside, transformPoint } from '../../base/math/matrix.ts';
import { multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, FORWARD, scale, type Vec3 } from '../../base/math/vector.ts';
import { restMatrices, restOrigins } from '../../evaluate/kinematics/forward.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { joints, lineage, oppositeBone, subtree } from '../../model/rig/structure.ts';
import { bonesOf, chainOf, footContacts, type LimbBones, limbFrom, reachesFloor } from './limbs.ts';
import type { BonePair } from './pairs.ts';

/** What was guessed about an imported rig, and may be corrected. Each function here gives a corrected one. */
export interface RigSetup extends Pick<Rig, 'stage' | 'body' | 'limbs'> {
  /** In either order: the stage shows which is the left. */
  readonly pairs: readonly BonePair[];
}

export function setupOf(rig: Rig): RigSetup {
  const pairs = joints(rig).map((bone): BonePair => [bone, oppositeBone(rig, bone)]);
  return { stage: rig.stage, body: rig.body, limbs: rig.limbs, pairs: pairs.filter(([a, b]) => a < b) };
}

function withContactsGuessed(rig: Rig, limbs: readonly Limb[], changed: (limb: Limb) => boolean): Limb[] {
  const isPaw = limbs.filter(({ kind }) => kind === 'leg').length > 2;
  return limbs.map((limb) =>
    changed(limb) ? { ...limb, contacts: limb.kind === 'leg' ? footContacts(rig, bonesOf(limb), isPaw) : [] } : limb,
  );
}

/** Turns the figure on the stage, and stands it on the floor again. */
export function turnedSetup(rig: Rig, turn: Quat): RigSetup {
  const turned = { ...rig.stage, rotation: multiply(turn, rig.stage.rotation), offset: rotate(turn, rig.stage.offset) };
  const at = restOrigins({ ...rig, stage: turned });
  const isTipped = Math.abs(turn[0]) + Math.abs(turn[2]) > 1e-9;
  const lowest = Math.min(...subtree(rig, rig.body).map((bone) => at[bone][1]));
  const stage = isTipped
    ? { ...turned, offset: add(turned.offset, [-at[rig.body][0], -lowest, -at[rig.body][2]]) }
    : turned;
  return { ...setupOf(rig), stage, limbs: withContactsGuessed({ ...rig, stage }, rig.limbs, () => true) };
}

/** Shows the figure larger or smaller by a factor. */
export function scaledSetup(rig: Rig, factor: number): RigSetup {
  const { stage } = rig;
  return {
    ...setupOf(rig),
    stage: { ...stage, metresPerUnit: stage.metresPerUnit * factor, offset: scale(stage.offset, factor) },
  };
}

/** Where a contact point is at rest, in stage space. */
export function contactAtRest(rig: Rig, { bone, point }: Limb['contacts'][number]): Vec3 {
  return transformPoint(restMatrices(rig), bone, point);
}

/** Raises the figure by so many metres. Its contact points stay on the floor. */
export function raisedSetup(rig: Rig, metres: number): RigSetup {
  const raised = { ...rig, stage: { ...rig.stage, offset: add(rig.stage.offset, [0, metres, 0]) } };
  const limbs = rig.limbs.map((limb) => ({
    ...limb,
    contacts: limb.contacts.map((contact) => ({
      bone: contact.bone,
      point: pointInside(restMatrices(raised), contact.bone, contactAtRest(rig, contact)),
    })),
  }));
  return { ...setupOf(rig), stage: raised.stage, limbs };
}

/** Pairs two bones, and the bones below them where their builds match. A bone paired with itself is on the centre line. */
export function pairedSetup(rig: Rig, bone: number, partner: number): RigSetup {
  const [mine, theirs] = [subtree(rig, bone), subtree(rig, partner)];
  if (bone !== partner && (mine.includes(partner) || theirs.includes(bone))) {
    throw new InputError('A bone cannot mirror one that it carries, or that carries it.');
  }
  const alike = bone !== partner && mine.length === theirs.length;
  const added = alike ? mine.map((each, index): BonePair => [each, theirs[index]]) : [[bone, partner] as const];
  const taken = new Set(added.flat());
  const setup = setupOf(rig);
  const kept = setup.pairs.filter(([a, b]) => !taken.has(a) && !taken.has(b));
  return { ...setup, pairs: [...kept, ...added.filter(([a, b]) => a !== b)] };
}

/** The limb's mirror image, if all its joints have partners. */
function mirroredLimb(rig: Rig, limb: Limb): Limb[] {
  const [root, upper, middle, end] = [limb.root, limb.bones[0], limb.bones[1], limb.end].map((bone) =>
    oppositeBone(rig, bone),
  );
  if (upper === limb.bones[0] || !lineage(rig, end).includes(middle) || !lineage(rig, middle).includes(upper))
    return [];
  const contacts = limb.contacts.map((contact) => {
    const [bone, [x, y, z]] = [oppositeBone(rig, contact.bone), contactAtRest(rig, contact)];
    return { bone, point: pointInside(restMatrices(rig), bone, [2 * restOrigins(rig)[rig.body][0] - x, y, z]) };
  });
  const bend: Vec3 = [0 - limb.bend[0], limb.bend[1], limb.bend[2]];
  return [{ ...limb, ...chainOf({ root: root === limb.root ? upper : root, upper, middle, end }), bend, contacts }];
}

/** Puts a limb, and its mirror image, in place of `old` and its partner. With no limb, removes those. */
export function limbSetup(rig: Rig, old: Limb | undefined, limb: Limb | undefined): RigSetup {
  const added = limb ? [limb, ...mirroredLimb(rig, limb)] : [];
  const replaced = [
    ...added.map(({ bones }) => bones[0]),
    ...(old ? [old.bones[0], oppositeBone(rig, old.bones[0])] : []),
  ];
  return { ...setupOf(rig), limbs: [...rig.limbs.filter(({ bones }) => !replaced.includes(bones[0])), ...added] };
}

/** A limb of other bones or another kind, with its contact points guessed afresh. */
export function rebuiltLimb(rig: Rig, limb: Limb, change: Partial<LimbBones & Pick<Limb, 'kind'>>): Limb {
  const changed = { ...bonesOf(limb), ...change };
  const root = lineage(rig, changed.upper).includes(limb.root) ? limb.root : changed.upper;
  const others = rig.limbs.filter(({ bones }) => bones[0] !== limb.bones[0]);
  return withContactsGuessed(
    rig,
    [{ ...limb, kind: change.kind ?? limb.kind, ...chainOf({ ...changed, root }) }, ...others],
    () => true,
  )[0];
}

/**
 * A leg if it reaches down to the floor, or else an arm.
 * @throws InputError if the bone does not start a chain of three.
 */
export function newLimb(rig: Rig, root: number): Limb {
  const bones = limbFrom(rig, root);
  if (!bones) throw new InputError('A limb needs three bones in a row. Choose its hip or its shoulder.');
  const kind = reachesFloor(rig, bones) ? 'leg' : 'arm';
  const bend = kind === 'leg' ? FORWARD : ([0, 0, -1] as const);
  return rebuiltLimb(rig, { name: '', kind, side: 'left', ...chainOf(bones), bend, contacts: [] }, {});
}

/** Moves one of a limb's contact points to a place in stage space, at rest. */
export function withContactAt(rig: Rig, limb: Limb, index: number, place: Vec3): Limb {
  const { bone } = limb.contacts[index];
  return { ...limb, contacts: limb.contacts.with(index, { bone, point: pointInside(restMatrices(rig), bone, place) }) };
}
