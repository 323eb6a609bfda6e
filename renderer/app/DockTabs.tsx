import { Tabs } from 'radix-ui';
import { type ReactNode, Suspense } from 'react';
import { useEditor } from '../editor/createStore.ts';
import type { Dock } from '../editor/features.ts';
import { useLaunch } from '../editor/launch.ts';
import { panelsOf, shownPanel, showPanel } from '../editor/layout.ts';
import { Boundary } from './Boundary.tsx';

export function DockTabs({ dock }: { readonly dock: Dock }): ReactNode {
  const shown = useEditor(() => shownPanel(dock));
  const isReady = useLaunch((launch) => launch.panelsDue);
  if (!shown) return null;
  return (
    <Tabs.Root className="dock" value={shown.id} onValueChange={showPanel} data-area={shown.id}>
      <Tabs.List className="dock-tabs" aria-label={`Panels: ${dock}`}>
        {panelsOf(dock).map(({ id, title, Badge }) => (
          <Tabs.Trigger key={id} value={id}>
            {title}
            <Suspense>{isReady && Badge && <Badge />}</Suspense>
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={shown.id} className="dock-body" value={shown.id}>
        <Boundary>{isReady && <shown.Component />}</Boundary>
      </Tabs.Content>
    </Tabs.Root>
  );
}
