import { sequencesOfRig } from '@manikin/shared/tools/transitions/transitions';
import { ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { Maximize } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { useProject } from '../../editor/document.ts';
import { useActiveSequence } from '../../editor/selection.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { ConditionalProperties } from './ConditionalProperties.tsx';
import { DriveControls } from './DriveControls.tsx';
import { elementsOf } from './elements.ts';
import { FIT_OPTIONS, GraphCanvas } from './GraphCanvas.tsx';
import { SequenceProperties } from './SequenceProperties.tsx';
import { SpacePlane } from './SpacePlane.tsx';
import { SpaceProperties } from './SpaceProperties.tsx';
import { isDriving, selectedConditional, selectedSpace, selectedTransition, useDrive } from './state.ts';
import { TransitionProperties } from './TransitionProperties.tsx';
import './graph.css';

const COURSE_KEYS = 'WASD moves · Q E turn · Shift runs · F sprints · C crouches · Space jumps · Esc stops';

function Toolbar({ hint }: { readonly hint: string }): ReactNode {
  const { fitView } = useReactFlow();
  const driving = useEditor(isDriving);
  const recording = useDrive((state) => state.recording);
  const onCourse = useDrive((state) => state.onCourse);
  return (
    <div className="toolbar">
      <CommandButton id="graph.play" label="Play" />
      <CommandButton id="graph.drive" label="Drive" />
      <CommandButton id="graph.record" label={recording ? 'Stop and bake' : 'Record'} variant="quiet" />
      <hr />
      {driving ? (
        <>
          <CommandButton id="graph.cancel" label="Cancel request" variant="quiet" />
          {!onCourse && <CommandButton id="graph.fitPath" label variant="quiet" />}
          <CommandButton id="graph.restartPath" />
        </>
      ) : (
        <>
          <CommandButton id="graph.suggest" label variant="quiet" />
          <CommandButton id="graph.newSpace" label variant="quiet" />
        </>
      )}
      <span className="graph-hint muted truncate grow">
        {onCourse ? COURSE_KEYS : driving ? 'Click a sequence, or press its number.' : hint}
      </span>
      <IconButton icon={Maximize} label="Show the whole graph" onClick={() => fitView(FIT_OPTIONS)} />
    </div>
  );
}

export default function GraphPanel(): ReactNode {
  const project = useProject();
  const active = useActiveSequence();
  const transition = useEditor(selectedTransition);
  const conditional = useEditor(selectedConditional);
  const space = useEditor(selectedSpace);
  const driving = useEditor(isDriving);
  if (!active?.rig.bones.length) {
    return <Empty text="Open or make two sequences of a figure, then connect them here with transitions." />;
  }
  const sequences = sequencesOfRig(project, active);
  const { nodes, links } = elementsOf(project, sequences);
  const states = [...sequences, ...nodes.filter((node) => node.space)].map(
    ({ id, name }) => nodes.find((node) => node.id === id) ?? { id, name },
  );
  const connectHint =
    links.length === 0
      ? "Drag from a sequence's dot to another, or let Manikin suggest transitions."
      : "Click an arrow to edit it. Drag from a sequence's dot to add one.";
  const side = (): ReactNode => {
    if (transition) return <TransitionProperties transition={transition} sequences={sequences} />;
    if (conditional) return <ConditionalProperties transition={conditional} states={states} />;
    if (space) return <SpaceProperties space={space} sequences={sequences} states={states} />;
    return driving ? <DriveControls sequences={sequences} /> : <SequenceProperties sequence={active} states={states} />;
  };
  return (
    <ReactFlowProvider>
      <Toolbar hint={sequences.length > 1 ? connectHint : 'Add another sequence of this rig, then connect the two.'} />
      <div className="graph-body">
        {space ? (
          <SpacePlane space={space} sequences={sequences} />
        ) : (
          <GraphCanvas project={project} sequences={sequences} />
        )}
        <div className="graph-side stack">{side()}</div>
      </div>
    </ReactFlowProvider>
  );
}
