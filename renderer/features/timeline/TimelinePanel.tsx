import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import { ContextMenu, type MenuEntry } from '../../editor/commands/Menu.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Empty } from '../../ui/Layout.tsx';
import { keepDrawn } from './draw/canvas.ts';
import { ROW_HEIGHT, ROWS_TOP, RULER_HEIGHT, SUMMARY_TOP } from './model/view.ts';
import { listenToPointer } from './pointer/input.ts';
import { RowList } from './RowList.tsx';
import { SheetCorner } from './SheetCorner.tsx';
import { Toolbar } from './Toolbar.tsx';
import './timeline.css';

const HEIGHTS = {
  '--ruler': `${RULER_HEIGHT}px`,
  '--summary-top': `${SUMMARY_TOP}px`,
  '--rows-top': `${ROWS_TOP}px`,
  '--row': `${ROW_HEIGHT}px`,
} as CSSProperties;

function SheetView(): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const line = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const menu = useRef<readonly MenuEntry[]>([]);
  useEffect(() => {
    if (!canvas.current || !line.current || !list.current) return;
    const mounted = new AbortController();
    const onMenu = (entries: readonly MenuEntry[]): void => {
      menu.current = entries;
    };
    keepDrawn(canvas.current, line.current, mounted.signal);
    listenToPointer(canvas.current, list.current, onMenu, mounted.signal);
    return () => mounted.abort();
  }, []);
  return (
    <div className="sheet" style={HEIGHTS}>
      <SheetCorner />
      <RowList ref={list} />
      <div className="sheet-canvas">
        <ContextMenu entries={() => menu.current}>
          <canvas ref={canvas} role="img" aria-label="Keys over time" />
        </ContextMenu>
        <div ref={line} className="playhead" aria-hidden />
      </div>
    </div>
  );
}

export function TimelinePanel(): ReactNode {
  const hasSequence = useEditor(() => activeSequence() !== undefined);
  if (!hasSequence) return <Empty text="Make or open a sequence, and its keys will show here." />;
  return (
    <>
      <Toolbar />
      <SheetView />
    </>
  );
}
