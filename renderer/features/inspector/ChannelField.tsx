import { LIMITS } from '@manikin/shared/base/limits';
import { roundHalfAway } from '@manikin/shared/base/math/scalar';
import { displayUnit, STORED_UNIT } from '@manikin/shared/model/rig/channel';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import { valueAt } from '@manikin/shared/model/sequence/curve';
import { periodOf } from '@manikin/shared/model/sequence/sequence';
import { EMPTY_TRACK, keyAt, type Track } from '@manikin/shared/model/sequence/track';
import { memo, type ReactNode } from 'react';
import { rememberedStore, useEditor } from '../../editor/createStore.ts';
import { parkedFrame, useParkedFrame } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { NumberField } from '../../ui/NumberField.tsx';
import { poseChannels } from '../posing/index.ts';

export const useUnits = rememberedStore('units', { stored: false });

function trackOf(channel: number): Track {
  return activeSequence()?.tracks[channel] ?? EMPTY_TRACK;
}

/** One channel at the parked frame. It follows just its own value, so a drag renders one field. */
export const ChannelField = memo(({ rig, channel }: { readonly rig: Rig; readonly channel: number }): ReactNode => {
  const counts = useEditor(() => {
    const sequence = activeSequence();
    return sequence ? roundHalfAway(valueAt(trackOf(channel), parkedFrame(), periodOf(sequence))) : 0;
  });
  const keyed = useEditor(() => keyAt(trackOf(channel), parkedFrame()) !== undefined);
  const frame = useParkedFrame();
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
      onChange={(value) => poseChannels(`Set ${label}`, frame, new Map([[channel, value * unit.counts]]))}
    />
  );
});
