import { InputError } from '../base/errors.ts';
import { LIMITS, MEBIBYTE } from '../base/limits.ts';
import { formatCount } from '../base/text.ts';
import { chosenSequences, type ExportSettings, RATE_RANGE } from '../model/project/exportSettings.ts';
import type { Project } from '../model/project/project.ts';
import type { Rig } from '../model/rig/rig.ts';
import { hasFigure, type Sequence } from '../model/sequence/sequence.ts';
import { bake } from '../tools/bake/bake.ts';
import { withFootstepEvents } from '../tools/footsteps/footsteps.ts';
import { steeringOfSequences } from '../tools/transitions/graphSteering.ts';
import { transitionsAmong } from '../tools/transitions/transitions.ts';
import { writeBvh } from './bvh/write.ts';
import { rigSkeleton } from './clip/source.ts';
import { writeClip } from './clip/write.ts';
import { extensionOf, withoutExtension } from './common/fileRules.ts';
import { createFileNamer, isAmong } from './export/fileNames.ts';
import { leftOut } from './export/leftOut.ts';
import type { ExportedFile, ExportReport, SequenceResult } from './export/report.ts';
import { drivenSequence, rootName } from './export/travel.ts';
import { isVrm } from './gltf/vrm.ts';
import { writeGlb } from './gltf/write.ts';
import { type GraphFileNames, writeGraph } from './graph/file.ts';
import { GRAPH_EXTENSION } from './outputTypes.ts';

export interface ExportOptions {
  /**
   * Names the files that hold several sequences. It is made safe, and gets the extension. The GLB of a character that
   * came from a VRM keeps a name that ends in `.vrm`.
   */
  readonly baseName: string;
  /** Files in the folder that belong to another character. A sequence whose file would be one gets a longer name. */
  readonly takenNames?: readonly string[];
  /** From 0 to 1, never falling. */
  readonly onProgress?: (fraction: number) => void;
}

export interface ExportResult {
  readonly files: readonly ExportedFile[];
  /** One for each exported sequence. */
  readonly reports: readonly ExportReport[];
  /** Whole sentences on what was left out. */
  readonly notes: readonly string[];
}

function checkSettings({ format, rate, rootMotion, inPlace, additive }: ExportSettings): void {
  const { min, max } = RATE_RANGE;
  if (rate !== null && !(rate >= min && rate <= max)) {
    throw new InputError(`The rate must be from ${min} to ${formatCount(max)} samples a second.`);
  }
  if (rootMotion && inPlace) throw new InputError('An export is either in place or has root motion, not both.');
  if (format === 'clip' && rootMotion && additive !== 'none') {
    throw new InputError('An additive clip cannot have root motion. Choose one or the other.');
  }
}

function byRig(sequences: readonly Sequence[]): [Rig, Sequence[]][] {
  const groups = new Map<string, [Rig, Sequence[]]>();
  for (const sequence of sequences) {
    const group = groups.get(sequence.rig.id) ?? [sequence.rig, []];
    groups.set(sequence.rig.id, group);
    group[1].push(sequence);
  }
  return [...groups.values()];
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

/**
 * The files of an export, which the caller writes into one folder. The same input always gives the same bytes.
 *
 * @example
 * const { files } = await exportProject(project, { ...DEFAULT_EXPORT_SETTINGS, format: 'glb' }, { baseName: 'hero' });
 */
export async function exportProject(
  project: Project,
  settings: ExportSettings,
  { baseName, takenNames = [], onProgress }: ExportOptions,
): Promise<ExportResult> {
  checkSettings(settings);
  const { format } = settings;
  const chosen = chosenSequences(project.sequences, settings);
  // Footsteps come from the holds, which a bake drops.
  const sequences = chosen.filter(hasFigure).map(withFootstepEvents).map(bake);
  const notes = chosen
    .filter((sequence) => !hasFigure(sequence))
    .map(({ name }) => `"${name}" is left out: its channels move no figure.`);
  if (sequences.length === 0) throw new InputError(['There is no sequence to export.', ...notes].join(' '));

  const files: ExportedFile[] = [];
  const reports: ExportReport[] = [];
  const nameFile = createFileNamer(takenNames);
  const isTaken = isAmong(takenNames);
  const addFile = (name: string, extension: string, bytes: Uint8Array): string => {
    const file = { name: nameFile(name, extension), bytes };
    if (bytes.length > LIMITS.fileBytes) {
      const limit = LIMITS.fileBytes / MEBIBYTE;
      throw new InputError(`${file.name} would be over ${limit} MiB, too large to open again. Export less at a time.`);
    }
    files.push(file);
    return file.name;
  };
  const advance = (sequencesAhead: number): void => onProgress?.((reports.length + sequencesAhead) / sequences.length);

  advance(0);
  const groups = byRig(sequences);
  for (const [rig, members] of groups) {
    const rigFileName = groups.length === 1 ? baseName : `${baseName} ${rig.name}`;
    const { spaces, conditionals } = steeringOfSequences(project, members);
    const isWired = transitionsAmong(project, members).length + spaces.length + conditionals.length > 0;
    const hasGraph = format === 'clip' || (format === 'glb' && isWired);
    const addReport = (sequence: Sequence, file: string, { size, rate, worstError, notes }: SequenceResult): void => {
      const lost = leftOut(sequence, settings, hasGraph);
      reports.push({ sequence: sequence.name, file, size, rate, worstError, notes: [...notes, ...lost] });
    };
    const driven = (): Sequence[] => members.map((sequence) => drivenSequence(sequence, settings));
    const addGraph = (extension: string, names: GraphFileNames): string =>
      addFile(rigFileName, extension, writeGraph(project, driven(), names));
    const addEach = (write: typeof writeClip | typeof writeBvh): string[] =>
      members.map((sequence) => {
        const result = naming(sequence, () => write(sequence, { ...settings, frameRate: project.frameRate }, advance));
        const name = isTaken(sequence.name, `.${format}`) ? `${rigFileName} ${sequence.name}` : sequence.name;
        const file = addFile(name, `.${format}`, result.bytes);
        addReport(sequence, file, result);
        return file;
      });
    switch (format) {
      case 'glb': {
        const { bytes, results, notes: remarks } = await writeGlb(rig, members, settings, advance);
        notes.push(...remarks);
        const keepsVrm = extensionOf(rigFileName) === 'vrm' && isVrm(rig);
        const file = keepsVrm
          ? addFile(withoutExtension(rigFileName), '.vrm', bytes)
          : addFile(rigFileName, '.glb', bytes);
        for (const [index, sequence] of members.entries()) addReport(sequence, file, results[index]);
        // Its name differs from that of the clips' graph, so that both exports can share a folder.
        const roots = settings.rootMotion ? members.map((sequence) => rootName(sequence, settings)) : undefined;
        if (hasGraph) addGraph(`.glb${GRAPH_EXTENSION}`, { skeleton: file, roots });
        break;
      }
      case 'clip':
        addGraph(GRAPH_EXTENSION, {
          skeleton: addFile(rigFileName, '.skeleton', rigSkeleton(rig).bytes),
          clips: addEach(writeClip),
        });
        break;
      case 'bvh':
        addEach(writeBvh);
    }
  }
  onProgress?.(1);
  return { files, reports, notes };
}
