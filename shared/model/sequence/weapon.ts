import { figureBone } from '../rig/figure.ts';
import { channelsByBone } from '../rig/structure.ts';
import type { Sequence } from './sequence.ts';
import { firstPoseChannels } from './trackLayout.ts';

/** The mannequin holds its weapon only in sequences that turn it. */
export function usesWeapon(sequence: Sequence): boolean {
  const { rig, tracks } = sequence;
  if (rig.look.kind !== 'mannequin') return false;
  return channelsByBone(rig)[figureBone('weapon')].some((channel) =>
    firstPoseChannels(sequence).some((first) =>
      tracks[first + channel].chunks.some(({ values }) => values.some((value) => value !== 0)),
    ),
  );
}
