import { addSequences } from '@manikin/shared/edit/project';
import { addSteering } from '@manikin/shared/edit/steering';
import { chosenSequences } from '@manikin/shared/model/project/exportSettings';
import { type IdKind, issueIds } from '@manikin/shared/model/project/ids';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';

type Rename = (id: string) => string;

function renaming(items: readonly { readonly id: string }[], freshId: (at: number) => string): Rename {
  const ids = new Map(items.map(({ id }, at) => [id, freshId(at)]));
  return (id) => ids.get(id) ?? id;
}

/** All of several projects as one, transitions and poses too. The first mix and export settings among them lead. */
export function combineProjects(projects: readonly Project[]): Project {
  if (projects.length === 1) return projects[0];
  const rigs = [...new Map(projects.flatMap((project) => project.rigs).map((rig) => [rig.id, rig])).values()];
  const joined = addSequences(
    { ...EMPTY_PROJECT, rigs },
    projects.flatMap(({ sequences }) => sequences),
  );
  let { lastIds } = joined;
  const freshId = (kind: IdKind): string => {
    const issued = issueIds(lastIds, kind, []);
    lastIds = issued.lastIds;
    return issued.ids[0];
  };

  let taken = 0;
  const parts = projects.map(({ sequences, folders, graph, poses, mixer, exports }) => {
    const named = joined.sequences.slice(taken, taken + sequences.length);
    taken += sequences.length;
    const sequenceId = renaming(sequences, (at) => named[at].id);
    const transitionId = renaming(graph.transitions, () => freshId('transition'));
    return {
      sequences: sequences.map(({ marks }, at) => ({
        ...named[at],
        marks: marks.map((mark) =>
          'transition' in mark ? { ...mark, transition: transitionId(mark.transition) } : mark,
        ),
      })),
      folders: folders.map((folder) => ({ ...folder, sequences: folder.sequences.map(sequenceId) })),
      transitions: graph.transitions.map(({ id, from, to, ...rest }) => ({
        ...rest,
        id: transitionId(id),
        from: sequenceId(from),
        to: sequenceId(to),
      })),
      positions: Object.entries(graph.positions)
        .filter(([id]) => sequences.some((each) => each.id === id))
        .map(([id, place]) => [sequenceId(id), place] as const),
      steering: graph.steering,
      sequenceId,
      poses: poses.map((pose) => ({ ...pose, id: freshId('pose') })),
      mixer: {
        ...mixer,
        layers: mixer.layers.map((layer) => ({ ...layer, id: freshId('layer'), sequence: sequenceId(layer.sequence) })),
      },
      exports: exports.map((settings) => ({
        ...settings,
        sequences: settings.sequences && chosenSequences(sequences, settings).map(({ id }) => sequenceId(id)),
      })),
    };
  });
  const folders = new Map<string, string[]>();
  for (const { name, sequences } of parts.flatMap((part) => part.folders)) {
    folders.set(name, [...(folders.get(name) ?? []), ...sequences]);
  }
  const combined: Project = {
    frameRate: projects[0]?.frameRate ?? EMPTY_PROJECT.frameRate,
    rigs: joined.rigs,
    sequences: parts.flatMap((part) => part.sequences),
    folders: Array.from(folders, ([name, sequences]) => ({ name, sequences })),
    collapsedFolders: [...new Set(projects.flatMap((project) => project.collapsedFolders))],
    graph: {
      transitions: parts.flatMap((part) => part.transitions),
      positions: Object.fromEntries(parts.flatMap((part) => part.positions)),
    },
    poses: parts.flatMap((part) => part.poses),
    mixer: parts.find(({ mixer }) => mixer.layers.length > 0)?.mixer ?? EMPTY_PROJECT.mixer,
    exports: parts.find(({ exports }) => exports.length > 0)?.exports ?? [],
    lastIds,
  };
  return parts.reduce(
    (done, { steering, sequenceId }) => (steering ? addSteering(done, steering, sequenceId) : done),
    combined,
  );
}
