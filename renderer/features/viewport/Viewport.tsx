import { Canvas } from '@react-three/fiber';
import { ChevronDown, Square } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { useProjection } from '../../editor/camera.ts';
import { MENUS } from '../../editor/command.ts';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { DropdownMenu } from '../../editor/commands/Menu.tsx';
import { findCommand } from '../../editor/commands/table.ts';
import { useEditor } from '../../editor/createStore.ts';
import { contributions } from '../../editor/features.ts';
import { showPanel } from '../../editor/layout.ts';
import { notify } from '../../editor/notices.ts';
import { poseSource, setPoseSource } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { activePreview, previews, shownRig, usePreviewChoice } from '../../editor/stage.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented } from '../../ui/Choice.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { Scene } from './Scene.tsx';
import './viewport.css';

const VIEW_MENU = [
  'view.home',
  'view.front',
  'view.side',
  'view.top',
  '-',
  'view.orthographic',
  'view.frame',
  '-',
  'view.bones',
  'view.weapon',
];
/** A context lost again sooner than this after a restart is not restarted by itself. */
const RESTART_PAUSE_MS = 2000;

function PreviewSwitch(): ReactNode {
  const chosen = useEditor(activePreview);
  const suited = useEditor(() => {
    const sequence = activeSequence();
    return previews()
      .flatMap(({ id, suits }) => (sequence && suits(sequence) ? [id] : []))
      .join();
  });
  const options = previews().map(({ id, title, hint }) => ({
    value: id,
    label: title,
    hint,
    disabled: !suited.split(',').includes(id),
  }));
  return (
    <Segmented
      label="Preview"
      value={chosen.id}
      options={options}
      onChange={(id) => usePreviewChoice.setState({ id })}
    />
  );
}

/** The tools, then what is shown: the order of their menus. */
function viewportButtons(): string[] {
  const rank = (id: string): number => MENUS.indexOf(findCommand(id)?.menu ?? 'View');
  return contributions((feature) => feature.viewportButtons).sort((a, b) => rank(a) - rank(b));
}

function backToTimeline(): void {
  setPoseSource(null);
  showPanel('timeline');
}

function TopControls(): ReactNode {
  const source = useEditor(poseSource);
  const orthographic = useProjection((state) => state.orthographic);
  return (
    <div className="viewport-edge top">
      {source ? (
        <div className="chip text" role="status">
          <span className="truncate">{source.label}</span>
          <Button icon={Square} onClick={backToTimeline}>
            Back to the timeline
          </Button>
        </div>
      ) : (
        <div className="chip">
          <PreviewSwitch />
        </div>
      )}
      <div className="chip">
        {viewportButtons().map((id) => (
          <CommandButton key={id} id={id} />
        ))}
        <DropdownMenu entries={VIEW_MENU}>
          <Button variant="quiet">
            {orthographic ? 'Orthographic' : 'Perspective'}
            <ChevronDown aria-hidden />
          </Button>
        </DropdownMenu>
      </div>
    </div>
  );
}

function NoFigure(): ReactNode {
  const look = useEditor(() => shownRig()?.look.kind);
  if (look === 'none')
    return <Empty text="This file holds raw channels with no figure. Edit them in the inspector and the timeline." />;
  if (look !== undefined) return null;
  return (
    <Empty text="Start a sequence, or drop a file or a folder here.">
      <div className="row">
        <CommandButton id="library.new" label variant="primary" />
        <CommandButton id="library.start" label />
      </div>
    </Empty>
  );
}

export function Viewport(): ReactNode {
  // A lost WebGL context gets a fresh canvas. The document and the camera live outside it.
  const [generation, setGeneration] = useState(0);
  const restartWhenLost = (canvas: HTMLCanvasElement): void => {
    const created = performance.now();
    canvas.addEventListener('webglcontextlost', () => {
      if (!canvas.isConnected) return;
      notify('The graphics driver reset the 3D view, so it was started again. Your work is safe.', 'warning');
      setTimeout(
        () => setGeneration((count) => count + 1),
        Math.max(0, created + RESTART_PAUSE_MS - performance.now()),
      );
    });
  };
  return (
    <section className="viewport" aria-label="Viewport" data-area="viewport">
      <Canvas
        key={generation}
        frameloop="demand"
        shadows="percentage"
        flat
        gl={{ stencil: true }}
        dpr={[1, 2]}
        onCreated={({ gl }) => restartWhenLost(gl.domElement)}
      >
        <Scene />
      </Canvas>
      <div className="viewport-edge bottom">
        {[...contributions((feature) => feature.overlays).entries()].map(([position, Overlay]) => (
          <Suspense key={position}>
            <Overlay />
          </Suspense>
        ))}
      </div>
      <NoFigure />
      <TopControls />
    </section>
  );
}
