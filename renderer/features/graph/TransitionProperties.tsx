import { COUNTS_PER_DEGREE } from '@manikin/shared/base/math/scalar';
import type { Movement } from '@manikin/shared/model/project/graph';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { MAX_SPAN_TICKS } from '@manikin/shared/runtime/controller/table';
import { movementOf } from '@manikin/shared/tools/transitions/driverGraph';
import { changeTransition, setTransitionOrder, transitionsFrom } from '@manikin/shared/tools/transitions/edit';
import { formatFrames, parseFrames } from '@manikin/shared/tools/transitions/frameList';
import { coastedMove, measureTransition } from '@manikin/shared/tools/transitions/measure';
import { type PlacedTransition, transitionsBetween } from '@manikin/shared/tools/transitions/transitions';
import { Play, Plus, X } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { edit, useProject } from '../../editor/document.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Segmented, Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { tryTransition } from './driving.ts';
import { addParallel, editTransition, giveConditions } from './editing.ts';
import { chooseInGraph } from './state.ts';

const MOVEMENT_FIELDS = [
  { key: 'forward', label: 'Forward', unit: 'mm', counts: 1, most: 1_000_000 },
  { key: 'left', label: 'Left', unit: 'mm', counts: 1, most: 1_000_000 },
  { key: 'turn', label: 'Turn left', unit: '°', counts: COUNTS_PER_DEGREE, most: 3600 },
] as const;

interface EndsProps {
  readonly transition: PlacedTransition;
  readonly from: Sequence;
  readonly to: Sequence;
}

function Quality({ from, to, transition }: EndsProps): ReactNode {
  const measured = useDeferredValue(useMemo(() => [from, to, transition] as const, [from, to, transition]));
  const { pop, slip } = useMemo(() => measureTransition(...measured), [measured]);
  return (
    <p className="muted numeric grow">
      Pop {Math.round(pop)} mm, slip {Math.round(slip)} mm
    </p>
  );
}

function MovementFields({ from, to, transition }: EndsProps): ReactNode {
  const { id, movement } = transition;
  const coasting = (): Movement => movementOf(coastedMove([from, to], transition));
  const setMovement = (next: Movement | null): void => editTransition(id, 'movement', { movement: next });
  return (
    <>
      <Field label="Movement">
        <Toggle label="From the two paths" checked={!movement} onChange={(on) => setMovement(on ? null : coasting())} />
      </Field>
      {movement &&
        MOVEMENT_FIELDS.map(({ key, label, unit, counts, most }) => (
          <Field key={key} label={label}>
            <NumberField
              label={label}
              unit={unit}
              value={movement[key] / counts}
              min={-most}
              max={most}
              onChange={(value) => setMovement({ ...movement, [key]: Math.round(value * counts) })}
            />
          </Field>
        ))}
    </>
  );
}

interface TransitionPropertiesProps {
  readonly transition: PlacedTransition;
  readonly sequences: readonly Sequence[];
}

export function TransitionProperties({ transition, sequences }: TransitionPropertiesProps): ReactNode {
  const { id, exits, entry, blend } = transition;
  const project = useProject();
  const leaving = transitionsFrom(project.graph, transition.from);
  const [from, to] = [transition.from, transition.to].map((end) => sequences.find((sequence) => sequence.id === end));
  if (!from || !to) return null;
  const parallel = transitionsBetween(project, from.id, to.id);
  const hasFreeFrame = new Set(parallel.flatMap((other) => other.exits)).size < from.frameCount;
  const setExits = (text: string): unknown =>
    edit("Change a transition's exits", (project) =>
      changeTransition(project, id, { exits: parseFrames(text, from.frameCount) }),
    );
  return (
    <>
      <div className="graph-heading">
        <h3 className="graph-title truncate grow">
          {from.name} to {to.name}
        </h3>
        {parallel.length > 1 && (
          <Segmented
            label="Transitions between these two"
            value={id}
            options={parallel.map((other, index) => ({ value: other.id, label: String(index + 1) }))}
            onChange={chooseInGraph}
          />
        )}
        <IconButton icon={Play} label="Try this transition" onClick={() => tryTransition(transition)} />
        <CommandButton id="graph.deleteTransition" />
        <IconButton icon={X} label="Deselect the transition" onClick={() => chooseInGraph(null)} />
      </div>
      <Field label="Exit frames">
        <TextField label="Exit frames" value={formatFrames(exits)} onCommit={setExits} />
        <IconButton
          icon={Plus}
          label="Add another transition from other frames"
          disabled={!hasFreeFrame}
          onClick={() => addParallel(transition)}
        />
      </Field>
      <Field label="Destination">
        <Select
          label="Destination"
          value={to.id}
          options={sequences.map((other) => ({ value: other.id, label: other.name }))}
          onChange={(chosen) => editTransition(id, 'destination', { to: chosen })}
        />
      </Field>
      <Field label="Entry frame">
        <NumberField
          label="Entry frame"
          value={entry}
          min={0}
          max={to.frameCount - 1}
          perPixel={0.1}
          onChange={(frame) => editTransition(id, 'entry', { entry: frame })}
        />
      </Field>
      <Field label="Blend">
        <NumberField
          label="Blend time"
          unit="ms"
          value={blend}
          min={0}
          max={MAX_SPAN_TICKS}
          step={10}
          perPixel={2}
          onChange={(time) => editTransition(id, 'blend time', { blend: time })}
        />
        <span className="muted">Order</span>
        <NumberField
          label="Order"
          value={leaving.findIndex((other) => other.id === id) + 1}
          min={1}
          max={leaving.length}
          perPixel={0.05}
          onChange={(place) => edit('Reorder transitions', (project) => setTransitionOrder(project, id, place - 1))}
        />
      </Field>
      <MovementFields from={from} to={to} transition={transition} />
      <div className="row">
        <Quality from={from} to={to} transition={transition} />
        <Button variant="quiet" onClick={() => giveConditions(transition)}>
          Use conditions
        </Button>
      </div>
    </>
  );
}
