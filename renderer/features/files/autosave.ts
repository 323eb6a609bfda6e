import { messageOf } from '@manikin/shared/base/errors';
import { finish, type Steps } from '@manikin/shared/base/steps';
import type { RecoveryUpdate } from '@manikin/shared/host/host';
import { committedProject, projectToStore, useDocument } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';
import { inSlices } from '../../editor/slices.ts';
import { findUnsaved, namesOf, withoutDownloads } from './bindings.ts';
import { keptFilesOf } from './keptFiles.ts';
import { bindings, type Codec, loadCodec, loadedCodec, unsaved } from './state.ts';

// A recovery copy follows every change at once. After each, the next waits a few times as long as that one took.

const REST_FACTOR = 4;
/** In ms. */
const MAX_REST = 500;
/** In ms, after a copy could not be written. */
const RETRY_DELAY = 4000;

/** This page's copy, as the host was last told of it. */
let copy: { generation: number; parts: ReadonlySet<string>; hasDownloads: boolean } | null = null;
/** Whether the document has changed since the copy was last sent. */
let isBehind = false;
/** The update that is being made ready, if any. A later one takes its place. */
let preparing: AbortController | undefined;
let isFollowing = false;
let isFailing = false;

function stopPreparing(): void {
  preparing?.abort();
  preparing = undefined;
  isBehind = false;
}

/** The steps end by handing the update to the host, with no wait between, so updates arrive in order. */
function* updateCopy({ writer, writeCopy }: Codec): Steps<{ arrived: Promise<unknown> }> {
  const { generation } = useDocument.getState();
  const project = committedProject();
  const surelySaved = withoutDownloads(bindings());
  const hasDownloads = surelySaved !== bindings();
  const atRisk = findUnsaved(project, surelySaved);
  const summary = { unsavedNames: namesOf(atRisk, surelySaved), wasDownloaded: !unsaved().any };
  const files = keptFilesOf(project, surelySaved, activeSequence()?.id ?? null);
  const calls: Promise<void>[] = [];
  const pieces = atRisk.any ? yield* writer.pieces(projectToStore(project)) : null;

  // A copy may be all that is left of a download, so it outlives its document.
  if (copy?.hasDownloads && copy.generation !== generation) {
    calls.push(host.leaveRecovery());
    copy = null;
  }
  if (pieces) {
    const { index, parts } = writeCopy(pieces, files, summary);
    const update: RecoveryUpdate = {
      added: Object.fromEntries([...parts].filter(([name]) => !copy?.parts.has(name))),
      parts: [...parts.keys()],
      handles: [files.projectFile, ...files.rotFiles].flatMap((bound) => bound?.file.handle ?? []),
      index,
    };
    copy = { generation, parts: new Set(update.parts), hasDownloads };
    calls.push(host.updateRecovery(update));
  } else if (copy) {
    copy = null;
    calls.push(host.clearRecovery());
  }
  return { arrived: Promise.all(calls) };
}

async function reporting(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    isFailing = false;
  } catch (error) {
    if (!isFailing) notify(`Unsaved work cannot be kept for recovery, so save it soon. ${messageOf(error)}`, 'error');
    isFailing = true;
    copy &&= { ...copy, parts: new Set() };
    isBehind = true;
  }
  return !isFailing;
}

/** Brings the copy up to date, or removes it if nothing is at risk. Gives whether that is surely done. */
export async function keepNow(): Promise<boolean> {
  stopPreparing();
  const own = new AbortController();
  preparing = own;
  const worked = await reporting(async () => {
    try {
      const codec = await loadCodec();
      if (!own.signal.aborted) await (await inSlices(updateCopy(codec), own.signal)).arrived;
    } catch (error) {
      if (error !== own.signal.reason) throw error;
    }
  });
  if (preparing === own) preparing = undefined;
  return worked && !own.signal.aborted;
}

async function follow(): Promise<void> {
  isFollowing = true;
  while (isBehind) {
    const start = performance.now();
    await keepNow();
    const rest = isFailing ? RETRY_DELAY : Math.min(REST_FACTOR * (performance.now() - start), MAX_REST);
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  isFollowing = false;
}

/** Call this after each change to the document or its bindings. */
export function keepForRecovery(): void {
  if (!copy && !preparing && !unsaved().any && withoutDownloads(bindings()) === bindings()) return;
  isBehind = true;
  if (!isFollowing) void follow();
}

/** Prints a project that has just been opened in the background, so that its first copy or save has little left to do. */
export async function prepareCopy(): Promise<void> {
  const { writer } = await loadCodec();
  const changed = new AbortController();
  const stop = useDocument.subscribe(() => changed.abort());
  // A fault is reported when there is something to keep.
  await inSlices(writer.pieces(committedProject()), changed.signal).catch(() => {});
  stop();
}

/** For a page that may be about to end: whatever the copy lacks is handed to the host before this returns. */
export function flushRecoveryCopy(): void {
  const codec = loadedCodec();
  if (!codec || !(isBehind || preparing)) return;
  stopPreparing();
  void reporting(() => finish(updateCopy(codec)).arrived);
}

/** For closing, once the user has saved or given up the changes. */
export async function dropRecoveryCopy(): Promise<void> {
  stopPreparing();
  if (!copy) return;
  copy = null;
  await host.clearRecovery();
}
