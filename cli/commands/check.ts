import { rounded } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { forEachInput, type Input, type InputOptions } from '../inputs.ts';
import { EXIT_CODES, print, printJson, showStatus } from '../terminal.ts';

interface CheckOptions extends InputOptions {
  readonly json?: boolean;
  readonly strict?: boolean;
}

interface Finding {
  readonly kind: string;
  readonly frame: number;
  readonly bone: string | null;
  readonly message: string;
}

interface Checked {
  readonly file: string;
  readonly name: string;
  /** The worst of any stance, in mm. Null for a rig with no legs. */
  readonly slip: number | null;
  readonly sink: number | null;
  readonly problems: readonly Finding[];
}

function checkSequence({ path, project }: Input, sequence: Sequence): Checked {
  const { rig, id, name } = sequence;
  const feet = legsOf(rig).length > 0 ? measureSlip(sequence) : null;
  const inGraph = findGraphProblems(project).filter(({ sequenceId }) => sequenceId === id);
  const problems = [
    ...findProblems(sequence, skinOf(rig)),
    ...inGraph.map((problem) => ({ ...problem, bone: -1 })),
  ].map(({ kind, frame, bone, message }) => ({ kind, frame, bone: rig.bones[bone]?.name ?? null, message }));
  return { file: path, name, slip: feet && rounded(feet.slip, 1), sink: feet && rounded(feet.sink, 1), problems };
}

function printChecked({ file, name, problems }: Checked): void {
  print(`${file}, "${name}": ${problems.length === 0 ? 'no problems' : plural(problems.length, 'problem')}`);
  for (const { frame, bone, message } of problems) print(`  frame ${frame}${bone ? `, ${bone}` : ''}: ${message}`);
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<void> {
  const results: Checked[] = [];
  await forEachInput(paths, options, (input) => {
    for (const sequence of input.project.sequences) {
      showStatus(`Checking ${sequence.name}…`);
      const checked = checkSequence(input, sequence);
      results.push(checked);
      if (!options.json) printChecked(checked);
    }
  });
  if (options.json) printJson(results);
  if (options.strict && results.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT_CODES.badInput;
}
