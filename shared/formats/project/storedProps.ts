import * as z from 'zod';
import { quoted } from '../../base/text.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { MAX_PASSES, type Pass, PROP_SCALE_RANGE, type Prop, type PropModel } from '../../model/sequence/prop.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { ensure, ensureIndex, type Path } from './fault.ts';
import { id, index, list, type Shape, type Stored } from './fields.ts';
import { loadGlb, storeGlb } from './storedGlb.ts';
import { anchorSchema } from './storedHolds.ts';

export const propModelSchema = z.strictObject({
  id,
  name: z.string(),
  min: anchorSchema.shape.position,
  max: anchorSchema.shape.position,
  /** Base64. */
  glb: z.string(),
} satisfies Shape<PropModel>);

const pass = z.strictObject({ frame: z.number(), bone: index.nullable() } satisfies Shape<Pass>);

export const propSchema = z.strictObject({
  name: z.string().min(1),
  model: id,
  scale: z.number().min(PROP_SCALE_RANGE.min).max(PROP_SCALE_RANGE.max),
  bone: index.nullable(),
  anchor: anchorSchema,
  passes: list(pass, MAX_PASSES, 'passes'),
} satisfies Shape<Prop>);

type StoredPropModel = Stored<z.output<typeof propModelSchema>>;
type StoredProp = Stored<z.output<typeof propSchema>>;

/** Finds a model by its id, or throws a fault at `path`. */
export type ModelLookup = (id: string, path: Path) => PropModel;

export function storePropModel(model: PropModel): StoredPropModel {
  return { ...model, glb: storeGlb(model.glb) };
}

export function loadPropModel(stored: StoredPropModel, path: Path): PropModel {
  return { ...stored, glb: loadGlb(stored.glb, [...path, 'glb']) };
}

export function storeProp(prop: Prop): StoredProp {
  return { ...prop, model: prop.model.id };
}

export function loadProps(
  { props, holds, frameCount }: Pick<Sequence, 'holds' | 'frameCount'> & { readonly props: readonly StoredProp[] },
  rig: Rig,
  modelOf: ModelLookup,
  path: Path,
): Prop[] {
  for (const [at, { target }] of holds.entries()) {
    if (target.kind === 'prop') ensureIndex(target.prop, props.length, [...path, 'holds', at], 'prop');
  }
  return props.map((prop, at) => {
    const { name, passes } = prop;
    const place = [...path, 'props', at];
    const isFirst = props.findIndex((other) => other.name === name) === at;
    ensure(isFirst, [...place, 'name'], `another prop is called ${quoted(name)}.`);
    for (const { bone } of [prop, ...passes]) if (bone !== null) ensureIndex(bone, rig.bones.length, place, 'bone');
    for (const [number, { frame }] of passes.entries()) {
      const isInOrder = frame > (passes[number - 1]?.frame ?? 0) && frame < frameCount;
      ensure(isInOrder, [...place, 'passes', number], 'a pass must be within the sequence, after the one before.');
    }
    return { ...prop, model: modelOf(prop.model, [...place, 'model']) };
  });
}
