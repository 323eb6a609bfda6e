/** The edits of one drag, which end as one undo step, or as none. */
export interface UndoGroup {
  /** Edits made inside `work` replace the group's earlier ones. */
  run(work: () => void): void;
  commit(): void;
  cancel(): void;
}

/** What the controls need from the program that they are part of, which sets these at its start. */
export const owner: { groupEdits(): UndoGroup; warn(text: string): void } = {
  groupEdits: () => ({ run: (work) => work(), commit(): void {}, cancel(): void {} }),
  warn(): void {},
};
