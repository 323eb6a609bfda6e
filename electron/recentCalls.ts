import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { HostCalls } from '@manikin/shared/host/host';
import type { Grants } from './grants.ts';
import type { Settings } from './settings.ts';

const MAX_RECENTS = 12;

export function recentCalls(
  grants: Grants,
  settings: Settings,
): Pick<HostCalls, 'recents' | 'addRecents' | 'clearRecents'> {
  return {
    recents: () =>
      Promise.all(
        settings.values.recents
          .filter((path) => existsSync(path))
          .map(async (path) => ({ ...(await grants.grant(path)), location: dirname(path) })),
      ),

    addRecents: async (handles) => {
      const paths = handles.map((handle) => grants.pathOf(handle));
      if (paths.length === 0) return;
      const recents = [...new Set([...paths, ...settings.values.recents])].slice(0, MAX_RECENTS);
      await settings.change({ recents, folder: dirname(paths[0]) });
    },

    clearRecents: () => settings.change({ recents: [] }),
  };
}
