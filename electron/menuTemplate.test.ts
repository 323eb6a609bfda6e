import { expect, test, vi } from 'vitest';
import { menuTemplate } from './menuTemplate.ts';

const copy = { kind: 'command', id: 'edit.copy', label: 'R&D', enabled: true, accelerator: 'CmdOrCtrl+C' };
const menus = [
  { label: 'File', items: [copy] },
  { label: 'Help', items: [] },
];

test('an item chosen with the mouse or the keyboard runs its command, and its shortcut is left to the page', () => {
  const run = vi.fn();
  const [item] = menuTemplate(menus, 'linux', run)[0].submenu;
  expect(item).toMatchObject({ label: 'R&&D', registerAccelerator: false });
  // Electron sets this flag whenever no mouse button was used.
  item.click({}, undefined, { triggeredByAccelerator: true });
  item.click({}, undefined, { triggeredByAccelerator: false });
  expect(run.mock.calls).toEqual([['edit.copy'], ['edit.copy']]);
});

test("on macOS, text fields' editing keys come before the page's menus", () => {
  const template = menuTemplate(menus, 'darwin', vi.fn());
  expect(template.map(({ label, role }) => label ?? role)).toEqual(['appMenu', 'File', 'windowMenu', 'Help']);
  expect(template[0].submenu.map(({ role }) => role)).toEqual(expect.arrayContaining(['cut', 'copy', 'paste']));
});
