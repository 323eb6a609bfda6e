// Adds a weighted difference to a pose, two bones at a time.

import { SPARE } from '../shared/runtime/kernels/layout';
import {
  gather,
  layerWeights,
  minus,
  plus,
  ROTATION,
  roundToF32,
  SCALE,
  scatter,
  scatterUnit,
  signedBy,
  TRANSFORM,
  times,
} from './lanes';

/** The weights are those of `layerWeights`. */
export function addDifference(pose: usize, change: usize, boneCount: usize, mask: usize): void {
  const one = f64x2.splat(1);
  for (let bone: usize = 0; bone < boneCount; bone += 2) {
    const next = min(bone + 1, boneCount - 1);
    const weight = layerWeights(mask, bone, next);
    const lanes = i64x2.bitmask(f64x2.ne(weight, f64x2.splat(0)));
    if (lanes === 0) continue;
    const a = pose + bone * TRANSFORM;
    const b = pose + next * TRANSFORM;
    const c = change + bone * TRANSFORM;
    const d = change + next * TRANSFORM;
    // A bone with no weight keeps its bits.
    const toA = select<usize>(a, SPARE, lanes & 1);
    const toB = select<usize>(b, SPARE, lanes & 2);
    for (let at: usize = 0; at < ROTATION; at += 4) {
      scatter(toA + at, toB + at, plus(gather(a + at, b + at), times(weight, gather(c + at, d + at))));
      const factor = plus(one, times(weight, minus(gather(c + at + SCALE, d + at + SCALE), one)));
      scatter(toA + at + SCALE, toB + at + SCALE, times(gather(a + at + SCALE, b + at + SCALE), factor));
    }
    const changeW = gather(c + ROTATION + 12, d + ROTATION + 12);
    const signed = signedBy(weight, changeW);
    const bx = roundToF32(times(signed, gather(c + ROTATION, d + ROTATION)));
    const by = roundToF32(times(signed, gather(c + ROTATION + 4, d + ROTATION + 4)));
    const bz = roundToF32(times(signed, gather(c + ROTATION + 8, d + ROTATION + 8)));
    const bw = roundToF32(plus(minus(one, weight), times(signed, changeW)));
    const ax = gather(a + ROTATION, b + ROTATION);
    const ay = gather(a + ROTATION + 4, b + ROTATION + 4);
    const az = gather(a + ROTATION + 8, b + ROTATION + 8);
    const aw = gather(a + ROTATION + 12, b + ROTATION + 12);
    scatterUnit(
      toA + ROTATION,
      toB + ROTATION,
      roundToF32(minus(plus(plus(times(aw, bx), times(ax, bw)), times(ay, bz)), times(az, by))),
      roundToF32(plus(plus(minus(times(aw, by), times(ax, bz)), times(ay, bw)), times(az, bx))),
      roundToF32(plus(minus(plus(times(aw, bz), times(ax, by)), times(ay, bx)), times(az, bw))),
      roundToF32(minus(minus(minus(times(aw, bw), times(ax, bx)), times(ay, by)), times(az, bz))),
    );
  }
}
