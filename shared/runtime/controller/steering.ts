// The part of a graph that parameters steer: blend spaces, and transitions with conditions.

import { InputError } from '../../base/errors.ts';
import { memoize } from '../../base/memoize.ts';
import { FINITE, having, listOf, nullable, optional, type Shape, satisfying, TEXT } from '../../base/shape.ts';
import type { DriverGraph } from './graph.ts';
import { type SpaceLayout, spaceLayout } from './spaceLayout.ts';

export const MAX_SPACE_CLIPS = 48;

export interface GraphParameter {
  readonly name: string;
  /** In seconds: the time in which it goes nine tenths of the way to a new value. */
  readonly smoothing: number;
  /** Whether it goes back to 0 as soon as transitions have seen it. */
  readonly trigger: boolean;
}

/** Loops that are mixed by one or two parameters, in step with each other. */
export interface GraphSpace {
  readonly name: string;
  readonly parameters: readonly string[];
  /** Whether the parameters are m/s forward and to the left, at which the figure then moves. */
  readonly velocity: boolean;
  /** A parameter that turns the figure, in radians a second to the left. */
  readonly turn: string | null;
  /** Each with its value of each parameter. */
  readonly clips: readonly { readonly sequence: string; readonly at: readonly number[] }[];
}

/** `beyond` and `within` compare the size of the value, whatever its sign. */
export const CONDITION_TESTS = ['above', 'below', 'beyond', 'within'] as const;

export interface Condition {
  readonly parameter: string;
  readonly test: (typeof CONDITION_TESTS)[number];
  readonly value: number;
}

/** A transition that is taken as soon as all its conditions hold, also in the middle of a blend. */
export interface GraphConditional {
  /** A sequence or a blend space. Null is any but `to`. */
  readonly from: string | null;
  readonly to: string;
  /** With none, it leaves a loop or a blend space only on request. */
  readonly conditions: readonly Condition[];
  /** The share of a sequence that plays once before which it is not left. */
  readonly after: number;
  /** The share of `to` at which it starts as the blend does. A blend space that is come to in stride keeps the step. */
  readonly entry: number;
  /** In seconds. */
  readonly blend: number;
}

