import { clamp } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel, joints, limbBones, limbOf, subtree } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { largestTurn } from '@manikin/shared/tools/cleanup/largestTurn';
import { type SmoothOptions, smooth } from '@manikin/shared/tools/cleanup/smooth';
import { type ReactNode, useState } from 'react';
import { EditDialog, useOriginal } from '../../editor/controls/EditDialog.tsx';
import { FrameField } from '../../editor/controls/FrameField.tsx';
import type { DialogProps } from '../../editor/dialogs.ts';
import { playRange } from '../../editor/playback.ts';
import { selectedBone } from '../../editor/selection.ts';
import { type Option, Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { SliderField } from './SliderField.tsx';

/** The sets of bones on offer, the whole figure first. */
function boneSets(rig: Rig, selected: number): Option<readonly number[]>[] {
  const all = joints(rig);
  const own =
    selected < 0
      ? []
      : [
          { label: `${boneLabel(rig, selected)} alone`, value: [selected] },
          { label: `${boneLabel(rig, selected)} and below`, value: subtree(rig, selected) },
        ];
  return [
    { label: 'The whole figure', value: all },
    ...own,
    ...(rig.limbs.length > 0 ? [{ label: 'Trunk and head', value: all.filter((bone) => !limbOf(rig, bone)) }] : []),
    ...rig.limbs.map((limb) => ({ label: limb.name, value: limbBones(rig, limb) })),
  ];
}

/** In ms: enough to take out jitter from one frame to the next, but not the poses of a sequence with few frames. */
function usualPeriod(sequence: Sequence): number {
  return clamp(5 * Math.round(sequence.duration / intervalCount(sequence) / 2), 70, 110);
}

export default function SmoothDialog({ onClose }: DialogProps): ReactNode {
  const original = useOriginal();
  const [sets] = useState(() => boneSets(original.rig, selectedBone()));
  const [options, setOptions] = useState((): SmoothOptions => {
    const { start, end } = playRange(original);
    return { bones: sets[0].value, frames: [start, end], period: usualPeriod(original), removesSpikes: true };
  });
  const change = (part: Partial<SmoothOptions>): void => setOptions({ ...options, ...part });
  const [first, last] = options.frames;
  const describe = (result: Sequence): string => {
    const changed = result.tracks.filter((track, channel) => track !== original.tracks[channel]).length;
    if (changed === 0) return 'There is nothing here to smooth.';
    const { degrees, bone } = largestTurn(original, result);
    const most = bone < 0 ? '' : `, by at most ${degrees.toFixed(1)}° in ${boneLabel(original.rig, bone)}`;
    return `Changes ${plural(changed, 'curve')}${most}. It adds no keys.`;
  };
  return (
    <EditDialog
      title="Smooth"
      original={original}
      options={options}
      edit={smooth}
      describe={describe}
      onClose={onClose}
    >
      <SliderField
        label="Wobbles up to"
        unit="ms"
        value={options.period}
        max={400}
        onChange={(period) => change({ period })}
      />
      <Field label="Bones">
        <Select label="Bones" value={options.bones} options={sets} onChange={(bones) => change({ bones })} />
      </Field>
      <FrameField
        label="From frame"
        sequence={original}
        value={first}
        onChange={(frame) => change({ frames: [frame, last] })}
      />
      <FrameField
        label="To frame"
        sequence={original}
        value={last}
        onChange={(frame) => change({ frames: [first, frame] })}
      />
      <Toggle
        label="Take out spikes first"
        checked={options.removesSpikes}
        onChange={(removesSpikes) => change({ removesSpikes })}
      />
    </EditDialog>
  );
}
