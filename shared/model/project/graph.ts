import type { Steering } from './steering.ts';

/** A displacement of the whole figure, in its own frame at the start. */
export interface Movement {
  /** In mm. */
  readonly forward: number;
  /** In mm. */
  readonly left: number;
  /** To the left, in 1/65536 turn. */
  readonly turn: number;
}

/** Its exit frames and entry frame are marks on the two sequences, so that they follow every retiming. */
export interface Transition {
  readonly id: string;
  /** Sequence ids, which may be the same. */
  readonly from: string;
  readonly to: string;
  /** In ms, 0..32767. */
  readonly blend: number;
  /** Over the blend, or null to go smoothly from one sequence's speed to the other's. */
  readonly movement: Movement | null;
}

export interface Graph {
  /** Where several leave from one frame, they are tried in this order. */
  readonly transitions: readonly Transition[];
  /** Absent while there is none. */
  readonly steering?: Steering;
  /** Where the author put each node, by the id of its sequence or blend space. */
  readonly positions: Readonly<Record<string, readonly [x: number, y: number]>>;
}
