import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { lockFeet } from '@manikin/shared/tools/feet/lockFeet';
import { expose } from '../../editor/workerSide.ts';

const solver = {
  /** Null if nothing changed, which a copy would not show. */
  lockFeet(sequence: Sequence): Sequence | null {
    const locked = lockFeet(sequence);
    return locked === sequence ? null : locked;
  },
};

export type Solver = typeof solver;

expose(solver);
