import { memoize } from '@manikin/shared/base/memoize';
import type { Project } from '@manikin/shared/model/project/project';
import type { BlendSpace } from '@manikin/shared/model/project/steering';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { steeringOfSequences } from '@manikin/shared/tools/transitions/graphSteering';
import { transitionsAmong } from '@manikin/shared/tools/transitions/transitions';

/** The id of the node that transitions from any state leave. */
export const ANY_STATE = 'any';

export interface GraphNode {
  readonly id: string;
  readonly name: string;
  readonly sequence?: Sequence;
  readonly space?: BlendSpace;
}

/** A transition of either kind. */
export interface GraphLink {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly isConditional: boolean;
}

export interface GraphElements {
  readonly nodes: readonly GraphNode[];
  readonly links: readonly GraphLink[];
}

const known = memoize((_: Project) => new Map<string, GraphElements>());

/** What the panel draws of one rig's sequences. A clip that only a blend space plays is seen inside that. */
export function elementsOf(project: Project, sequences: readonly Sequence[]): GraphElements {
  const key = sequences[0]?.rig.id ?? '';
  const before = known(project).get(key);
  if (before) return before;
  const { spaces, conditionals } = steeringOfSequences(project, sequences);
  const links = [
    ...transitionsAmong(project, sequences).map(({ id, from, to }) => ({ id, from, to, isConditional: false })),
    ...conditionals.map(({ id, from, to }) => ({ id, from: from ?? ANY_STATE, to, isConditional: true })),
  ];
  const joined = new Set(links.flatMap(({ from, to }) => [from, to]));
  const inSpaces = new Set(spaces.flatMap(({ clips }) => clips.map(({ sequence }) => sequence)));
  const nodes = [
    ...sequences
      .filter(({ id }) => joined.has(id) || !inSpaces.has(id))
      .map((sequence) => ({ ...pick(sequence), sequence })),
    ...spaces.map((space) => ({ ...pick(space), space })),
    ...(joined.has(ANY_STATE) ? [{ id: ANY_STATE, name: 'Any state' }] : []),
  ];
  known(project).set(key, { nodes, links });
  return { nodes, links };
}

function pick({ id, name }: GraphNode): GraphNode {
  return { id, name };
}
