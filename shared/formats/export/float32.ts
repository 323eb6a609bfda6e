const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The 32-bit float next below a positive one. */
export function float32Before(value: number): number {
  float[0] = value;
  bits[0]--;
  return float[0];
}

/** For the time of a step key: rounded up instead, the key would not have begun when its own frame is sampled. */
export function float32AtOrBelow(value: number): number {
  const nearest = Math.fround(value);
  return nearest > value ? float32Before(nearest) : nearest;
}
