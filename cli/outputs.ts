import { dirname } from 'node:path';
import { ensureFolder, writeAtomically } from '@manikin/files/write';
import { InputError } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { isRotRig, rotFromSequence, rotLosses } from '@manikin/shared/evaluate/manedit/fromSequence';
import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import { extensionOf } from '@manikin/shared/formats/fileRules';
import { GRAPH_EXTENSION } from '@manikin/shared/formats/graph/file';
import { writeRot } from '@manikin/shared/formats/rot/write';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import type { Project } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { about, baseNameOf } from './inputs.ts';
import { onRig } from './rigs.ts';
import { listNames } from './selection.ts';
import { note, print, UsageError } from './terminal.ts';

export const OUTPUT_EXTENSIONS = { rot: '.ROT', manikin: '.manikin', glb: '.glb', bvh: '.bvh' } as const;
export type OutputFormat = keyof typeof OUTPUT_EXTENSIONS;

export interface OutputOptions {
  readonly format: OutputFormat;
  readonly rootMotion?: boolean;
  readonly maneditRounding?: boolean;
  /** Of the `.ROT` file that was read, if one was. */
  readonly dialect?: RotDialect | null;
}

/** What goes into one file. */
export interface Part {
  readonly project: Project;
  readonly sequences: readonly Sequence[];
  /** Tells it from the other parts of its project. */
  readonly label: string;
}

/** From an extension in any letter case, with or without its dot. */
export function outputFormat(extension: string, complaint: string): OutputFormat {
  const format = extension.replace(/^\./, '').toLowerCase();
  if (Object.hasOwn(OUTPUT_EXTENSIONS, format)) return format as OutputFormat;
  throw new UsageError(complaint);
}

export function formatOfOutput(path: string, advice = ''): OutputFormat {
  return outputFormat(extensionOf(path), `The output "${path}" must end in .ROT, .manikin, .glb or .bvh.${advice}`);
}

/** A project file holds everything, a GLB one character, and the others one sequence. */
export function splitIntoParts(project: Project, format: OutputFormat): Part[] {
  const { sequences } = project;
  if (format === 'manikin') return [{ project, sequences, label: '' }];
  if (sequences.length === 0) throw new InputError('there is no sequence to write.');
  if (format !== 'glb') return sequences.map((sequence) => ({ project, sequences: [sequence], label: sequence.name }));
  return [...new Set(sequences.map(({ rig }) => rig))].map((rig) => ({
    project,
    sequences: sequences.filter((sequence) => sequence.rig === rig),
    label: rig.name,
  }));
}

async function encodeRot(source: Sequence, path: string, options: OutputOptions): Promise<Uint8Array> {
  const sequence = isRotRig(source.rig) ? source : await onRig(source, CLASSIC_RIG);
  const { dialect, maneditRounding } = options;
  if (dialect === 'G' || dialect === 'bare') note(`${path}: The ${dialect} dialect is saved as H.`);
  for (const loss of rotLosses(sequence)) note(`${path}: ${loss}`);
  return writeRot(rotFromSequence(sequence), { maneditRounding });
}

/** The file's bytes, and those of the graph that goes beside a GLB whose sequences have transitions. */
async function encode({ project, sequences }: Part, path: string, options: OutputOptions): Promise<Uint8Array[]> {
  const { format, rootMotion = false } = options;
  if (format === 'rot') return [await encodeRot(sequences[0], path, options)];
  if (format === 'manikin') return [(await import('@manikin/shared/formats/project/write')).writeProject(project)];
  const { exportProject } = await import('@manikin/shared/formats/exportProject');
  const settings = { ...DEFAULT_EXPORT_SETTINGS, format, rootMotion, sequences: sequences.map(({ id }) => id) };
  const { files, reports, notes } = await exportProject(project, settings, { baseName: baseNameOf(path) });
  for (const each of [...notes, ...reports.flatMap((report) => report.notes)]) note(`${path}: ${each}`);
  return files.map(({ bytes }) => bytes);
}

async function writeFile(path: string, bytes: Uint8Array): Promise<void> {
  await ensureFolder(dirname(path));
  await about(path, () => writeAtomically(path, bytes));
  print(`Wrote ${path} (${plural(bytes.length, 'byte')})`);
}

export async function writePart(part: Part, path: string, options: OutputOptions): Promise<void> {
  const [bytes, graph] = await encode(part, path, options);
  await writeFile(path, bytes);
  if (graph) await writeFile(path + GRAPH_EXTENSION, graph);
}

/** @throws InputError if the format needs more than one file for this project. */
export async function writeOneFile(project: Project, path: string, options: OutputOptions): Promise<void> {
  const parts = splitIntoParts(project, options.format);
  if (parts.length === 1) return writePart(parts[0], path, options);
  const cause =
    options.format === 'glb'
      ? `one character, and there are ${parts.length}. Put them on one with "convert --rig"`
      : `one sequence, and there are ${parts.length}: ${listNames(project.sequences)}. Pick one with "convert --sequence"`;
  throw new InputError(`${path} can hold ${cause}, or write a folder with "convert --to".`);
}
