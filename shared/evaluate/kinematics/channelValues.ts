import { toEuler } from '../../base/math/euler.ts';
import type { Transform } from '../../base/math/matrix.ts';
import { invert, multiply } from '../../base/math/quaternion.ts';
import { AXES } from '../../base/math/vector.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';

/**
 * Sets a bone's channels to give a local transform, as nearly as its axes allow. Of the angles that give one rotation,
 * it takes those closest to what `values` holds.
 */
export function writeChannelValues(rig: Rig, bone: number, local: Transform, values: Float64Array): void {
  const rest = rig.bones[bone];
  const turning: number[] = [];
  for (const channel of channelsByBone(rig)[bone]) {
    const { kind, axis, step } = rig.channels[channel];
    const part = kind === 'move' ? 'translation' : 'scale';
    if (kind === 'rotate') turning.push(channel);
    else values[channel] = (local[part][axis] - rest[part][axis]) / step;
  }
  if (turning.length === 0) return;

  // Axes that the joint lacks go after its first, so that the middle angle stays near zero and far from gimbal lock.
  const own = turning.map((channel) => ({ channel, ...rig.channels[channel] }));
  const lacking = AXES.filter((axis) => !own.some((each) => each.axis === axis));
  const slots = [own[0], ...lacking.map((axis) => ({ channel: -1, axis, step: 0 })), ...own.slice(1)];
  const [a, b, c] = slots.map(({ channel, step }) => (channel < 0 ? 0 : values[channel] * step));
  const turn = multiply(multiply(invert(rest.pre), local.rotation), invert(rest.post));
  const angles = toEuler(turn, [slots[0].axis, slots[1].axis, slots[2].axis], [a, b, c]);
  for (const [slot, { channel, step }] of slots.entries()) if (channel >= 0) values[channel] = angles[slot] / step;
}
