import type { MixLayer } from '@manikin/shared/tools/mixer/mix';
import type { ProjectLayer } from '@manikin/shared/tools/mixer/settings';
import type { MixTiming } from '@manikin/shared/tools/mixer/timing';
import { sequencesOfRig } from '@manikin/shared/tools/transitions/transitions';
import { ArrowUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { currentProject } from '../../editor/document.ts';
import { maskOptions } from '../../editor/maskOptions.ts';
import { IconButton } from '../../ui/Button.tsx';
import { type Option, Select } from '../../ui/Choice.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { StepStrip } from './StepStrip.tsx';
import { editMix } from './state.ts';

const MODES: readonly Option<MixLayer['mode']>[] = [
  { value: 'blend', label: 'Blend' },
  { value: 'addFirst', label: 'Add, from frame 0' },
  { value: 'addRest', label: 'Add, from rest' },
];

interface LayerRowProps {
  readonly layers: readonly ProjectLayer[];
  readonly index: number;
  readonly timing: MixTiming;
}

export function LayerRow({ layers, index, timing }: LayerRowProps): ReactNode {
  const layer = layers[index];
  const others = layers.toSpliced(index, 1);
  const change = (fields: Partial<ProjectLayer>): void =>
    editMix('Change a mixer layer', { layers: layers.with(index, { ...layer, ...fields }) });
  const weight = {
    value: Math.round(100 * layer.weight),
    min: 0,
    max: 100,
    step: 1,
    onChange: (percent: number) => change({ weight: percent / 100 }),
  };
  return (
    <li className="mixer-row" aria-label={`Layer ${index + 1}`}>
      <Select
        label="Sequence"
        value={layer.sequence}
        options={sequencesOfRig(currentProject(), layer.sequence).map((sequence) => ({
          value: sequence,
          label: sequence.name,
        }))}
        onChange={(sequence) => change({ sequence })}
      />
      <Select label="Mode" value={layer.mode} options={MODES} onChange={(mode) => change({ mode })} />
      <Select
        label="Mask"
        value={layer.mask}
        options={maskOptions(layer.sequence.rig)}
        onChange={(mask) => change({ mask })}
      />
      <div className="row">
        <Slider label="Weight" {...weight} />
        <NumberField label="Weight in percent" unit="%" {...weight} />
      </div>
      <StepStrip
        sequence={layer.sequence}
        timeAt={(along) => timing.clocks[index](along * timing.duration)}
        counts={timing.legShares[index] > 0}
      />
      <IconButton
        icon={ArrowUp}
        label="Move up"
        disabled={index === 0}
        onClick={() => editMix('Move a mixer layer', { layers: others.toSpliced(index - 1, 0, layer) })}
      />
      <IconButton
        icon={X}
        label="Remove the layer"
        onClick={() => editMix('Remove a mixer layer', { layers: others })}
      />
    </li>
  );
}
