import { rounded } from '../../base/math/scalar.ts';
import { memoize } from '../../base/memoize.ts';
import { createNamer } from '../../base/text.ts';
import { steeringIn } from '../../edit/steering.ts';
import { timeOfFrame } from '../../evaluate/holdTimes.ts';
import type { Project } from '../../model/project/project.ts';
import { type BlendSpace, type SpaceClip, type Steering, steeringAmong } from '../../model/project/steering.ts';
import { isFoothold } from '../../model/sequence/hold.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import type { DriverGraph, GraphSequence } from '../../runtime/controller/graph.ts';
import { contactsOf, spanOf } from '../feet/contacts.ts';
import { graphLegs } from './graphFigure.ts';

/** The spaces and the transitions with conditions that some sequences can play. A space keeps only its loops. */
export function steeringOfSequences(project: Project, sequences: readonly Sequence[]): Steering {
  const byId = new Map(sequences.map((sequence) => [sequence.id, sequence]));
  const { spaces, ...rest } = steeringIn(project);
  const looping = spaces.map((space) => ({
    ...space,
    clips: space.clips.filter(({ sequence }) => byId.get(sequence)?.type !== 'once'),
  }));
  return steeringAmong({ ...rest, spaces: looping }, (id) => byId.has(id));
}

/** Where a clip lies in its space. */
export function placeInSpace(
  { parameters }: BlendSpace,
  { at }: SpaceClip,
  { speed, sideways }: Sequence,
): readonly number[] {
  return at ?? [speed / 1000, sideways / 1000].slice(0, parameters.length);
}

/** From the footholds where there are any, since finding contacts means playing the whole sequence. */
export const graphContacts = memoize((sequence: Sequence): GraphSequence['contacts'] => {
  const { rig } = sequence;
  const held = sequence.contacts ? [] : sequence.holds.filter((hold) => isFoothold(rig, hold));
  const spans =
    held.length > 0
      ? held.map(({ limb, start, end }) => ({ limb, span: [start, end] }))
      : contactsOf(sequence).map((contact) => ({ limb: contact.limb, span: spanOf(sequence, contact) }));
  return spans.map(({ limb, span }) => {
    const isWhole = loops(sequence) && span[1] - span[0] >= sequence.frameCount - 1;
    const [start, end] = (isWhole ? [0, sequence.frameCount] : span).map((frame) =>
      rounded(timeOfFrame(sequence, frame) / 1000, 9),
    );
    return { leg: graphLegs(rig).indexOf(rig.limbs[limb]), start, end };
  });
});

/** The name in the graph of each of some sequences, and of each of their spaces, by id. */
export function stateNames({ spaces }: Steering, sequences: readonly Sequence[]): ReadonlyMap<string, string> {
  const freshName = createNamer(sequences.map(({ name }) => name));
  return new Map([
    ...sequences.map(({ id, name }) => [id, name] as const),
    ...spaces.map(({ id, name }) => [id, freshName(name)] as const),
  ]);
}

/** The state that a driver starts in: the first that a transition with conditions leaves, or else the first space. */
export function startOf({ conditionals, spaces }: Steering): string | undefined {
  return conditionals.find(({ from }) => from !== null)?.from ?? spaces[0]?.id;
}

export function graphSteering(steering: Steering, sequences: readonly Sequence[]): Partial<DriverGraph> {
  if (steering.spaces.length + steering.conditionals.length === 0) return {};
  const names = stateNames(steering, sequences);
  const nameOf = (id: string): string => names.get(id) ?? '';
  const start = startOf(steering);
  return {
    ...(start === undefined ? {} : { start: nameOf(start) }),
    parameters: steering.parameters.map((parameter) => ({ ...parameter, smoothing: parameter.smoothing / 1000 })),
    spaces: steering.spaces.map((space) => ({
      name: nameOf(space.id),
      parameters: space.parameters,
      velocity: space.velocity,
      turn: space.turn,
      clips: space.clips.map((clip) => ({
        sequence: nameOf(clip.sequence),
        at: placeInSpace(space, clip, sequences.find(({ id }) => id === clip.sequence) as Sequence),
      })),
    })),
    conditionals: steering.conditionals.map(({ id: _, from, to, blend, ...rest }) => ({
      from: from && nameOf(from),
      to: nameOf(to),
      ...rest,
      blend: blend / 1000,
    })),
  };
}
