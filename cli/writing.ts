// Every file that a command writes goes through here.

import { statSync } from 'node:fs';
import type { Output } from '@manikin/files/staging';
import { backUp, writeOutputs } from '@manikin/files/write';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { OUTPUT_TYPES, standaloneFormatOf } from '@manikin/shared/formats/outputTypes';
import { clearStatus, note } from './terminal.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The same for one file, whatever link or letter case leads to it. Null if there is none. */
function identityOf(path: string): string | null {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return null;
  }
}

const sources = new Set<string>();

/** Says that the user gave this file as an input, so that it is never replaced without a backup. */
export function markAsSource(path: string): void {
  const identity = identityOf(path);
  if (identity) sources.add(identity);
}

function needsBackup(path: string): boolean {
  const format = standaloneFormatOf(extensionOf(path));
  return (format && OUTPUT_TYPES[format].kind === 'document') || sources.has(identityOf(path) ?? '');
}

/**
 * Elsewhere nothing listens for Ctrl+C, so it ends the process at once, however busy that is. Here it first lets `work`
 * take away what it has half written.
 */
async function stoppable(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stop = (signal: NodeJS.Signals): void => stopping.abort(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    await work(stopping.signal);
  } finally {
    // A signal that came during the last step is heard on the next turn of the event loop.
    await new Promise(setImmediate);
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    if (stopping.signal.aborted) {
      clearStatus();
      process.kill(process.pid, stopping.signal.reason);
    }
  }
}

/** Writes all of the files or none. An input, a project or a `.ROT` is backed up first. */
export function writeFiles(outputs: readonly Output[]): Promise<void> {
  return stoppable(async (signal) => {
    for (const { path, bytes } of outputs) {
      const backup = needsBackup(path) && (await backUp(path, bytes));
      if (backup) note(`${path}: Its old contents are kept in ${backup}.`);
    }
    await writeOutputs(outputs, signal);
  });
}
