/** An imported character, kept whole so that it can be drawn and given back. */
export interface RigModel {
  /** A self-contained binary glTF. */
  readonly glb: Uint8Array;
  /** For each bone, the index of its node in `glb`. */
  readonly nodes: readonly number[];
}
