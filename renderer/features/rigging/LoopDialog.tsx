import { formatCount, plural } from '@manikin/shared/base/text';
import { describeTravel } from '@manikin/shared/model/sequence/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { bestCycle, wholeTake } from '@manikin/shared/tools/loop/bestCycle';
import { makeLoop } from '@manikin/shared/tools/loop/makeLoop';
import { type FrameSpan, trim } from '@manikin/shared/tools/loop/trim';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { frameBones } from '../../editor/camera.ts';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject } from '../../editor/document.ts';
import { usePlayback } from '../../editor/playback.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { usePlayedPreview } from './common/preview.ts';
import { ToolDialog } from './ToolDialog.tsx';

const MODES = [
  { value: true, label: 'Loop', hint: 'Closes the seam, and makes the travel its path' },
  { value: false, label: 'Trim only', hint: 'Keeps the frames as they are' },
];

function LoopTool({ take, onClose }: DialogProps & { readonly take: Sequence }): ReactNode {
  const whole = useMemo(() => wholeTake(take), [take]);
  const [span, setSpan] = useState<FrameSpan>(() => {
    const { range } = usePlayback.getState();
    return bestCycle(take, range && range.end > range.start ? range : whole);
  });
  const [isLoop, setIsLoop] = useState(true);
  const [faceForward, setFaceForward] = useState(true);
  const result = useMemo(
    () => ({
      ...(isLoop ? makeLoop(take, { span, faceForward, frameRate: currentProject().frameRate }) : trim(take, span)),
      name: `${take.name} ${isLoop ? 'loop' : 'trimmed'}`,
    }),
    [take, span, isLoop, faceForward],
  );
  usePlayedPreview(isLoop ? 'Loop preview' : 'Trim preview', result);
  useEffect(() => {
    // The view may have been widened for the take's travel, which a loop on the spot no longer has.
    const request = requestAnimationFrame(() => frameBones(-1));
    return () => cancelAnimationFrame(request);
  }, []);
  const action = isLoop ? 'Make the loop' : 'Trim';

  return (
    <ToolDialog title="Make a loop" action={action} onApply={() => addAndSelect(action, [result])} onClose={onClose}>
      <Field label="Make">
        <Segmented label="What to make" value={isLoop} options={MODES} onChange={setIsLoop} />
      </Field>
      <Field label="Frames">
        <NumberField
          label="First frame"
          value={span.start}
          min={0}
          max={span.end - 1}
          onChange={(start) => setSpan({ ...span, start })}
        />
        <span className="muted">to</span>
        <NumberField
          label="Last frame"
          value={span.end}
          min={span.start + 1}
          max={whole.end}
          onChange={(end) => setSpan({ ...span, end })}
        />
      </Field>
      <div className="row rigging-wrap">
        <Button onClick={() => setSpan(bestCycle(take, span))}>Best cycle in these frames</Button>
        <Button onClick={() => setSpan(whole)}>Whole take</Button>
      </div>
      {isLoop && take.rig.limbs.length > 0 && (
        <Toggle label="Face forward, at the centre" checked={faceForward} onChange={setFaceForward} />
      )}
      <p className="numeric" role="status">
        {plural(result.frameCount, 'frame')}, {formatCount(Math.round(result.duration))} ms, {describeTravel(result)}
      </p>
      <p className="muted">
        Adds a copy, and keeps the take.{isLoop && ' The last frame is the one that repeats the first.'}
      </p>
    </ToolDialog>
  );
}

export default function LoopDialog({ onClose }: DialogProps): ReactNode {
  const [take] = useState(activeSequence);
  return take && <LoopTool take={take} onClose={onClose} />;
}
