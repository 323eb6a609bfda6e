import type { Layer } from './blend.ts';
import type { IndexMask, TRANSFORM_SIZE } from './channel.ts';
import type { Pose } from './pose.ts';

const INDEX_MASK: IndexMask = 0xfffffff;
const STRIDE: typeof TRANSFORM_SIZE = 10;

/** The commonest blend, made quick: two checked layers without masks, whose weights reach the threshold. */
export function crossFade(first: Layer, second: Layer, out: Pose): Pose {
  const { kind, locals: a } = first.pose;
  const b = second.pose.locals;
  const aShare = first.weight / (first.weight + second.weight);
  const bShare = second.weight / (first.weight + second.weight);
  const turnsOnlyFrom = Math.max(first.pose.turnsOnlyFrom, second.pose.turnsOnlyFrom);
  if (out.kind !== kind || out.turnsOnlyFrom > turnsOnlyFrom) out.reset(kind);
  const result = out.edit(kind);
  out.turnsOnlyFrom = turnsOnlyFrom;

  for (let bone = 0; bone < turnsOnlyFrom; bone++) {
    const at = (bone * STRIDE) & INDEX_MASK;
    for (let axis = at; axis < at + 3; axis++) {
      result[axis] = a[axis] * aShare + b[axis] * bShare;
      result[axis + 7] = a[axis + 7] * aShare + b[axis + 7] * bShare;
    }
  }
  for (let next = 3; next < result.length; next += STRIDE) {
    const at = next & INDEX_MASK;
    const ax = a[at];
    const ay = a[at + 1];
    const az = a[at + 2];
    const aw = a[at + 3];
    const bx = b[at];
    const by = b[at + 1];
    const bz = b[at + 2];
    const bw = b[at + 3];
    const signed = aShare * (ax * bx + ay * by + az * bz + aw * bw) < 0 ? -bShare : bShare;
    const x = ax * aShare + bx * signed;
    const y = ay * aShare + by * signed;
    const z = az * aShare + bz * signed;
    const w = aw * aShare + bw * signed;
    const unit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    result[at] = x * unit;
    result[at + 1] = y * unit;
    result[at + 2] = z * unit;
    result[at + 3] = w * unit;
  }
  return out;
}
