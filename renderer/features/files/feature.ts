import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { FilePlus, FolderOpen, FolderTree, History, Save, SaveAll } from 'lucide-react';
import type { Command } from '../../editor/command.ts';
import { replaceProject } from '../../editor/document.ts';
import type { Feature } from '../../editor/features.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';
import { FileProgress } from './FileProgress.tsx';
import './files.css';
import { listenForDrops } from './drop.ts';
import { openByDialog, openEntries, openFolderByDialog } from './open.ts';
import { offerRecovery } from './recovery.ts';
import { confirmLeaving, save, saveAll, saveAs, saveProjectAs, saveSequenceAs } from './save.ts';
import { inTurn, refreshRecents, unsaved, useFiles } from './state.ts';
import { answerSystem, followDocument, guardPage } from './window.ts';

const OPENING = { menu: 'File', group: 10 } as const;
const SAVING = { menu: 'File', group: 20 } as const;

async function newProject(): Promise<void> {
  if (await confirmLeaving()) replaceProject(EMPTY_PROJECT);
}

async function recoverWork(): Promise<void> {
  if ((await offerRecovery()) === 0) notify('There is no work to recover.');
}

function backupCommands(): Command[] {
  const { downloads } = host;
  if (!downloads) return [];
  const run = async (): Promise<void> => {
    const backups = await downloads.backups();
    if (backups.length > 0) notify(`Downloaded ${downloads.give(backups, 'Manikin backups.zip')}.`);
    else notify('This browser holds no backups. Those of an opened folder are in that folder.');
  };
  return [{ ...OPENING, id: 'file.backups', title: 'Download backups', run }];
}

function recentCommands(): Command[] {
  const { recents } = useFiles.getState();
  if (host.kind === 'browser') return [];
  const place = { ...OPENING, submenu: 'Open recent' };
  const files = recents.map((recent, index): Command => {
    const isAmbiguous = recents.some((other) => other !== recent && other.name === recent.name);
    const title = isAmbiguous ? `${recent.name} (${recent.location})` : recent.name;
    return { ...place, id: `file.recent${index + 1}`, title, run: () => openEntries([recent]) };
  });
  const clear: Command = {
    ...place,
    id: 'file.clearRecents',
    title: 'Clear recent files',
    enabled: () => recents.length > 0,
    run: () => host.clearRecents().then(() => refreshRecents()),
  };
  return [...files, clear];
}

const COMMANDS: readonly Command[] = [
  {
    ...OPENING,
    id: 'file.new',
    title: 'New project',
    shortcuts: ['Mod+Shift+N'],
    icon: FilePlus,
    run: () => inTurn(newProject),
  },
  { ...OPENING, id: 'file.open', title: 'Open…', shortcuts: ['Mod+O'], icon: FolderOpen, run: () => openByDialog() },
  {
    ...OPENING,
    id: 'file.openFolder',
    title: 'Open folder…',
    shortcuts: ['Mod+Shift+O'],
    icon: FolderTree,
    run: openFolderByDialog,
  },
  {
    ...OPENING,
    id: 'file.recover',
    title: 'Recover unsaved work…',
    icon: History,
    run: () => inTurn(recoverWork),
  },
  { ...SAVING, id: 'file.save', title: 'Save', shortcuts: ['Mod+S'], icon: Save, run: () => inTurn(save) },
  { ...SAVING, id: 'file.saveAs', title: 'Save as…', shortcuts: ['Mod+Shift+S'], run: () => inTurn(saveAs) },
  {
    ...SAVING,
    id: 'file.saveAll',
    title: 'Save all',
    shortcuts: ['Mod+Alt+S'],
    icon: SaveAll,
    enabled: () => unsaved().any || unsaved().behind.length > 0,
    run: () => inTurn(saveAll),
  },
  { ...SAVING, id: 'file.saveProjectAs', title: 'Save project as…', run: () => inTurn(saveProjectAs) },
  {
    ...SAVING,
    id: 'file.saveRotAs',
    title: 'Save sequence as .ROT…',
    enabled: () => activeSequence() !== undefined,
    run: () => inTurn(saveSequenceAs),
  },
];

export const feature: Feature = {
  get commands(): Command[] {
    return [...COMMANDS, ...recentCommands(), ...backupCommands()];
  },
  overlays: [FileProgress],
  start(): void {
    followDocument();
    guardPage();
    listenForDrops();
    answerSystem();
  },
};
