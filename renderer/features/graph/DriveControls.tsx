import { LIMITS } from '@manikin/shared/base/limits';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { Segmented, Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { playOver, setDriven } from './driving.ts';
import { useDrive } from './state.ts';

const CLICK_OPTIONS = [
  { value: false, label: 'Requests', hint: 'Plays on to an exit, and blends across' },
  { value: true, label: 'Selects', hint: 'Jumps there at once, as Shift+click always does' },
];
const TARGET_OPTIONS = [
  { value: 0, label: 'Main' },
  { value: 1, label: 'Second' },
];

const set = useDrive.setState;

export function DriveControls({ sequences }: { readonly sequences: readonly Sequence[] }): ReactNode {
  const { reports, target, direct, frame, stop, speed, hold, parameters } = useDrive();
  const second = sequences.find(({ id }) => id === reports[1]?.playing) ?? null;
  return (
    <>
      {Object.entries(parameters).map(([name, value]) => (
        <Field key={name} label={name}>
          <NumberField
            label={name}
            value={value}
            decimals={2}
            step={0.1}
            perPixel={0.02}
            min={-1e6}
            max={1e6}
            onChange={(to) => setDriven(name, to)}
          />
        </Field>
      ))}
      <Field label="A click">
        <Segmented label="A click" value={direct} options={CLICK_OPTIONS} onChange={(to) => set({ direct: to })} />
      </Field>
      <Field label="Arrive at">
        <Toggle label="Any frame" checked={frame < 0} onChange={(any) => set({ frame: any ? -1 : 0 })} />
        {frame >= 0 && (
          <NumberField
            label="Destination frame"
            value={frame}
            min={0}
            max={LIMITS.frames - 1}
            perPixel={0.1}
            onChange={(to) => set({ frame: to })}
          />
        )}
      </Field>
      <Field label="Speed">
        <NumberField
          label="Speed multiplier"
          value={speed}
          unit="×"
          decimals={2}
          step={0.1}
          perPixel={0.01}
          min={0.01}
          max={10}
          onChange={(to) => set({ speed: to })}
        />
        <CommandButton id="graph.reverse" />
        <CommandButton id="graph.paused" />
      </Field>
      <Toggle label="Stop on arrival" checked={stop} onChange={(to) => set({ stop: to })} />
      <Toggle label="Hold requests until a blend ends" checked={hold} onChange={(to) => set({ hold: to })} />
      <Field label="Play over it">
        <Select
          label="Play over it"
          value={second}
          options={[{ value: null, label: 'Nothing' }, ...sequences.map((value) => ({ value, label: value.name }))]}
          onChange={playOver}
        />
      </Field>
      {second && (
        <Field label="Steer">
          <Segmented
            label="Controller"
            value={target}
            options={TARGET_OPTIONS}
            onChange={(to) => set({ target: to })}
          />
        </Field>
      )}
    </>
  );
}
