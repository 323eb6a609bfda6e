import { LIMITS } from '@manikin/shared/base/limits';
import { roundHalfAway } from '@manikin/shared/base/math/scalar';
import { type PoseTarget, poseOfOwnValues } from '@manikin/shared/edit/layerPose';
import { trackValue } from '@manikin/shared/evaluate/layers';
import { displayUnit, STORED_UNIT } from '@manikin/shared/model/rig/channel';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { keyAt } from '@manikin/shared/model/sequence/track';
import { firstPoseChannel } from '@manikin/shared/model/sequence/trackLayout';
import { memo, type ReactNode } from 'react';
import { rememberedStore, useEditor } from '../../editor/createStore.ts';
import { parkedFrame, useParkedFrame } from '../../editor/playback.ts';
import { activeLayer, poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence } from '../../editor/selection.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { NumberField } from '../../ui/NumberField.tsx';
import { poseChannels } from '../posing/index.ts';

export const useUnits = rememberedStore('units', { stored: false });

/** Reads the active layer's track for one of the rig's channels. */
function useTrack<Value>(channel: number, read: (sequence: Sequence, track: number) => Value): Value | undefined {
  return useEditor(() => {
    const sequence = activeSequence();
    // The field outlives its rig by a moment.
    const exists = sequence !== undefined && channel < sequence.rig.channels.length;
    return exists ? read(sequence, firstPoseChannel(sequence, activeLayer()) + channel) : undefined;
  });
}

function setOwnValue(label: string, target: PoseTarget, channel: number, value: number): void {
  const sequence = activeSequence();
  if (sequence) poseChannels(label, target, poseOfOwnValues(sequence, target, new Map([[channel, value]])));
}

/** One channel of the active layer at the parked frame. It follows just its own value, so a drag renders one field. */
export const ChannelField = memo(({ rig, channel }: { readonly rig: Rig; readonly channel: number }): ReactNode => {
  const counts = useTrack(channel, (sequence, track) => roundHalfAway(trackValue(sequence, track, parkedFrame()))) ?? 0;
  const keyed = useTrack(channel, ({ tracks }, track) => keyAt(tracks[track], parkedFrame()) !== undefined);
  const isMasked = useEditor(
    () => activeSequence()?.layers[activeLayer() ?? -1]?.mask?.includes(rig.channels[channel].bone) === false,
  );
  // Typing goes to what was shown as it began, though playback may stop meanwhile.
  const [frame, whole] = [useParkedFrame(), useEditor(() => poseTarget().whole)];
  const stored = useUnits((units) => units.stored);
  const { name, bone, axis } = rig.channels[channel];
  const natural = displayUnit(rig, rig.channels[channel]);
  const unit = stored ? STORED_UNIT : natural;
  const label = bone < 0 ? name : `${boneLabel(rig, bone)}: ${name}`;
  return (
    <NumberField
      label={label}
      value={counts / unit.counts}
      unit={unit.symbol}
      decimals={unit.decimals}
      perPixel={(0.5 * natural.counts) / unit.counts}
      min={-LIMITS.value}
      max={LIMITS.value}
      stripe={bone < 0 ? undefined : AXIS_TOKENS[axis]}
      keyed={keyed}
      disabled={isMasked}
      onChange={(value) =>
        setOwnValue(`Set ${label}`, { layer: activeLayer(), frame, whole }, channel, value * unit.counts)
      }
    />
  );
});
