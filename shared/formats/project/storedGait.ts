import * as z from 'zod';
import {
  GAIT_HANDS,
  GAIT_SLIDER_NAMES,
  GAIT_SLIDERS,
  GAIT_STYLES,
  type GaitRecipe,
  type GaitSettings,
  type GaitSlider,
  type GaitSliderName,
  PACE_SLIDERS,
  PACES,
} from '../../model/sequence/gait.ts';
import { index, type Shape } from './fields.ts';

function slider({ min, max }: GaitSlider): z.ZodNumber {
  return z.number().min(min).max(max);
}

const sliders = Object.fromEntries(GAIT_SLIDER_NAMES.map((name) => [name, slider(GAIT_SLIDERS[name])]));

const settings = z.strictObject({
  style: z.enum(GAIT_STYLES),
  speed: z.record(z.enum(PACES), slider(PACE_SLIDERS.speed)),
  cadence: z.record(z.enum(PACES), slider(PACE_SLIDERS.cadence)),
  ...(sliders as Record<GaitSliderName, z.ZodNumber>),
  hands: z.enum(GAIT_HANDS),
  upperBody: z.string().nullable(),
} satisfies Shape<GaitSettings>);

export const gaitSchema = z.strictObject({
  clip: z.string().min(1),
  set: index.nullable(),
  settings,
} satisfies Shape<GaitRecipe>);
