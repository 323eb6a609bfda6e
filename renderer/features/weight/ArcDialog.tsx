import { wrap } from '@manikin/shared/base/math/scalar';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { GRAVITY } from '@manikin/shared/tools/feet/hovering';
import type { Span } from '@manikin/shared/tools/feet/runs';
import { type ArcOptions, describeArcs, fixArc } from '@manikin/shared/tools/weight/fixArc';
import { flightsOf } from '@manikin/shared/tools/weight/flights';
import { type ReactNode, useEffect, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import { FrameField } from '../../editor/controls/FrameField.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentFrame, playRange } from '../../editor/playback.ts';
import { Segmented, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { useArcPreview } from './state.ts';

interface Choices {
  readonly everyFlight: boolean;
  readonly takeOff: number;
  readonly landing: number;
  readonly keepsHeight: boolean;
  readonly gravity: number;
  readonly steadiesTravel: boolean;
}

/** The flight nearest to the playhead, or else the play range. */
function firstChoices(sequence: Sequence): Choices {
  const flights = flightsOf(sequence);
  const gap = ([first, last]: Span): number => Math.max(first - currentFrame(), currentFrame() - last);
  const { start, end } = playRange(sequence);
  const [takeOff, landing] = flights.toSorted((a, b) => gap(a) - gap(b))[0] ?? [start, end];
  return {
    everyFlight: flights.length !== 1,
    takeOff,
    landing: landing % sequence.frameCount,
    keepsHeight: false,
    gravity: GRAVITY,
    steadiesTravel: true,
  };
}

function optionsOf(sequence: Sequence, choices: Choices): ArcOptions {
  const { everyFlight, takeOff, landing, keepsHeight, gravity, steadiesTravel } = choices;
  const length = loops(sequence) ? wrap(landing - takeOff, sequence.frameCount) : landing - takeOff;
  const flights = everyFlight ? flightsOf(sequence) : [[takeOff, takeOff + length] as const];
  return { flights, gravity: keepsHeight ? null : gravity, steadiesTravel };
}

export default function ArcDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const skin = skinOf(original.rig);
  const [choices, setChoices] = useState(() => firstChoices(original));
  const change = (part: Partial<Choices>): void => setChoices({ ...choices, ...part });
  useEffect(() => {
    useArcPreview.setState({ open: true });
    return () => useArcPreview.setState({ open: false });
  }, []);
  const describe = (): string => {
    const options = optionsOf(original, choices);
    if (options.flights.length === 0) return '';
    const { rise, gravity, miss } = describeArcs(original, skin, options);
    const arc = `The arc rises ${Math.round(1000 * rise)} mm, under ${gravity.toFixed(1)} m/s².`;
    return `${arc} The centre of mass was up to ${Math.round(1000 * miss)} mm off it.`;
  };
  return (
    <EditDialog
      title="Fix the arc"
      original={original}
      options={choices}
      edit={(sequence, wanted) => fixArc(sequence, skin, optionsOf(sequence, wanted))}
      describe={describe}
      onClose={onClose}
    >
      <Segmented
        label="Flights"
        value={choices.everyFlight}
        options={[
          { value: true, label: `Every flight (${flightsOf(original).length})` },
          { value: false, label: 'These frames' },
        ]}
        onChange={(everyFlight) => change({ everyFlight })}
      />
      {!choices.everyFlight && (
        <>
          <FrameField
            label="Take-off"
            sequence={original}
            value={choices.takeOff}
            onChange={(takeOff) => change({ takeOff })}
          />
          <FrameField
            label="Landing"
            sequence={original}
            value={choices.landing}
            onChange={(landing) => change({ landing })}
          />
        </>
      )}
      <Toggle
        label="Keep its height"
        checked={choices.keepsHeight}
        onChange={(keepsHeight) => change({ keepsHeight })}
      />
      {!choices.keepsHeight && (
        <Field label="Gravity">
          <NumberField
            label="Gravity"
            unit="m/s²"
            value={choices.gravity}
            decimals={2}
            step={0.5}
            perPixel={0.05}
            min={0}
            max={100}
            onChange={(gravity) => change({ gravity })}
          />
        </Field>
      )}
      <Toggle
        label="Steady the travel too"
        checked={choices.steadiesTravel}
        onChange={(steadiesTravel) => change({ steadiesTravel })}
      />
    </EditDialog>
  );
}
