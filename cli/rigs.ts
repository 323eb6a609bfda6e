import { InputError } from '@manikin/shared/base/errors';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import type { Project } from '@manikin/shared/model/project/project';
import { BUILT_IN_FIGURES } from '@manikin/shared/model/rig/builtIn';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type InputOptions, openInput } from './inputs.ts';
import { note, showStatus, UsageError } from './terminal.ts';

function rigsOf({ rigs, sequences }: Project): Rig[] {
  return [...new Set(rigs.length > 0 ? rigs : sequences.map(({ rig }) => rig))];
}

/** A project's only rig, or its only model beside the skeletons of captures. */
export function mainRigOf(project: Project): Rig | undefined {
  const all = rigsOf(project);
  return [all, all.filter(({ look }) => look.kind === 'model')].find(({ length }) => length === 1)?.[0];
}

/** What `--rig` names. */
export async function findRig(word: string, options: InputOptions): Promise<Rig> {
  const builtIn = BUILT_IN_FIGURES.find(({ id }) => id === word.toLowerCase());
  if (builtIn) return builtIn;
  if (!formatOf(word))
    throw new UsageError(`--rig takes "human", "classic", "full" or a character's file, not "${word}".`);
  const { project } = await openInput(word, options);
  const rig = mainRigOf(project);
  if (!rig)
    throw new InputError(`${word}: --rig needs a file with one character, and this has ${rigsOf(project).length}.`);
  return rig;
}

/** @throws InputError for a rig that may have been misread, on which a tool would move the wrong bones. */
export function refuseDoubted({ name, doubts }: Rig): void {
  if (!doubts) return;
  throw new InputError(
    `the rig of "${name}" is in doubt. ${doubts.join(' ')} Open it in the editor, answer in Rig set-up, and use the saved project.`,
  );
}

/** Retargets, and says how far each limb is from where it was. */
export async function onRig(sequence: Sequence, rig: Rig): Promise<Sequence> {
  if (sequence.rig.id === rig.id) return sequence;
  refuseDoubted(sequence.rig);
  refuseDoubted(rig);
  const { retarget } = await import('@manikin/shared/tools/retarget/retarget');
  const { describeError, retargetErrors } = await import('@manikin/shared/tools/retarget/errors');
  showStatus(`Retargeting ${sequence.name}…`);
  const result = retarget(sequence, rig);
  const errors = retargetErrors(sequence, result).map(describeError);
  note(`"${sequence.name}" is retargeted to ${rig.name}. Worst error: ${errors.join(', ')}.`);
  return result;
}
