import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '@manikin/shared/base/errors';
import { resampleAtRate } from '@manikin/shared/edit/frameRate';
import { editSequence, removeSequence } from '@manikin/shared/edit/project';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { createFileNamer } from '@manikin/shared/formats/export/fileNames';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import type { Project } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { checkedOptions, type DestinationOptions } from '../destination.ts';
import {
  about,
  baseNameOf,
  expandFolders,
  forEachFile,
  type Input,
  type InputOptions,
  openInput,
  openTogether,
} from '../inputs.ts';
import { type OutputOptions, onlyPart, splitIntoParts, writePart } from '../outputs.ts';
import { findRig, onRig } from '../rigs.ts';
import { chosenSequences } from '../selection.ts';
import { fail, note, UsageError } from '../terminal.ts';

interface ConvertOptions extends InputOptions, DestinationOptions {
  readonly rig?: string;
  readonly fps?: number;
  readonly sequence?: readonly string[];
}

/** Opens one input, with its sequences chosen and on the wanted rig. */
type Load = (path: string, place: string) => Promise<Input>;

function withOnly(project: Project, names: readonly string[] | undefined): Project {
  const chosen = new Set(chosenSequences(project, names));
  return project.sequences.reduce((rest, each) => (chosen.has(each) ? rest : removeSequence(rest, each.id)), project);
}

async function withRig(project: Project, wanted: Rig): Promise<Project> {
  const rig = project.rigs.find(({ id }) => id === wanted.id) ?? wanted;
  const sequences: Sequence[] = [];
  for (const sequence of project.sequences) sequences.push(await onRig(sequence, rig));
  const { replaceRetargeted } = await import('@manikin/shared/tools/retarget/project');
  return replaceRetargeted(project, sequences);
}

function atFrameRate(project: Project, frameRate: number): Project {
  const resample = (sequence: Sequence): Sequence => resampleAtRate(sequence, frameRate);
  return { ...project.sequences.reduce((done, { id }) => editSequence(done, id, resample), project), frameRate };
}

async function isInFolder(path: string, folder: string): Promise<boolean> {
  const [own, other] = await Promise.all([dirname(path), folder].map((each) => realpath(each).catch(() => null)));
  return own !== null && own === other;
}

async function convertEach(paths: string[], given: ConvertOptions, load: Load, options: OutputOptions): Promise<void> {
  const { output: folder, rig } = given;
  const { extension } = OUTPUT_TYPES[options.format];
  // An input or a rig that is in the folder has the first claim to its name, so that no other input's output replaces it.
  const ontoItself = new Set<string>();
  for (const path of rig === undefined ? paths : [...paths, rig]) {
    if (extensionOf(path) === options.format && (await isInFolder(path, folder))) ontoItself.add(path);
  }
  const nameFile = createFileNamer([...ontoItself].map((path) => basename(path)));
  const freshPath = (stem: string, source: string): string => {
    const name = nameFile(stem, extension);
    if (name !== stem + extension) note(`${source}: It is written as "${name}", as its own name is taken or unsafe.`);
    return join(folder, name);
  };

  await forEachFile(paths, async (path, place) => {
    const { project, dialect } = await load(path, place);
    const parts = splitIntoParts(project, options.format);
    for (const part of parts) {
      const stem = parts.length > 1 ? `${baseNameOf(path)}_${part.label}` : baseNameOf(path);
      const target = ontoItself.has(path) && parts.length === 1 ? path : freshPath(stem, path);
      const source = parts.length > 1 ? `${path}, "${part.label}"` : path;
      await about(source, () => writePart(part, target, { ...options, dialect })).catch(fail);
    }
  });
}

export async function convert(paths: readonly string[], given: ConvertOptions): Promise<void> {
  const options = checkedOptions(given);
  const holdsOne = OUTPUT_TYPES[options.format].holds === 'sequence';
  if (given.to === undefined && holdsOne && paths.length > 1 && !given.sequence) {
    throw new UsageError(`${given.output} can hold one sequence. Add "--to ${options.format}" to write a folder.`);
  }
  const rig = given.rig === undefined ? null : await findRig(given.rig, given);
  const prepare = async ({ project, ...input }: Input): Promise<Input> => {
    const chosen = withOnly(project, given.sequence);
    const rigged = rig ? await withRig(chosen, rig) : chosen;
    return { ...input, project: given.fps === undefined ? rigged : atFrameRate(rigged, given.fps) };
  };
  const load: Load = async (path, place) => prepare(await openInput(path, given, place));
  if (given.to !== undefined) return convertEach(await expandFolders(paths), given, load, options);

  const inputs = await openTogether(paths, given);
  if (!inputs) return;
  // The output may well be the very input that would not open.
  if (process.exitCode && existsSync(given.output)) {
    throw new InputError(`${given.output} is left as it was, since an input could not be read.`);
  }
  const { project, dialect } = await prepare(inputs);
  await writePart(onlyPart(project, given.output, options.format), given.output, { ...options, dialect });
}
