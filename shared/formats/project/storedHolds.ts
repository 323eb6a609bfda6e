import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { quatDot } from '../../base/math/quaternion.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { type Anchor, type Hold, holdFault } from '../../model/sequence/hold.ts';
import { type KeyLayer, LAYER_MODES } from '../../model/sequence/layer.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { ensure, ensureIndex, type Path } from './fault.ts';
import { index, list, type Shape } from './fields.ts';

/** In metres. */
const length = z.number().min(-1e6).max(1e6);

export const layerSchema = z.strictObject({
  name: z.string().min(1),
  mode: z.enum(LAYER_MODES),
  mask: list(index, LIMITS.bones, 'bones').nullable(),
  muted: z.boolean(),
  solo: z.boolean(),
} satisfies Shape<KeyLayer>);

export const anchorSchema = z.strictObject({
  position: z.tuple([length, length, length]),
  rotation: z
    .tuple([z.number(), z.number(), z.number(), z.number()])
    .refine((turn) => Math.abs(quatDot(turn, turn) - 1) < 0.01, 'expected a quaternion of length 1'),
} satisfies Shape<Anchor>);

export const holdSchema = z.strictObject({
  limb: index,
  joint: z.enum(['end', 'middle']),
  target: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['ground', 'point']) }),
    z.strictObject({ kind: z.literal('bone'), bone: index }),
    z.strictObject({ kind: z.literal('prop'), prop: index }),
  ]),
  anchor: anchorSchema,
  start: z.number(),
  end: z.number(),
  anchorFrame: z.number(),
  easeIn: z.number(),
  easeOut: z.number(),
  lift: length,
  keepsSwing: z.boolean().optional(),
} satisfies Shape<Hold>);

export function checkLayersAndHolds(
  stored: Pick<Sequence, 'type' | 'frameCount' | 'layers' | 'holds'>,
  rig: Rig,
  path: Path,
): void {
  for (const [at, { mask }] of stored.layers.entries()) {
    for (const bone of mask ?? []) ensureIndex(bone, rig.bones.length, [...path, 'layers', at, 'mask'], 'bone');
  }
  for (const [at, hold] of stored.holds.entries()) {
    const place = [...path, 'holds', at];
    ensureIndex(hold.limb, rig.limbs.length, place, 'limb');
    if (hold.target.kind === 'bone') ensureIndex(hold.target.bone, rig.bones.length, place, 'bone');
    const fault = holdFault(stored, hold);
    ensure(fault === null, place, fault ?? '');
  }
}
