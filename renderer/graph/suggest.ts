import type { Suggestion, suggestTransitions } from '@manikin/shared/graph/suggest';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { type Remote, wrap } from 'comlink';

let remote: Remote<typeof suggestTransitions> | undefined;

/** Off the page's thread, since a pair of gaits takes a noticeable time. */
export function suggest(from: Sequence, to: Sequence): Promise<Suggestion[]> {
  remote ??= wrap<typeof suggestTransitions>(
    new Worker(new URL('./suggest.worker.ts', import.meta.url), { type: 'module' }),
  );
  // A model's meshes and textures play no part, and would be copied on every call.
  const rig = { ...from.rig, look: { kind: 'bones' } as const };
  return remote({ ...from, rig }, { ...to, rig });
}
