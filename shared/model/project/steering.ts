import type { Condition } from '../../runtime/controller/steering.ts';

// A state is a sequence or a blend space, by its id. Parameters go by name, and are shared by all of a project's rigs.

export interface Parameter {
  readonly name: string;
  /** In ms: the time in which it goes nine tenths of the way to a new value. */
  readonly smoothing: number;
  /** Whether it goes back to 0 as soon as transitions have seen it. */
  readonly trigger: boolean;
}

export interface SpaceClip {
  readonly sequence: string;
  /** Its value of each parameter. Null is its own velocity, forward and to the left, whatever that becomes. */
  readonly at: readonly number[] | null;
}

/** Loops that are mixed by one or two parameters. It has at least one. */
export interface BlendSpace {
  readonly id: string;
  readonly name: string;
  readonly parameters: readonly string[];
  /** Whether the parameters are m/s forward and to the left, at which the figure then moves. */
  readonly velocity: boolean;
  /** A parameter that turns the figure, in radians a second to the left. */
  readonly turn: string | null;
  readonly clips: readonly SpaceClip[];
}

/** A transition that is taken at once when its conditions hold, or on request. It has no exit frames. */
export interface ConditionalTransition {
  readonly id: string;
  /** Null is any state of the rig of `to`. */
  readonly from: string | null;
  readonly to: string;
  /** With none, it leaves a loop or a blend space only on request. */
  readonly conditions: readonly Condition[];
  /** The share of a sequence that plays once before which it is not left. */
  readonly after: number;
  /** The share of `to` at which it starts as the blend does. */
  readonly entry: number;
  /** In ms. */
  readonly blend: number;
}

export interface Steering {
  /** Just those that are used. */
  readonly parameters: readonly Parameter[];
  readonly spaces: readonly BlendSpace[];
  /** Where several hold, the first is taken. */
  readonly conditionals: readonly ConditionalTransition[];
}

export const NO_STEERING: Steering = { parameters: [], spaces: [], conditionals: [] };

/** The names of the parameters that some spaces and transitions read, in order. */
export function parametersUsed({ spaces, conditionals }: Omit<Steering, 'parameters'>): string[] {
  const names = [
    ...spaces.flatMap(({ parameters, turn }) => [...parameters, turn ?? []].flat()),
    ...conditionals.flatMap(({ conditions }) => conditions.map(({ parameter }) => parameter)),
  ];
  return [...new Set(names)];
}

/** What is left of some steering among just these sequences. */
export function steeringAmong(steering: Steering, hasSequence: (id: string) => boolean): Steering {
  const spaces = steering.spaces
    .map((space) => ({ ...space, clips: space.clips.filter(({ sequence }) => hasSequence(sequence)) }))
    .filter(({ clips }) => clips.length > 0);
  const hasState = (id: string | null): boolean =>
    id === null || hasSequence(id) || spaces.some((space) => space.id === id);
  const conditionals = steering.conditionals.filter(({ from, to }) => hasState(from) && hasState(to));
  const used = parametersUsed({ spaces, conditionals });
  return { parameters: steering.parameters.filter(({ name }) => used.includes(name)), spaces, conditionals };
}
