import { isLinked, LIMB_KINDS, setLinkOffset } from '@manikin/shared/edit/link';
import { setType } from '@manikin/shared/edit/properties';
import { findSequence } from '@manikin/shared/model/project/project';
import { loops, type Sequence, type SplitLink } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { runCommand } from '../../editor/commands/table.ts';
import { Section } from '../../editor/controls/Section.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';
import { editEvenCycle } from '../../editor/evenCycle.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Toggle } from '../../ui/Choice.tsx';
import { Empty, Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { hasLimbs, useLinkSource } from './cycle.ts';
import { PhaseChart } from './PhaseChart.tsx';
import './tools.css';

const SIDES = [
  { value: 'left', label: 'Left', hint: 'Linking replaces the right limb with the left one' },
  { value: 'right', label: 'Right', hint: 'Linking replaces the left limb with the right one' },
] as const;

/** The panel follows a drag only on sequences with up to this many bone poses; on others it waits for the drag's end. */
const MAX_POSES_FOLLOWED = 2000;

function shownSequence(): Sequence | undefined {
  const sequence = activeSequence();
  if (!sequence || sequence.frameCount * sequence.rig.bones.length <= MAX_POSES_FOLLOWED) return sequence;
  return findSequence(committedProject(), sequence.id);
}

function MakeSplit({ sequence }: { readonly sequence: Sequence }): ReactNode {
  // By way of a plain cycle, so that a split one with an odd count gets its link too.
  const makeSplit = (): Promise<void> =>
    editEvenCycle(sequence, 'Change type', (each) => setType(setType(each, 'cycle'), 'split'));
  return (
    <Button variant="primary" onClick={makeSplit}>
      {sequence.frameCount % 2 === 0
        ? 'Make it a split cycle'
        : `Make it a split cycle of ${2 * sequence.frameCount} frames`}
    </Button>
  );
}

function LinkControls({ sequence, link }: { readonly sequence: Sequence; readonly link: SplitLink }): ReactNode {
  const side = useLinkSource((state) => state.side);
  const offset = useEditor(() => activeSequence()?.link?.offset ?? 0);
  const setOffset = (frames: number): boolean => editActive('Set phase offset', (each) => setLinkOffset(each, frames));
  return (
    <>
      <div className="limb-choices">
        {LIMB_KINDS.filter((kind) => hasLimbs(sequence, kind)).map((kind) => (
          <Toggle
            key={kind}
            label={`Link ${kind}s`}
            checked={link[kind]}
            onChange={() => runCommand(kind === 'arm' ? 'tools.linkArms' : 'tools.linkLegs')}
          />
        ))}
      </div>
      <Field label="Link from">
        <Segmented
          label="Link from"
          value={side}
          options={SIDES}
          onChange={(next) => useLinkSource.setState({ side: next })}
        />
      </Field>
      <Field label="Left ahead by">
        <NumberField
          label="Phase offset"
          unit="frames"
          value={offset}
          min={0}
          max={sequence.frameCount - 1}
          perPixel={0.1}
          onChange={setOffset}
        />
        <Button disabled={2 * offset === sequence.frameCount} onClick={() => setOffset(sequence.frameCount / 2)}>
          Half
        </Button>
      </Field>
      <p className="muted">
        {isLinked(sequence)
          ? `Pose either side: the other mirrors it, ${Math.round((100 * offset) / sequence.frameCount)}% of a cycle apart.`
          : 'Link limbs, and posing one side poses the other.'}
      </p>
    </>
  );
}

export default function CyclePanel(): ReactNode {
  const sequence = useEditor(shownSequence);
  if (!sequence) return <Empty text="Make or open a cycle to link its limbs." />;
  if (sequence.rig.limbs.length === 0)
    return <Empty text="This character has no arms or legs marked, so there is nothing to link." />;
  if (!loops(sequence)) {
    return (
      <Empty text="This sequence plays once. In a split cycle, each left limb mirrors its right one half a cycle later.">
        <MakeSplit sequence={sequence} />
      </Empty>
    );
  }
  return (
    <>
      <Section title="Phases">
        <PhaseChart sequence={sequence} />
        <div className="row phase-legend">
          <span style={{ color: 'var(--left)' }}>Left</span>
          <span style={{ color: 'var(--right)' }}>Right</span>
          <span className="muted">Up is forward</span>
        </div>
      </Section>
      <Section title="Link">
        {sequence.link ? <LinkControls sequence={sequence} link={sequence.link} /> : <MakeSplit sequence={sequence} />}
      </Section>
      <Section title="Cycle tools">
        <CommandButton id="tools.secondHalf" label />
        <CommandButton id="tools.startHere" label />
        <CommandButton id="tools.shift" label />
        <div className="limb-choices">
          <CommandButton id="tools.mirror" label="Mirror" />
          <CommandButton id="tools.reverse" label="Reverse" />
        </div>
      </Section>
    </>
  );
}
