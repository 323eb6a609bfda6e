import type { Rig } from '@manikin/shared/model/rig/rig';
import {
  GAIT_HANDS,
  GAIT_SLIDERS,
  type GaitSettings,
  type GaitSlider,
  type GaitSliderName,
  PACE_SLIDERS,
  type Pace,
} from '@manikin/shared/model/sequence/gait';
import { physiqueOf } from '@manikin/shared/tools/gait/physique';
import { type ReactNode, useState } from 'react';
import { committedProject } from '../../editor/document.ts';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';

// biome-ignore format: a table of labels
const PAGES = {
  Steps: { direction: 'Direction', turnRate: 'Turn rate', stanceWidth: 'Stance width', stepHeight: 'Step height', tiptoe: 'Tiptoe', limp: 'Limp' },
  Body: { bounce: 'Bounce', lean: 'Lean', hipSway: 'Hip sway', chestTwist: 'Chest twist', crouch: 'Crouch', slouch: 'Slouch' },
  Arms: { armSwing: 'Arm swing', armClearance: 'Clearance', elbowBend: 'Elbow bend' },
} as const satisfies Record<string, Partial<Record<GaitSliderName, string>>>;

/** A set has every direction already. */
const FOR_ONE_CLIP: readonly GaitSliderName[] = ['direction', 'turnRate'];

interface NumberProps {
  readonly label: string;
  readonly slider: GaitSlider;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

function NumberRow({ slider: { min, max, unit }, ...rest }: NumberProps): ReactNode {
  const control = { ...rest, min, max, step: 1 };
  return (
    <Field label={rest.label}>
      <div className="gait-number">
        <Slider {...control} />
        <NumberField {...control} unit={unit} />
      </div>
    </Field>
  );
}

interface SettingsProps {
  readonly rig: Rig;
  /** That of the clip that is shown. */
  readonly pace: Pace;
  readonly isSet: boolean;
  readonly settings: GaitSettings;
  readonly onChange: (settings: GaitSettings) => void;
}

function HandFields({ rig, settings, onChange }: SettingsProps): ReactNode {
  const kept = committedProject().poses.filter((pose) => pose.rig === rig.id);
  return (
    <>
      <Field label="Hands">
        <Select
          label="Hands"
          value={settings.hands}
          options={GAIT_HANDS.map((value) => ({ value, label: value }))}
          onChange={(hands) => onChange({ ...settings, hands })}
        />
      </Field>
      <Field label="Upper body">
        <Select
          label="Upper body"
          value={settings.upperBody}
          options={[{ value: null, label: 'Swings freely' }, ...kept.map(({ name }) => ({ value: name, label: name }))]}
          onChange={(upperBody) => onChange({ ...settings, upperBody })}
        />
      </Field>
      {kept.length === 0 && (
        <p className="muted">To carry a weapon, pose the arms, keep that pose, and choose it here.</p>
      )}
    </>
  );
}

export function SettingsFields(props: SettingsProps): ReactNode {
  const { rig, pace, isSet, settings, onChange } = props;
  const pages = (['Steps', 'Body', 'Arms'] as const).filter(
    (name) => name !== 'Arms' || physiqueOf(rig).kind === 'person',
  );
  const [chosen, setPage] = useState<keyof typeof PAGES>('Steps');
  const page = pages.includes(chosen) ? chosen : 'Steps';
  const sliders = (Object.entries(PAGES[page]) as [GaitSliderName, string][]).filter(
    ([name]) => !isSet || !FOR_ONE_CLIP.includes(name),
  );
  return (
    <>
      <Segmented
        label="Settings"
        value={page}
        options={pages.map((value) => ({ value, label: value }))}
        onChange={setPage}
      />
      <div className="gait-page stack">
        {page === 'Steps' &&
          (['speed', 'cadence'] as const).map((name) => (
            <NumberRow
              key={name}
              label={name === 'speed' ? 'Speed' : 'Cadence'}
              slider={PACE_SLIDERS[name]}
              value={settings[name][pace]}
              onChange={(value) => onChange({ ...settings, [name]: { ...settings[name], [pace]: value } })}
            />
          ))}
        {sliders.map(([name, label]) => (
          <NumberRow
            key={name}
            label={label}
            slider={GAIT_SLIDERS[name]}
            value={settings[name]}
            onChange={(value) => onChange({ ...settings, [name]: value })}
          />
        ))}
        {page === 'Arms' && <HandFields {...props} />}
      </div>
    </>
  );
}
