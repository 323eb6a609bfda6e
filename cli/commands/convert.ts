import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '@manikin/shared/base/errors';
import { removeSequence } from '@manikin/shared/edit/project';
import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import { createFileNamer } from '@manikin/shared/formats/export/fileNames';
import { extensionOf } from '@manikin/shared/formats/fileRules';
import type { Project } from '@manikin/shared/model/project/project';
import { isBuiltIn } from '@manikin/shared/model/rig/builtIn';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { about, baseNameOf, expandFolders, forEachFile, type Input, openInput, openTogether } from '../inputs.ts';
import {
  formatOfOutput,
  OUTPUT_EXTENSIONS,
  type OutputOptions,
  outputFormat,
  splitIntoParts,
  writeOneFile,
  writePart,
} from '../outputs.ts';
import { findRig, onRig } from '../rigs.ts';
import { chosenSequences } from '../selection.ts';
import { fail, note, UsageError } from '../terminal.ts';

interface ConvertOptions extends BvhOptions {
  readonly output: string;
  readonly to?: string;
  readonly rig?: string;
  readonly sequence?: readonly string[];
  readonly rootMotion?: boolean;
  readonly maneditRounding?: boolean;
}

/** Opens one input, with its sequences chosen and on the wanted rig. */
type Load = (path: string) => Promise<Input>;

function withOnly(project: Project, names: readonly string[] | undefined): Project {
  const chosen = new Set(chosenSequences(project, names));
  return project.sequences.reduce((rest, each) => (chosen.has(each) ? rest : removeSequence(rest, each.id)), project);
}

async function withRig(project: Project, wanted: Rig): Promise<Project> {
  const rig = project.rigs.find(({ id }) => id === wanted.id) ?? wanted;
  const sequences: Sequence[] = [];
  for (const sequence of project.sequences) sequences.push(await onRig(sequence, rig));
  const posed = project.rigs.filter((each) => each !== rig && project.poses.some((pose) => pose.rig === each.id));
  return { ...project, sequences, rigs: isBuiltIn(rig) ? posed : [...posed, rig] };
}

async function isInFolder(path: string, folder: string): Promise<boolean> {
  const [own, other] = await Promise.all([dirname(path), folder].map((each) => realpath(each).catch(() => null)));
  return own !== null && own === other;
}

async function convertEach(paths: string[], folder: string, load: Load, options: OutputOptions): Promise<void> {
  const extension = OUTPUT_EXTENSIONS[options.format];
  const nameFile = createFileNamer();
  // An input that is converted onto itself has the first claim to its name, so that no other output replaces it.
  const inPlace = new Set<string>();
  for (const path of paths) {
    if (extensionOf(path) !== options.format || !(await isInFolder(path, folder))) continue;
    inPlace.add(path);
    nameFile(baseNameOf(path), extension);
  }
  const freshPath = (stem: string, source: string): string => {
    const name = nameFile(stem, extension);
    if (name !== stem + extension) note(`${source}: It is written as "${name}", as its own name is taken or unsafe.`);
    return join(folder, name);
  };

  await forEachFile(paths, async (path) => {
    const { project, dialect } = await load(path);
    const parts = splitIntoParts(project, options.format);
    for (const part of parts) {
      const stem = parts.length > 1 ? `${baseNameOf(path)}_${part.label}` : baseNameOf(path);
      const target = inPlace.has(path) && parts.length === 1 ? path : freshPath(stem, path);
      const source = parts.length > 1 ? `${path}, "${part.label}"` : path;
      await about(source, () => writePart(part, target, { ...options, dialect })).catch(fail);
    }
  });
}

function checkedOptions({ output, to, rootMotion, maneditRounding }: ConvertOptions): OutputOptions {
  const format =
    to === undefined
      ? formatOfOutput(output, ' To write into a folder, add --to.')
      : outputFormat(to, `--to takes rot, manikin, glb or bvh, not "${to}".`);
  if (maneditRounding && format !== 'rot') throw new UsageError('--manedit-rounding is for .ROT output.');
  if (rootMotion && format !== 'glb' && format !== 'bvh')
    throw new UsageError('--root-motion is for .glb and .bvh output.');
  return { format, rootMotion, maneditRounding };
}

export async function convert(paths: readonly string[], given: ConvertOptions): Promise<void> {
  const options = checkedOptions(given);
  const holdsOne = options.format === 'rot' || options.format === 'bvh';
  if (given.to === undefined && holdsOne && paths.length > 1 && !given.sequence) {
    throw new UsageError(`${given.output} can hold one sequence. Add "--to ${options.format}" to write a folder.`);
  }
  const rig = given.rig === undefined ? null : await findRig(given.rig);
  const opening = { bvh: { units: given.units, up: given.up } };
  const prepare = async ({ project, ...input }: Input): Promise<Input> => {
    const chosen = withOnly(project, given.sequence);
    return { ...input, project: rig ? await withRig(chosen, rig) : chosen };
  };
  const load: Load = async (path) => prepare(await openInput(path, opening));
  if (given.to !== undefined) return convertEach(await expandFolders(paths), given.output, load, options);

  const inputs = await openTogether(paths, opening);
  if (!inputs) return;
  // The output may well be the very input that would not open.
  if (process.exitCode && existsSync(given.output)) {
    throw new InputError(`${given.output} is left as it was, since an input could not be read.`);
  }
  const { project, dialect } = await prepare(inputs);
  await writeOneFile(project, given.output, { ...options, dialect });
}
