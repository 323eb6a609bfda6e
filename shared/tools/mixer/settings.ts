import { issueIds } from '../../model/project/ids.ts';
import { MAX_MIX_LAYERS, MAX_PROJECT_LAYERS, type MixerLayer } from '../../model/project/mixer.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { hasFigure, type Sequence } from '../../model/sequence/sequence.ts';
import { sequencesOfRig } from '../transitions/transitions.ts';
import type { Mix, MixLayer } from './mix.ts';

/** One of the project's layers, with its sequence and its mask looked up. */
export interface ProjectLayer extends MixLayer {
  readonly id: string;
}

export interface ProjectMix extends Mix {
  readonly layers: readonly ProjectLayer[];
}

function lookedUp(project: Project, { mask, ...layer }: MixerLayer): ProjectLayer[] {
  const sequence = findSequence(project, layer.sequence);
  if (!sequence || !hasFigure(sequence)) return [];
  if (typeof mask === 'string') return [{ ...layer, sequence, mask }];
  const bone = sequence.rig.bones.findIndex(({ name }) => name === mask.bone);
  return [{ ...layer, sequence, mask: bone < 0 ? 'whole' : bone }];
}

/** Each character has a mix of its own: the project's layers whose sequences are on its rig. It may have none. */
export function mixOf(project: Project, rig: Rig): ProjectMix {
  const layers = project.mixer.layers.flatMap((layer) => lookedUp(project, layer));
  return { ...project.mixer, layers: layers.filter(({ sequence }) => sequence.rig.id === rig.id) };
}

function storedLayer({ id, sequence, weight, mask, mode }: ProjectLayer): MixerLayer {
  const named = typeof mask === 'number' ? { bone: sequence.rig.bones[mask].name } : mask;
  return { id, sequence: sequence.id, weight, mask: named, mode };
}

/** Changes one character's mix. The others' layers stay. */
export function setMix(project: Project, rig: Rig, changes: Partial<ProjectMix>): Project {
  const before = mixOf(project, rig);
  const { layers, inPhase } = { ...before, ...changes };
  const stored = layers.map(storedLayer);
  const isSame = JSON.stringify(stored) === JSON.stringify(before.layers.map(storedLayer));
  if (isSame && inPhase === before.inPhase) return project;
  const others = project.mixer.layers.filter(({ id }) => !before.layers.some((layer) => layer.id === id));
  return { ...project, mixer: { layers: [...others, ...stored], inPhase } };
}

export function canAddLayer(project: Project, wanted: Sequence): boolean {
  return (
    hasFigure(wanted) &&
    mixOf(project, wanted.rig).layers.length < MAX_MIX_LAYERS &&
    project.mixer.layers.length < MAX_PROJECT_LAYERS
  );
}

/** Adds a sequence to its character's mix or, if it is there already, the character's next one that is not. */
export function addLayer(project: Project, wanted: Sequence): Project {
  if (!canAddLayer(project, wanted)) return project;
  const { layers } = mixOf(project, wanted.rig);
  const choices = sequencesOfRig(project, wanted);
  const from = choices.findIndex(({ id }) => id === wanted.id);
  const inTurn = [...choices.slice(from), ...choices.slice(0, from)];
  const sequence = inTurn.find((each) => !layers.some((layer) => layer.sequence === each)) ?? inTurn[0];
  const { ids, lastIds } = issueIds(project.lastIds, 'layer', project.mixer.layers);
  const added = { id: ids[0], sequence, weight: layers.length === 0 ? 1 : 0.5, mask: 'whole', mode: 'blend' } as const;
  return setMix({ ...project, lastIds }, wanted.rig, { layers: [...layers, added] });
}
