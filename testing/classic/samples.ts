import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { runSample } from './run.ts';
import { perform } from './score.ts';
import { FALL, IDLE, KNEEL, TURN, WAVE } from './scores.ts';
import { walkSample } from './walk.ts';

export interface Sample {
  readonly name: string;
  create(): Sequence;
}

/** Sequences of the classic figure with keys alone, and no holds. Both gaits start as the right foot lands; the rest start from Idle's pose. */
export const SAMPLES: readonly Sample[] = [
  { name: IDLE.name, create: () => perform(IDLE) },
  { name: 'Walk', create: walkSample },
  { name: 'Run', create: runSample },
  ...[KNEEL, WAVE, TURN, FALL].map((score) => ({ name: score.name, create: () => perform(score) })),
];
