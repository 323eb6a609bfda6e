import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { quatDot } from '../../base/math/quaternion.ts';
import type { RigModel } from '../../model/rig/model.ts';
import type {
  Bone,
  BonePoint,
  Channel,
  ContactPoint,
  Limb,
  MirrorPair,
  Rig,
  RigLook,
  StagePlacement,
} from '../../model/rig/rig.ts';
import { bonesOfContact, INFLUENCES } from '../../model/rig/skin.ts';
import { withSolesFitted } from '../../tools/anatomy/refit.ts';
import { skinOf } from '../gltf/skin.ts';
import { ensure, ensureIndex, type Path } from './fault.ts';
import { axis, id, index, list, type Shape, type Stored } from './fields.ts';
import { loadGlb, storeGlb } from './storedGlb.ts';

/** A turn, a move and a scale on each axis of each bone, and some that drive nothing. */
export const MOST_CHANNELS = 10 * LIMITS.bones;

/** Sole paths number a foot's points in a byte. */
const MAX_CONTACTS = 256;

/** Far past any real length or scale, and far short of overflowing. */
const quantity = z.number().min(-1e20).max(1e20);
const vector = z.tuple([quantity, quantity, quantity]);
const rotation = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .refine((quaternion) => Math.abs(quatDot(quaternion, quaternion) - 1) < 0.01, 'expected a quaternion of length 1');

const bone = z.strictObject({
  name: z.string(),
  parent: z.int(),
  translation: vector,
  pre: rotation,
  post: rotation,
  scale: vector,
} satisfies Shape<Bone>);

const channel = z.strictObject({
  name: z.string(),
  bone: z.int(),
  kind: z.enum(['rotate', 'move', 'scale']),
  axis,
  step: quantity,
} satisfies Shape<Channel>);

const mirrorPair = z.strictObject({ left: index, right: index, sign: z.literal([1, -1]) } satisfies Shape<MirrorPair>);

const bonePoint = z.strictObject({ bone: index, point: vector } satisfies Shape<BonePoint>);

const contact = z.strictObject({
  ...bonePoint.shape,
  blend: list(bonePoint.extend({ weight: z.number().min(0).max(1) }), INFLUENCES, 'bones').optional(),
} satisfies Shape<ContactPoint>);

const limb = z.strictObject({
  name: z.string(),
  kind: z.enum(['arm', 'leg', 'wing', 'tail']),
  side: z.enum(['left', 'right', 'centre']),
  root: index,
  bones: list(index, LIMITS.bones, 'bones'),
  end: index,
  tip: bonePoint,
  followers: list(index, LIMITS.bones, 'bones'),
  bend: vector,
  contacts: list(contact, MAX_CONTACTS, 'points'),
} satisfies Shape<Limb>);

const model = z.strictObject({
  nodes: list(z.int(), LIMITS.bones, 'nodes'),
  /** Base64. */
  glb: z.string(),
} satisfies Shape<RigModel>);

export const rigSchema = z.strictObject({
  id,
  name: z.string(),
  body: z.int(),
  head: z.int().optional(),
  doubts: list(z.string(), 100).optional(),
  millimetresPerCount: quantity.positive(),
  stage: z.strictObject({
    rotation,
    metresPerUnit: quantity.positive(),
    offset: vector,
  } satisfies Shape<StagePlacement>),
  bones: list(bone, LIMITS.bones, 'bones'),
  channels: list(channel, MOST_CHANNELS, 'channels'),
  mirror: list(mirrorPair, MOST_CHANNELS, 'mirror pairs'),
  limbs: list(limb, LIMITS.bones, 'limbs'),
  look: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['mannequin', 'human', 'bones', 'none']) }),
    z.strictObject({ kind: z.literal('model'), model }),
  ]),
} satisfies Shape<Rig>);

type StoredRig = Stored<z.output<typeof rigSchema>>;

export function storeRig({ look, ...rig }: Rig): StoredRig {
  if (look.kind !== 'model') return { ...rig, look };
  return { ...rig, look: { ...look, model: { ...look.model, glb: storeGlb(look.model.glb) } } };
}

function loadLook({ look, bones }: StoredRig, path: Path): RigLook {
  if (look.kind !== 'model') return look;
  ensure(look.model.nodes.length === bones.length, [...path, 'nodes'], 'expected a node for each bone.');
  const glb = loadGlb(look.model.glb, [...path, 'glb']);
  return { ...look, model: { ...look.model, glb } };
}

export function loadRig(stored: StoredRig, path: Path): Rig {
  const { bones, channels } = stored;
  for (const [at, { parent }] of bones.entries()) {
    ensure(parent >= -1 && parent < at, [...path, 'bones', at, 'parent'], 'a parent must be an earlier bone, or -1.');
  }
  ensureIndex(stored.body, bones.length, [...path, 'body'], 'bone', true);
  ensureIndex(stored.head ?? -1, bones.length, [...path, 'head'], 'bone', true);
  for (const [at, { bone }] of channels.entries()) {
    ensureIndex(bone, bones.length, [...path, 'channels', at], 'bone', true);
  }
  for (const [at, { left, right }] of stored.mirror.entries()) {
    ensureIndex(Math.max(left, right), channels.length, [...path, 'mirror', at], 'channel');
  }
  for (const [at, { root, bones: chain, end, tip, followers, contacts }] of stored.limbs.entries()) {
    const last = Math.max(root, ...chain, end, ...followers, ...[tip, ...contacts].flatMap(bonesOfContact));
    ensureIndex(last, bones.length, [...path, 'limbs', at], 'bone');
    ensure(chain.length > 0, [...path, 'limbs', at, 'bones'], 'a limb needs at least one bone.');
  }
  return withSolesFitted({ ...stored, look: loadLook(stored, [...path, 'look', 'model']) }, skinOf);
}
