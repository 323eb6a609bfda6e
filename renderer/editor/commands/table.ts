import { confirmTyping } from '../../ui/typing.ts';
import { type Command, MENUS, type MenuName } from '../command.ts';
import { contributions } from '../features.ts';
import { asCommand } from '../notices.ts';
import { counted } from '../pendingWork.ts';

export function allCommands(): Command[] {
  return contributions((feature) => feature.commands);
}

export function findCommand(id: string): Command | undefined {
  return allCommands().find((command) => command.id === id);
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

/** Confirms any field that is being typed in, then runs a command if it is enabled, and shows any failure. */
export async function runCommand(id: string): Promise<void> {
  const command = findCommand(id);
  if (!command) return;
  const run = asCommand(id, () => {
    confirmTyping();
    return isEnabled(command) && command.run();
  });
  await counted('commands', run);
}

export interface Submenu {
  readonly title: string;
  readonly commands: readonly Command[];
}

export interface Menu {
  readonly name: MenuName;
  /** Separated by lines. */
  readonly groups: readonly (readonly (Command | Submenu)[])[];
}

function withSubmenus(commands: readonly Command[]): (Command | Submenu)[] {
  return commands.flatMap((command): (Command | Submenu)[] => {
    if (command.submenu === undefined) return [command];
    const members = commands.filter(({ submenu }) => submenu === command.submenu);
    return members[0] === command ? [{ title: command.submenu, commands: members }] : [];
  });
}

export function menus(): Menu[] {
  return MENUS.map((name) => {
    const commands = allCommands().filter(({ menu }) => menu === name);
    const numbers = [...new Set(commands.map(({ group }) => group))].sort((a, b) => a - b);
    return { name, groups: numbers.map((number) => withSubmenus(commands.filter(({ group }) => group === number))) };
  }).filter(({ groups }) => groups.length > 0);
}
