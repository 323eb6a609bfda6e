import { basename, join, resolve } from 'node:path';
import { ensureFolder, outputsIn } from '@manikin/files/write';
import { InputError } from '@manikin/shared/base/errors';
import { rounded } from '@manikin/shared/base/math/scalar';
import { isAmong } from '@manikin/shared/formats/export/fileNames';
import { type ExportResult, exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { nameBuild } from '../buildFolder.ts';
import { about, baseNameOf, type InputOptions, openTogether } from '../inputs.ts';
import type { TravelOptions } from '../outputs.ts';
import { fail, note, printTable, progressOf, showStatus } from '../terminal.ts';
import { writeFiles } from '../writing.ts';

interface BuildOptions extends InputOptions, TravelOptions {
  readonly output: string;
  readonly rate?: number;
  readonly compress?: boolean;
}

type Builder = (sequences: readonly Sequence[]) => Promise<ExportResult>;

/** A refused sequence spoils a whole export, so then each is tried alone, and the good ones go together again. */
async function buildWhatWorks(sequences: readonly Sequence[], buildAll: Builder): Promise<ExportResult | null> {
  if (sequences.every(hasFigure)) {
    try {
      return await buildAll(sequences);
    } catch (error) {
      if (!(error instanceof InputError) || sequences.length <= 1) throw error;
    }
  }
  const good: Sequence[] = [];
  for (const sequence of sequences) await buildAll([sequence]).then(() => good.push(sequence), fail);
  return good.length > 0 ? buildAll(good) : null;
}

export async function build(paths: readonly string[], options: BuildOptions): Promise<void> {
  const { output, rate = null, compress = false, rootMotion = false, inPlace = false } = options;
  const inputs = await openTogether(paths, options);
  if (!inputs) return;
  const { project } = inputs;
  const wanted = paths.length === 1 ? baseNameOf(resolve(paths[0])) : basename(resolve(output));
  const { baseName, takenNames, outdated } = await nameBuild(output, {
    baseName: wanted,
    isFolderName: paths.length > 1,
    areLooseFiles: inputs.each.every(({ format }) => format === 'rot' || format === 'bvh'),
    sequences: project.sequences.filter(hasFigure),
  });
  const result = await buildWhatWorks(project.sequences, (sequences) => {
    const ids = sequences.map(({ id }) => id);
    const settings = {
      ...DEFAULT_EXPORT_SETTINGS,
      format: 'clip',
      sequences: ids,
      rate,
      compress,
      rootMotion,
      inPlace,
    } as const;
    return exportProject(project, settings, { baseName, takenNames, onProgress: progressOf('Building') });
  });
  if (!result) return;

  showStatus(`Writing ${output}…`);
  await about(output, () => ensureFolder(output));
  await writeFiles(outputsIn(output, result.files));
  const reports = new Map(result.reports.map((report) => [report.file, report]));
  printTable(
    ['File', 'Size', 'Rate', 'Worst error'],
    result.files.map(({ name, bytes }) => {
      const report = reports.get(name);
      const measured = report ? [`${rounded(report.rate ?? 0, 2)} Hz`, `${report.worstError.toFixed(2)} mm`] : ['', ''];
      return [join(output, name), `${bytes.length} bytes`, ...measured];
    }),
  );
  if (baseName !== wanted) note(`The skeleton is named "${baseName}", as "${wanted}" is another character's.`);
  const isTaken = isAmong(takenNames);
  for (const { sequence, file } of result.reports) {
    if (isTaken(sequence, '.clip'))
      note(`"${sequence}" is written as "${file}", as another build in ${output} has its name.`);
  }
  for (const clip of outdated.filter((each) => !reports.has(each))) {
    note(`${join(output, clip)} was built for the skeleton that this one replaces. Build it again, or delete it.`);
  }
  for (const each of result.notes) note(each);
  for (const { file, notes } of result.reports) for (const each of notes) note(`${file}: ${each}`);
}
