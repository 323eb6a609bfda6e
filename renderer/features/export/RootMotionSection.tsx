import { AXES, AXIS_NAMES, type Axis } from '@manikin/shared/base/math/vector';
import {
  carriesFigure,
  defaultRootMotion,
  rootMotionOf,
  setRootMotion,
  upAxis,
} from '@manikin/shared/formats/export/rootMotion';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import type { RootMotionSettings } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { editActive, useActiveSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { type Option, Select } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';

const REFERENCES: readonly Option<RootMotionSettings['reference']>[] = [
  { value: 'rest', label: 'The rest pose' },
  { value: 'first', label: 'The first frame' },
  { value: 'origin', label: 'The origin' },
];

function store(settings: RootMotionSettings | null): void {
  editActive('Change the root motion', (sequence) => setRootMotion(sequence, settings));
}

export default function RootMotionSection(): ReactNode {
  const sequence = useActiveSequence();
  if (!sequence) return null;
  const { rig } = sequence;
  const settings = rootMotionOf(sequence);
  const { bone, axes, turn, reference } = settings;
  const axisName = (axis: Axis): string => `${AXIS_NAMES[axis]}${axis === upAxis(rig, bone) ? ' (up)' : ''}`;
  const turns: Option<RootMotionSettings['turn']>[] = [
    { value: 'none', label: 'None' },
    ...AXES.map((axis) => ({ value: axis, label: `About ${axisName(axis)}` })),
    { value: 'all', label: 'All of it' },
  ];
  const toggleAxis = (toggled: Axis): void =>
    store({ ...settings, axes: AXES.filter((axis) => axes.includes(axis) !== (axis === toggled)) });

  return (
    <>
      <p className="muted">
        {sequence.rootMotion
          ? 'A built clip with root motion hands the game what is chosen here.'
          : 'Automatic: the game gets all travel and turning over the floor. Change a setting to choose what a built clip takes instead.'}
      </p>
      <Field label="Bone">
        <Select
          label="Root motion bone"
          value={bone}
          options={rig.bones.map((_, value) => ({ value, label: boneLabel(rig, value) }))}
          onChange={(chosen) => store({ ...defaultRootMotion(rig, chosen), reference })}
        />
      </Field>
      {!carriesFigure(rig, bone) && (
        <p className="export-warning">This bone does not carry the figure, so the travel stays in the pose.</p>
      )}
      <Field label="Axes">
        {AXES.map((axis) => (
          <Button
            key={axis}
            className="grow export-axis"
            aria-label={`Travel along ${axisName(axis)}`}
            aria-pressed={axes.includes(axis)}
            onClick={() => toggleAxis(axis)}
          >
            {axisName(axis)}
          </Button>
        ))}
      </Field>
      <Field label="Turn">
        <Select
          label="Root motion turn"
          value={turn}
          options={turns}
          onChange={(chosen) => store({ ...settings, turn: chosen })}
        />
      </Field>
      <Field label="From">
        <Select
          label="Root motion reference"
          value={reference}
          options={REFERENCES}
          onChange={(chosen) => store({ ...settings, reference: chosen })}
        />
      </Field>
      <Field label="">
        <Button disabled={sequence.rootMotion === null} onClick={() => store(null)}>
          Use the default
        </Button>
      </Field>
    </>
  );
}
