import { plural } from '@manikin/shared/base/text';
import { rememberExport } from '@manikin/shared/edit/outsideHistory';
import { extensionOf, withoutExtension } from '@manikin/shared/formats/common/fileRules';
import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import type { ExportResult } from '@manikin/shared/formats/exportProject';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import type { FileRef } from '@manikin/shared/host/host';
import {
  chosenSequences,
  type ExportFormat,
  type ExportSettings,
  isEngine,
} from '@manikin/shared/model/project/exportSettings';
import { ask } from '../../editor/ask.tsx';
import { committedProject, editOutsideHistory, onProjectReplaced, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { baseNameOf } from './exportInWorker.ts';
import { useRepeat } from './RepeatProgress.tsx';

interface PastExport {
  readonly target: FileRef;
  /** The files that went there. */
  readonly names: ReadonlySet<string>;
}

/** Where each format last went, since this document was opened. */
const past = new Map<ExportFormat, PastExport>();

// Another document must never be exported over this one's files.
onProjectReplaced(() => {
  past.clear();
  useRepeat.getState().running?.abort();
});

const MAX_NAMES_LISTED = 8;

/** @param others Extensions that the file may be given instead. */
export function pickFileFor(title: string, name: string, others: readonly string[] = []): Promise<FileRef | null> {
  const filters = [extensionOf(name), ...others].map((each) => ({ name: each.toUpperCase(), extensions: [each] }));
  return host.pickSaveFile(title, name, filters);
}

function writtenTo({ handle }: FileRef): ReadonlySet<string> {
  return new Set([...past.values()].flatMap(({ target, names }) => (target.handle === handle ? [...names] : [])));
}

/** Asks before replacing any file that an earlier export of this document did not write. */
async function mayWriteInto(folder: FileRef, names: readonly string[]): Promise<boolean> {
  const ours = writtenTo(folder);
  const others = await host.existingIn(
    folder.handle,
    names.filter((name) => !ours.has(name)),
  );
  if (others.length === 0) return true;
  const unlisted = others.length - MAX_NAMES_LISTED;
  const answer = await ask({
    title: `Replace ${plural(others.length, 'file')} in ${folder.name}?`,
    details: [...others.slice(0, MAX_NAMES_LISTED), ...(unlisted > 0 ? [`and ${plural(unlisted, 'other')}`] : [])],
    choices: [
      { label: 'Cancel', value: false },
      { label: 'Replace', value: true, variant: 'primary' },
    ],
  });
  return answer === true;
}

/** The last place, if these files belong there. A chosen file takes the one GLB or FBX, or the same sequence's BVH. */
function lastTargetFor({ format }: ExportSettings, names: readonly string[]): FileRef | undefined {
  const last = past.get(format);
  if (!last || last.target.kind === 'folder') return last?.target;
  const areGlb = [names[0], last.target.name].every((name) => ['glb', 'vrm'].includes(extensionOf(name)));
  return names.length === 1 && (areGlb || format === 'fbx' || last.names.has(names[0])) ? last.target : undefined;
}

/** Whether a GLB is of a character that came from a VRM, and so may be saved as one. */
async function isVrmExport(settings: ExportSettings, name: string): Promise<boolean> {
  const [first] = chosenSequences(committedProject().sequences, settings);
  if (extensionOf(name) !== 'glb' || first?.rig.look.kind !== 'model') return false;
  return (await import('@manikin/shared/formats/gltf/vrm')).isVrm(first.rig);
}

/** Writes an export and keeps its settings in the document. Gives false if the user backed out. */
export async function writeExport(
  { files, reports }: ExportResult,
  settings: ExportSettings,
  where: 'ask' | 'as before',
): Promise<boolean> {
  const names = files.map(({ name }) => name);
  const { noun } = OUTPUT_TYPES[settings.format];
  const title = `Export ${noun}`;
  const baseName = baseNameOf(committedProject(), settings);
  const { generation } = useDocument.getState();
  const target =
    (where === 'as before' ? lastTargetFor(settings, names) : undefined) ??
    (await (names.length === 1 && !isEngine(settings.format)
      ? pickFileFor(title, names[0], (await isVrmExport(settings, names[0])) ? ['vrm'] : [])
      : host.pickFolder(`${title} into a folder`, 'save', safeFileStem(baseName))));
  if (!target) return false;
  const { keepingEarlier } = await import('@manikin/shared/formats/engines/repeat');
  const written = await keepingEarlier(files, (name) => host.readEarlier(target.handle, name));
  if (
    target.kind === 'folder' &&
    !(await mayWriteInto(
      target,
      written.map(({ name }) => name),
    ))
  )
    return false;
  await host.writeExport(
    target.handle,
    written.map(({ name, bytes }) => ({ name, bytes })),
  );
  notify(`Exported ${plural(reports.length, 'sequence')} as ${noun} to ${target.name}.`);
  if (generation !== useDocument.getState().generation) return true;

  const isRenamed = target.kind === 'file' && settings.format !== 'bvh' && target.name !== names[0];
  // The name is kept too, since a game refers to the files by it, whatever the project is called later.
  const chosenName = extensionOf(target.name) === 'vrm' ? target.name : withoutExtension(target.name);
  const kept = { ...settings, baseName: isRenamed ? chosenName : baseName };
  past.set(settings.format, { target, names: new Set([...writtenTo(target), ...names]) });
  if (where === 'ask' || kept.baseName !== settings.baseName)
    editOutsideHistory((project) => rememberExport(project, kept));
  return true;
}
