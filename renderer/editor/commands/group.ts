import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Command, MenuName } from '../command.ts';
import { activeSequence } from '../selection.ts';

/** A command that acts on the active sequence, and is off while there is none. */
export interface SequenceCommand extends Omit<Command, 'id' | 'menu' | 'group' | 'enabled' | 'run'> {
  enabled?(sequence: Sequence): boolean;
  run(sequence: Sequence): unknown;
}

/** Commands that stand together in a menu. Each one's id is the folder's name and its own. */
export function commandGroup(
  menu: MenuName,
  group: number,
  commands: Readonly<Record<string, SequenceCommand>>,
  folder = 'timeline',
): Command[] {
  return Object.entries(commands).map(([name, command]) => ({
    ...command,
    id: `${folder}.${name}`,
    menu,
    group,
    enabled(): boolean {
      const sequence = activeSequence();
      return sequence !== undefined && (command.enabled?.(sequence) ?? true);
    },
    run(): unknown {
      const sequence = activeSequence();
      return sequence && command.run(sequence);
    },
  }));
}
