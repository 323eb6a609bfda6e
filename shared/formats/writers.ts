// The one table of exporters. Each writes the sequences of one rig.

import { InputError } from '../base/errors.ts';
import type { ExportFormat, ExportSettings } from '../model/project/exportSettings.ts';
import type { Project } from '../model/project/project.ts';
import type { Rig } from '../model/rig/rig.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { driverGraph } from '../tools/transitions/driverGraph.ts';
import { steeringOfSequences } from '../tools/transitions/graphSteering.ts';
import { transitionsAmong } from '../tools/transitions/transitions.ts';
import { writeBvh } from './bvh/write.ts';
import { rigSkeleton } from './clip/source.ts';
import { writeClip } from './clip/write.ts';
import { extensionOf, withoutExtension } from './common/fileRules.ts';
import type { EngineFiles, EngineSource } from './engines/source.ts';
import type { ExportFolder } from './export/folder.ts';
import { leftOut } from './export/leftOut.ts';
import type { SequenceResult } from './export/report.ts';
import { drivenSequence, rootName } from './export/travel.ts';
import { packGlb } from './gltf/container.ts';
import { isVrm } from './gltf/vrm.ts';
import { animatedAsset } from './gltf/write.ts';
import { type GraphFileNames, writeGraph } from './graph/file.ts';
import { GRAPH_EXTENSION } from './outputTypes.ts';

interface Job {
  readonly project: Project;
  readonly rig: Rig;
  /** Baked. */
  readonly members: readonly Sequence[];
  /** For the files that hold them all. It is the user's, and not yet safe. */
  readonly name: string;
  readonly settings: ExportSettings;
  readonly folder: ExportFolder;
  /** Tells how many sequences are done beyond those that are reported. */
  readonly advance: (sequences: number) => void;
}

function report(
  { folder, settings }: Job,
  sequence: Sequence,
  file: string,
  result: SequenceResult,
  hasGraph: boolean,
): void {
  const { size, rate, worstError } = result;
  const notes = [...result.notes, ...leftOut(sequence, settings, hasGraph)];
  folder.reports.push({ sequence: sequence.name, file, size, rate, worstError, notes });
}

function driven({ members, settings }: Job): Sequence[] {
  return members.map((sequence) => drivenSequence(sequence, settings));
}

function addGraph(job: Job, extension: string, names: GraphFileNames): string {
  return job.folder.add(job.name, extension, writeGraph(job.project, driven(job), names));
}

function naming<Result>(sequence: Sequence, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`"${sequence.name}" cannot be exported: ${error.message}`)
      : error;
  }
}

/** Gives the files' names. */
function addEach(job: Job, write: typeof writeClip | typeof writeBvh): string[] {
  const { project, members, settings, folder, advance } = job;
  const extension = `.${settings.format}`;
  return members.map((sequence) => {
    const result = naming(sequence, () => write(sequence, { ...settings, frameRate: project.frameRate }, advance));
    const name = folder.isTaken(sequence.name, extension) ? `${job.name} ${sequence.name}` : sequence.name;
    const file = folder.add(name, extension, result.bytes);
    report(job, sequence, file, result, settings.format === 'clip');
    return file;
  });
}

async function addGlb(job: Job): Promise<void> {
  const { project, rig, members, name, settings, folder, advance } = job;
  const { asset, results, notes } = await animatedAsset(rig, members, settings, advance);
  folder.notes.push(...notes);
  const keepsVrm = extensionOf(name) === 'vrm' && isVrm(rig);
  const file = folder.add(keepsVrm ? withoutExtension(name) : name, keepsVrm ? '.vrm' : '.glb', packGlb(asset));
  const { spaces, conditionals } = steeringOfSequences(project, members);
  const isWired = transitionsAmong(project, members).length + spaces.length + conditionals.length > 0;
  for (const [index, sequence] of members.entries()) report(job, sequence, file, results[index], isWired);
  const roots = settings.rootMotion ? members.map((sequence) => rootName(sequence, settings)) : undefined;
  // Its name differs from that of the clips' graph, so that both exports can share a folder.
  if (isWired) addGraph(job, `.glb${GRAPH_EXTENSION}`, { skeleton: file, roots });
}

/** Gives the graph's file name. */
function addClips(job: Job): string {
  const skeleton = job.folder.add(job.name, '.skeleton', rigSkeleton(job.rig).bytes);
  return addGraph(job, GRAPH_EXTENSION, { skeleton, clips: addEach(job, writeClip) });
}

/** A writer whose files are made from a glTF with a key on every frame. */
function onFrames(filesOf: (source: EngineSource) => Promise<EngineFiles>): (job: Job) => Promise<void> {
  return async (job) => {
    const { project, rig, members, settings, folder, advance } = job;
    const { frameRate } = project;
    const figure = await animatedAsset(rig, members, { ...settings, gridRate: frameRate }, advance);
    const sequences = driven(job);
    const stem = withoutExtension(folder.nameFile(job.name, '.glb'));
    const { files, notes } = await filesOf({
      stem,
      rig,
      sequences,
      graph: driverGraph(project, sequences),
      figure,
      settings,
      frameRate,
    });
    for (const file of files) folder.put(file);
    folder.notes.push(...(extensionOf(files[0].name) === 'glb' ? figure.notes : []), ...notes);
    for (const [index, sequence] of members.entries())
      report(job, sequence, files[0].name, figure.results[index], false);
  };
}

/** The page plays the built clips, so theirs is the error that is reported. */
async function addThree(job: Job): Promise<void> {
  const { project, rig, members, name, settings, folder, advance } = job;
  const { asset, notes } = await animatedAsset(rig, members, { ...settings, gridRate: project.frameRate }, () =>
    advance(0),
  );
  folder.notes.push(...notes);
  const model = folder.add(name, '.glb', packGlb(asset));
  const graph = addClips({ ...job, settings: { ...settings, format: 'clip' } });
  const { threePage } = await import('./engines/three.ts');
  for (const file of await threePage(withoutExtension(model), { model, graph }, rig, driverGraph(project, driven(job))))
    folder.put(file);
}

export const WRITERS: Readonly<Record<ExportFormat, (job: Job) => unknown>> = {
  glb: addGlb,
  clip: addClips,
  bvh: (job) => addEach(job, writeBvh),
  fbx: onFrames(async ({ figure, stem, frameRate }) => {
    const { bytes, notes } = await (await import('./fbx/write/write.ts')).writeFbx(figure.asset, { stem, frameRate });
    return { files: [{ name: `${stem}.fbx`, bytes }], notes };
  }),
  godot: onFrames(async (source) => (await import('./engines/godot.ts')).godotFiles(source)),
  unity: onFrames(async (source) => (await import('./engines/unity.ts')).unityFiles(source)),
  unreal: onFrames(async (source) => (await import('./engines/unreal.ts')).unrealFiles(source)),
  blender: onFrames(async (source) => (await import('./engines/blender.ts')).blenderFiles(source)),
  three: addThree,
};
