import { newSequence } from '@manikin/shared/edit/newSequence';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { expect, test } from 'vitest';
import { openTestEditor } from '../../../testing/editor/testEditor.tsx';
import { allCommands } from '../../editor/commands/table.ts';
import { shortcutLabel } from '../../ui/keys.ts';
import { shortcutGroups } from './shortcutRows.ts';

const INTRODUCTION = `<!-- Made from the command table. To bring it up to date: npx vitest run commands.editor --update -->

# Shortcuts

Press \`?\` in the editor for this list. On macOS, use Cmd for Ctrl.

A shortcut with a panel beside it works after a click in that panel, and there it wins over any other use of the key. In a text
field, plain keys and editing keys such as Ctrl+C and Ctrl+Z belong to the field. Other shortcuts with Ctrl, and function keys,
apply what you have typed and then run. While a dialog is open, shortcuts are off.
`;

const open = () =>
  openTestEditor([newSequence(CLASSIC_RIG, { name: 'A', type: 'cycle', frameCount: 8, duration: 800 })]);
const repeated = (items) => items.filter((item, at) => items.indexOf(item) !== at);

/** Markdown, as the formatter would write it. */
function table(head, rows) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`)
    .join('');
}

test('no two commands share an id, or a shortcut in the same place', () => {
  open();
  const shortcuts = allCommands().flatMap(({ shortcuts = [], area }) => shortcuts.map((keys) => `${keys} in ${area}`));
  expect(shortcuts.length).toBeGreaterThan(80);
  expect([...repeated(shortcuts), ...repeated(allCommands().map(({ id }) => id))]).toEqual([]);
});

test('the manual lists the shortcuts that there are', async () => {
  open();
  const keysText = (keys) => `\`${shortcutLabel(keys).replace('Cmd', 'Ctrl')}\``;
  const cells = ({ action, shortcuts, area = '' }) => [action, shortcuts.map(keysText).join(' or '), area];
  const tables = shortcutGroups().map(
    ({ name, rows }) => `\n## ${name}\n\n${table(['Action', 'Keys', 'Panel'], rows.map(cells))}`,
  );
  await expect(INTRODUCTION + tables.join('')).toMatchFileSnapshot('../../../docs/shortcuts.md');
});
