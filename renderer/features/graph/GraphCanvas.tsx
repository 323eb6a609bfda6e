import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { transitionsAmong } from '@manikin/shared/tools/transitions/transitions';
import { Background, ConnectionLineType, ReactFlow, useReactFlow } from '@xyflow/react';
import '@xyflow/react/base.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { connect, showTransition } from './editing.ts';
import { edgeShape, NODE_SIZE, nodePositions } from './layout.ts';
import { SequenceNode, type SequenceNodeType } from './SequenceNode.tsx';
import { chooseTransition } from './state.ts';
import { TransitionEdge, type TransitionEdgeType } from './TransitionEdge.tsx';

export const FIT_OPTIONS = { padding: '14px', maxZoom: 1.15 } as const;
const NODE_TYPES = { sequence: SequenceNode };
const EDGE_TYPES = { transition: TransitionEdge };

interface GraphCanvasProps {
  readonly project: Project;
  readonly sequences: readonly Sequence[];
}

function elementsOf({ project, sequences }: GraphCanvasProps): [SequenceNodeType[], TransitionEdgeType[]] {
  const positions = nodePositions(project.graph, sequences);
  const names = Object.fromEntries(sequences.map(({ id, name }) => [id, name]));
  const nodes = sequences.map((sequence, index): SequenceNodeType => {
    const [x, y] = positions[sequence.id];
    const data = { sequence, index };
    return { id: sequence.id, type: 'sequence', position: { x, y }, ...NODE_SIZE, measured: NODE_SIZE, data };
  });
  const edges = new Map<string, TransitionEdgeType>();
  for (const transition of transitionsAmong(project, sequences)) {
    const { from, to } = transition;
    const id = `${from} ${to}`;
    const transitions = [...(edges.get(id)?.data?.transitions ?? []), transition];
    const data = {
      transitions,
      name: `${names[from]} to ${names[to]}`,
      shape: edgeShape(positions[from], positions[to]),
    };
    edges.set(id, { id, type: 'transition', source: from, target: to, data });
  }
  return [nodes, [...edges.values()]];
}

/** The library pans, zooms and connects. Selection, moves and keys are the editor's own, so that they can be undone. */
export function GraphCanvas(props: GraphCanvasProps): ReactNode {
  const [nodes, edges] = elementsOf(props);
  const { fitView } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const members = String(props.sequences.map(({ id }) => id));

  // Another size, or another set of nodes, is fitted afresh.
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fitView(FIT_OPTIONS)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [fitView, members]);

  return (
    <div ref={frame} className="graph-canvas grow">
      <ReactFlow
        aria-label="Transition graph"
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodeOrigin={[0.5, 0.5]}
        fitView
        fitViewOptions={FIT_OPTIONS}
        minZoom={0.1}
        onlyRenderVisibleElements={nodes.length > 100}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        autoPanOnConnect={false}
        connectionDragThreshold={6}
        connectionLineType={ConnectionLineType.Straight}
        proOptions={{ hideAttribution: true }}
        onDragStart={(event) => event.preventDefault()}
        onConnect={({ source, target }) => connect(source, target)}
        onEdgeClick={(_, { data }) => data && showTransition(data.transitions[0])}
        onPaneClick={() => chooseTransition(null)}
      >
        <Background color="var(--line)" size={1.5} />
      </ReactFlow>
    </div>
  );
}
