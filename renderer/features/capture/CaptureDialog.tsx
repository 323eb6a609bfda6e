import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime } from '@manikin/shared/model/sequence/time';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { host } from '../../editor/host/host.ts';
import { JobDialog } from '../../editor/jobs/JobDialog.tsx';
import { useJob } from '../../editor/jobs/useJob.ts';
import { notify } from '../../editor/notices.ts';
import { playRange, suspendPlayback } from '../../editor/playback.ts';
import { selectBone, selectedBone, useActiveSequence } from '../../editor/selection.ts';
import { type Option, Segmented, Select, Toggle } from '../../ui/Choice.tsx';
import { formatSize } from '../../ui/formatSize.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { pickFileFor } from '../export/index.ts';
import { type CaptureOptions, useCaptureOptions } from './options.ts';
import { animatedGif, type Picture, spriteSheet } from './pictures.ts';
import type { Stretch } from './plan.ts';
import './capture.css';

const FORMATS: readonly Option<CaptureOptions['format']>[] = [
  { value: 'gif', label: 'Animated GIF' },
  { value: 'png', label: 'Sprite sheet' },
];

const VIEWS: readonly Option<CaptureOptions['view']>[] = [
  { value: 'viewport', label: 'As in the viewport' },
  { value: 'home', label: 'Three-quarter' },
  { value: 'front', label: 'Front' },
  { value: 'side', label: 'Side' },
  { value: 'top', label: 'Top' },
];

const BACKGROUNDS: readonly Option<CaptureOptions['background']>[] = [
  { value: 'dark', label: 'Dark' },
  { value: 'light', label: 'Light' },
  { value: 'none', label: 'None', hint: 'Transparent' },
];

const MAX_CELLS = 256;
/** A sheet starts with a cell for each frame, up to this many. */
const MAX_FIRST_CELLS = 32;

/** The timeline's play range, or else all of the sequence. */
function playedPart(sequence: Sequence): { stretch: Stretch; frames: number } {
  const { start, end } = playRange(sequence);
  const frames = end - start + 1;
  const wraps = loops(sequence) && frames === sequence.frameCount;
  const stretch = {
    start: frameToTime(sequence, start),
    end: wraps ? sequence.duration : frameToTime(sequence, end),
    wraps,
  };
  return { stretch, frames };
}

/** Stops playback, and takes a selected joint's tint off the figure. Call the result to put both back. */
function borrowViewport(): () => void {
  const resume = suspendPlayback();
  const bone = selectedBone();
  selectBone(-1);
  return () => {
    selectBone(bone);
    resume();
  };
}

function Preview({ file }: { readonly file: Blob }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const created = URL.createObjectURL(file);
    setUrl(created);
    return () => URL.revokeObjectURL(created);
  }, [file]);
  return <img src={url} alt="What will be exported" />;
}

function CaptureForm({ sequence, onClose }: DialogProps & { readonly sequence: Sequence }): ReactNode {
  const options = useCaptureOptions();
  const change = (fields: Partial<CaptureOptions>): void => useCaptureOptions.setState(fields);
  const { stretch, frames } = useMemo(() => playedPart(sequence), [sequence]);
  const [cells, setCells] = useState(Math.min(frames, MAX_FIRST_CELLS));
  const isGif = options.format === 'gif';
  useEffect(borrowViewport, []);
  const job = useJob(
    useMemo(
      () => (isGif ? animatedGif(sequence, stretch, options) : spriteSheet(sequence, stretch, cells, options)),
      [isGif, sequence, stretch, cells, options],
    ),
  );
  const write = async ({ file }: Picture): Promise<boolean> => {
    const name = `${safeFileStem(sequence.name)}.${options.format}`;
    const target = await pickFileFor('Export a picture', name);
    if (!target) return false;
    await host.writeExport(target.handle, [{ name, bytes: new Uint8Array(await file.arrayBuffer()) }]);
    notify(`Exported ${target.name}.`);
    return true;
  };

  return (
    <JobDialog
      title="Export a GIF or a sprite sheet"
      width={680}
      job={job}
      summary={({ description, file }) => `${description}, ${formatSize(file.size)}`}
      write={write}
      onClose={onClose}
    >
      <div className="capture">
        <div className="capture-preview">{job.status === 'done' && <Preview file={job.result.file} />}</div>
        <div className="stack">
          <Field label="Format">
            <Segmented
              label="Format"
              value={options.format}
              options={FORMATS}
              onChange={(format) => change({ format })}
            />
          </Field>
          <Field label="View">
            <Select label="View" value={options.view} options={VIEWS} onChange={(view) => change({ view })} />
          </Field>
          <Field label={isGif ? 'Size' : 'Cell size'}>
            <NumberField
              label="Size"
              unit="px"
              value={options.size}
              step={16}
              min={16}
              max={1024}
              onChange={(size) => change({ size })}
            />
          </Field>
          <Field label="Background">
            <Segmented
              label="Background"
              value={options.background}
              options={BACKGROUNDS}
              onChange={(background) => change({ background })}
            />
          </Field>
          <Field label="">
            <Toggle label="Floor and shadow" checked={options.floor} onChange={(floor) => change({ floor })} />
          </Field>
          {isGif ? (
            <Field label="Rate">
              <NumberField
                label="Pictures a second"
                unit="fps"
                value={options.rate}
                min={5}
                max={50}
                onChange={(rate) => change({ rate })}
              />
            </Field>
          ) : (
            <>
              <Field label="Cells">
                <NumberField label="Cells" value={cells} perPixel={0.1} min={1} max={MAX_CELLS} onChange={setCells} />
              </Field>
              <Field label="Columns">
                <NumberField
                  label="Columns"
                  value={options.columns}
                  perPixel={0.1}
                  min={1}
                  max={MAX_CELLS}
                  onChange={(columns) => change({ columns })}
                />
              </Field>
            </>
          )}
          {frames < sequence.frameCount && <p className="muted">Only the timeline's play range is pictured.</p>}
        </div>
      </div>
    </JobDialog>
  );
}

export default function CaptureDialog({ onClose }: DialogProps): ReactNode {
  const sequence = useActiveSequence();
  return sequence && <CaptureForm sequence={sequence} onClose={onClose} />;
}
