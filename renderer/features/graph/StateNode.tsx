import { placeNodes } from '@manikin/shared/tools/transitions/edit';
import { findGraphProblems } from '@manikin/shared/tools/transitions/problems';
import { Handle, type Node, type NodeProps, Position, useReactFlow } from '@xyflow/react';
import { Grid2x2, Layers, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, MouseEvent, PointerEvent, ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { currentProject, edit } from '../../editor/document.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { startDrag } from '../../ui/drag.ts';
import { goTo } from './driving.ts';
import { elementsOf, type GraphNode } from './elements.ts';
import { nodePositions, type Point } from './layout.ts';
import { chooseInGraph, graphSequences, isDriving, NUMBERED_SEQUENCES, useDrive } from './state.ts';

export type StateNodeType = Node<{ node: GraphNode; index: number }, 'state'>;

const ARROW_MOVES: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};

/** The first move fixes every node where it is, so that none shifts when a sequence is added. */
function moveNode(id: string, [dx, dy]: Point): void {
  edit('Move a node', (project) => {
    const positions = nodePositions(project.graph, elementsOf(project, graphSequences()));
    const [x, y] = positions[id];
    return placeNodes(project, { ...positions, [id]: [Math.round(x + dx), Math.round(y + dy)] });
  });
}

function activate({ id, sequence, space }: GraphNode, { shiftKey }: { readonly shiftKey: boolean }): void {
  chooseInGraph(space ? id : null);
  if (!sequence) return;
  selectSequence(id);
  try {
    if (isDriving()) goTo(sequence, shiftKey || undefined);
  } catch (error) {
    notifyFailure(error);
  }
}

export function StateNode({ id, data: { node, index } }: NodeProps<StateNodeType>): ReactNode {
  const flow = useReactFlow();
  const driving = useEditor(isDriving);
  const isActive = useEditor(() => activeSequence()?.id === id);
  const problem = useEditor(() => findGraphProblems(currentProject()).find(({ sequenceId }) => sequenceId === id));
  const status = useDrive(({ reports }) => {
    const playing = reports.find((report) => report.playing === id);
    if (playing) return playing.status === 'halted' ? 'halted' : 'playing';
    return reports.find(({ wanted }) => wanted === id)?.status;
  });

  const shortcut = driving && node.sequence && index < NUMBERED_SEQUENCES ? String(index + 1) : undefined;

  const onPointerDown = (down: PointerEvent): void => {
    if (down.button !== 0) return;
    const zoom = flow.getZoom();
    startDrag(down, {
      cursor: 'grabbing',
      move: (_, dx, dy) => moveNode(id, [dx / zoom, dy / zoom]),
      click: (event) => activate(node, event),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = ARROW_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    moveNode(id, move);
  };
  // A click of the pointer is told from a drag above. This is the keyboard's.
  const onClick = (event: MouseEvent): unknown => event.detail === 0 && activate(node, event);

  return (
    <>
      <button
        type="button"
        className="graph-node nopan"
        aria-keyshortcuts={shortcut}
        aria-pressed={isActive && !driving}
        data-status={status}
        data-space={node.space !== undefined}
        title={problem?.message ?? (node.space && 'A blend space. Click to open it.')}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
        <span className="truncate">{node.name}</span>
        {node.sequence?.parts && <Layers aria-hidden />}
        {node.space && <Grid2x2 aria-hidden />}
        {problem && <TriangleAlert className="graph-warning" aria-hidden />}
      </button>
      <Handle type="target" position={Position.Left} isConnectableStart={false} />
      <Handle
        type="source"
        position={Position.Right}
        title="Drag to another sequence"
        // Left alone, the press selects text, and the next one drags that selection instead of a line.
        onMouseDownCapture={(event) => event.preventDefault()}
      />
    </>
  );
}
