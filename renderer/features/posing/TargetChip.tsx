import { targetFault } from '@manikin/shared/edit/layerPose';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { isTimelinePlaying } from '../../editor/playback.ts';
import { describePoseTarget, poseTarget } from '../../editor/poseTarget.ts';
import { selectedBone } from '../../editor/selection.ts';
import { shownSequence } from '../../editor/stage.ts';
import { usePosing } from './state.ts';

function fault(): string | null {
  const sequence = shownSequence();
  return sequence ? targetFault(sequence, poseTarget()) : null;
}

/** Empty where there is no doubt: with no layers, and a playhead that stands still or no handle to drag. */
function targetText(): string {
  const sequence = shownSequence();
  const hasHandles = selectedBone() >= 0 || usePosing.getState().tool === 'move';
  if (!sequence || (sequence.layers.length === 0 && !(isTimelinePlaying() && hasHandles))) return '';
  const text = `Edits go to ${describePoseTarget()}`;
  return isTimelinePlaying() && !poseTarget().whole ? `${text}. A handle keys the frame where you grab it.` : text;
}

/** Says in the viewport where an edit will go. */
export function TargetChip(): ReactNode {
  const [text, warning] = [useEditor(targetText), useEditor(fault)];
  return (
    text !== '' && (
      <output className="chip text" aria-label="Where edits go" style={{ pointerEvents: 'none' }}>
        <span className="truncate numeric" style={warning ? { color: 'var(--warning)' } : undefined}>
          {warning ?? text}
        </span>
      </output>
    )
  );
}
