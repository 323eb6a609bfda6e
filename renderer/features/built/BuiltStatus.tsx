import { addSequences } from '@manikin/shared/edit/project';
import type { ExportReport } from '@manikin/shared/formats/export/report';
import { type ExportSettings, settingsFor } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT, findSequence } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';
import { type Job, useJob } from '../../editor/jobs/useJob.ts';
import { activeSequence } from '../../editor/selection.ts';
import { formatSize } from '../../ui/formatSize.ts';
import { exportInWorker } from '../export/index.ts';
import { type BuiltSequence, useBuilt } from './builtPreview.ts';
import { stagePlayer } from './stagePlayer.ts';

/** The very export that the dialog runs, of one sequence. */
function buildJob(sequence: Sequence, settings: ExportSettings): Job<BuiltSequence & { report: ExportReport }> {
  return async (signal, onProgress) => {
    const job = exportInWorker(addSequences(EMPTY_PROJECT, [sequence]), {
      ...settings,
      sequences: null,
    });
    const { files, reports } = await job(signal, onProgress);
    const [{ bytes }] = files.filter(({ name }) => name === reports[0].file);
    return { sequence, report: reports[0], play: stagePlayer(sequence, bytes, settings) };
  };
}

function describe({ rate, size, worstError }: ExportReport, settings: ExportSettings): string {
  return [
    `${Number(rate?.toFixed(1))} Hz`,
    settings.compress && 'compressed',
    settings.rootMotion && 'root motion',
    settings.additive !== 'none' && 'additive',
    formatSize(size),
    `worst error ${worstError.toFixed(2)} mm`,
  ]
    .filter(Boolean)
    .join(', ');
}

function Build({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const exports = useEditor(() => committedProject().exports);
  const settings = useMemo(() => settingsFor(exports, 'clip'), [exports]);
  const isDraft = useEditor(() => activeSequence() !== sequence);
  const state = useJob(useMemo(() => buildJob(sequence, settings), [sequence, settings]));
  const built = state.status === 'done' ? state.result : null;
  useEffect(() => {
    useBuilt.setState({ built });
    return () => useBuilt.setState({ built: null });
  }, [built]);

  let text = built && !isDraft ? `Built: ${describe(built.report, settings)}` : 'Building… Showing the smooth pose.';
  if (state.status === 'failed') text = `Showing the smooth pose. ${state.message}`;
  return (
    <div className="chip text" role="status" aria-label="Built clip">
      <span className="truncate numeric" title={text}>
        {text}
      </span>
    </div>
  );
}

/** Keeps the active sequence built, in a worker, for as long as it is mounted. Drags are built when they end. */
export default function BuiltStatus(): ReactNode {
  const sequence = useEditor(() => findSequence(committedProject(), activeSequence()?.id ?? null));
  return sequence && <Build sequence={sequence} />;
}
