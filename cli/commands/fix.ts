import { rounded } from '@manikin/shared/base/math/scalar';
import { editSequence, type SequenceEdit } from '@manikin/shared/edit/project';
import { isRotRig } from '@manikin/shared/evaluate/manedit/fromSequence';
import { findSequence } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fitSpeed } from '@manikin/shared/tools/feet/fitSpeed';
import { lockFeet } from '@manikin/shared/tools/feet/lockFeet';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { about, openInput } from '../inputs.ts';
import { formatOfOutput, writeOneFile } from '../outputs.ts';
import { onRig } from '../rigs.ts';
import { chosenSequences } from '../selection.ts';
import { fail, print, UsageError } from '../terminal.ts';

interface FixOptions {
  readonly output: string;
  readonly fitSpeed?: boolean;
  readonly lockFeet?: boolean;
  readonly sequence?: readonly string[];
}

function describeChange(before: Sequence, after: Sequence): string {
  const [was, now] = [before, after].map((sequence) => measureSlip(sequence, 'smooth'));
  const change = (name: string, from: number, to: number, unit: string): string =>
    `${name} ${rounded(from, 1)} → ${rounded(to, 1)}${unit}`;
  return [
    change('speed', before.speed, after.speed, ' mm/s'),
    change('slip', was.slip, now.slip, ' mm'),
    change('sink', was.sink, now.sink, ' mm'),
    change('frames', before.frameCount, after.frameCount, ''),
  ].join(', ');
}

export async function fix(path: string, options: FixOptions): Promise<void> {
  const format = formatOfOutput(options.output);
  if (!options.fitSpeed && !options.lockFeet)
    throw new UsageError('Say what to fix: --fit-speed, --lock-feet or both.');
  const repair: SequenceEdit = (sequence) => {
    const fitted = options.fitSpeed ? fitSpeed(sequence) : sequence;
    return options.lockFeet ? lockFeet(fitted) : fitted;
  };

  const input = await openInput(path);
  let { project } = input;
  for (const sequence of await about(path, () => chosenSequences(project, options.sequence))) {
    await about(`${path}, "${sequence.name}"`, async () => {
      // Retargeting after the repair would set the feet sliding again.
      const before = format === 'rot' && !isRotRig(sequence.rig) ? await onRig(sequence, CLASSIC_RIG) : sequence;
      project = editSequence(project, sequence.id, () => repair(before));
      print(`${sequence.name}: ${describeChange(before, findSequence(project, sequence.id) ?? before)}`);
    }).catch(fail);
  }
  const nothingWorked = process.exitCode && project === input.project;
  if (!nothingWorked) await writeOneFile(project, options.output, { format, dialect: input.dialect });
}
