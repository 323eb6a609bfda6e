import { range } from '../../base/math/scalar.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import type { Condition, GraphSpace } from '../../runtime/controller/steering.ts';
import { type Properties, type Resources, real, text, vector2 } from './godotText.ts';
import type { EngineClip } from './source.ts';
import { type StateLink, startState, stateLinks } from './states.ts';

const ADVANCE = { onRequest: 1, automatic: 2 };
const SWITCH_AT_END = 2;
const LOOP_LINEAR = 1;
const COLUMNS = 5;

export interface MachineSource {
  readonly graph: DriverGraph;
  readonly clips: readonly EngineClip[];
  /** Each state's name in Godot. */
  readonly names: readonly string[];
  readonly rootMotion: boolean;
}

function expression({ parameter, test, value }: Condition): string {
  const asked = `asked[${text(parameter)}]`;
  const side = test === 'above' || test === 'beyond' ? '>' : '<';
  return `${test === 'above' || test === 'below' ? asked : `abs(${asked})`} ${side} ${real(value)}`;
}

/** Godot has one transition from a state to another, so ours are joined by "or". */
function transition(links: readonly StateLink[], priority: number): Properties {
  const automatic = links.filter(({ isAutomatic }) => isAutomatic);
  const [{ blend, after }] = automatic.length > 0 ? automatic : links;
  const ways = automatic.map((link) =>
    [
      ...link.conditions.map(expression),
      ...(link.after > 0 && link.after < 1 ? [`progress() >= ${real(link.after)}`] : []),
    ].join(' and '),
  );
  return {
    xfade_time: real(blend),
    priority,
    switch_mode: after === 1 ? SWITCH_AT_END : undefined,
    advance_mode: automatic.length > 0 ? ADVANCE.automatic : ADVANCE.onRequest,
    advance_expression: ways.length > 0 && !ways.includes('') ? text(ways.join(' or ')) : undefined,
  };
}

/** A space's clips, each with its cycles a second. One that stands still has none, and keeps its own time. */
function pointsOf(
  { graph, clips }: MachineSource,
  space: GraphSpace,
): { clip: EngineClip; at: readonly number[]; rate: number }[] {
  return space.clips.map(({ sequence, at }) => {
    const index = graph.sequences.findIndex(({ name }) => name === sequence);
    const isStill = space.velocity && at.every((value) => value === 0);
    return { clip: clips[index], at, rate: isStill ? 0 : 1 / graph.sequences[index].duration };
  });
}

/** Godot keeps clips in step only if they are equally long. So each lasts a second, and a time scale sets the pace. */
function addSpace(resources: Resources, source: MachineSource, space: GraphSpace): string {
  const points = pointsOf(source, space);
  const isFlat = space.parameters.length === 2;
  const place = ([x, y]: readonly number[]): string => (isFlat ? vector2(x, y) : real(x));
  const bound = (pick: typeof Math.min, margin: number): string =>
    place(space.parameters.map((_, axis) => pick(0, ...points.map(({ at }) => at[axis])) + margin));
  const fields = points.flatMap(({ clip, at, rate }, index) => {
    const timeline = {
      use_custom_timeline: true,
      timeline_length: real(1),
      stretch_time_scale: true,
      loop_mode: LOOP_LINEAR,
    };
    const node = resources.add('AnimationNodeAnimation', {
      animation: `&${text(clip.name)}`,
      ...(rate > 0 && timeline),
    });
    return [
      [`blend_point_${index}/node`, node],
      [`blend_point_${index}/pos`, place(at)],
    ];
  });
  const mixed = resources.add(`AnimationNodeBlendSpace${space.parameters.length}D`, {
    ...Object.fromEntries(fields),
    min_space: bound(Math.min, -0.5),
    max_space: bound(Math.max, 0.5),
    sync: true,
  });
  return resources.add('AnimationNodeBlendTree', {
    'nodes/Space/node': mixed,
    'nodes/Space/position': vector2(-200, 140),
    'nodes/Pace/node': resources.add('AnimationNodeTimeScale', {}),
    'nodes/Pace/position': vector2(60, 140),
    node_connections: '[&"Pace", 0, &"Space", &"output", 0, &"Pace"]',
  });
}

/** What the tree's script needs. As a dictionary it reads the same in JSON and in Godot. */
function scriptData(source: MachineSource): object {
  const { graph, clips, names, rootMotion } = source;
  return {
    root_motion: rootMotion,
    parameters: graph.parameters ?? [],
    spaces: (graph.spaces ?? []).map((space, index) => ({
      state: names[clips.length + index],
      parameters: space.parameters,
      velocity: space.velocity,
      turn: space.turn ?? '',
      points: pointsOf(source, space).flatMap(({ at: [x, y = 0], rate }) => (rate > 0 ? [{ x, y, rate }] : [])),
    })),
    events: clips.flatMap(({ name, events }) => events.map((event) => ({ animation: name, ...event }))),
  };
}

/** Adds the graph as a state machine, and gives the reference to it. */
export function addMachine(resources: Resources, source: MachineSource): string {
  const { graph, clips, names } = source;
  const nodes = [
    ...clips.map(({ name }) => resources.add('AnimationNodeAnimation', { animation: `&${text(name)}` })),
    ...(graph.spaces ?? []).map((space) => addSpace(resources, source, space)),
  ];
  const byEnds = new Map<string, StateLink[]>();
  for (const link of stateLinks(graph)) {
    for (const from of link.from < 0 ? range(names.length) : [link.from]) {
      const ends = `${text(names[from])}, ${text(names[link.to])}`;
      if (from !== link.to) byEnds.set(ends, [...(byEnds.get(ends) ?? []), link]);
    }
  }
  const add = (fields: Properties): string => resources.add('AnimationNodeStateMachineTransition', fields);
  const transitions = [
    `"Start", ${text(names[startState(graph)])}, ${add({ advance_mode: ADVANCE.automatic })}`,
    ...[...byEnds].map(([ends, links], index) => `${ends}, ${add(transition(links, index + 1))}`),
  ];
  const states = names.flatMap((name, state) => [
    [`states/${name}/node`, nodes[state]],
    [`states/${name}/position`, vector2(400 + 240 * (state % COLUMNS), 200 + 110 * Math.floor(state / COLUMNS))],
  ]);
  const fields = {
    ...Object.fromEntries(states),
    transitions: `[${transitions.join(', ')}]`,
    'metadata/manikin': JSON.stringify(scriptData(source)),
  };
  return resources.add('AnimationNodeStateMachine', fields, 'machine');
}
