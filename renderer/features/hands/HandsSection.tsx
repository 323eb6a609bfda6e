import './hands.css';
import { memoize } from '@manikin/shared/base/memoize';
import { setPose } from '@manikin/shared/edit/layerPose';
import { sampleLayers } from '@manikin/shared/evaluate/layers';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { channelsOfBones, subtree } from '@manikin/shared/model/rig/structure';
import {
  curlOf,
  evenCurl,
  HAND_SHAPES,
  type HandShape,
  handsOf,
  shapedHand,
} from '@manikin/shared/tools/stance/handShapes';
import { type ReactNode, useState } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';

const SIDES = [
  { value: 'both', label: 'Both' },
  { value: 'left', label: 'Left' },
  { value: 'right', label: 'Right' },
] as const;

const channelsBelowWrists = memoize((rig: Rig) =>
  handsOf(rig).flatMap(({ end }) => channelsOfBones(rig, subtree(rig, end).slice(1))),
);

/** It changes just when the fingers do, so that posing anything else renders nothing here. */
function fingersText(): string {
  const sequence = activeSequence();
  if (!sequence) return '';
  const channels = channelsBelowWrists(sequence.rig);
  const values = sampleLayers(sequence, parkedFrame(), undefined, channels);
  return channels.map((channel) => Math.round(values[channel])).join();
}

function shapeHands(label: string, arms: readonly Limb[], shape: HandShape): void {
  editActive(label, (sequence) =>
    setPose(sequence, poseTarget(), new Map(arms.flatMap((arm) => [...shapedHand(sequence.rig, arm, shape)]))),
  );
}

export default function HandsSection(): ReactNode {
  const sequence = activeSequence();
  const rig = useEditor(() => activeSequence()?.rig);
  useEditor(fingersText);
  const [side, setSide] = useState<(typeof SIDES)[number]['value']>('both');
  if (!rig || !sequence) return null;
  const hands = handsOf(rig);
  const arms = hands.filter((arm) => side === 'both' || arm.side === side);
  const curl = {
    value: arms.length > 0 ? Math.round(100 * curlOf(rig, arms[0], sampleLayers(sequence, parkedFrame()))) : 0,
    min: 0,
    max: 100,
    step: 1,
    onChange: (percent: number) => shapeHands('Curl fingers', arms, evenCurl(percent / 100)),
  };
  return (
    <>
      <Segmented label="Hands to shape" value={side} options={SIDES} onChange={setSide} />
      <div className="hand-shapes">
        {Object.entries(HAND_SHAPES).map(([name, shape]) => (
          <Button key={name} disabled={arms.length === 0} onClick={() => shapeHands('Shape hand', arms, shape)}>
            {name}
          </Button>
        ))}
      </div>
      <Field label="Curl">
        <Slider label="Curl" {...curl} />
        <NumberField label="Curl in percent" unit="%" {...curl} />
      </Field>
    </>
  );
}
