import { rounded } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import { setFrameDuration } from '@manikin/shared/edit/frameDuration';
import { frameToTime, intervalCount } from '@manikin/shared/model/sequence/time';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { parkedFrame } from '../../editor/playback.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { NumberField } from '../../ui/NumberField.tsx';
import { countSelectedKeys } from './model/occupancy.ts';
import { chooseRow, summaryRow } from './model/rows.ts';
import { pickedItem, selectedKeys } from './model/selection.ts';

/** In ms, or 0 on the last frame of a sequence that plays once. */
function parkedFrameDuration(): number {
  const [sequence, frame] = [activeSequence(), parkedFrame()];
  if (!sequence || frame >= intervalCount(sequence)) return 0;
  return rounded(frameToTime(sequence, frame + 1) - frameToTime(sequence, frame), 1);
}

function FrameDuration(): ReactNode {
  const frame = useEditor(parkedFrame);
  const duration = useEditor(parkedFrameDuration);
  return (
    <div className="row frame-duration">
      <span className="muted">Frame lasts</span>
      <NumberField
        label="Duration of this frame"
        value={duration}
        unit="ms"
        decimals={1}
        multipleOf={1}
        min={1}
        disabled={duration === 0}
        onChange={(ms) => editActive('Set frame duration', (sequence) => setFrameDuration(sequence, frame, ms))}
      />
    </div>
  );
}

function selectionText(): string {
  const [sequence, item] = [activeSequence(), pickedItem()?.item];
  if (item) return `${item.noun} at ${item.start}`;
  const count = sequence ? countSelectedKeys(sequence, selectedKeys()) : 0;
  return count > 0 ? plural(count, 'key') : '';
}

function SelectionStatus(): ReactNode {
  return (
    <output className="numeric truncate" aria-label="Selected in the timeline">
      {useEditor(selectionText)}
    </output>
  );
}

/** What stands beside the ruler and the summary row. */
export function SheetCorner(): ReactNode {
  const chooseAll = (): void => {
    const sequence = activeSequence();
    if (sequence) chooseRow(summaryRow(sequence));
  };
  return (
    <div className="sheet-corner">
      <FrameDuration />
      <div className="row summary-label">
        <button type="button" onClick={chooseAll}>
          All keys
        </button>
        <SelectionStatus />
      </div>
    </div>
  );
}
