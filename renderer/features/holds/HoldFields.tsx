import { COUNTS_PER_DEGREE, RADIANS_PER_COUNT, rounded } from '@manikin/shared/base/math/scalar';
import { AXES, AXIS_NAMES, type Axis, distance, scale, UNIT_VECTORS } from '@manikin/shared/base/math/vector';
import {
  changeHold,
  frameWithin,
  type HoldTiming,
  heldJointName,
  isWithin,
  setHoldTarget,
  targetBones,
} from '@manikin/shared/edit/holds';
import { holdChannels, moveAlongAnchor, swingPole } from '@manikin/shared/edit/holdTargets';
import { heldPlace, holdTarget } from '@manikin/shared/evaluate/holds';
import { holdAtFrame, holdValue } from '@manikin/shared/evaluate/holdTimes';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import { type Hold, type HoldTarget, isFoothold, POLE_PART } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { keyAt } from '@manikin/shared/model/sequence/track';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { KeyingChoice } from '../../editor/controls/KeyingChoice.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { parkedFrame, playhead } from '../../editor/playback.ts';
import { selectHold } from '../../editor/selectedHold.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { shownSequence, shownValues } from '../../editor/stage.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { AXIS_TOKENS } from '../../ui/colours.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { type TargetKind, targetOfKind } from './actions.ts';
import { holdAt, useKeying } from './state.ts';

const KINDS = [
  { value: 'ground', label: 'Ground', hint: 'A foot rolls from heel to toe on its footprint' },
  { value: 'point', label: 'Point', hint: 'Fixed in the world, at one angle' },
  { value: 'bone', label: 'Bone', hint: 'Carried by another part of the figure' },
  { value: 'prop', label: 'Prop', hint: 'Carried by the nearest prop' },
] as const;

const DEGREE = COUNTS_PER_DEGREE * RADIANS_PER_COUNT;

/** In mm: a joint that is further than this from its target is out of reach. */
const MAX_MISS = 5;

interface HoldProps {
  readonly index: number;
}

/** Follows one value of a hold, so that a drag renders just the fields that it changes. */
function useHold<Value>(index: number, read: (hold: Hold, sequence: Sequence) => Value): Value | undefined {
  return useEditor(() => {
    const sequence = activeSequence();
    return sequence?.holds[index] && read(sequence.holds[index], sequence);
  });
}

function TimingField({
  index,
  part,
  label,
}: HoldProps & { readonly part: keyof HoldTiming; readonly label: string }): ReactNode {
  const perUnit = part === 'lift' ? 1000 : 1;
  const value = useHold(index, (hold) => hold[part]) ?? 0;
  const change = (to: number): boolean =>
    editActive(`Set ${label.toLowerCase()}`, (sequence) => changeHold(sequence, index, { [part]: to / perUnit }));
  const look = part === 'lift' ? { unit: 'mm' } : { decimals: 2, multipleOf: 1, perPixel: 0.1 };
  return <NumberField label={label} {...look} value={value * perUnit} min={0} onChange={change} />;
}

/** In metres or radians, at the parked frame. */
function partValue(sequence: Sequence, index: number, part: number): number {
  const keyed = holdValue(sequence, holdAtFrame(sequence, index, parkedFrame()), part);
  return keyed + (part === POLE_PART ? 0 : sequence.holds[index].anchor.position[part]);
}

/** The target's place along one of its anchor's axes, or the pole's swing. */
function PartField({ index, axis }: HoldProps & { readonly axis?: Axis }): ReactNode {
  const [part, unit] = axis === undefined ? [POLE_PART, DEGREE] : [axis, 0.001];
  const value = useHold(index, (_, sequence) => rounded(partValue(sequence, index, part) / unit, 1)) ?? 0;
  const keyed = useHold(index, (_, sequence) => {
    const track = sequence.tracks[holdChannels(sequence, index)[part]];
    return holdAt(sequence, index).keys && keyAt(track, parkedFrame()) !== undefined;
  });
  const label = axis === undefined ? 'Pole' : `Target ${AXIS_NAMES[axis]}`;
  const change = (to: number): boolean =>
    editActive(axis === undefined ? 'Set pole' : 'Move target', (sequence) => {
      const [at, by] = [holdAt(sequence, index), to * unit - partValue(sequence, index, part)];
      return axis === undefined
        ? swingPole(sequence, at, by)
        : moveAlongAnchor(sequence, at, scale(UNIT_VECTORS[axis], by));
    });
  const look = axis === undefined ? { unit: '°', decimals: 1 } : { unit: 'mm', perPixel: 2, stripe: AXIS_TOKENS[axis] };
  return <NumberField label={label} {...look} value={value} keyed={keyed} onChange={change} />;
}

