import { InputError } from '@manikin/shared/base/errors';
import { formatOf } from '@manikin/shared/formats/fileTypes';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type InputOptions, openInput } from './inputs.ts';
import { note, showStatus, UsageError } from './terminal.ts';

/** What `--rig` names. */
export async function findRig(word: string, options: InputOptions): Promise<Rig> {
  const builtIn = [CLASSIC_RIG, FULL_RIG].find(({ id }) => id === word.toLowerCase());
  if (builtIn) return builtIn;
  if (!formatOf(word)) throw new UsageError(`--rig takes "classic", "full" or a character's file, not "${word}".`);
  const { rigs, sequences } = (await openInput(word, options)).project;
  const found = new Set(rigs.length > 0 ? rigs : sequences.map(({ rig }) => rig));
  if (found.size !== 1)
    throw new InputError(`${word}: --rig needs a file with one character, and this has ${found.size}.`);
  return [...found][0];
}

/** Retargets, and says how far each limb is from where it was. */
export async function onRig(sequence: Sequence, rig: Rig): Promise<Sequence> {
  if (sequence.rig.id === rig.id) return sequence;
  const { retarget } = await import('@manikin/shared/tools/retarget/retarget');
  const { describeError, retargetErrors } = await import('@manikin/shared/tools/retarget/errors');
  showStatus(`Retargeting ${sequence.name}…`);
  const result = retarget(sequence, rig);
  const errors = retargetErrors(sequence, result).map(describeError);
  note(`"${sequence.name}" is retargeted to ${rig.name}. Worst error: ${errors.join(', ')}.`);
  return result;
}
