import { setInBetween } from '@manikin/shared/edit/posing';
import { type ReactNode, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { poseTarget } from '../../editor/poseTarget.ts';
import { editActive } from '../../editor/selection.ts';
import { useDraft } from '../../editor/useDraft.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Slider } from '../../ui/Slider.tsx';
import { ScopeChoice } from './ScopeChoice.tsx';
import { channelsInScope, type PoseScope } from './state.ts';

export default function InBetweenDialog({ onClose }: DialogProps): ReactNode {
  const [target] = useState(poseTarget);
  const [percent, setPercent] = useState(50);
  const [scope, setScope] = useState<PoseScope>('pose');
  const apply = (): boolean =>
    editActive('Set in-between', (sequence) =>
      setInBetween(sequence, target, channelsInScope(sequence.rig, scope), percent / 100),
    );
  const confirm = (): void => {
    apply();
    onClose();
  };
  useDraft(apply);

  return (
    <Dialog
      title={`In-between at frame ${target.frame}`}
      beside
      width={284}
      onClose={onClose}
      onEnter={confirm}
      actions={
        <Button variant="primary" onClick={confirm}>
          Set keys
        </Button>
      }
    >
      <ScopeChoice value={scope} onChange={setScope} />
      <Slider label="In-between" value={percent} min={-20} max={120} step={5} onChange={setPercent} autoFocus />
      <div className="row muted numeric">
        <span className="grow">Previous key</span>
        {percent}%
        <span className="grow" style={{ textAlign: 'right' }}>
          Next key
        </span>
      </div>
    </Dialog>
  );
}
