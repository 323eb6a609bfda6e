import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { newGait } from '@manikin/shared/tools/gait/newGait';
import { usualGait } from '@manikin/shared/tools/gait/settings';
import { perform } from './score.ts';
import { FALL, IDLE, KNEEL, TURN, WAVE } from './scores.ts';
import { walkSample } from './walk.ts';

export interface Sample {
  readonly name: string;
  create(): Sequence;
}

/** Our own sequences for the classic figure. Both gaits start as the right foot lands; the rest start from Idle's pose. */
export const SAMPLES: readonly Sample[] = [
  { name: IDLE.name, create: () => perform(IDLE) },
  { name: 'Walk', create: walkSample },
  { name: 'Run', create: () => newGait(CLASSIC_RIG, usualGait(CLASSIC_RIG, 'run')) },
  ...[KNEEL, WAVE, TURN, FALL].map((score) => ({ name: score.name, create: () => perform(score) })),
];
