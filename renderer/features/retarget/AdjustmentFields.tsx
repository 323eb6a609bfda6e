import { limbsOfKind } from '@manikin/shared/model/rig/limb';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Adjustments } from '@manikin/shared/tools/retarget/adjustments';
import { canTurn } from '@manikin/shared/tools/retarget/figure';
import { digitsOf } from '@manikin/shared/tools/retarget/fingers';
import type { ReactNode } from 'react';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { Slider } from '../../ui/Slider.tsx';

interface Control {
  readonly name: keyof Adjustments;
  readonly label: string;
  readonly unit: '°' | '%';
  /** To either side of 0. */
  readonly max: number;
  readonly suits: (rig: Rig) => boolean;
}

const hasLegs = (rig: Rig): boolean => limbsOfKind(rig, 'leg').length > 0;
const hasArms = (rig: Rig): boolean => hasLegs(rig) && limbsOfKind(rig, 'arm').length > 0;
const hasFingers = (rig: Rig): boolean =>
  hasLegs(rig) && limbsOfKind(rig, 'arm').some((arm) => digitsOf(rig, arm).some(({ bones }) => canTurn(rig, bones[0])));

const CONTROLS: readonly Control[] = [
  { name: 'armSpacing', label: 'Arm spacing', unit: '°', max: 45, suits: hasArms },
  { name: 'legSpacing', label: 'Leg spacing', unit: '%', max: 25, suits: hasLegs },
  { name: 'hipHeight', label: 'Hip height', unit: '%', max: 25, suits: hasLegs },
  { name: 'handShape', label: 'Hand shape', unit: '%', max: 100, suits: hasFingers },
];

interface AdjustmentFieldsProps {
  readonly rig: Rig;
  readonly adjustments: Adjustments;
  readonly onChange: (adjustments: Adjustments) => void;
}

/** A slider for each adjustment that the rig has the bones for. */
export function AdjustmentFields({ rig, adjustments, onChange }: AdjustmentFieldsProps): ReactNode {
  return CONTROLS.filter(({ suits }) => suits(rig)).map(({ name, label, unit, max }) => {
    const factor = unit === '%' ? 100 : 1;
    const change = (shown: number): void => onChange({ ...adjustments, [name]: shown / factor });
    const control = { label, min: -max, max, step: 1, value: Math.round(factor * adjustments[name]), onChange: change };
    return (
      <Field key={name} label={label}>
        <div className="retarget-number">
          <Slider {...control} />
          <NumberField {...control} unit={unit} />
        </div>
      </Field>
    );
  });
}
