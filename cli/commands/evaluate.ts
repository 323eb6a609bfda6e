import { basename } from 'node:path';
import { readBytes } from '@manikin/files/read';
import { InputError } from '@manikin/shared/base/errors';
import { originOf } from '@manikin/shared/base/math/matrix';
import { rounded } from '@manikin/shared/base/math/scalar';
import { evaluate as evaluateSequence } from '@manikin/shared/evaluate/evaluate';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { evaluateRot } from '@manikin/shared/evaluate/manedit/evaluate';
import { placementAt } from '@manikin/shared/evaluate/path';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { readRot } from '@manikin/shared/formats/rot/read';
import { sequenceFromRot } from '@manikin/shared/formats/rot/toSequence';
import { hasFigure } from '@manikin/shared/model/sequence/sequence';
import { about, type InputOptions, openInput } from '../inputs.ts';
import { chosenSequences, listNames } from '../selection.ts';
import { printJson, UsageError } from '../terminal.ts';
import { shownPlacement } from '../travel.ts';

interface EvaluateOptions extends InputOptions {
  /** In ms. */
  readonly at: readonly number[];
  readonly sequence?: string;
}

async function playRot(path: string, times: readonly number[]): Promise<unknown[]> {
  if (!times.every(Number.isInteger)) throw new UsageError('A .ROT is evaluated at whole milliseconds.');
  const file = readRot(await readBytes(path), basename(path));
  const sequence = sequenceFromRot(file, basename(path));
  return times.map((elapsed) => ({
    ...evaluateRot(file, elapsed),
    placement: shownPlacement(placementAt(sequence, elapsed)),
  }));
}

async function playSequence(path: string, options: EvaluateOptions): Promise<unknown[]> {
  const { project } = await openInput(path, options);
  const chosen = chosenSequences(project, options.sequence === undefined ? undefined : [options.sequence]);
  if (chosen.length === 0) throw new InputError('it has no sequences.');
  if (chosen.length > 1)
    throw new InputError(`it has several sequences. Pick one with --sequence: ${listNames(chosen)}.`);
  const [sequence] = chosen;
  if (!hasFigure(sequence)) throw new InputError(`the channels of "${sequence.name}" move no figure.`);
  return options.at.map((elapsed) => {
    const { values, placement } = evaluateSequence(sequence, elapsed);
    const matrices = poseMatrices(sequence.rig, values);
    const bones = sequence.rig.bones.map(({ name }, bone) => [
      name,
      originOf(matrices, bone).map((each) => rounded(each, 6)),
    ]);
    return { elapsed, placement: shownPlacement(placement), bones: Object.fromEntries(bones) };
  });
}

async function samplesOf(path: string, options: EvaluateOptions): Promise<unknown[]> {
  switch (extensionOf(path)) {
    case 'rot':
      return playRot(path, options.at);
    case 'clip':
      return (await import('../playClip.ts')).playClip(path, options.at);
    default:
      return playSequence(path, options);
  }
}

export async function evaluate(path: string, options: EvaluateOptions): Promise<void> {
  printJson(await about(path, () => samplesOf(path, options)));
}
