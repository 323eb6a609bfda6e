export const LAYER_MODES = ['add', 'override'] as const;

/** More keys over those below. Its tracks are among the sequence's: see `trackLayout.ts`. */
export interface KeyLayer {
  readonly name: string;
  /** Whether its keys are added to the values below, or replace them. A channel with no keys is left alone. */
  readonly mode: (typeof LAYER_MODES)[number];
  /** The bones that it moves, or null for all. */
  readonly mask: readonly number[] | null;
  readonly muted: boolean;
  /** While any layer is solo, the others are silent. The base keys always play. */
  readonly solo: boolean;
}

export const MAX_LAYERS = 16;

/** Counts in a weight of 1, which is what a weight track with no keys gives. */
export const FULL_WEIGHT = 10_000;
