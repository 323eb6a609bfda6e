export const BODY_REGIONS = ['whole', 'upper', 'lower'] as const;
export type BodyRegion = (typeof BODY_REGIONS)[number];

/** A blend, or a difference from the sequence's first frame or from the rest pose, added on. */
export const LAYER_MODES = ['blend', 'addFirst', 'addRest'] as const;
export type LayerMode = (typeof LAYER_MODES)[number];

export const MOST_MIXER_LAYERS = 16;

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

/** The mixer panel's settings. `shared/mixer` plays them. */
export interface Mixer {
  readonly layers: readonly MixerLayer[];
  readonly inPhase: boolean;
}
