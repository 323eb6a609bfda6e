import { changeConditional, steeringIn, tryEarlier } from '@manikin/shared/edit/steering';
import type { ConditionalTransition } from '@manikin/shared/model/project/steering';
import type { Condition } from '@manikin/shared/runtime/controller/steering';
import { MAX_SPAN_TICKS } from '@manikin/shared/runtime/controller/table';
import { ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { edit, useProject } from '../../editor/document.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import type { GraphNode } from './elements.ts';
import { ParameterFields } from './ParameterFields.tsx';
import { chooseInGraph } from './state.ts';

const TESTS = [
  { value: 'above', label: 'above' },
  { value: 'below', label: 'at most' },
  { value: 'beyond', label: 'beyond ±' },
  { value: 'within', label: 'within ±' },
] as const;

interface ConditionalProps {
  readonly transition: ConditionalTransition;
  /** Every sequence and space of the rig. */
  readonly states: readonly GraphNode[];
}

export function ConditionalProperties({ transition, states }: ConditionalProps): ReactNode {
  const { id, conditions, blend } = transition;
  const { conditionals, parameters } = steeringIn(useProject());
  const [from, to] = [transition.from, transition.to].map((end) => states.find((state) => state.id === end));
  const parallel = conditionals.filter((other) => other.from === transition.from && other.to === transition.to);
  const change = (what: string, changes: Partial<ConditionalTransition>): unknown =>
    edit(`Change a transition's ${what}`, (project) => changeConditional(project, id, changes));
  const setCondition = (index: number, changes: Partial<Condition>): unknown =>
    change('conditions', { conditions: conditions.with(index, { ...conditions[index], ...changes }) });
  const options = states.map((state) => ({ value: state.id, label: state.name }));
  const share = (name: 'after' | 'entry', label: string): ReactNode => (
    <Field label={label}>
      <NumberField
        label={label}
        unit="%"
        value={Math.round(100 * transition[name])}
        min={0}
        max={100}
        onChange={(percent) => change('timing', { [name]: percent / 100 })}
      />
    </Field>
  );
  const fresh: Condition = { parameter: parameters[0]?.name ?? 'action', test: 'above', value: 0.5 };
  return (
    <>
      <div className="graph-heading">
        <h3 className="graph-title truncate grow">
          {from?.name ?? 'Any state'} to {to?.name}
        </h3>
        {parallel.length > 1 && (
          <Segmented
            label="Transitions between these two"
            value={id}
            options={parallel.map((other, index) => ({ value: other.id, label: String(index + 1) }))}
            onChange={chooseInGraph}
          />
        )}
        <IconButton
          icon={ArrowUp}
          label="Try it earlier"
          onClick={() => edit('Reorder transitions', (project) => tryEarlier(project, id))}
        />
        <CommandButton id="graph.deleteTransition" />
        <IconButton icon={X} label="Deselect the transition" onClick={() => chooseInGraph(null)} />
      </div>
      {[...conditions.entries()].map(([index, { parameter, test, value }]) => (
        <div key={index} className="graph-condition">
          <TextField
            label={`Parameter ${index + 1}`}
            value={parameter}
            onCommit={(name) => setCondition(index, { parameter: name.trim() })}
          />
          <Select
            label={`Test ${index + 1}`}
            value={test}
            options={TESTS}
            onChange={(to) => setCondition(index, { test: to })}
          />
          <NumberField
            label={`Value ${index + 1}`}
            value={value}
            min={-1e6}
            max={1e6}
            decimals={2}
            step={0.1}
            perPixel={0.01}
            onChange={(to) => setCondition(index, { value: to })}
          />
          <IconButton
            icon={X}
            label="Remove this condition"
            onClick={() => change('conditions', { conditions: conditions.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <div className="row">
        <Button
          variant="quiet"
          icon={Plus}
          onClick={() => change('conditions', { conditions: [...conditions, fresh] })}
        >
          Add a condition
        </Button>
        {conditions.length === 0 && (
          <span className="muted">{from?.sequence?.type === 'once' ? 'Always taken.' : 'Taken on request.'}</span>
        )}
      </div>
      <Field label="From">
        <Select
          label="From"
          value={transition.from}
          options={[{ value: null, label: 'Any state' }, ...options]}
          onChange={(state) => change('source', { from: state })}
        />
      </Field>
      <Field label="Destination">
        <Select
          label="Destination"
          value={transition.to}
          options={options}
          onChange={(state) => change('destination', { to: state })}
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
          onChange={(time) => change('blend time', { blend: time })}
        />
      </Field>
      {(!from || from.sequence?.type === 'once') && share('after', 'Not before')}
      {share('entry', 'Starts at')}
      <ParameterFields names={conditions.map(({ parameter }) => parameter)} shows="trigger" />
    </>
  );
}
