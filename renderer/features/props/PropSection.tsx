import { SHAPE_NAMES } from '@manikin/shared/model/sequence/prop';
import type { ReactNode } from 'react';
import { runCommand } from '../../editor/commands/table.ts';
import { useEditor } from '../../editor/createStore.ts';
import { selectedProp, selectProp } from '../../editor/selectedProp.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Select } from '../../ui/Choice.tsx';
import { PropFields } from './PropFields.tsx';

const SOURCES = [
  { value: 'props.attachFile', label: 'A model from a file…' },
  ...SHAPE_NAMES.map((name) => ({ value: `props.attach${name}`, label: name })),
];

export default function PropSection(): ReactNode {
  const props = useEditor(() => activeSequence()?.props) ?? [];
  const index = useEditor(selectedProp);
  if (index >= 0) return <PropFields key={index} index={index} />;
  return (
    <>
      {props.length > 0 && (
        <Select
          label="Select a prop"
          placeholder="Select a prop…"
          value={index}
          options={props.map(({ name }, value) => ({ value, label: name }))}
          onChange={selectProp}
        />
      )}
      <Select
        label="Attach a prop"
        placeholder="Attach a prop…"
        value=""
        options={SOURCES}
        onChange={(id) => void runCommand(id)}
      />
      <span className="muted">A prop goes on the selected joint, or else in the right hand.</span>
    </>
  );
}
