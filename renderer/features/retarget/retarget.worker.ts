import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Adjustments } from '@manikin/shared/tools/retarget/adjustments';
import { type LimbError, retargetErrors } from '@manikin/shared/tools/retarget/errors';
import { retarget } from '@manikin/shared/tools/retarget/retarget';
import { expose } from '../../editor/workerSide.ts';

export interface Retargeted {
  readonly sequence: Sequence;
  readonly errors: readonly LimbError[];
}

const jobs = {
  retarget(source: Sequence, rig: Rig, adjustments: Adjustments): Retargeted {
    const sequence = retarget(source, rig, adjustments);
    return { sequence, errors: retargetErrors(source, sequence) };
  },
};
export type Jobs = typeof jobs;

expose(jobs);
