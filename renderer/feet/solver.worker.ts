import { lockFeet } from '@manikin/shared/feet/lockFeet';
import { newGait } from '@manikin/shared/gait/newGait';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { expose } from 'comlink';

const solver = {
  newGait,
  /** Null if nothing changed, which a copy would not show. */
  lockFeet(sequence: Sequence): Sequence | null {
    const locked = lockFeet(sequence);
    return locked === sequence ? null : locked;
  },
};

export type Solver = typeof solver;

expose(solver);
