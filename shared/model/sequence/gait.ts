/** The paces of a set. Each has a speed and a cadence of its own. An animal trots at `run` and gallops at `sprint`. */
export const PACES = ['walk', 'run', 'sprint', 'crouch'] as const;
export type Pace = (typeof PACES)[number];

export interface GaitSlider {
  readonly min: number;
  readonly usual: number;
  readonly max: number;
  /** A percentage is of what is usual for the character and the pace, so one value suits a whole set on any body. */
  readonly unit: '%' | '°' | '°/s';
}

// biome-ignore format: a table of figures
export const GAIT_SLIDERS = {
  /** To the left of the clip's own. */
  direction: { min: -180, usual: 0, max: 180, unit: '°' },
  /** To the left. */
  turnRate: { min: -90, usual: 0, max: 90, unit: '°/s' },
  bounce: { min: 0, usual: 100, max: 200, unit: '%' },
  lean: { min: -10, usual: 0, max: 25, unit: '°' },
  hipSway: { min: 0, usual: 100, max: 200, unit: '%' },
  chestTwist: { min: 0, usual: 100, max: 250, unit: '%' },
  stanceWidth: { min: 60, usual: 100, max: 250, unit: '%' },
  stepHeight: { min: 50, usual: 100, max: 300, unit: '%' },
  crouch: { min: 0, usual: 0, max: 100, unit: '%' },
  /** Below 0, the chest is out and the chin up. */
  slouch: { min: -100, usual: 0, max: 100, unit: '%' },
  tiptoe: { min: 0, usual: 0, max: 100, unit: '%' },
  /** On the right leg. */
  limp: { min: 0, usual: 0, max: 100, unit: '%' },
  armSwing: { min: 0, usual: 100, max: 200, unit: '%' },
  /** Beyond what clears the skin. */
  armClearance: { min: 0, usual: 0, max: 30, unit: '°' },
  elbowBend: { min: -15, usual: 0, max: 70, unit: '°' },
} as const satisfies Record<string, GaitSlider>;

export type GaitSliderName = keyof typeof GAIT_SLIDERS;
export const GAIT_SLIDER_NAMES = Object.keys(GAIT_SLIDERS) as GaitSliderName[];

export const PACE_SLIDERS = {
  speed: { min: 30, usual: 100, max: 160, unit: '%' },
  cadence: { min: 55, usual: 100, max: 140, unit: '%' },
} as const satisfies Record<string, GaitSlider>;

export const GAIT_STYLES = ['neutral', 'heroic', 'heavy', 'light', 'tired', 'sneaky', 'limping'] as const;
export type GaitStyle = (typeof GAIT_STYLES)[number];

export const GAIT_HANDS = ['Relaxed', 'Open', 'Grip', 'Fist'] as const;

export interface GaitSettings extends Readonly<Record<GaitSliderName, number>> {
  /** The preset that the sliders started from. It changes nothing by itself. */
  readonly style: GaitStyle;
  readonly speed: Readonly<Record<Pace, number>>;
  readonly cadence: Readonly<Record<Pace, number>>;
  readonly hands: (typeof GAIT_HANDS)[number];
  /** The name of a kept pose that the arms, and the chest in part, stay in. */
  readonly upperBody: string | null;
}

export interface GaitRecipe {
  /** Which clip of the set it is, whatever it has been renamed to. */
  readonly clip: string;
  /** The same number in the clips of one rig that were made together. Null for a clip that was made alone. */
  readonly set: number | null;
  readonly settings: GaitSettings;
}
