export interface ExportedFile {
  /** Safe on every system, with no folder in it. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** What becomes of an earlier file of this name, if it is not simply replaced. */
  readonly onRepeat?: 'keep' | 'mergeScene' | 'mergeMeta';
}

/** How one sequence came out. */
export interface SequenceResult {
  /** In bytes: its file's, or in a GLB its keys'. */
  readonly size: number;
  /** Samples a second, or null where keys are placed as needed. */
  readonly rate: number | null;
  /** In mm: the furthest that a part was found from its smooth pose. */
  readonly worstError: number;
  /** Whole sentences on what the format could not keep. */
  readonly notes: readonly string[];
}

/** A sequence in a file of its own. */
export interface SequenceFile extends SequenceResult {
  readonly bytes: Uint8Array;
}

export interface ExportReport extends SequenceResult {
  /** The sequence's name. */
  readonly sequence: string;
  /** The name of the file that holds it. */
  readonly file: string;
}
