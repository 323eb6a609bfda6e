/** The CMU motion capture database stores inches times 0.45. */
export const METRES_PER_UNIT = {
  mm: 0.001,
  cm: 0.01,
  in: 0.0254,
  cmu: 0.0254 / 0.45,
  dm: 0.1,
  ft: 0.3048,
  m: 1,
} as const;
export type LengthUnit = keyof typeof METRES_PER_UNIT;

/** The unit that makes a length nearest to `usual` metres. */
export function likeliestUnit(length: number, usual: number): LengthUnit {
  const miss = (unit: LengthUnit): number => Math.abs(Math.log((length * METRES_PER_UNIT[unit]) / usual));
  return (Object.keys(METRES_PER_UNIT) as LengthUnit[]).reduce((best, unit) => (miss(unit) < miss(best) ? unit : best));
}
