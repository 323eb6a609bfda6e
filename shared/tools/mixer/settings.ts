import { issueIds } from '../../model/project/ids.ts';
import { type MixerLayer, MOST_MIXER_LAYERS } from '../../model/project/mixer.ts';
import { findSequence, type Project } from '../../model/project/project.ts';
import { hasFigure, type Sequence } from '../../model/sequence/sequence.ts';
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

/** It may have no layers. One whose sequence has gone to another character than the first layer's is left out. */
export function mixOf(project: Project): ProjectMix {
  const layers = project.mixer.layers.flatMap((layer) => lookedUp(project, layer));
  return { ...project.mixer, layers: layers.filter(({ sequence }) => sequence.rig.id === layers[0].sequence.rig.id) };
}

function storedLayer({ id, sequence, weight, mask, mode }: ProjectLayer): MixerLayer {
  const named = typeof mask === 'number' ? { bone: sequence.rig.bones[mask].name } : mask;
  return { id, sequence: sequence.id, weight, mask: named, mode };
}

export function setMix(project: Project, changes: Partial<ProjectMix>): Project {
  const { layers, inPhase } = { ...mixOf(project), ...changes };
  const mixer = { layers: layers.map(storedLayer), inPhase };
  return JSON.stringify(mixer) === JSON.stringify(project.mixer) ? project : { ...project, mixer };
}

/** What may play beside these layers. */
export function choicesBeside({ sequences }: Project, layers: readonly MixLayer[]): Sequence[] {
  return sequences.filter((each) => hasFigure(each) && layers.every(({ sequence }) => sequence.rig.id === each.rig.id));
}

export function canAddLayer(project: Project): boolean {
  const { layers } = mixOf(project);
  return layers.length < MOST_MIXER_LAYERS && (layers.length > 0 || project.sequences.some(hasFigure));
}

/** Adds the wanted sequence or, if that is in the mix already, the next one that is not. */
export function addLayer(project: Project, wanted: Sequence | undefined): Project {
  if (!canAddLayer(project)) return project;
  const { layers } = mixOf(project);
  const choices = choicesBeside(project, layers);
  const from = Math.max(wanted ? choices.indexOf(wanted) : 0, 0);
  const inTurn = [...choices.slice(from), ...choices.slice(0, from)];
  const sequence = inTurn.find((each) => !layers.some((layer) => layer.sequence === each)) ?? inTurn[0];
  const weight = layers.length === 0 ? 1 : 0.5;
  const { ids, lastIds } = issueIds(project.lastIds, 'layer', project.mixer.layers);
  return setMix(
    { ...project, lastIds },
    {
      layers: [...layers, { id: ids[0], sequence, weight, mask: 'whole', mode: 'blend' }],
    },
  );
}
