import type { Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Background, ConnectionLineType, ReactFlow, useReactFlow } from '@xyflow/react';
import { elementsOf } from './elements.ts';
import '@xyflow/react/base.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { connect, showNextOf } from './editing.ts';
import { edgeShape, NODE_SIZE, nodePositions } from './layout.ts';
import { StateNode, type StateNodeType } from './StateNode.tsx';
import { chooseInGraph } from './state.ts';
import { TransitionEdge, type TransitionEdgeType } from './TransitionEdge.tsx';

export const FIT_OPTIONS = { padding: '14px', maxZoom: 1.15 } as const;
const NODE_TYPES = { state: StateNode };
const EDGE_TYPES = { transition: TransitionEdge };

interface GraphCanvasProps {
  readonly project: Project;
  readonly sequences: readonly Sequence[];
}

function flowOf({ project, sequences }: GraphCanvasProps): [StateNodeType[], TransitionEdgeType[]] {
  const elements = elementsOf(project, sequences);
  const positions = nodePositions(project.graph, elements);
  const names = Object.fromEntries(elements.nodes.map(({ id, name }) => [id, name]));
  const nodes = elements.nodes.map((node, index): StateNodeType => {
    const [x, y] = positions[node.id];
    return { id: node.id, type: 'state', position: { x, y }, ...NODE_SIZE, measured: NODE_SIZE, data: { node, index } };
  });
  const edges = new Map<string, TransitionEdgeType>();
  for (const link of elements.links) {
    const { from, to } = link;
    const id = `${from} ${to}`;
    const links = [...(edges.get(id)?.data?.links ?? []), link];
    const data = { links, name: `${names[from]} to ${names[to]}`, shape: edgeShape(positions[from], positions[to]) };
    edges.set(id, { id, type: 'transition', source: from, target: to, data });
  }
  return [nodes, [...edges.values()]];
}

/** The library pans, zooms and connects. Selection, moves and keys are the editor's own, so that they can be undone. */
export function GraphCanvas(props: GraphCanvasProps): ReactNode {
  const [nodes, edges] = flowOf(props);
  const { fitView } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const members = String(nodes.map(({ id }) => id));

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
        onEdgeClick={(_, { data }) => data && showNextOf(data.links)}
        onPaneClick={() => chooseInGraph(null)}
      >
        <Background color="var(--line)" size={1.5} />
      </ReactFlow>
    </div>
  );
}
