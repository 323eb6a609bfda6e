import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { referencePath } from './referenceData.ts';

/** Lengths are in mm on a figure scaled to 1.8 m, `supported` is a percentage, and `kneeSpeed` is in degrees a second. */
export type SkinFigures = Readonly<Record<'drift' | 'sink' | 'supported' | 'kneeSpeed', number>>;

/**
 * Measures sequences of one human as an engine plays them: exported with root motion and sampled at 30 fps, by the
 * reference tool, which shares no code with the product.
 */
export async function measureOnSkin(sequences: readonly Sequence[]): Promise<SkinFigures[]> {
  const named = sequences.map((sequence, index) => ({ ...sequence, name: `Measured${index}` }));
  const settings = { ...DEFAULT_EXPORT_SETTINGS, format: 'glb', rootMotion: true } as const;
  const { files } = await exportProject(addSequences(EMPTY_PROJECT, named), settings, { baseName: 'measured' });
  const folder = mkdtempSync(join(tmpdir(), 'manikin-'));
  try {
    const file = join(folder, files[0].name);
    writeFileSync(file, files[0].bytes);
    const command = [referencePath('../tools/measure-motion'), file, '--fps', '30', ...named.map(({ name }) => name)];
    const table = execFileSync(process.execPath, command, {
      cwd: join(import.meta.dirname, '..'),
      encoding: 'utf8',
      env: { NO_COLOR: '1' },
    });
    const [columns, ...rows] = table
      .split('\n')
      .filter((line) => line.startsWith('│'))
      .map((line) => line.split('│').map((cell) => cell.trim()));
    return named.map(({ name }) => {
      const row = rows.find((cells) => cells[1] === name) ?? [];
      return Object.fromEntries(columns.map((column, at) => [column, Number(row[at])])) as SkinFigures;
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
