import type { Menu, MenuItem } from '@manikin/shared/host/host';
import type { MenuItemConstructorOptions as Template } from 'electron';

const SEPARATOR: Template = { type: 'separator' };

/**
 * On macOS, text fields get their editing keys from the menu. These come before the page's own Copy and Undo, and are
 * reached only by keys that the page left alone.
 */
const TEXT_EDITING: Template[] = (['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({
  role,
  visible: false,
  acceleratorWorksWhenHidden: true,
}));

const MAC_APP_MENU: Template = {
  role: 'appMenu',
  submenu: [
    { role: 'about' },
    SEPARATOR,
    { role: 'services' },
    SEPARATOR,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
    SEPARATOR,
    { role: 'quit' },
    ...TEXT_EDITING,
  ],
};

/** A lone & would mark an access key, and vanish from a name. */
function literal(label: string): string {
  return label.replaceAll('&', '&&');
}

function itemTemplate(item: MenuItem, run: (id: string) => void): Template {
  switch (item.kind) {
    case 'separator':
      return SEPARATOR;
    case 'submenu':
      return { label: literal(item.label), submenu: item.items.map((each) => itemTemplate(each, run)) };
    case 'command':
      return {
        id: item.id,
        label: literal(item.label),
        enabled: item.enabled,
        ...(item.checked === undefined ? {} : { type: 'checkbox', checked: item.checked }),
        accelerator: item.accelerator,
        // The page handles shortcuts. macOS ignores this option, so there the page drops the keys that it has seen.
        registerAccelerator: false,
        click: (clicked) => {
          // Electron ticks the box by itself, but the page decides.
          clicked.checked = item.checked ?? false;
          run(item.id);
        },
      };
  }
}

/** The page's menus, with what each system expects around them. The first is the File menu, and the last Help. */
export function menuTemplate(menus: readonly Menu[], platform: string, run: (id: string) => void): Template[] {
  const isMac = platform === 'darwin';
  const templates = menus.map(({ label, items }, index): Template => {
    const submenu = items.map((item) => itemTemplate(item, run));
    if (index === 0) submenu.push(SEPARATOR, { role: isMac ? 'close' : 'quit' });
    return { label: literal(label), submenu };
  });
  return isMac ? [MAC_APP_MENU, ...templates.toSpliced(-1, 0, { role: 'windowMenu' })] : templates;
}
