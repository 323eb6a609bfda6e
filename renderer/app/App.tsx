import { Tooltip } from 'radix-ui';
import type { ReactNode, SyntheticEvent } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { closeDialog, useDialogs } from '../store/dialogs.ts';
import { enterArea } from '../store/layout.ts';
import { notifyFailure } from '../store/notices.ts';
import { Viewport } from '../viewport/Viewport.tsx';
import { Boundary } from './Boundary.tsx';
import { DockTabs } from './DockTabs.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';
import './app.css';

function Dialogs(): ReactNode {
  return useDialogs((state) => state.open).map(({ id, Component }) => {
    const onFault = (error: unknown): void => {
      closeDialog(id);
      notifyFailure(error);
    };
    return (
      <Boundary key={id} onFault={onFault}>
        <Component onClose={() => closeDialog(id)} />
      </Boundary>
    );
  });
}

function noteArea({ target }: SyntheticEvent): void {
  const area = target instanceof Element ? target.closest<HTMLElement>('[data-area]')?.dataset.area : undefined;
  if (area !== undefined) enterArea(area);
}

/** The inspector has the window's full height, and the timeline runs under the library and the viewport. */
function Docks(): ReactNode {
  const outer = useDefaultLayout({ id: 'manikin.outer' });
  const rows = useDefaultLayout({ id: 'manikin.rows' });
  const upper = useDefaultLayout({ id: 'manikin.upper' });
  return (
    <main className="grow" onPointerDownCapture={noteArea} onFocusCapture={noteArea}>
      <Group defaultLayout={outer.defaultLayout} onLayoutChanged={outer.onLayoutChanged}>
        <Panel id="work" minSize={480}>
          <Group orientation="vertical" defaultLayout={rows.defaultLayout} onLayoutChanged={rows.onLayoutChanged}>
            <Panel id="upper" minSize={180}>
              <Group defaultLayout={upper.defaultLayout} onLayoutChanged={upper.onLayoutChanged}>
                <Panel
                  id="left"
                  defaultSize={236}
                  minSize={180}
                  maxSize={480}
                  groupResizeBehavior="preserve-pixel-size"
                >
                  <DockTabs dock="left" />
                </Panel>
                <Separator className="splitter" aria-label="Library width" />
                <Panel id="viewport" minSize={280}>
                  <Boundary>
                    <Viewport />
                  </Boundary>
                  <Notices />
                </Panel>
              </Group>
            </Panel>
            <Separator className="splitter" aria-label="Timeline height" />
            <Panel id="bottom" defaultSize="40%" minSize={120}>
              <DockTabs dock="bottom" />
            </Panel>
          </Group>
        </Panel>
        <Separator className="splitter" aria-label="Inspector width" />
        <Panel id="right" defaultSize={300} minSize={270} maxSize={520} groupResizeBehavior="preserve-pixel-size">
          <DockTabs dock="right" />
        </Panel>
      </Group>
    </main>
  );
}

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={450}>
      <div className="app">
        <TopBar />
        <Docks />
      </div>
      <Dialogs />
    </Tooltip.Provider>
  );
}
