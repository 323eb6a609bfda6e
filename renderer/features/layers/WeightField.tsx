import { setLayerWeight } from '@manikin/shared/edit/layers';
import { layerWeight } from '@manikin/shared/evaluate/layers';
import { FULL_WEIGHT } from '@manikin/shared/model/sequence/layer';
import { keyAt } from '@manikin/shared/model/sequence/track';
import { weightChannel } from '@manikin/shared/model/sequence/trackLayout';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { isTimelinePlaying, useParkedFrame } from '../../editor/playback.ts';
import { activeLayer } from '../../editor/poseTarget.ts';
import { editActive, useActiveSequence } from '../../editor/selection.ts';
import { NumberField } from '../../ui/NumberField.tsx';

/** In per cent. An additive layer can be exaggerated. */
const MAX_WEIGHT = { add: 200, override: 100 } as const;

/** The active layer's weight at the parked frame. Changing it sets a key. */
export function WeightField({ label }: { readonly label: string }): ReactNode {
  const [sequence, layer, frame] = [useActiveSequence(), useEditor(activeLayer), useParkedFrame()];
  const whole = useEditor(isTimelinePlaying);
  if (!sequence || layer === null) return null;
  return (
    <NumberField
      label={label}
      value={100 * layerWeight(sequence, layer, frame)}
      unit="%"
      min={0}
      max={MAX_WEIGHT[sequence.layers[layer].mode]}
      keyed={keyAt(sequence.tracks[weightChannel(sequence, layer)], frame) !== undefined}
      onChange={(percent) =>
        editActive('Set layer weight', (each) =>
          setLayerWeight(each, { layer, frame, whole }, (percent * FULL_WEIGHT) / 100),
        )
      }
    />
  );
}
