import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT, rounded } from '@manikin/shared/base/math/scalar';
import { AXES } from '@manikin/shared/base/math/vector';
import {
  attachProp,
  keyOffset,
  passProp,
  propChannels,
  renameProp,
  scaleProp,
  seatValues,
  setSeat,
} from '@manikin/shared/edit/props';
import { offsetValues } from '@manikin/shared/evaluate/propCarry';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { joints } from '@manikin/shared/model/rig/structure';
import { type Carrier, PROP_CHANNELS, PROP_SCALE_RANGE } from '@manikin/shared/model/sequence/prop';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { keyAt } from '@manikin/shared/model/sequence/track';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { KeyingChoice } from '../../editor/controls/KeyingChoice.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { useParkedFrame } from '../../editor/playback.ts';
import { selectProp } from '../../editor/selectedProp.ts';
import { editActive, useActiveSequence } from '../../editor/selection.ts';
import { IconButton } from '../../ui/Button.tsx';
import { type Option, Select } from '../../ui/Choice.tsx';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { carrierName, propAt, useKeying } from './state.ts';

const MILLIMETRES = { size: 0.001, look: { unit: 'mm', perPixel: 1 } };
const DEGREES = { size: COUNTS_PER_DEGREE * RADIANS_PER_COUNT, look: { unit: '°' } };

/** The hands and the ground first. */
function carrierOptions(rig: Rig): Option<Carrier>[] {
  const hands = rig.limbs.filter(({ kind }) => kind === 'arm').map(({ end }) => end);
  return [...new Set([...hands, null, ...joints(rig)])].map((value) => ({ value, label: carrierName(rig, value) }));
}

/** The keyed offset while edits set keys, and otherwise how the prop sits on its first carrier. */
function shownValues(sequence: Sequence, index: number): number[] {
  const { keys, frame } = propAt(sequence, index);
  return keys ? offsetValues(sequence, index, frame) : seatValues(sequence, index);
}

function withPart(sequence: Sequence, index: number, part: number, value: number): Sequence {
  const [at, values] = [propAt(sequence, index), shownValues(sequence, index).with(part, value)];
  return at.keys ? keyOffset(sequence, at, values) : setSeat(sequence, index, values);
}

export function PropFields({ index }: { readonly index: number }): ReactNode {
  const sequence = useActiveSequence();
  const frame = useParkedFrame();
  useEditor(() => useKeying.getState().keys);
  const prop = sequence?.props[index];
  if (!sequence || !prop) return null;
  const [{ keys }, values] = [propAt(sequence, index), shownValues(sequence, index)];
  const carriers = carrierOptions(sequence.rig);
  const partField = (part: number): ReactNode => {
    const { size, look } = part < AXES.length ? MILLIMETRES : DEGREES;
    return (
      <NumberField
        key={part}
        label={`Prop ${PROP_CHANNELS[part].name}`}
        {...look}
        stripe={AXIS_TOKENS[part % AXES.length]}
        value={rounded(values[part] / size, 1)}
        keyed={keys && keyAt(sequence.tracks[propChannels(sequence, index)[part]], frame) !== undefined}
        onChange={(to) => editActive(`Move ${prop.name}`, (each) => withPart(each, index, part, to * size))}
      />
    );
  };
  return (
    <>
      <div className="row">
        <TextField
          label="Prop name"
          value={prop.name}
          onCommit={(name) => editActive('Rename prop', (each) => renameProp(each, index, name))}
        />
        <CommandButton id="props.delete" />
        <IconButton icon={X} label="Select no prop" onClick={() => selectProp(-1)} />
      </div>
      <Field label="Carried by">
        <Select
          label="Carried by"
          value={prop.bone}
          options={carriers}
          onChange={(bone) => editActive(`Attach ${prop.name}`, (each) => attachProp(each, index, bone))}
        />
      </Field>
      <Field label="Pass to">
        <Select<Carrier | undefined>
          label="Pass to"
          placeholder={`After frame ${frame}…`}
          value={prop.passes.find((pass) => pass.frame === frame)?.bone}
          options={carriers}
          onChange={(bone = null) => editActive(`Pass ${prop.name}`, (each) => passProp(each, { index, frame }, bone))}
        />
      </Field>
      <Field label="Size">
        <NumberField
          label="Prop size"
          unit="%"
          decimals={1}
          value={100 * prop.scale}
          min={100 * PROP_SCALE_RANGE.min}
          max={100 * PROP_SCALE_RANGE.max}
          onChange={(size) => editActive(`Resize ${prop.name}`, (each) => scaleProp(each, index, size / 100))}
        />
      </Field>
      <KeyingChoice subject="prop" keys={keys} onChange={(to) => useKeying.setState({ keys: to })} />
      <div className="row">{AXES.map(partField)}</div>
      <div className="row">{AXES.map((axis) => partField(AXES.length + axis))}</div>
      <div className="row">
        <CommandButton id="props.bothHands" />
        <CommandButton id="props.key" />
        <CommandButton id="props.seat" />
        <CommandButton id="props.share" />
      </div>
    </>
  );
}
