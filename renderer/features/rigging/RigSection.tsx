import { isBuiltIn } from '@manikin/shared/model/rig/builtIn';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';
import { rigSummary } from './common/rigSummary.ts';
import './rigging.css';

export default function RigSection(): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  if (!rig) return null;
  return (
    <>
      <p className="muted selectable">
        {rig.name}: {rigSummary(rig)}
      </p>
      {rig.doubts && <p className="rigging-warning">{rig.doubts[0]}</p>}
      <div className="row rigging-wrap">
        <CommandButton id="rigging.retarget" label="Retarget…" />
        <CommandButton id="rigging.loop" label="Make a loop…" />
        {!isBuiltIn(rig) && <CommandButton id="rigging.setup" label="Set up…" />}
      </div>
    </>
  );
}
