import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT } from '@manikin/shared/base/math/scalar';
import { keyPlacement, setTravel } from '@manikin/shared/edit/path';
import { placementAtFrame } from '@manikin/shared/evaluate/path';
import { PATH_CHANNELS, pathChannels } from '@manikin/shared/model/sequence/path';
import { keyAt } from '@manikin/shared/model/sequence/track';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { useParkedFrame } from '../../editor/playback.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';

const MILLIMETRES = { unit: 'mm', decimals: 0, perUnit: 1000, perPixel: 4 };

/** How each part of a placement is shown. `perUnit` is for a metre or a radian. */
const SHOWN = {
  x: { ...MILLIMETRES, stripe: 'axis-x' },
  z: { ...MILLIMETRES, stripe: 'axis-z' },
  heading: {
    unit: '°',
    decimals: 1,
    perUnit: 1 / RADIANS_PER_COUNT / COUNTS_PER_DEGREE,
    perPixel: 0.5,
    stripe: 'axis-y',
  },
};

/** One part of where the figure is at the parked frame, steady travel and all. Changing it sets a key. */
function PlacementField({ index }: { readonly index: number }): ReactNode {
  const { name, field } = PATH_CHANNELS[index];
  const { perUnit, ...shown } = SHOWN[field];
  const frame = useParkedFrame();
  const value = useEditor(() => {
    const sequence = activeSequence();
    return sequence ? placementAtFrame(sequence, Math.min(frame, sequence.frameCount - 1))[field] : 0;
  });
  const keyed = useEditor(() => {
    const sequence = activeSequence();
    return sequence !== undefined && keyAt(sequence.tracks[pathChannels(sequence.rig)[index]], frame) !== undefined;
  });
  const change = (to: number): boolean =>
    editActive(`Set path ${name}`, (sequence) =>
      keyPlacement(sequence, frame, { ...placementAtFrame(sequence, frame), [field]: to / perUnit }),
    );
  return <NumberField label={`Path ${name}`} {...shown} value={value * perUnit} keyed={keyed} onChange={change} />;
}

export default function PathSection(): ReactNode {
  const frame = useParkedFrame();
  const sideways = useEditor(() => activeSequence()?.sideways ?? 0);
  const turnRate = useEditor(() => activeSequence()?.turnRate ?? 0);
  return (
    <>
      <Field label="To the left">
        <NumberField
          label="Sideways speed"
          unit="mm/s"
          value={sideways}
          step={10}
          onChange={(to) => editActive('Set sideways speed', (sequence) => setTravel(sequence, { sideways: to }))}
        />
      </Field>
      <Field label="Turning left">
        <NumberField
          label="Turn rate"
          unit="°/s"
          decimals={1}
          value={turnRate / COUNTS_PER_DEGREE}
          onChange={(to) =>
            editActive('Set turn rate', (sequence) => setTravel(sequence, { turnRate: to * COUNTS_PER_DEGREE }))
          }
        />
      </Field>
      <span className="muted">X, Z and heading at frame {frame}</span>
      <div className="row">
        {PATH_CHANNELS.map(({ name }, index) => (
          <PlacementField key={name} index={index} />
        ))}
      </div>
      <div className="row">
        <CommandButton id="path.edit" label="Edit" />
        <CommandButton id="path.extract" label="Extract" />
        <CommandButton id="path.clear" label="Clear" />
      </div>
    </>
  );
}
