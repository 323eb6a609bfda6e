import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Placement } from '../../base/math/placement.ts';
import { clamp, isIndex, range } from '../../base/math/scalar.ts';
import {
  FINITE,
  having,
  INTEGER,
  listOf,
  nullable,
  optional,
  requireShape,
  satisfying,
  TEXT,
} from '../../base/shape.ts';
import { formatCount } from '../../base/text.ts';
import { frameToTime, intervalCount } from '../../base/timing.ts';
import type { ClipEvent } from '../clip/events.ts';
import { FIGURE_SHAPE, type GraphFigure } from './figure.ts';
import {
  type GraphConditional,
  type GraphParameter,
  type GraphSpace,
  SECONDS,
  STEERING_FIELDS,
  steeringOf,
} from './steering.ts';
import { type ControllerTable, MAX_SPAN_TICKS, type TableExit } from './table.ts';

const TICKS_PER_SECOND = 1000;
/** In all of a graph's sequences, since the table has an entry for each. */
const MAX_FRAMES = 2_000_000;

/** A path's keys: placements with straight lines between them. The four lists have one length. */
export interface GraphPath {
  /** In seconds, ascending. */
  readonly times: readonly number[];
  /** In metres. */
  readonly x: readonly number[];
  readonly z: readonly number[];
  /** In radians. */
  readonly heading: readonly number[];
}

export interface GraphSequence {
  readonly name: string;
  readonly type: 'once' | 'cycle';
  readonly frameCount: number;
  /** In seconds. */
  readonly duration: number;
  /** In seconds, one an interval, or null when frames are evenly spaced. */
  readonly frameDurations: readonly number[] | null;
  /** The steady travel, in the figure's own frame: m/s forward, m/s to the left, and radians a second to the left. */
  readonly speed: number;
  readonly sideways?: number;
  readonly turnRate?: number;
  /** Laid over the steady travel. In a loop it repeats, while the steady travel carries on. */
  readonly path?: GraphPath | null;
  /** When each of the figure's legs is down, in seconds. In a loop, `end` may be past the duration. */
  readonly contacts?: readonly { readonly leg: number; readonly start: number; readonly end: number }[];
  /** In time order. */
  readonly events?: readonly ClipEvent[];
  /** Between drivers that claim one bone, the smaller number wins. */
  readonly priority: number;
  /** The names of the bones that it drives, or null for all. */
  readonly parts: readonly string[] | null;
}

export interface GraphTransition {
  /** Sequence names. */
  readonly from: string;
  readonly to: string;
  /** Frames of `from` at which the blend may begin. */
  readonly exits: readonly number[];
  /** The frame of `to` at which it ends. */
  readonly entry: number;
  /** In seconds. */
  readonly blend: number;
  /** Travel over the blend, or null to ease from one sequence's path to the other's. */
  readonly movement: Placement | null;
}

/** What a `Driver` plays. Transitions that leave from one frame are tried in their listed order. */
export interface DriverGraph {
  readonly sequences: readonly GraphSequence[];
  readonly transitions: readonly GraphTransition[];
  /** Whether a request may take several transitions, and a sequence that plays once goes on by itself. */
  readonly routes?: boolean;
  /** In seconds: how long a driver takes to fade in and out over another. */
  readonly fade?: number;
  /** Without it, feet are not held. */
  readonly figure?: GraphFigure | null;
  /** The sequence or blend space that a driver starts in, if not the first sequence. */
  readonly start?: string;
  readonly parameters?: readonly GraphParameter[];
  readonly spaces?: readonly GraphSpace[];
  readonly conditionals?: readonly GraphConditional[];
}

export const PLACEMENT_SHAPE = having({ x: FINITE, z: FINITE, heading: FINITE });
const NUMBERS = listOf(FINITE);
const FRAME_COUNT = satisfying(`a whole number from 1 to ${formatCount(LIMITS.frames)}`, (value) =>
  isIndex(Number.isInteger(value) ? Number(value) - 1 : -1, LIMITS.frames),
);

export const GRAPH_SHAPE = having({
  sequences: listOf(
    having({
      name: TEXT,
      type: satisfying('"once" or "cycle"', (value) => value === 'once' || value === 'cycle'),
      frameCount: FRAME_COUNT,
      duration: SECONDS,
      frameDurations: nullable(listOf(SECONDS)),
      speed: FINITE,
      sideways: optional(FINITE),
      turnRate: optional(FINITE),
      path: nullable(having({ times: NUMBERS, x: NUMBERS, z: NUMBERS, heading: NUMBERS })),
      contacts: optional(listOf(having({ leg: INTEGER, start: SECONDS, end: SECONDS }))),
      events: optional(listOf(having({ name: TEXT, time: SECONDS, payload: FINITE }))),
      priority: FINITE,
      parts: nullable(listOf(TEXT)),
    }),
  ),
  transitions: listOf(
    having({
      from: TEXT,
      to: TEXT,
      exits: listOf(INTEGER),
      entry: INTEGER,
      blend: FINITE,
      movement: nullable(PLACEMENT_SHAPE),
    }),
  ),
  fade: optional(SECONDS),
  figure: nullable(FIGURE_SHAPE),
  ...STEERING_FIELDS,
});

