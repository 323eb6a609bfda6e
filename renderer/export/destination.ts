import type { ExportResult } from '@manikin/shared/formats/export/exportProject';
import type { ExportSettings } from '@manikin/shared/formats/export/settings';
import { extensionOf, withoutExtension } from '@manikin/shared/host/fileRules';
import type { FileRef } from '@manikin/shared/host/host';
import { plural } from '@manikin/shared/text';
import { host } from '../host/host.ts';
import { committedProject, edit, onProjectReplaced } from '../store/document.ts';
import { notify } from '../store/notices.ts';
import { ask } from '../ui/ask.tsx';
import { useRepeat } from './RepeatProgress.tsx';

/** Where this document was last exported to, and the names of the files that went there. */
let last: { readonly target: FileRef; readonly names: ReadonlySet<string> } | null = null;

// Another document must never be exported over this one's files.
onProjectReplaced(() => {
  last = null;
  useRepeat.getState().running?.abort();
});

const MOST_NAMES_LISTED = 8;

export function pickFileFor(title: string, name: string): Promise<FileRef | null> {
  const extension = extensionOf(name);
  return host.pickSaveFile(title, name, [{ name: extension.toUpperCase(), extensions: [extension] }]);
}

function writtenTo({ handle }: FileRef): ReadonlySet<string> {
  return last?.target.handle === handle ? last.names : new Set();
}

/** Asks before replacing any file that an earlier export of this document did not write. */
async function mayWriteInto(folder: FileRef, names: readonly string[]): Promise<boolean> {
  const ours = writtenTo(folder);
  const others = await host.existingIn(
    folder.handle,
    names.filter((name) => !ours.has(name)),
  );
  if (others.length === 0) return true;
  const unlisted = others.length - MOST_NAMES_LISTED;
  const answer = await ask({
    title: `Replace ${plural(others.length, 'file')} in ${folder.name}?`,
    details: [...others.slice(0, MOST_NAMES_LISTED), ...(unlisted > 0 ? [`and ${plural(unlisted, 'other')}`] : [])],
    choices: [
      { label: 'Cancel', value: false },
      { label: 'Replace', value: true, variant: 'primary' },
    ],
  });
  return answer === true;
}

/** The last place, if these files belong there. A chosen file takes the one GLB, or the same sequence's BVH. */
function lastTargetFor(names: readonly string[]): FileRef | undefined {
  if (!last || last.target.kind === 'folder') return last?.target;
  const areGlb = [names[0], last.target.name].every((name) => extensionOf(name) === 'glb');
  return names.length === 1 && (areGlb || last.names.has(names[0])) ? last.target : undefined;
}

/** Writes an export and keeps its settings in the document. Gives false if the user backed out. */
export async function writeExport(
  { files, reports }: ExportResult,
  settings: ExportSettings,
  where: 'ask' | 'as before',
): Promise<boolean> {
  const names = files.map(({ name }) => name);
  const target =
    (where === 'as before' ? lastTargetFor(names) : undefined) ??
    (await (names.length === 1 ? pickFileFor('Export', names[0]) : host.pickFolder('Export into a folder', 'save')));
  if (!target || (target.kind === 'folder' && !(await mayWriteInto(target, names)))) return false;
  await host.writeExport(target.handle, files);

  last = { target, names: new Set([...writtenTo(target), ...names]) };
  const isRenamed = target.kind === 'file' && settings.format === 'glb' && target.name !== names[0];
  const kept = isRenamed ? { ...settings, baseName: withoutExtension(target.name) } : settings;
  if (JSON.stringify(kept) !== JSON.stringify(committedProject().exportSettings)) {
    edit('Change the export settings', (project) => ({ ...project, exportSettings: kept }));
  }
  notify(`Exported ${plural(reports.length, 'sequence')} to ${target.name}.`);
  return true;
}
