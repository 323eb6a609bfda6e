import { InputError } from '../base/errors.ts';
import { formatCount } from '../base/text.ts';
import { fitDuration } from '../edit/frameRate.ts';
import { chosenSequences, type ExportSettings, isEngine, RATE_RANGE } from '../model/project/exportSettings.ts';
import type { Project } from '../model/project/project.ts';
import type { Rig } from '../model/rig/rig.ts';
import { hasFigure, type Sequence } from '../model/sequence/sequence.ts';
import { bake } from '../tools/bake/bake.ts';
import { withFootstepEvents } from '../tools/footsteps/footsteps.ts';
import { ExportFolder } from './export/folder.ts';
import type { ExportedFile, ExportReport } from './export/report.ts';
import { WRITERS } from './writers.ts';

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
  const fitted = (sequence: Sequence): Sequence =>
    format === 'fbx' || isEngine(format) ? fitDuration(sequence, project.frameRate) : sequence;
  // Footsteps come from the holds, which a bake drops.
  const sequences = chosen.filter(hasFigure).map(fitted).map(withFootstepEvents).map(bake);
  const folder = new ExportFolder(takenNames);
  const { files, reports, notes } = folder;
  for (const { name } of chosen.filter((sequence) => !hasFigure(sequence))) {
    notes.push(`"${name}" is left out: its channels move no figure.`);
  }
  if (sequences.length === 0) throw new InputError(['There is no sequence to export.', ...notes].join(' '));

  const advance = (sequencesAhead: number): void => onProgress?.((reports.length + sequencesAhead) / sequences.length);
  advance(0);
  const groups = byRig(sequences);
  for (const [rig, members] of groups) {
    const name = groups.length === 1 ? baseName : `${baseName} ${rig.name}`;
    await WRITERS[format]({ project, rig, members, name, settings, folder, advance });
  }
  onProgress?.(1);
  return { files, reports, notes };
}
