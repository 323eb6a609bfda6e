import { basename, join, resolve } from 'node:path';
import { ensureFolder, writeIntoFolder } from '@manikin/files/write';
import { InputError } from '@manikin/shared/base/errors';
import { rounded } from '@manikin/shared/base/math/scalar';
import { type ExportResult, exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { baseNameOf, openTogether } from '../inputs.ts';
import { fail, note, printTable } from '../terminal.ts';

interface BuildOptions {
  readonly output: string;
  readonly rate?: number;
  readonly compress?: boolean;
  readonly rootMotion?: boolean;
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

export async function build(paths: readonly string[], { output, ...options }: BuildOptions): Promise<void> {
  const project = (await openTogether(paths))?.project;
  if (!project) return;
  const baseName = paths.length === 1 ? baseNameOf(resolve(paths[0])) : basename(resolve(output));
  const result = await buildWhatWorks(project.sequences, (sequences) => {
    const ids = sequences.map(({ id }) => id);
    const settings = { ...DEFAULT_EXPORT_SETTINGS, ...options, format: 'clip', sequences: ids } as const;
    return exportProject(project, settings, { baseName });
  });
  if (!result) return;

  await ensureFolder(output);
  await writeIntoFolder(output, result.files);
  const reports = new Map(result.reports.map((report) => [report.file, report]));
  printTable(
    ['File', 'Size', 'Rate', 'Worst error'],
    result.files.map(({ name, bytes }) => {
      const report = reports.get(name);
      const measured = report ? [`${rounded(report.rate ?? 0, 2)} Hz`, `${report.worstError.toFixed(2)} mm`] : ['', ''];
      return [join(output, name), `${bytes.length} bytes`, ...measured];
    }),
  );
  for (const each of result.notes) note(each);
  for (const { file, notes } of result.reports) for (const each of notes) note(`${file}: ${each}`);
}
