import { addSequences } from '@manikin/shared/edit/project';
import { createIdSource, type Project } from '@manikin/shared/project/project';

type Rename = (id: string) => string;

/** Gives each item the id that it will have after those that exist. */
function freshIds(prefix: string, existing: readonly { id: string }[], added: readonly { id: string }[]): Rename {
  const freshId = createIdSource(prefix, existing);
  const ids = new Map(added.map(({ id }) => [id, freshId()]));
  return (id) => ids.get(id) ?? id;
}

/** Adds all of a second project to the first, transitions and poses too. The first one's export settings lead. */
export function combineProjects(first: Project, second: Project): Project {
  const newRigs = second.rigs.filter(({ id }) => !first.rigs.some((rig) => rig.id === id));
  const joined = addSequences({ ...first, rigs: [...first.rigs, ...newRigs] }, second.sequences);
  const sequenceId = freshIds('s', first.sequences, second.sequences);
  const transitionId = freshIds('t', first.graph.transitions, second.graph.transitions);
  const poseId = freshIds('p', first.poses, second.poses);

  const added = second.sequences.map(({ id, marks }, at) => ({
    ...joined.sequences[first.sequences.length + at],
    id: sequenceId(id),
    marks: marks.map((mark) => ('transition' in mark ? { ...mark, transition: transitionId(mark.transition) } : mark)),
  }));
  const transitions = second.graph.transitions.map(({ id, from, to, ...rest }) => ({
    ...rest,
    id: transitionId(id),
    from: sequenceId(from),
    to: sequenceId(to),
  }));
  const positions = Object.entries(second.graph.positions).map(([id, place]) => [sequenceId(id), place]);
  const settings = second.exportSettings;
  return {
    rigs: joined.rigs,
    sequences: [...first.sequences, ...added],
    graph: {
      transitions: [...first.graph.transitions, ...transitions],
      positions: { ...Object.fromEntries(positions), ...first.graph.positions },
    },
    poses: [...first.poses, ...second.poses.map((pose) => ({ ...pose, id: poseId(pose.id) }))],
    exportSettings:
      first.exportSettings ?? (settings && { ...settings, sequences: settings.sequences?.map(sequenceId) ?? null }),
  };
}
