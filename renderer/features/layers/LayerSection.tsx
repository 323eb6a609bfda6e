import { changeLayer, setLayerMode } from '@manikin/shared/edit/layers';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { activeLayer, selectLayer } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { MaskField } from './MaskField.tsx';
import { WeightField } from './WeightField.tsx';

const MODES = [
  { value: 'add', label: 'Additive', hint: 'Its keys are added to the motion below' },
  { value: 'override', label: 'Override', hint: 'Its keys replace the motion below, for the channels that it keys' },
] as const;

export default function LayerSection(): ReactNode {
  const [rig, layers] = [useEditor(() => activeSequence()?.rig), useEditor(() => activeSequence()?.layers)];
  const layer = useEditor(activeLayer);
  if (!rig || !layers) return null;
  const options = [
    ...layers.map(({ name }, value) => ({ value, label: name })).reverse(),
    { value: null, label: 'Base' },
  ];
  return (
    <>
      <div className="row">
        <Select label="Active layer" value={layer} options={options} onChange={selectLayer} />
        {['up', 'down', 'mergeDown', 'delete'].map((name) => (
          <CommandButton key={name} id={`layers.${name}`} />
        ))}
      </div>
      {layer !== null && (
        <>
          <Field label="Mode">
            <Segmented
              label="Layer mode"
              value={layers[layer].mode}
              options={MODES}
              onChange={(mode) => editActive('Set layer mode', (sequence) => setLayerMode(sequence, layer, mode))}
            />
          </Field>
          <Field label="Weight">
            <WeightField label="Layer weight" />
          </Field>
          <MaskField
            rig={rig}
            mask={layers[layer].mask}
            onChange={(mask) => editActive('Set layer mask', (sequence) => changeLayer(sequence, layer, { mask }))}
          />
        </>
      )}
    </>
  );
}
