import { setSpeed } from '@manikin/shared/edit/properties';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { bakeForRot } from '@manikin/shared/tools/bake/bakeForRot';
import { measureSlip, SINK_TARGET, SLIP_TARGET } from '@manikin/shared/tools/feet/slip';
import { type ReactNode, useMemo } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { Section } from '../../editor/controls/Section.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { FLOOR_MODES, useFloor } from '../../editor/floor.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { activePreview } from '../../editor/stage.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Toggle } from '../../ui/Choice.tsx';
import { Empty, Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { askToMeasure, measuredSequence, waitsToBeAsked } from './measured.ts';
import { Length, StanceList } from './StanceList.tsx';
import { type FeetFigures, hasLegs, millimetres, useLock } from './state.ts';
import './feet.css';

function Worst({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const { slip, sink } = measureSlip(sequence);
  return (
    <div className="feet-worst">
      <div data-testid="worst-slip">
        <span className="muted">Worst slip</span> <Length value={slip} target={SLIP_TARGET} />
      </div>
      <div data-testid="worst-sink">
        <span className="muted">Worst sink</span> <Length value={sink} target={SINK_TARGET} />
      </div>
    </div>
  );
}

function InManedit({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const { slip, drift, sink } = useMemo(() => measureSlip(bakeForRot(sequence), 'manedit'), [sequence]);
  return (
    <p className="muted numeric">
      In MANEDIT a planted sole strays {millimetres(drift)} and sinks {millimetres(sink)}. With the trembling of its
      integer maths, the sole's path is {millimetres(slip)} long.
    </p>
  );
}

function FiguresRow({ title, figures }: { readonly title: string; readonly figures: FeetFigures }): ReactNode {
  return (
    <tr>
      <th scope="row">{title}</th>
      <td>
        <Length value={figures.slip} target={SLIP_TARGET} />
      </td>
      <td>
        <Length value={figures.sink} target={SINK_TARGET} />
      </td>
      <td className="numeric">{figures.holds}</td>
    </tr>
  );
}

function BeforeAndAfter(): ReactNode {
  const last = useEditor(() => {
    const { last } = useLock.getState();
    return last?.result === activeSequence() ? last : undefined;
  });
  if (!last) return null;
  return (
    <table className="feet-comparison" aria-label="Before and after Lock feet">
      <thead>
        <tr>
          <td />
          <th>Slip</th>
          <th>Sink</th>
          <th>Holds</th>
        </tr>
      </thead>
      <tbody>
        <FiguresRow title="Before" figures={last.before} />
        <FiguresRow title="After" figures={last.after} />
      </tbody>
    </table>
  );
}

function Cures(): ReactNode {
  const speed = useEditor(() => activeSequence()?.speed ?? 0);
  const needsSpeed = useEditor(() => activeSequence()?.type === 'split') && speed === 0;
  const busy = useLock((lock) => lock.busy);
  const changeSpeed = (value: number): boolean => editActive('Set speed', (sequence) => setSpeed(sequence, value));
  return (
    <>
      <div className="feet-pair">
        <NumberField label="Speed" unit="mm/s" value={speed} step={10} onChange={changeSpeed} />
        <CommandButton id="feet.fitSpeed" label variant={needsSpeed ? 'primary' : 'normal'} />
      </div>
      <CommandButton id="feet.lock" label={busy ? 'Locking…' : true} variant={needsSpeed ? 'normal' : 'primary'} />
      <BeforeAndAfter />
    </>
  );
}

function FloorSettings(): ReactNode {
  const { mode, footprints } = useFloor();
  return (
    <Section title="Floor">
      <Field label="Camera">
        <Segmented
          label="Camera"
          value={mode}
          options={FLOOR_MODES}
          onChange={(value) => useFloor.setState({ mode: value })}
        />
      </Field>
      <Field label="Drop">
        <div className="feet-pair grow">
          <CommandButton id="feet.dropFrame" label="Frame" />
          <CommandButton id="feet.dropAll" label="All" />
        </div>
      </Field>
      <Toggle label="Footprints" checked={footprints} onChange={(value) => useFloor.setState({ footprints: value })} />
    </Section>
  );
}

export default function FeetPanel(): ReactNode {
  const sequence = useEditor(measuredSequence);
  const standing = useEditor(hasLegs);
  const waits = useEditor(waitsToBeAsked);
  const inManedit = useEditor(() => activePreview().id === 'manedit');
  if (!standing) {
    return (
      <Empty text="Foot slip shows here for a sequence whose figure has legs. Start one with New gait.">
        <CommandButton id="gait.new" label />
      </Empty>
    );
  }
  return (
    <div className="feet-panel">
      <div className="stack padded">
        {waits && <Button onClick={askToMeasure}>Measure this long sequence</Button>}
        {sequence ? <Worst sequence={sequence} /> : !waits && <div className="feet-worst muted">Measuring…</div>}
        {sequence && inManedit && <InManedit sequence={sequence} />}
        <Cures />
      </div>
      <FloorSettings />
      <Section title="Stances">
        {sequence && <StanceList sequence={sequence} />}
        {sequence?.contacts && <CommandButton id="feet.findContacts" label />}
      </Section>
    </div>
  );
}
