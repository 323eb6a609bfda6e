import { InputError } from '../../base/errors.ts';
import { pointInside } from '../../base/math/matrix.ts';
import { IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, LEFT, UP, type Vec3, ZERO } from '../../base/math/vector.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { ContactPoint, Limb, Rig } from '../../model/rig/rig.ts';
import { contactPlace, type Skin } from '../../model/rig/skin.ts';
import { joints, oppositeBone, subtree } from '../../model/rig/structure.ts';
import { readRig } from '../anatomy/readRig.ts';
import { isGuessed } from '../anatomy/soles.ts';
import type { BonePair } from '../anatomy/symmetry.ts';
import { refitted } from './limbSetup.ts';
import { resized } from './standRig.ts';

/** What was read of an imported rig, and may be corrected. Each function here gives a corrected one. */
export interface RigSetup extends Pick<Rig, 'stage' | 'body' | 'head' | 'limbs' | 'doubts'> {
  /** In either order: the stage shows which is the left. */
  readonly pairs: readonly BonePair[];
}

export function setupOf(rig: Rig): RigSetup {
  const { stage, body, head, limbs, doubts } = rig;
  const pairs = joints(rig).map((bone): BonePair => [bone, oppositeBone(rig, bone)]);
  return { stage, body, head, limbs, doubts, pairs: pairs.filter(([a, b]) => a < b) };
}

/** The user's word that the rig is right as it stands. */
export function confirmedSetup(rig: Rig): RigSetup {
  return { ...setupOf(rig), doubts: undefined };
}

/** Finds the limbs, the pairs and the floor again, for the way that the figure now stands and faces. */
export function rereadSetup(rig: Rig, skin: Skin): RigSetup {
  const [up, left] = [UP, LEFT].map((axis) => rotate(invert(rig.stage.rotation), axis));
  const bare: Rig = {
    ...rig,
    limbs: [],
    doubts: undefined,
    stage: { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO },
  };
  const { rig: read, pairs } = readRig(bare, { skin }, { up, left });
  return {
    ...setupOf(resized(read, rig.stage.metresPerUnit)),
    doubts: rig.doubts,
    pairs: pairs.length > 0 ? pairs : setupOf(rig).pairs,
  };
}

/** Turns the figure on the stage. Once it is tipped over, other limbs are its legs, so they are found again. */
export function turnedSetup(rig: Rig, skin: Skin, turn: Quat): RigSetup {
  const stage = { ...rig.stage, rotation: multiply(turn, rig.stage.rotation), offset: rotate(turn, rig.stage.offset) };
  const turned = { ...rig, stage };
  if (Math.abs(turn[0]) + Math.abs(turn[2]) > 1e-9) return rereadSetup(turned, skin);
  return { ...setupOf(turned), limbs: rig.limbs.map((limb) => refitted(turned, skin, limb)) };
}

/** Shows the figure larger or smaller by a factor. */
export function scaledSetup(rig: Rig, factor: number): RigSetup {
  return setupOf(resized(rig, factor));
}

/** Where a contact point is at rest, in stage space. */
export function contactAtRest(rig: Rig, contact: ContactPoint): Vec3 {
  return contactPlace(restMatrices(rig), contact);
}

/** Moves a whole sole by an offset in stage space. */
export function withSoleMoved(rig: Rig, leg: Limb, offset: Vec3): Limb {
  const moved = <Point extends ContactPoint>(each: Point): Point => ({
    ...each,
    point: pointInside(
      restMatrices(rig),
      each.bone,
      add(contactAtRest(rig, { bone: each.bone, point: each.point }), offset),
    ),
  });
  const contacts = leg.contacts.map((contact) =>
    contact.blend ? { ...moved(contact), blend: contact.blend.map(moved) } : moved(contact),
  );
  return { ...leg, contacts };
}

/** Raises the figure by so many metres. Soles that were guessed stay on the floor, and those of the skin go with it. */
export function raisedSetup(rig: Rig, metres: number): RigSetup {
  const stage = { ...rig.stage, offset: add(rig.stage.offset, [0, metres, 0]) };
  const limbs = rig.limbs.map((limb) => (isGuessed(rig, limb) ? withSoleMoved(rig, limb, [0, -metres, 0]) : limb));
  return { ...setupOf(rig), stage, limbs };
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
