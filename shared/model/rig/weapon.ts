import type { Sequence } from '../sequence/sequence.ts';
import { figureBone } from './figure.ts';
import { channelsByBone } from './structure.ts';

/** The mannequin holds its weapon only in sequences that turn it. */
export function usesWeapon({ rig, tracks }: Sequence): boolean {
  if (rig.look.kind !== 'mannequin') return false;
  return channelsByBone(rig)[figureBone('weapon')].some((channel) =>
    tracks[channel].chunks.some(({ values }) => values.some((value) => value !== 0)),
  );
}
