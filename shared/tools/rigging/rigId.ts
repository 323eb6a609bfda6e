import { memoize } from '../../base/memoize.ts';
import type { Rig } from '../../model/rig/rig.ts';

/** Bytes to a call of `mix`. One long loop would leave V8 optimising and discarding it on every later call. */
const BLOCK_BYTES = 4096;

function mix(state: Int32Array, bytes: Uint8Array): void {
  let [high, low] = [state[0], state[1]];
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ bytes[at], 0x9e3779b1) ^ (high >>> 15);
    high = Math.imul(high ^ low, 0x85ebca6b) ^ (low >>> 13);
  }
  state[0] = high;
  state[1] = low;
}

/** 64 bits as hex: two multiply-and-shift hashes that feed each other. */
export function digest(bytes: Uint8Array): string {
  const state = Int32Array.of(bytes.length, 0x811c9dc5);
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES) mix(state, bytes.subarray(at, at + BLOCK_BYTES));
  return Array.from(state, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

const modelDigest = memoize(digest);

/** Gives a rig the id that its content earns. Its name is no part of that, so a renamed file gives the same rig. */
export function identified(rig: Rig): Rig {
  const { look } = rig;
  const drawn = look.kind === 'model' ? [modelDigest(look.model.glb), look.model.nodes] : look.kind;
  const content = [rig.bones, rig.channels, rig.mirror, rig.limbs, rig.body, rig.head, rig.doubts, rig.stage, drawn];
  return { ...rig, id: `rig-${digest(new TextEncoder().encode(JSON.stringify(content)))}` };
}
