import {
  GAIT_SLIDER_NAMES,
  GAIT_SLIDERS,
  type GaitSettings,
  type GaitSliderName,
  type GaitStyle,
  PACES,
  type Pace,
} from '../../model/sequence/gait.ts';

interface Preset extends Partial<Record<GaitSliderName, number>>, Partial<Pick<GaitSettings, 'hands'>> {
  /** At a walk, and at a run. */
  readonly speed?: readonly [number, number];
  readonly cadence?: readonly [number, number];
}

// biome-ignore format: a table of figures
const PRESETS: Readonly<Record<GaitStyle, Preset>> = {
  neutral: {},
  heroic: { speed: [104, 108], cadence: [94, 100], slouch: -70, chestTwist: 160, stanceWidth: 135, armSwing: 125, armClearance: 7, elbowBend: 10, hands: 'Fist' },
  heavy: { speed: [74, 76], cadence: [85, 92], bounce: 125, lean: 3, hipSway: 170, chestTwist: 130, stanceWidth: 185, crouch: 14, slouch: 20, armSwing: 85, armClearance: 12, hands: 'Grip' },
  light: { speed: [100, 100], cadence: [110, 104], bounce: 150, lean: -1, hipSway: 115, stanceWidth: 80, stepHeight: 135, slouch: -30, armSwing: 110, armClearance: 5 },
  tired: { speed: [60, 62], cadence: [78, 90], bounce: 75, lean: 4, hipSway: 130, stanceWidth: 120, stepHeight: 75, crouch: 6, slouch: 90, armSwing: 50, elbowBend: -8 },
  sneaky: { speed: [55, 66], cadence: [70, 104], bounce: 90, lean: 5, stanceWidth: 130, stepHeight: 210, crouch: 45, slouch: 35, tiptoe: 65, armSwing: 45, armClearance: 6, elbowBend: 50 },
  limping: { speed: [58, 58], cadence: [82, 96], lean: 3, hipSway: 120, stanceWidth: 130, slouch: 35, limp: 85, armSwing: 65, armClearance: 3, elbowBend: 8 },
};

export function styleSettings(style: GaitStyle): GaitSettings {
  const preset = PRESETS[style];
  const byPace = ([slow, fast]: readonly [number, number] = [100, 100]): Record<Pace, number> =>
    Object.fromEntries(PACES.map((pace) => [pace, pace === 'run' || pace === 'sprint' ? fast : slow])) as Record<
      Pace,
      number
    >;
  const sliders = GAIT_SLIDER_NAMES.map((name) => [name, preset[name] ?? GAIT_SLIDERS[name].usual]);
  return {
    ...(Object.fromEntries(sliders) as Record<GaitSliderName, number>),
    style,
    speed: byPace(preset.speed),
    cadence: byPace(preset.cadence),
    hands: preset.hands ?? 'Relaxed',
    upperBody: null,
  };
}
