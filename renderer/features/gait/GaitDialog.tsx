import { formatCount, plural } from '@manikin/shared/base/text';
import { addSequences } from '@manikin/shared/edit/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import {
  feasibleGait,
  type GaitNumbers,
  gaitRanges,
  isFourLegged,
  usualGait,
} from '@manikin/shared/tools/gait/settings';
import { type GaitStyle, STYLES } from '@manikin/shared/tools/gait/styles';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { beginGesture, committedProject, currentProject, edit, type Gesture } from '../../editor/document.ts';
import { pause, play, usePlayback } from '../../editor/playback.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { millimetres } from '../feet/index.ts';
import { type GaitRequest, useGait } from './useGait.ts';
import './gait.css';

const NUMBERS: readonly (readonly [name: keyof GaitNumbers, label: string, unit: string, step: number])[] = [
  ['speed', 'Speed', 'mm/s', 10],
  ['cadence', 'Cadence', '/min', 1],
  ['bounce', 'Bounce', 'mm', 1],
  ['lean', 'Lean', '°', 1],
  ['stepWidth', 'Step width', 'mm', 5],
  ['armSwing', 'Arm swing', '°', 1],
];

const STYLE_OPTIONS = Object.entries(STYLES).map(([value, { name }]) => ({ value: value as GaitStyle, label: name }));

function usualRequest(rig: Rig, style: GaitStyle): GaitRequest {
  return { rig, settings: usualGait(rig, style) };
}

/** Plays a sequence as a draft of the document. Call the result to keep it; otherwise all is put back at the end. */
function useDraft(sequence: Sequence | undefined): () => void {
  const gesture = useRef<Gesture>(null);
  useEffect(() => {
    const before = { id: activeSequence()?.id, playing: usePlayback.getState().playing, project: committedProject() };
    gesture.current = beginGesture();
    return () => {
      gesture.current?.cancel();
      if (committedProject() !== before.project) return;
      if (!before.playing) pause();
      if (before.id) selectSequence(before.id);
    };
  }, []);
  useEffect(() => {
    if (!sequence) return;
    gesture.current?.run(() => edit('New gait', (project) => addSequences(project, [sequence])));
    selectSequence(currentProject().sequences.at(-1)?.id ?? '');
    play();
  }, [sequence]);
  return () => gesture.current?.commit();
}

function Summary({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const { speed, duration, frameCount } = sequence;
  return (
    <>
      Steps of {formatCount(Math.round((speed * duration) / 2000))} mm, {plural(frameCount, 'frame')} in{' '}
      {formatCount(Math.round(duration))} ms. Slip {millimetres(measureSlip(sequence).slip)}.
    </>
  );
}

export default function GaitDialog({ onClose }: DialogProps): ReactNode {
  const rigs = [CLASSIC_RIG, FULL_RIG, ...committedProject().rigs].filter((each) => legsOf(each).length > 0);
  const [request, setRequest] = useState(() =>
    usualRequest(rigs.find(({ id }) => id === activeSequence()?.rig.id) ?? CLASSIC_RIG, 'walk'),
  );
  const [accepted, setAccepted] = useState(false);
  const made = useGait(request);
  const keep = useDraft(made?.sequence);
  const isReady = made?.request === request;
  // Create may be pressed before the last change has been worked out.
  useEffect(() => {
    if (!accepted || !isReady) return;
    if (made.sequence) keep();
    onClose();
  });

  const { rig, settings } = request;
  const ranges = gaitRanges(rig, settings.style);
  const shown = feasibleGait(rig, settings);
  const actions = (
    <>
      <Button variant="quiet" className="gait-reset" onClick={() => setRequest(usualRequest(rig, settings.style))}>
        Reset
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={() => setAccepted(true)}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog title="New gait" width={360} beside onClose={onClose} onEnter={() => setAccepted(true)} actions={actions}>
      <Field label="Figure">
        <Select
          label="Figure"
          value={rig}
          options={rigs.map((each) => ({ value: each, label: each.name }))}
          onChange={(chosen) => setRequest(usualRequest(chosen, settings.style))}
        />
      </Field>
      <Field label="Gait">
        <Segmented
          label="Gait"
          value={settings.style}
          options={STYLE_OPTIONS}
          onChange={(style) => setRequest(usualRequest(rig, style))}
        />
      </Field>
      {NUMBERS.filter(([name]) => name !== 'armSwing' || !isFourLegged(rig)).map(([name, label, unit, step]) => {
        const [min, , max] = ranges[name];
        const onChange = (value: number): void => setRequest({ rig, settings: { ...settings, [name]: value } });
        const control = { label, value: shown[name], min, max, step, onChange };
        return (
          <Field key={name} label={label}>
            <div className="gait-number">
              <Slider {...control} />
              <NumberField {...control} unit={unit} />
            </div>
          </Field>
        );
      })}
      <p className="muted numeric gait-summary" role="status" aria-busy={!isReady}>
        {made?.sequence ? <Summary sequence={made.sequence} /> : 'Working it out…'}
        {shown.cadence > settings.cadence && ' The cadence is raised, since the legs cannot span longer steps.'}
      </p>
    </Dialog>
  );
}
