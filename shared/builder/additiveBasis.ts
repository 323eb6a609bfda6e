import { widthOf } from '../runtime/clip/channel.ts';
import { multiplyAt } from '../runtime/clip/rotation.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { alignHemispheres, type BakedChannel, checkSamples, restValue } from './bake.ts';
import { BuildError } from './refusal.ts';

/** A channel as its differences from the rest pose, or from its own first sample. */
export function subtractBasis(skeleton: Skeleton, channel: BakedChannel, from: 'rest' | 'first'): BakedChannel {
  const { bone, property, samples } = channel;
  const basis = from === 'rest' ? restValue(skeleton, channel) : samples.subarray(0, widthOf(channel));
  if (property === 'rotation') {
    const turns = new Float32Array(samples.length);
    for (let at = 0; at < samples.length; at += 4) multiplyAt(basis, 0, -1, samples, at, turns, at);
    return { bone, property, samples: alignHemispheres(turns) };
  }
  const item = `bone "${skeleton.names[bone]}", ${property}`;
  if (property === 'scale' && basis.includes(0)) {
    throw new BuildError('additive', item, 'it is zero in the additive basis, so has no difference.');
  }
  const changes = samples.map((value, at) => (property === 'scale' ? value / basis[at % 3] : value - basis[at % 3]));
  return { bone, property, samples: checkSamples(changes, 3, item) };
}
