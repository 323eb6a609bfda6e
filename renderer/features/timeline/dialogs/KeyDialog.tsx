import { trackBone, trackName, trackUnit } from '@manikin/shared/edit/customChannels';
import { type HandleOffset, type HandleSide, handleOffset, setCurve, setHandle } from '@manikin/shared/edit/keyCurves';
import { holdsFrame, selectKeys } from '@manikin/shared/edit/keySelection';
import { setValues } from '@manikin/shared/edit/pose';
import { applyEdit, type SequenceEdit } from '@manikin/shared/edit/project';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import { customChannelAt, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve, keyAt } from '@manikin/shared/model/sequence/track';
import { trackRole } from '@manikin/shared/model/sequence/trackLayout';
import { type ReactNode, useEffect, useState } from 'react';
import { EditDialog, useOriginal } from '../../../editor/controls/EditDialog.tsx';
import type { DialogProps } from '../../../editor/dialogs.ts';
import { activeSequence } from '../../../editor/selection.ts';
import { Select, Toggle } from '../../../ui/Choice.tsx';
import { Field } from '../../../ui/Layout.tsx';
import { NumberField } from '../../../ui/NumberField.tsx';
import { selectedExtent, selectedKeys } from '../model/selection.ts';

const CURVES = [
  { value: Curve.step, label: 'Step' },
  { value: Curve.linear, label: 'Linear' },
  { value: Curve.smooth, label: 'Smooth' },
  { value: Curve.bezier, label: 'Bézier' },
];

function channelLabel(sequence: Sequence, channel: number): string {
  const [name, bone] = [trackName(sequence, channel), trackBone(sequence, channel)];
  const role = trackRole(sequence, channel);
  const layer = 'layer' in role && role.layer !== null ? ` (${sequence.layers[role.layer].name})` : '';
  return `${bone < 0 ? name : `${name}, ${boneLabel(sequence.rig, bone)}`}${layer}`;
}

/** The first frame with a selected key, and the channels that have one there. */
interface FirstKeys {
  readonly frame: number;
  readonly channels: readonly number[];
}

function firstSelectedKeys(): FirstKeys {
  const [sequence, frame] = [activeSequence(), selectedExtent()?.[0] ?? 0];
  const channels = [...selectedKeys()].flatMap(([channel, runs]) =>
    sequence && holdsFrame(runs, frame) && keyAt(sequence.tracks[channel], frame) ? [channel] : [],
  );
  return { frame, channels };
}

function KeyForm({ frame, channels, onClose }: DialogProps & FirstKeys): ReactNode {
  const original = useOriginal();
  const [channel, setChannel] = useState(channels[0]);
  const [inLine, setInLine] = useState(true);
  const [edited, setEdited] = useState(original);
  const change = (edit: SequenceEdit): void => setEdited(applyEdit(edited, edit));
  const { value = 0, curve = Curve.linear } = keyAt(edited.tracks[channel], frame) ?? {};
  const { counts, decimals, symbol } = trackUnit(original, channel);

  const handleFields = (side: HandleSide, caption: string): ReactNode => {
    const address = { channel, frame, side };
    const offset = handleOffset(edited, address);
    if (!offset) return null;
    const move = (part: Partial<HandleOffset>): void =>
      change((each) => setHandle(each, address, { ...offset, ...part }, !inLine));
    return (
      <Field label={caption}>
        <NumberField
          label={`${caption}, frames`}
          value={offset.frames}
          unit="fr"
          decimals={2}
          step={0.05}
          onChange={(frames) => move({ frames })}
        />
        <NumberField
          label={`${caption}, rise`}
          value={offset.rise / counts}
          unit={symbol}
          decimals={decimals}
          onChange={(rise) => move({ rise: rise * counts })}
        />
      </Field>
    );
  };
  const handles = [handleFields('in', 'Handle in'), handleFields('out', 'Handle out')];
  return (
    <EditDialog
      title="Edit key"
      original={original}
      options={edited}
      edit={(_, wanted) => wanted}
      describe={() => `On frame ${frame}.`}
      onClose={onClose}
    >
      <Field label="Value">
        <NumberField
          label="Value"
          value={value / counts}
          unit={symbol}
          decimals={decimals}
          onChange={(wanted) => change((each) => setValues(each, frame, new Map([[channel, wanted * counts]])))}
        />
      </Field>
      <Field label="Channel">
        <Select
          label="Channel"
          value={channel}
          options={channels.map((each) => ({ value: each, label: channelLabel(original, each) }))}
          onChange={setChannel}
        />
      </Field>
      <Field label="Curve after">
        <Select
          label="Curve after"
          value={curve}
          options={CURVES}
          disabled={customChannelAt(original, channel)?.kind === 'discrete'}
          onChange={(wanted) => change((each) => setCurve(each, selectKeys([channel], frame), wanted))}
        />
      </Field>
      {handles[0]}
      {handles[1]}
      {handles.every(Boolean) && <Toggle label="Keep the handles in line" checked={inLine} onChange={setInLine} />}
    </EditDialog>
  );
}

/** The numbers of the first selected frame's keys, a channel at a time. */
export default function KeyDialog({ onClose }: DialogProps): ReactNode {
  const [keys] = useState(firstSelectedKeys);
  // The selection can go while the dialog loads.
  const isEmpty = keys.channels.length === 0;
  useEffect(() => {
    if (isEmpty) onClose();
  }, [isEmpty, onClose]);
  return !isEmpty && <KeyForm {...keys} onClose={onClose} />;
}
