import { dirname } from 'node:path';
import { ensureFolder } from '@manikin/files/write';
import { InputError } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { isRotRig, rotFromSequence, rotLosses } from '@manikin/shared/evaluate/manedit/fromSequence';
import type { RotDialect } from '@manikin/shared/evaluate/manedit/rotFile';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { listExtensions } from '@manikin/shared/formats/fileTypes';
import {
  GRAPH_EXTENSION,
  OUTPUT_TYPES,
  type OutputFormat,
  STANDALONE_FORMATS,
  standaloneFormatOf,
} from '@manikin/shared/formats/outputTypes';
import { withRotTravel } from '@manikin/shared/formats/rot/travel';
import { writeRot } from '@manikin/shared/formats/rot/write';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import type { Project } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { bakeForRot } from '@manikin/shared/tools/bake/bakeForRot';
import { about, baseNameOf } from './inputs.ts';
import { onRig } from './rigs.ts';
import { listNames } from './selection.ts';
import { note, print, progressOf, showStatus, UsageError } from './terminal.ts';
import { writeFiles } from './writing.ts';

export interface TravelOptions {
  readonly rootMotion?: boolean;
  readonly inPlace?: boolean;
  /** False leaves them out. */
  readonly props?: boolean;
}

export interface OutputOptions extends TravelOptions {
  readonly format: OutputFormat;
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

export function formatOfOutput(path: string, advice = ''): OutputFormat {
  const format = standaloneFormatOf(extensionOf(path));
  if (format) return format;
  throw new UsageError(`The output "${path}" must end in ${listExtensions('or', STANDALONE_FORMATS)}.${advice}`);
}

export function checkTravelOptions({ rootMotion, inPlace }: TravelOptions, format: OutputFormat): void {
  if (!(rootMotion || inPlace) || OUTPUT_TYPES[format].kind === 'export') return;
  const exports = STANDALONE_FORMATS.filter((each) => OUTPUT_TYPES[each].kind === 'export');
  throw new UsageError(
    `${rootMotion ? '--root-motion' : '--in-place'} is for ${listExtensions('and', exports)} output.`,
  );
}

/** A part for each file that the format needs. */
export function splitIntoParts(project: Project, format: OutputFormat): Part[] {
  const { sequences } = project;
  const { holds } = OUTPUT_TYPES[format];
  if (holds === 'project') return [{ project, sequences, label: '' }];
  if (sequences.length === 0) throw new InputError('there is no sequence to write.');
  if (holds === 'sequence')
    return sequences.map((sequence) => ({ project, sequences: [sequence], label: sequence.name }));
  return [...new Set(sequences.map(({ rig }) => rig))].map((rig) => ({
    project,
    sequences: sequences.filter((sequence) => sequence.rig === rig),
    label: rig.name,
  }));
}

/** A sequence on a figure, and with a path, that a .ROT can hold. It says what that changes. */
export async function fittedToRot(source: Sequence, path: string): Promise<Sequence> {
  const { sequence, losses } = withRotTravel(
    bakeForRot(isRotRig(source.rig) ? source : await onRig(source, CLASSIC_RIG)),
  );
  for (const loss of losses) note(`${path}: ${loss}`);
  return sequence;
}

async function encodeRot(source: Sequence, path: string, options: OutputOptions): Promise<Uint8Array> {
  const sequence = await fittedToRot(source, path);
  const { dialect, maneditRounding } = options;
  if (dialect === 'G' || dialect === 'bare') note(`${path}: The ${dialect} dialect is saved as H.`);
  for (const loss of rotLosses(sequence)) note(`${path}: ${loss}`);
  return writeRot(rotFromSequence(sequence), { maneditRounding });
}

/** The file's bytes, and those of the graph that goes beside a GLB whose sequences have transitions. */
async function encode({ project, sequences }: Part, path: string, options: OutputOptions): Promise<Uint8Array[]> {
  const { format, rootMotion = false, inPlace = false } = options;
  showStatus(`Writing ${path}…`);
  if (format === 'rot') return [await encodeRot(sequences[0], path, options)];
  if (format === 'manikin') return [(await import('@manikin/shared/formats/project/write')).writeProject(project)];
  if (format === 'vrm' && !(await import('@manikin/shared/formats/gltf/vrm')).isVrm(sequences[0].rig)) {
    throw new InputError(
      `${path}: only a character from a VRM can be written as one. Add "--rig AVATAR.vrm", or write a .glb.`,
    );
  }
  const { exportProject } = await import('@manikin/shared/formats/exportProject');
  const settings = {
    ...DEFAULT_EXPORT_SETTINGS,
    format: format === 'vrm' ? 'glb' : format,
    rootMotion,
    inPlace,
    withoutProps: options.props === false,
    sequences: sequences.map(({ id }) => id),
  };
  const { files, reports, notes } = await exportProject(project, settings, {
    baseName: baseNameOf(path),
    onProgress: progressOf(`Writing ${path}`),
  });
  for (const each of [...notes, ...reports.flatMap((report) => report.notes)]) note(`${path}: ${each}`);
  return files.map(({ bytes }) => bytes);
}

/** Gives the bytes that the file now holds. */
export async function writePart(part: Part, path: string, options: OutputOptions): Promise<Uint8Array> {
  const [bytes, graph] = await encode(part, path, options);
  const outputs = [{ path, bytes }, ...(graph ? [{ path: path + GRAPH_EXTENSION, bytes: graph }] : [])];
  await about(dirname(path), () => ensureFolder(dirname(path)));
  await about(path, () => writeFiles(outputs));
  for (const each of outputs) print(`Wrote ${each.path} (${plural(each.bytes.length, 'byte')})`);
  return bytes;
}

/** @throws InputError if the format needs more than one file for this project. */
export function onlyPart(project: Project, path: string, format: OutputFormat): Part {
  const parts = splitIntoParts(project, format);
  if (parts.length === 1) return parts[0];
  const cause =
    OUTPUT_TYPES[format].holds === 'character'
      ? `one character, and there are ${parts.length}. Put them on one with "convert --rig"`
      : `one sequence, and there are ${parts.length}: ${listNames(project.sequences)}. Pick one with "convert --sequence"`;
  throw new InputError(`${path} can hold ${cause}, or write a folder with "convert --to".`);
}
