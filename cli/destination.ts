import { join } from 'node:path';
import { createFileNamer } from '@manikin/shared/formats/export/fileNames';
import { OUTPUT_TYPES, STANDALONE_FORMATS, standaloneFormatOf } from '@manikin/shared/formats/outputTypes';
import type { Project } from '@manikin/shared/model/project/project';
import {
  checkTravelOptions,
  formatOfOutput,
  type OutputOptions,
  splitIntoParts,
  type TravelOptions,
  writePart,
} from './outputs.ts';
import { UsageError } from './terminal.ts';

/** Where `convert` and `gait` write: one file, or with `to`, a folder. */
export interface DestinationOptions extends TravelOptions {
  readonly output: string;
  readonly to?: string;
  readonly maneditRounding?: boolean;
}

export function checkedOptions(given: DestinationOptions): OutputOptions {
  const { output, to, rootMotion, inPlace, maneditRounding, props } = given;
  const format =
    to === undefined ? formatOfOutput(output, ' To write into a folder, add --to.') : standaloneFormatOf(to);
  if (!format) throw new UsageError(`--to takes one of ${STANDALONE_FORMATS.join(', ')}, not "${to}".`);
  if (maneditRounding && format !== 'rot') throw new UsageError('--manedit-rounding is for .ROT output.');
  checkTravelOptions(given, format);
  return { format, rootMotion, inPlace, maneditRounding, props };
}

/** Writes a project into a folder, each file named after what it holds. */
export async function writeEach(project: Project, folder: string, name: string, options: OutputOptions): Promise<void> {
  const nameFile = createFileNamer([]);
  for (const part of splitIntoParts(project, options.format)) {
    await writePart(part, join(folder, nameFile(part.label || name, OUTPUT_TYPES[options.format].extension)), options);
  }
}