interface CompiledGraph {
  readonly table: ControllerTable;
  /** By sequence: the time of each frame, and of the end of the last. */
  readonly frameTimes: readonly Float64Array[];
  readonly sequenceIndices: ReadonlyMap<string, number>;
  readonly transitionOfExit: ReadonlyMap<TableExit, GraphTransition>;
}

const NO_MOVE = [0, 0, 0, 0, 0, 0];

/** Never 0 ticks, at which the controller would drop time. The driver knows each span's true length. */
function spanTicks(start: number, end: number): number {
  return clamp(Math.round(end * TICKS_PER_SECOND) - Math.round(start * TICKS_PER_SECOND), 1, MAX_SPAN_TICKS);
}

function checkSequence({ name, type, duration, frameCount, frameDurations, path }: GraphSequence): void {
  const refuse = (cause: string): never => {
    throw new InputError(`Sequence "${name}": ${cause}.`);
  };
  if (type === 'cycle' && !(duration >= 1 / TICKS_PER_SECOND)) refuse('the loop has no length');
  if (path) {
    const { times, x, z, heading } = path;
    if (times.length === 0 || [x, z, heading].some(({ length }) => length !== times.length)) {
      refuse('its path needs an x, a z and a heading for each of one or more times');
    }
    const late = times.findIndex((time, key) => time < times[key - 1]);
    if (late >= 0) refuse(`time ${late} of its path is before the one that it follows`);
  }
  if (!frameDurations) return;
  const intervals = intervalCount({ type, frameCount });
  if (frameDurations.length !== intervals)
    refuse(`${frameDurations.length} frame durations for ${intervals} intervals`);
  const total = frameDurations.reduce((sum, each) => sum + each, 0);
  if (Math.abs(total - duration) > 1e-6) refuse(`its frames last ${total} s in all, but its duration is ${duration} s`);
}

/** The controller's table for a graph: timing and routes, with no poses or movement. */
export function compileGraph(graph: DriverGraph): CompiledGraph {
  requireShape(GRAPH_SHAPE, graph, 'graph');
  const { sequences, transitions } = graph;
  if (!isIndex(sequences.length - 1, LIMITS.sequences)) {
    throw new InputError(`A graph holds 1 to ${formatCount(LIMITS.sequences)} sequences.`);
  }
  const sequenceIndices = new Map(sequences.map(({ name }, index) => [name, index]));
  const repeated = sequences.find(({ name }, index) => sequenceIndices.get(name) !== index);
  if (repeated) throw new InputError(`Two sequences are called "${repeated.name}".`);
  if (sequences.reduce((sum, { frameCount }) => sum + frameCount, 0) > MAX_FRAMES) {
    throw new InputError(`A graph holds at most ${formatCount(MAX_FRAMES)} frames in all.`);
  }
  const frameTimes = sequences.map((sequence) => {
    checkSequence(sequence);
    const timeOf = (frame: number): number => frameToTime(sequence, Math.min(frame, intervalCount(sequence)));
    return Float64Array.from(range(sequence.frameCount + 1), timeOf);
  });
  const tableSequences = sequences.map((sequence, index) => {
    const frames = range(sequence.frameCount).map((frame) => ({
      duration: spanTicks(frameTimes[index][frame], frameTimes[index][frame + 1]),
      move: null,
      exits: [] as TableExit[],
    }));
    return { cyclic: sequence.type === 'cycle', priority: sequence.priority, parts: [], frames };
  });
  const transitionOfExit = new Map<TableExit, GraphTransition>();
  for (const transition of transitions) {
    const { from, to, entry, blend } = transition;
    const refuse = (cause: string): never => {
      throw new InputError(`Transition from "${from}" to "${to}": ${cause}.`);
    };
    const indexOf = (name: string, frames: readonly number[]): number => {
      const index = sequenceIndices.get(name) ?? refuse(`there is no sequence "${name}"`);
      const stray = frames.find((frame) => !isIndex(frame, sequences[index].frameCount));
      return stray === undefined ? index : refuse(`"${name}" has no frame ${stray}`);
    };
    if (!(blend >= 0 && blend <= MAX_SPAN_TICKS / TICKS_PER_SECOND))
      refuse(`a blend of ${blend} s is outside 0..32.767`);
    const { frames } = tableSequences[indexOf(from, transition.exits)];
    const exit = { sequence: indexOf(to, [entry]), frame: entry, duration: spanTicks(0, blend), move: NO_MOVE };
    for (const frame of transition.exits) frames[frame].exits.push(exit);
    transitionOfExit.set(exit, transition);
  }
  steeringOf(graph);
  return { table: { sequences: tableSequences }, frameTimes, sequenceIndices, transitionOfExit };
}