/** In mm, while the playhead is parked in the hold. */
function missOf(sequence: Sequence, index: number): number {
  const [hold, frame] = [sequence.holds[index], parkedFrame()];
  const isShown = shownSequence() === sequence && playhead.getState().frame === frame;
  if (!isShown || isFoothold(sequence.rig, hold) || !isWithin(sequence, hold, frame)) return 0;
  const poser = new Poser(sequence.rig, shownValues());
  const { position } = holdTarget(sequence, poser, holdAtFrame(sequence, index, frame));
  return Math.round(1000 * distance(position, heldPlace(poser, hold)));
}

function Miss({ index }: HoldProps): ReactNode {
  const miss = useHold(index, (_, sequence) => missOf(sequence, index)) ?? 0;
  return miss > MAX_MISS && <output className="muted">The target is {miss} mm out of reach.</output>;
}

export function HoldFields({ rig, index }: HoldProps & { readonly rig: Rig }): ReactNode {
  const target = useHold(index, (hold) => hold.target);
  const limb = useHold(index, (hold) => hold.limb);
  const joint = useHold(index, (hold) => hold.joint);
  const rolls = useHold(index, (hold) => isFoothold(rig, hold));
  const hasProps = useHold(index, (_, { props }) => props.length > 0);
  const keys = useHold(index, (_, sequence) => holdAt(sequence, index).keys) ?? false;
  if (!target || !joint || limb === undefined) return null;
  const retarget = (targetIn: (sequence: Sequence, frame: number) => HoldTarget): boolean =>
    editActive('Change hold target', (sequence) => {
      const frame = frameWithin(sequence, sequence.holds[index], parkedFrame());
      return setHoldTarget(sequence, index, targetIn(sequence, frame), frame);
    });
  return (
    <>
      <div className="row">
        <span className="truncate grow">{heldJointName(rig, { limb, joint })}</span>
        <CommandButton id="holds.key" />
        <CommandButton id="holds.retake" />
        {rolls && <CommandButton id="holds.toFloor" />}
        <CommandButton id="holds.delete" />
        <IconButton icon={X} label="Select no hold" onClick={() => selectHold(-1)} />
      </div>
      <Field label="Held to">
        <Segmented<TargetKind>
          label="Held to"
          value={target.kind}
          options={KINDS.filter(({ value }) => value !== 'prop' || hasProps)}
          onChange={(kind) => retarget((sequence, frame) => targetOfKind(sequence, { limb, joint }, kind, frame))}
        />
      </Field>
      {target.kind === 'bone' && (
        <Field label="Bone">
          <Select
            label="Target bone"
            value={target.bone}
            placeholder={boneLabel(rig, target.bone)}
            options={targetBones(rig, limb).map((value) => ({ value, label: boneLabel(rig, value) }))}
            onChange={(bone) => retarget(() => ({ kind: 'bone', bone }))}
          />
        </Field>
      )}
      <Field label="Frames">
        <TimingField index={index} part="start" label="Hold start" />
        <TimingField index={index} part="end" label="Hold end" />
      </Field>
      <Field label="Ease in, out">
        <TimingField index={index} part="easeIn" label="Ease in" />
        <TimingField index={index} part="easeOut" label="Ease out" />
      </Field>
      {rolls && (
        <Field label="Step height">
          <TimingField index={index} part="lift" label="Step height" />
        </Field>
      )}
      <KeyingChoice subject="target" keys={keys} onChange={(to) => useKeying.setState({ keys: to })} />
      <div className="row">
        {AXES.map((axis) => (
          <PartField key={axis} index={index} axis={axis} />
        ))}
      </div>
      {joint === 'end' && rig.limbs[limb].bones.length > 1 && (
        <Field label="Pole">
          <PartField index={index} />
        </Field>
      )}
      <Miss index={index} />
    </>
  );
}
