import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import type { GaitStyle } from '@manikin/shared/model/sequence/gait';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { newGait } from '@manikin/shared/tools/gait/newGait';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { fleshOf } from '@manikin/shared/tools/weight/flesh';
import { launchWalk } from './launchWalk.ts';
import { waveSample } from './wave.ts';

export interface Sample {
  readonly name: string;
  create(): Sequence;
}

function generated(name: string, clip: string, style: GaitStyle = 'neutral'): Sample {
  const flesh = (): ReturnType<typeof fleshOf> => fleshOf(HUMAN_RIG, skinOf(HUMAN_RIG));
  return { name, create: () => ({ ...newGait(HUMAN_RIG, clip, styleSettings(style), { flesh: flesh() }), name }) };
}

/** Sequences of the built-in human. */
export const SAMPLES: readonly Sample[] = [
  { name: 'Walk', create: launchWalk },
  generated('Run', 'Run'),
  generated('Sprint', 'Sprint'),
  generated('Sneak', 'Walk', 'sneaky'),
  generated('Limp', 'Walk', 'limping'),
  generated('Strafe', 'WalkLeft'),
  { name: 'Wave', create: waveSample },
];
