import { basename } from 'node:path';
import { rounded } from '@manikin/shared/base/math/scalar';
import { editSequence } from '@manikin/shared/edit/project';
import { isRotRig } from '@manikin/shared/evaluate/manedit/fromSequence';
import { openFile } from '@manikin/shared/formats/open';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fitSpeed } from '@manikin/shared/tools/feet/fitSpeed';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { lockFeet } from '@manikin/shared/tools/feet/lockFeet';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { makeLoop } from '@manikin/shared/tools/loop/makeLoop';
import { about, type InputOptions, openInput } from '../inputs.ts';
import {
  checkTravelOptions,
  fittedToRot,
  formatOfOutput,
  onlyPart,
  type TravelOptions,
  writePart,
} from '../outputs.ts';
import { onRig, refuseDoubted } from '../rigs.ts';
import { chosenSequences } from '../selection.ts';
import { fail, placeAmong, print, showStatus, UsageError } from '../terminal.ts';
import { meanTravel } from '../travel.ts';

interface FixOptions extends InputOptions, TravelOptions {
  readonly output: string;
  readonly loop?: boolean;
  readonly fitSpeed?: boolean;
  readonly lockFeet?: boolean;
  readonly sequence?: readonly string[];
}

function repaired(sequence: Sequence, options: FixOptions): Sequence {
  const fitted = options.fitSpeed ? fitSpeed(sequence) : sequence;
  return options.lockFeet ? lockFeet(fitted) : fitted;
}

function describeChange(before: Sequence, after: Sequence, options: FixOptions): string {
  const change = (name: string, unit: string, figure: (sequence: Sequence) => number): string =>
    `${name} ${rounded(figure(before), 1)} → ${rounded(figure(after), 1)}${unit}`;
  const course = (): string[] => [
    change('direction', '°', (each) => meanTravel(each).direction),
    change('turn', '°/s', (each) => meanTravel(each).turnRate),
  ];
  const feet = (): string[] => [
    change('slip', ' mm', (each) => measureSlip(each).slip),
    change('sink', ' mm', (each) => measureSlip(each).sink),
  ];
  return [
    change('speed', ' mm/s', (each) => meanTravel(each).speed),
    ...(options.fitSpeed || options.loop ? course() : []),
    ...([before, after].every(({ rig }) => legsOf(rig).length > 0) ? feet() : []),
    change('frames', '', (each) => each.frameCount),
  ].join(', ');
}

export async function fix(path: string, options: FixOptions): Promise<void> {
  const { output, rootMotion, inPlace, props } = options;
  const format = formatOfOutput(output);
  checkTravelOptions(options, format);
  if (!options.loop && !options.fitSpeed && !options.lockFeet) {
    throw new UsageError('Say what to fix: one or more of --loop, --fit-speed and --lock-feet.');
  }

  const input = await openInput(path, options);
  let { project } = input;
  // What could not be written is refused before the work, not after it.
  onlyPart(project, output, format);
  const chosen = await about(path, () => chosenSequences(project, options.sequence));
  const fixed: Sequence[] = [];
  for (const [index, sequence] of chosen.entries()) {
    await about(`${path}, "${sequence.name}"`, async () => {
      refuseDoubted(sequence.rig);
      // Retargeting after the repair would set the feet sliding again.
      const source = format === 'rot' && !isRotRig(sequence.rig) ? await onRig(sequence, CLASSIC_RIG) : sequence;
      const looped = options.loop ? makeLoop(source, { frameRate: project.frameRate }) : source;
      const start = format === 'rot' ? await fittedToRot(looped, output) : looped;
      showStatus(`Fixing ${sequence.name}${placeAmong(index, chosen.length)}…`);
      project = editSequence(project, sequence.id, () => repaired(start, options));
      fixed.push(sequence);
    }).catch(fail);
  }
  if (fixed.length === 0 && chosen.length > 0) return;

  const part = onlyPart(project, output, format);
  const bytes = await writePart(part, output, { format, rootMotion, inPlace, props, dialect: input.dialect });
  showStatus(`Measuring ${output}…`);
  const written = (await about(output, () => openFile(bytes, basename(output)))).project.sequences;
  for (const before of fixed) {
    const after =
      OUTPUT_TYPES[format].holds === 'sequence' ? written[0] : written.find(({ name }) => name === before.name);
    if (!after) continue;
    print(`${before.name}: ${describeChange(before, after, options)}`);
  }
}