const BOOLEAN = satisfying('true or false', (value) => typeof value === 'boolean');
export const SECONDS = satisfying(
  'a number of seconds, 0 or more',
  (value) => Number.isFinite(value) && Number(value) >= 0,
);
const SHARE = satisfying('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1);
const TEST = satisfying(CONDITION_TESTS.join(' or '), (value) => CONDITION_TESTS.some((test) => test === value));

export const STEERING_FIELDS: Readonly<Record<string, Shape>> = {
  start: optional(TEXT),
  parameters: optional(listOf(having({ name: TEXT, smoothing: SECONDS, trigger: BOOLEAN }))),
  spaces: optional(
    listOf(
      having({
        name: TEXT,
        parameters: listOf(TEXT),
        velocity: BOOLEAN,
        turn: nullable(TEXT),
        clips: listOf(having({ sequence: TEXT, at: listOf(FINITE) })),
      }),
    ),
  ),
  conditionals: optional(
    listOf(
      having({
        from: nullable(TEXT),
        to: TEXT,
        conditions: listOf(having({ parameter: TEXT, test: TEST, value: FINITE })),
        after: SHARE,
        entry: SHARE,
        blend: SECONDS,
      }),
    ),
  ),
};

// A state is a sequence, by its index, or a blend space, by its index after those of all the sequences.

export interface Space {
  readonly source: GraphSpace;
  /** Indices of parameters, or −1. */
  readonly first: number;
  readonly second: number;
  readonly turn: number;
  readonly sequences: readonly number[];
  readonly layout: SpaceLayout;
}

export interface Conditional {
  readonly source: GraphConditional;
  /** States. `from` is −1 for any. */
  readonly from: number;
  readonly to: number;
  /** The index of each condition's parameter. */
  readonly parameters: readonly number[];
}

/** A way out of a state: an authored transition's, or one with conditions. */
export interface Hop {
  readonly to: number;
  readonly conditional: Conditional | null;
}

export interface Steering {
  readonly stateNames: readonly string[];
  readonly states: ReadonlyMap<string, number>;
  readonly parameters: ReadonlyMap<string, number>;
  readonly spaces: readonly Space[];
  /** By state, in the order in which they are tried. */
  readonly conditionals: readonly (readonly Conditional[])[];
  readonly hops: readonly (readonly Hop[])[];
  /** By sequence: when the first leg lands, in seconds. It is empty unless the sequence is a loop that steps. */
  readonly landings: readonly (readonly number[])[];
  /** By sequence: where one that plays once goes by itself, and the frame from which it asks to. */
  readonly sequels: readonly ({ readonly name: string; readonly frame: number } | null)[];
}

function indexed(names: readonly string[], noun: string): Map<string, number> {
  const indices = new Map(names.map((name, index) => [name, index]));
  const repeated = names.find((name, index) => indices.get(name) !== index);
  if (repeated !== undefined) throw new InputError(`Two ${noun} are called "${repeated}".`);
  return indices;
}

function lookUp(
  indices: ReadonlyMap<string, number>,
  name: string | null | undefined,
  owner: string,
  noun: string,
): number {
  const index = name === null || name === undefined ? -1 : indices.get(name);
  if (index === undefined) throw new InputError(`${owner}: there is no ${noun} "${name}".`);
  return index;
}

/** @throws InputError that names the blend space or the transition at fault. */
export const steeringOf = memoize((graph: DriverGraph): Steering => {
  const { sequences, transitions } = graph;
  const stateNames = [...sequences, ...(graph.spaces ?? [])].map(({ name }) => name);
  const states = indexed(stateNames, 'sequences or blend spaces');
  const parameters = indexed(
    (graph.parameters ?? []).map(({ name }) => name),
    'parameters',
  );
  lookUp(states, graph.start, 'The start', 'sequence or blend space');

  const spaces = (graph.spaces ?? []).map((source): Space => {
    const owner = `Blend space "${source.name}"`;
    const { length } = source.parameters;
    if (length < 1 || length > 2 || source.clips.some(({ at }) => at.length !== length))
      throw new InputError(`${owner}: it needs one or two parameters, and a value of each for every clip.`);
    if (source.clips.length < 1 || source.clips.length > MAX_SPACE_CLIPS)
      throw new InputError(`${owner}: it holds 1 to ${MAX_SPACE_CLIPS} clips.`);
    const members = source.clips.map(({ sequence }) => lookUp(states, sequence, owner, 'sequence'));
    const stray = members.find((index) => sequences[index]?.type !== 'cycle');
    if (stray !== undefined) throw new InputError(`${owner}: "${stateNames[stray]}" is not a loop.`);
    const [first, second, turn] = [source.parameters[0], source.parameters[1], source.turn].map((name) =>
      lookUp(parameters, name, owner, 'parameter'),
    );
    return { source, first, second, turn, sequences: members, layout: spaceLayout(source) };
  });

  const conditionals = (graph.conditionals ?? []).map((source): Conditional => {
    const owner = `Transition from "${source.from ?? 'any state'}" to "${source.to}"`;
    const [from, to] = [source.from, source.to].map((name) => lookUp(states, name, owner, 'sequence or blend space'));
    return {
      source,
      from,
      to,
      parameters: source.conditions.map(({ parameter }) => lookUp(parameters, parameter, owner, 'parameter')),
    };
  });
  const byState = stateNames.map((_, state) =>
    conditionals.filter(({ from, to }) => from === state || (from < 0 && to !== state)),
  );
  const leaving = stateNames.map((): DriverGraph['transitions'][number][] => []);
  for (const transition of transitions) leaving[states.get(transition.from) ?? 0].push(transition);
  return {
    stateNames,
    states,
    parameters,
    spaces,
    conditionals: byState,
    hops: leaving.map((own, state) => [
      ...own.map(({ to }) => ({ to: states.get(to) ?? 0, conditional: null })),
      ...byState[state].map((conditional) => ({ to: conditional.to, conditional })),
    ]),
    landings: sequences.map(({ type, duration, contacts = [] }) => {
      const steps = contacts.filter(({ leg, start, end }) => leg === 0 && end - start < 0.99 * duration);
      return type === 'cycle' ? steps.map(({ start }) => start).sort((a, b) => a - b) : [];
    }),
    sequels: sequences.map(({ type }, state) => {
      const lastExit = ({ exits }: DriverGraph['transitions'][number]): number => Math.max(...exits);
      const [latest] = leaving[state].toSorted((a, b) => lastExit(b) - lastExit(a));
      return graph.routes && type === 'once' && latest ? { name: latest.to, frame: lastExit(latest) - 1 } : null;
    }),
  };
});

/** The first hop of the shortest way between two states, or null. Unless it is hurried, ways without conditions come first. */
export function firstHop(
  { hops }: Steering,
  from: number,
  isGoal: (state: number) => boolean,
  isHurried = false,
): Hop | null {
  for (const takesConditionals of [isHurried, true]) {
    const firsts = new Map<number, Hop | null>([[from, null]]);
    for (const [state, first] of firsts) {
      for (const hop of hops[state]) {
        if (hop.conditional?.parameters.length && !takesConditionals) continue;
        if (isGoal(hop.to)) return first ?? hop;
        if (!firsts.has(hop.to)) firsts.set(hop.to, first ?? hop);
      }
    }
  }
  return null;
}
