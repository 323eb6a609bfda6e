import { type History, record, redo, startHistory, undo } from '@manikin/shared/edit/history';
import { editAfterIds, restoredFrom, withIdsIssued } from '@manikin/shared/edit/outsideHistory';
import type { ProjectEdit } from '@manikin/shared/edit/project';
import { laterIds, NO_IDS } from '@manikin/shared/model/project/ids';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import { fleetingStore } from './createStore.ts';
import { notifyFailure } from './notices.ts';

interface DocumentState {
  readonly history: History<Project>;
  /** Goes up when another document takes the place of this one. */
  readonly generation: number;
  /** What the gesture in progress would commit. */
  readonly draft: { readonly label: string; readonly project: Project } | null;
}

/** A drag, or a dialog's live preview: many tries that end as one undo step, or as none. */
export interface Gesture {
  /** Edits made inside `work` replace the gesture's earlier ones, since each run starts from the committed document. */
  run(work: () => void): void;
  commit(): void;
  cancel(): void;
}

export const useDocument = fleetingStore<DocumentState>({
  history: startHistory(EMPTY_PROJECT),
  draft: null,
  generation: 0,
});

/** Counts the ids that undone edits took, too. */
let issuedIds = NO_IDS;
let openGesture: Gesture | null = null;
/** Runs the open gesture's last work again. */
let redraft: (() => void) | null = null;
/** Inside `Gesture.run`, what its edits have made so far. */
let attempt: { label: string; project: Project; failed: boolean } | null = null;

/** The document as it is shown, with any draft. */
export function currentProject(): Project {
  const { draft, history } = useDocument.getState();
  return draft?.project ?? history.present;
}

/** The document as it would be saved. */
export function committedProject(): Project {
  return useDocument.getState().history.present;
}

/** What to write to a file: the committed document, with the count of every id given out so far. */
export function projectToStore(project: Project = committedProject()): Project {
  return withIdsIssued(project, issuedIds);
}

export function useProject(): Project {
  return useDocument(currentProject);
}

/** Makes one undo step. An edit that is refused shows its reason, changes nothing and gives false. */
export function edit(label: string, change: ProjectEdit): boolean {
  try {
    if (attempt) {
      attempt = { ...attempt, label, project: editAfterIds(attempt.project, issuedIds, change) };
    } else {
      openGesture?.cancel();
      useDocument.setState(({ history }) => ({
        history: record(history, label, editAfterIds(history.present, issuedIds, change)),
      }));
    }
    return true;
  } catch (error) {
    if (attempt) attempt.failed = true;
    notifyFailure(error);
    return false;
  }
}

/**
 * An undo step that the user did not ask for just now, such as a recording that is kept as it is interrupted. It goes
 * under any open gesture, which carries on over it and cannot take it away.
 */
export function editBeneathGesture(label: string, change: ProjectEdit): boolean {
  const [gesture, running] = [openGesture, attempt];
  [openGesture, attempt] = [null, null];
  useDocument.setState({ draft: null });
  const isMade = edit(label, change);
  openGesture = gesture;
  if (gesture) redraft?.();
  attempt = running;
  return isMade;
}

/** Any edit, undo or gesture from elsewhere cancels this one, after which its methods do nothing. */
export function beginGesture(): Gesture {
  openGesture?.cancel();
  const end = (keep: boolean): void => {
    if (openGesture !== gesture) return;
    openGesture = null;
    const { history, draft } = useDocument.getState();
    if (draft)
      useDocument.setState({ draft: null, history: keep ? record(history, draft.label, draft.project) : history });
  };
  const gesture: Gesture = {
    run(work: () => void): void {
      if (openGesture !== gesture) return;
      const start = committedProject();
      redraft = () => gesture.run(work);
      attempt = { label: '', project: start, failed: false };
      try {
        work();
        const { label, project, failed } = attempt;
        attempt = null;
        if (!failed && start === committedProject() && project !== currentProject())
          useDocument.setState({ draft: { label, project } });
      } finally {
        attempt = null;
      }
    },
    commit: () => end(true),
    cancel: () => end(false),
  };
  openGesture = gesture;
  redraft = null;
  return gesture;
}

/** For a control's drag: a gesture of its own, unless the dialog that it is in has one open for a live preview. */
export function joinGesture(): Gesture {
  return openGesture ? { run: (work) => work(), commit(): void {}, cancel(): void {} } : beginGesture();
}

function setHistory(change: (history: History<Project>) => History<Project>): void {
  openGesture?.cancel();
  useDocument.setState(({ history }) => ({ history: change(history) }));
}

function travel(step: (history: History<Project>) => History<Project>): void {
  setHistory((history) => {
    issuedIds = laterIds(issuedIds, history.present.lastIds);
    const moved = step(history);
    const present = restoredFrom(moved.present, history.present);
    return present === moved.present ? moved : { ...moved, present };
  });
}

export function undoEdit(): void {
  travel(undo);
}

export function redoEdit(): void {
  travel(redo);
}

/** Changes the exports or the collapsed folders. It is no undo step, and leaves Redo as it is. */
export function editOutsideHistory(change: ProjectEdit): void {
  const present = change(committedProject());
  if (present !== committedProject()) setHistory((history) => ({ ...history, present }));
}

/** Starts again from another document, with no history. */
export function replaceProject(project: Project): void {
  issuedIds = NO_IDS;
  openGesture?.cancel();
  useDocument.setState(({ generation }) => ({ history: startHistory(project), generation: generation + 1 }));
}

/** Calls back when another document takes the place of this one. Its sequences may have the same ids. */
export function onProjectReplaced(listener: () => void): void {
  useDocument.subscribe(({ generation }, before) => {
    if (generation !== before.generation) listener();
  });
}
