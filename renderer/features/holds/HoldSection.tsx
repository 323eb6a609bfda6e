import { type HeldJoint, heldJointName } from '@manikin/shared/edit/holds';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { selectedHold } from '../../editor/selectedHold.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Select } from '../../ui/Choice.tsx';
import { holdJoint } from './actions.ts';
import { HoldFields } from './HoldFields.tsx';

function holdableJoints({ limbs }: Rig): HeldJoint[] {
  return limbs.flatMap(({ bones }, limb): HeldJoint[] => [
    { limb, joint: 'end' },
    ...(bones.length > 1 ? [{ limb, joint: 'middle' } as const] : []),
  ]);
}

export default function HoldSection(): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  const index = useEditor(selectedHold);
  if (!rig) return null;
  if (index >= 0) return <HoldFields key={index} rig={rig} index={index} />;
  const add = (held: HeldJoint | null): void => {
    const sequence = activeSequence();
    if (sequence && held) holdJoint(sequence, held);
  };
  return (
    <>
      <Select<HeldJoint | null>
        label="Add a hold"
        placeholder="Add a hold…"
        value={null}
        options={holdableJoints(rig).map((value) => ({ value, label: heldJointName(rig, value) }))}
        onChange={add}
      />
      <span className="muted">
        A hold keeps a hand, foot, knee or elbow in place. Click its bar on the timeline to edit it.
      </span>
    </>
  );
}
