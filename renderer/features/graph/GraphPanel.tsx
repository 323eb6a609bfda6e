import { sequencesOfRig, transitionsAmong } from '@manikin/shared/tools/transitions/transitions';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { Maximize } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { useProject } from '../../editor/document.ts';
import { useActiveSequence } from '../../editor/selection.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { DriveControls } from './DriveControls.tsx';
import { FIT_OPTIONS, GraphCanvas } from './GraphCanvas.tsx';
import { SequenceProperties } from './SequenceProperties.tsx';
import { isDriving, selectedTransition, useDrive } from './state.ts';
import { TransitionProperties } from './TransitionProperties.tsx';
import './graph.css';

function Toolbar({ hint }: { readonly hint: string }): ReactNode {
  const { fitView } = useReactFlow();
  const driving = useEditor(isDriving);
  const recording = useDrive((state) => state.recording);
  return (
    <div className="toolbar">
      <CommandButton id="graph.drive" label="Drive" />
      <CommandButton id="graph.record" label={recording ? 'Stop and bake' : 'Record'} variant="quiet" />
      <hr />
      {driving ? (
        <>
          <CommandButton id="graph.cancel" label="Cancel request" variant="quiet" />
          <CommandButton id="graph.fitPath" label variant="quiet" />
          <CommandButton id="graph.restartPath" />
        </>
      ) : (
        <CommandButton id="graph.suggest" label variant="quiet" />
      )}
      <span className="graph-hint muted truncate grow">
        {driving ? 'Click a sequence, or press its number.' : hint}
      </span>
      <IconButton icon={Maximize} label="Show the whole graph" onClick={() => fitView(FIT_OPTIONS)} />
    </div>
  );
}

export default function GraphPanel(): ReactNode {
  const project = useProject();
  const active = useActiveSequence();
  const transition = useEditor(selectedTransition);
  const driving = useEditor(isDriving);
  if (!active?.rig.bones.length) {
    return <Empty text="Open or make two sequences of a figure, then connect them here with transitions." />;
  }
  const sequences = sequencesOfRig(project, active);
  const connectHint =
    transitionsAmong(project, sequences).length === 0
      ? "Drag from a sequence's dot to another, or let Manikin suggest transitions."
      : "Click an arrow to edit it. Drag from a sequence's dot to add one.";
  const otherSide = driving ? (
    <DriveControls sequences={sequences} />
  ) : (
    <SequenceProperties sequence={active} sequences={sequences} />
  );
  return (
    <ReactFlowProvider>
      <Toolbar hint={sequences.length > 1 ? connectHint : 'Add another sequence of this rig, then connect the two.'} />
      <div className="graph-body">
        <GraphCanvas project={project} sequences={sequences} />
        <div className="graph-side stack">
          {transition ? <TransitionProperties transition={transition} sequences={sequences} /> : otherSide}
        </div>
      </div>
    </ReactFlowProvider>
  );
}
