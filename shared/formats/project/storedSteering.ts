import * as z from 'zod';
import { quoted } from '../../base/text.ts';
import {
  type BlendSpace,
  type ConditionalTransition,
  type Parameter,
  parametersUsed,
  type SpaceClip,
  type Steering,
} from '../../model/project/steering.ts';
import { CONDITION_TESTS, type Condition, MAX_SPACE_CLIPS } from '../../runtime/controller/steering.ts';
import { ensure } from './fault.ts';
import { id, list, type Shape } from './fields.ts';

const name = z.string().min(1);
const share = z.number().min(0).max(1);
const time = z.number().min(0).max(32767);

const condition = z.strictObject({
  parameter: name,
  test: z.enum(CONDITION_TESTS),
  value: z.number(),
} satisfies Shape<Condition>);
const clip = z.strictObject({
  sequence: id,
  at: z.array(z.number()).min(1).max(2).nullable(),
} satisfies Shape<SpaceClip>);

export const steeringSchema = z.strictObject({
  parameters: list(z.strictObject({ name, smoothing: time, trigger: z.boolean() } satisfies Shape<Parameter>)),
  spaces: list(
    z.strictObject({
      id,
      name,
      parameters: z.array(name).min(1).max(2),
      velocity: z.boolean(),
      turn: name.nullable(),
      clips: z.array(clip).min(1).max(MAX_SPACE_CLIPS),
    } satisfies Shape<BlendSpace>),
  ),
  conditionals: list(
    z.strictObject({
      id,
      from: id.nullable(),
      to: id,
      conditions: list(condition),
      after: share,
      entry: share,
      blend: time,
    } satisfies Shape<ConditionalTransition>),
  ),
} satisfies Shape<Steering>);

/** Checks what steering says of sequences, spaces and parameters. */
export function checkSteering(steering: Steering, sequenceIds: readonly string[]): void {
  const path = ['graph', 'steering'];
  const states = new Set(sequenceIds);
  for (const [at, space] of steering.spaces.entries()) {
    for (const [index, { sequence, at: place }] of space.clips.entries()) {
      const own = [...path, 'spaces', at, 'clips', index];
      ensure(sequenceIds.includes(sequence), own, `no sequence has the id ${quoted(sequence)}.`);
      ensure(!place || place.length === space.parameters.length, own, 'expected a value for each parameter.');
    }
    ensure(!states.has(space.id), [...path, 'spaces', at, 'id'], `something else has the id ${quoted(space.id)}.`);
    states.add(space.id);
  }
  for (const [at, { from, to }] of steering.conditionals.entries()) {
    const stray = [from ?? to, to].find((state) => !states.has(state));
    ensure(
      stray === undefined,
      [...path, 'conditionals', at],
      `no sequence or blend space has the id ${quoted(stray ?? '')}.`,
    );
  }
  for (const used of parametersUsed(steering)) {
    const count = steering.parameters.filter((each) => each.name === used).length;
    ensure(count === 1, [...path, 'parameters'], `expected one parameter called ${quoted(used)}.`);
  }
}
