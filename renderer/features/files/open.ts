import { fileError, InputError, messageOf } from '@manikin/shared/base/errors';
import { plural } from '@manikin/shared/base/text';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { companionsOf, listExtensions } from '@manikin/shared/formats/fileTypes';
import type { FileRef } from '@manikin/shared/host/host';
import { ask } from '../../editor/ask.tsx';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { PROJECT_OPENER, ROT_OPENER } from './documentOpeners.ts';
import { type Opener, registeredOpeners } from './openers.ts';
import { refreshRecents } from './state.ts';

/** A project comes first, since it replaces the document that the others add to. */
function allOpeners(): Opener[] {
  return [PROJECT_OPENER, ROT_OPENER, ...registeredOpeners()];
}

function openerOf(file: FileRef): Opener | undefined {
  return allOpeners().find(({ extensions }) => extensions.includes(extensionOf(file.name)));
}

function openableKinds(): string {
  const extensions = allOpeners().flatMap((opener) => opener.extensions);
  return `Manikin opens ${listExtensions('and', extensions)} files.`;
}

/** A folder's project is opened only if the folder has nothing else to open. */
async function openableIn(folder: FileRef): Promise<FileRef[]> {
  const files = (await host.listFolder(folder.handle)).filter(openerOf);
  if (files.length === 0) throw fileError(folder.name, null, `has no files to open. ${openableKinds()}`);
  const loose = files.filter((file) => openerOf(file) !== PROJECT_OPENER);
  return loose.length > 0 ? loose : files;
}

function showFailures(messages: readonly string[]): void {
  if (messages.length === 1) notify(messages[0], 'error');
  if (messages.length < 2) return;
  void ask({
    title: `${plural(messages.length, 'file')} could not be opened`,
    details: messages,
    choices: [{ label: 'OK', value: true, variant: 'primary' }],
  });
}

/** Opens files and folders of any kinds. One that fails is reported, and does not stop the rest. */
export async function openEntries(entries: readonly FileRef[]): Promise<void> {
  const failures = new Map<string, string>();
  const fail = (file: FileRef, error: unknown): void => {
    const message = messageOf(error);
    failures.set(file.handle, message.includes(file.name) ? message : `${file.name}: ${message}`);
    if (!(error instanceof InputError)) reportError(error);
  };

  // A model's buffers and images are often chosen with it.
  const companions = companionsOf(entries.map(({ name }) => extensionOf(name)));
  const files = new Map<string, FileRef>();
  for (const entry of entries) {
    try {
      if (entry.kind === 'folder') for (const file of await openableIn(entry)) files.set(file.handle, file);
      else if (openerOf(entry)) files.set(entry.handle, entry);
      else if (!companions.includes(extensionOf(entry.name)))
        throw fileError(entry.name, null, `cannot be opened. ${openableKinds()}`);
    } catch (error) {
      fail(entry, error);
    }
  }
  for (const opener of allOpeners()) {
    const own = [...files.values()].filter((file) => openerOf(file) === opener);
    if (own.length > 0) await opener.open(own, fail).catch((error) => fail(own[0], error));
  }
  showFailures([...failures.values()]);
  const opened = entries.filter((entry) => (entry.kind === 'folder' || openerOf(entry)) && !failures.has(entry.handle));
  await refreshRecents(opened.map(({ handle }) => handle));
}

/** Offers every kind of file that can be opened, or only those with these extensions. */
export async function openByDialog(only?: readonly string[]): Promise<void> {
  const kinds = allOpeners()
    .map(({ name, extensions }) => ({ name, extensions: extensions.filter((each) => only?.includes(each) ?? true) }))
    .filter(({ extensions }) => extensions.length > 0);
  const all = { name: 'All supported files', extensions: kinds.flatMap(({ extensions }) => extensions) };
  await openEntries(await host.pickFiles('Open', kinds.length > 1 ? [all, ...kinds] : kinds));
}

export async function openFolderByDialog(): Promise<void> {
  const folder = await host.pickFolder('Open folder', 'open');
  if (folder) await openEntries([folder]);
}
