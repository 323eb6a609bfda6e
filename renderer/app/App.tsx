import { Tooltip } from 'radix-ui';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { rememberedStore } from '../editor/createStore.ts';
import { enterArea } from '../editor/layout.ts';
import { Viewport } from '../features/viewport/index.ts';
import { Boundary } from './Boundary.tsx';
import { Dialogs } from './Dialogs.tsx';
import { DockTabs } from './DockTabs.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';
import './app.css';

/** The side docks in px, and the lower one as a percentage of the height. */
const useDockSizes = rememberedStore('dockSizes', { left: 236, right: 300, bottom: 40 });

function noteArea({ target }: SyntheticEvent): void {
  const area = target instanceof Element ? target.closest<HTMLElement>('[data-area]')?.dataset.area : undefined;
  if (area !== undefined) enterArea(area);
}

/** The inspector has the window's full height, and the timeline runs under the library and the viewport. */
function Docks(): ReactNode {
  const [sizes] = useState(useDockSizes.getState);
  return (
    <main className="grow" onPointerDownCapture={noteArea} onFocusCapture={noteArea}>
      <Group>
        <Panel id="work" minSize={480}>
          <Group orientation="vertical">
            <Panel id="upper" minSize={180}>
              <Group>
                <Panel
                  id="left"
                  defaultSize={sizes.left}
                  onResize={({ inPixels }) => useDockSizes.setState({ left: inPixels })}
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
            <Panel
              id="bottom"
              defaultSize={`${sizes.bottom}%`}
              onResize={({ asPercentage }) => useDockSizes.setState({ bottom: asPercentage })}
              minSize={120}
            >
              <DockTabs dock="bottom" />
            </Panel>
          </Group>
        </Panel>
        <Separator className="splitter" aria-label="Inspector width" />
        <Panel
          id="right"
          defaultSize={sizes.right}
          onResize={({ inPixels }) => useDockSizes.setState({ right: inPixels })}
          minSize={270}
          maxSize={520}
          groupResizeBehavior="preserve-pixel-size"
        >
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
