import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { showNextOf } from './editing.ts';
import type { GraphLink } from './elements.ts';
import type { EdgeShape } from './layout.ts';
import { selectedConditional, selectedTransition, useDrive } from './state.ts';

/** One edge stands for all the transitions from one sequence to another. */
export type TransitionEdgeType = Edge<{ links: GraphLink[]; name: string; shape: EdgeShape }, 'transition'>;

export function TransitionEdge({ source, target, data }: EdgeProps<TransitionEdgeType>): ReactNode {
  const selected = useEditor(
    () => data?.links.some(({ id }) => id === (selectedTransition() ?? selectedConditional())?.id) === true,
  );
  const status = useDrive(
    ({ reports }) => reports.find(({ route }) => route?.[0] === source && route[1] === target)?.status,
  );
  if (!data) return null;
  const { path, arrow, angle } = data.shape;
  return (
    <g
      className="graph-edge"
      data-conditional={data.links.every(({ isConditional }) => isConditional)}
      data-selected={selected}
      data-status={status}
    >
      <BaseEdge path={path} interactionWidth={12} />
      <EdgeLabelRenderer>
        <button
          type="button"
          className="graph-edge graph-arrow nopan"
          style={{ translate: `${arrow[0]}px ${arrow[1]}px`, rotate: `${angle}rad` }}
          aria-label={data.name}
          aria-pressed={selected}
          data-selected={selected}
          data-status={status}
          data-several={data.links.length > 1}
          title={data.name}
          onClick={() => showNextOf(data.links)}
        />
      </EdgeLabelRenderer>
    </g>
  );
}
