import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Suggestion, suggestTransitions } from '@manikin/shared/tools/transitions/suggest';
import { keptWorker, withoutModel } from '../../editor/worker.ts';

const inWorker = keptWorker<typeof suggestTransitions>(
  () => new Worker(new URL('./suggest.worker.ts', import.meta.url), { type: 'module' }),
);

/** Off the page's thread, since a pair of gaits takes a noticeable time. */
export function suggest(from: Sequence, to: Sequence): Promise<Suggestion[]> {
  const rig = withoutModel(from.rig);
  return inWorker((remote) => remote({ ...from, rig }, { ...to, rig }));
}
