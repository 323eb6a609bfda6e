import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Progress } from '../../ui/Layout.tsx';
import { notifyFailure } from '../notices.ts';
import type { JobState } from './useJob.ts';
import '../editor.css';

interface JobDialogProps<Result> {
  readonly title: string;
  /** In px. */
  readonly width: number;
  readonly job: JobState<Result>;
  /** One line on what would be written. */
  readonly summary: (result: Result) => string;
  /** Gives false if the user backed out, which leaves the dialog open. */
  readonly write: (result: Result) => Promise<boolean>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A dialog that makes its files as their options change, and writes them on request. Closing it cancels the work. */
export function JobDialog<Result>({
  job,
  summary,
  write,
  onClose,
  children,
  ...frame
}: JobDialogProps<Result>): ReactNode {
  // A press while the work is still running is kept until it is done.
  const [pressed, setPressed] = useState(false);
  const finish = useEffectEvent(async () => {
    try {
      if (job.status === 'done' && (await write(job.result))) onClose();
    } catch (error) {
      notifyFailure(error);
    }
    setPressed(false);
  });
  const isDue = pressed && job.status !== 'running';
  useEffect(() => {
    if (isDue) finish();
  }, [isDue]);

  const actions = (
    <>
      <div className="grow job-status" role="status">
        {job.status === 'running' && <Progress label="Preparing the files" fraction={job.fraction} />}
        {job.status === 'done' && <span className="muted selectable">{summary(job.result)}</span>}
        {job.status === 'failed' && <span className="job-failure selectable">{job.message}</span>}
      </div>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" autoFocus disabled={job.status === 'failed'} onClick={() => setPressed(true)}>
        {pressed ? 'Exporting…' : 'Export…'}
      </Button>
    </>
  );
  return (
    <Dialog {...frame} onClose={onClose} onEnter={() => setPressed(true)} actions={actions}>
      {children}
    </Dialog>
  );
}
