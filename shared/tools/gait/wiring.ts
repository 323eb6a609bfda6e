import { addConditional, addSpace, changeParameter, steeringIn } from '../../edit/steering.ts';
import type { Project } from '../../model/project/project.ts';
import type { ConditionalTransition } from '../../model/project/steering.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import type { Condition } from '../../runtime/controller/steering.ts';
import { addTransition } from '../transitions/edit.ts';
import { clipsFor } from './clips.ts';

/** In ms. */
const SMOOTHING = { forward: 600, left: 600, turn: 250, crouch: 0, jump: 0, falling: 0 };
/** In m/s, or radians a second: less is taken for none. */
const DEAD_ZONE = 0.02;
/** In m/s: a faster figure leaps in its stride, with no squat. */
const LEAP_SPEED = 0.6;
/** The share of a cycle at which the right foot has just left, so that a first step is taken at once. */
const FIRST_STEP = 0.16;

const above = (parameter: string): Condition => ({ parameter, test: 'above', value: 0.5 });
const below = (parameter: string): Condition => ({ parameter, test: 'below', value: 0.5 });
const beyond = (parameter: string, value = DEAD_ZONE): Condition => ({ parameter, test: 'beyond', value });
const within = (parameter: string): Condition => ({ parameter, test: 'within', value: DEAD_ZONE });

type Link = readonly [
  from: string,
  to: string,
  blend: number,
  conditions?: readonly Condition[],
  more?: Partial<ConditionalTransition>,
];

/** The share of a sequence at which its feet first leave the ground, or first land on it. */
function shareOf(sequence: Sequence | undefined, edge: 'start' | 'end'): number {
  return sequence ? sequence.holds[0][edge] / intervalCount(sequence) : 0;
}

/** By the names of clips and spaces. Those that the body lacks are passed over. */
function links(clip: (name: string) => Sequence | undefined): Link[] {
  const moves = ['forward', 'left', 'turn'];
  const leap = { entry: shareOf(clip('JumpStart'), 'end') };
  const landed = { after: shareOf(clip('JumpLand'), 'start') };
  const turns = ['TurnLeft90', 'TurnRight90', 'TurnLeft180', 'TurnRight180'];
  return [
    ['Idle', 'JumpStart', 150, [above('jump')]],
    ['Idle', 'Crouch', 400, [above('crouch')], { entry: FIRST_STEP }],
    ...moves.map((name): Link => ['Idle', 'Move', 150, [beyond(name)], { entry: FIRST_STEP }]),
    ...['forward', 'left'].map(
      (name): Link => ['Move', 'JumpStart', 160, [above('jump'), beyond(name, LEAP_SPEED)], leap],
    ),
    ['Move', 'JumpStart', 200, [above('jump')]],
    ['Move', 'Crouch', 400, [above('crouch')]],
    ['Move', 'Idle', 900, moves.map(within)],
    ['Crouch', 'Move', 400, [below('crouch')]],
    ['JumpStart', 'JumpLand', 0, [below('falling')], { after: 1 }],
    ['JumpStart', 'JumpLoop', 0, [], { after: 1 }],
    ['JumpLoop', 'JumpLand', 100, [below('falling')]],
    ...['forward', 'left'].map((name): Link => ['JumpLand', 'Move', 250, [beyond(name)], landed]),
    ['JumpLand', 'Idle', 100, [], { after: 1 }],
    // These are taken on request.
    ...['WalkStart', 'RunStart', ...turns].map((name): Link => ['Idle', name, 200]),
    ...(clip('WalkStart') ? ['Walk', 'Run'] : []).map((name): Link => [name, 'Move', 300]),
  ];
}

/** Joins a set's clips, which are in the project, so that parameters steer it and requests find their way through it. */
export function wireSet(project: Project, members: readonly Sequence[]): Project {
  const clip = (name: string): Sequence | undefined => members.find(({ gait }) => gait?.clip === name);
  const ids = new Map(members.map(({ id, gait }) => [gait?.clip ?? '', id]));
  const known = steeringIn(project).parameters.map(({ name }) => name);
  let wired = project;

  const loops = clipsFor(members[0].rig).filter(({ kind }) => kind === 'idle' || kind === 'cycle');
  for (const name of ['Move', 'Crouch']) {
    const inSpace = loops.filter((each) => each.name.startsWith('Crouch') === (name === 'Crouch'));
    const clips = inSpace.flatMap((each) => ids.get(each.name) ?? []).map((sequence) => ({ sequence, at: null }));
    if (clips.length === 0) continue;
    wired = addSpace(wired, { name, parameters: ['forward', 'left'], velocity: true, turn: 'turn', clips });
    ids.set(name, steeringIn(wired).spaces.at(-1)?.id ?? '');
  }
  for (const [source, destination, blend, conditions = [], more] of links(clip)) {
    const [from, to] = [ids.get(source), ids.get(destination)];
    if (from && to) wired = addConditional(wired, { from, to, conditions, after: 0, entry: 0, blend, ...more });
  }

  // Each of these ends on the first frame of the next, so there is nothing to blend.
  const turns = clipsFor(members[0].rig).filter(({ kind }) => kind === 'turn');
  const joins = [
    ...['Walk', 'Run'].flatMap((name) => [
      [`${name}Start`, name],
      [name, `${name}Stop`],
      [`${name}Stop`, 'Idle'],
    ]),
    ...turns.map(({ name }) => [name, 'Idle']),
  ];
  for (const [from, to] of joins.map((names) => names.map(clip))) {
    if (!from || !to) continue;
    const exit = from.type === 'once' ? from.frameCount - 1 : 0;
    wired = addTransition(wired, { from: from.id, to: to.id, exits: [exit], entry: 0, blend: 0, movement: null });
  }
  const [walk, run] = [clip('Walk'), clip('Run')];
  for (const [from, to] of walk && run && clip('WalkStart')
    ? [
        [walk, run],
        [run, walk],
      ]
    : []) {
    // Over one step, which is as long as a step of each on average.
    const blend = Math.round((from.duration + to.duration) / 4);
    for (const step of [0, 1]) {
      const [exit, entry] = [(step * from.frameCount) / 2, ((1 - step) * to.frameCount) / 2];
      wired = addTransition(wired, { from: from.id, to: to.id, exits: [exit], entry, blend, movement: null });
    }
  }
  return Object.entries(SMOOTHING)
    .filter(([name]) => !known.includes(name))
    .reduce((done, [name, smoothing]) => changeParameter(done, name, { smoothing, trigger: name === 'jump' }), wired);
}
