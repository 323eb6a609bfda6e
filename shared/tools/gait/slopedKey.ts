import { roundHalfAway } from '../../base/math/scalar.ts';
import { Curve, FLAT_HANDLES, type Key } from '../../model/sequence/track.ts';

/** A Bézier key whose curve leaves it, and arrives at the next key's frame, with the given slopes in counts a frame. */
export function slopedKey(frame: number, value: number, nextFrame: number, slope: number, nextSlope: number): Key {
  const third = (nextFrame - frame) / 3;
  return {
    frame,
    value: roundHalfAway(value),
    curve: Curve.bezier,
    handles: [FLAT_HANDLES[0], roundHalfAway(slope * third), FLAT_HANDLES[2], roundHalfAway(-nextSlope * third)],
  };
}
