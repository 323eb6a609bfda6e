export const BODY_REGIONS = ['whole', 'upper', 'lower'] as const;
export type BodyRegion = (typeof BODY_REGIONS)[number];

/** A blend, or a difference from the sequence's first frame or from the rest pose, added on. */
export const LAYER_MODES = ['blend', 'addFirst', 'addRest'] as const;
export type LayerMode = (typeof LAYER_MODES)[number];

/** In one character's mix, and in all of a project's. */
export const MAX_MIX_LAYERS = 16;
export const MAX_PROJECT_LAYERS = 1024;

export interface MixerLayer {
  readonly id: string;
  /** A sequence's id. */
  readonly sequence: string;
  /** 0..1. */
  readonly weight: number;
  /** A bone stands for all below it too. It goes by name, so that it outlasts a change of the sequence's rig. */
  readonly mask: BodyRegion | { readonly bone: string };
  readonly mode: LayerMode;
}

/** The mixer panel's settings, with every character's layers in one list. `tools/mixer` plays them. */
export interface Mixer {
  readonly layers: readonly MixerLayer[];
  readonly inPhase: boolean;
}
