import { removeExtensions } from './container.ts';
import type { GltfJson } from './schema.ts';

const POINTER = 'KHR_animation_pointer';
const TO_NODE = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights)$/;

/**
 * Turns the channels that reach a node's transform or morph weights through `KHR_animation_pointer` into plain ones.
 * Those that animate anything else, such as a colour, stay as they are.
 */
export function resolveNodePointers(json: GltfJson): void {
  const channels = json.animations.flatMap((animation) => animation.channels);
  for (const channel of channels) {
    const [, node, path] = TO_NODE.exec(String(Object(channel.target.extensions)[POINTER]?.pointer)) ?? [];
    if (path) channel.target = { node: Number(node), path };
  }
  const isUsed = channels.some(({ target }) => target.path === 'pointer');
  if (!isUsed && json.extensionsUsed.includes(POINTER)) removeExtensions(json, [POINTER]);
}
