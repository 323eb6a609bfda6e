import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readBytes } from '@manikin/files/read';
import { ensureFolder, outputsIn } from '@manikin/files/write';
import { plural } from '@manikin/shared/base/text';
import { keepingEarlier } from '@manikin/shared/formats/engines/repeat';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS, type Engine } from '@manikin/shared/model/project/exportSettings';
import { about, baseNameOf, type InputOptions, openTogether } from '../inputs.ts';
import type { TravelOptions } from '../outputs.ts';
import { chosenSequences } from '../selection.ts';
import { note, print, printTable, progressOf, showStatus } from '../terminal.ts';
import { writeFiles } from '../writing.ts';

interface ExportOptions extends InputOptions, TravelOptions {
  readonly for: Engine;
  readonly output: string;
  readonly sequence?: readonly string[];
  readonly fps?: number;
}

export async function exportFor(paths: readonly string[], options: ExportOptions): Promise<void> {
  const { output, inPlace = false } = options;
  const inputs = await openTogether(paths, options);
  if (!inputs) return;
  const project = { ...inputs.project, frameRate: options.fps ?? inputs.project.frameRate };
  const settings = {
    ...DEFAULT_EXPORT_SETTINGS,
    format: options.for,
    sequences: chosenSequences(project, options.sequence).map(({ id }) => id),
    rootMotion: !inPlace,
    inPlace,
    withoutProps: options.props === false,
  };
  const baseName = paths.length === 1 ? baseNameOf(resolve(paths[0])) : basename(resolve(output));
  const { files, reports, notes } = await exportProject(project, settings, {
    baseName,
    onProgress: progressOf('Exporting'),
  });

  showStatus(`Writing ${output}…`);
  await about(output, () => ensureFolder(output));
  const written = await keepingEarlier(files, async (name) =>
    existsSync(join(output, name)) ? readBytes(join(output, name)) : null,
  );
  await writeFiles(outputsIn(output, written));
  printTable(
    ['Clip', 'Worst error'],
    reports.map(({ sequence, worstError }) => [sequence, `${worstError.toFixed(2)} mm`]),
  );
  for (const { name } of files) {
    const own = written.find((file) => file.name === name);
    print(own ? `Wrote ${join(output, name)} (${plural(own.bytes.length, 'byte')})` : `Kept ${join(output, name)}`);
  }
  for (const each of notes) note(each);
  for (const report of reports) for (const each of report.notes) note(`${report.sequence}: ${each}`);
}
