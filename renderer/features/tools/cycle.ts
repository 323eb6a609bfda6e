import type { LimbKind, Side } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { committedProject } from '../../editor/document.ts';

/** The side that is kept when limbs are linked. */
export const useLinkSource = fleetingStore<{ side: Side }>({ side: 'right' });

export function hasLimbs({ rig }: Sequence, kind: LimbKind): boolean {
  return rig.limbs.some((limb) => limb.kind === kind);
}

/** The sequences that this one can be combined with. */
export function othersOnRig({ id, rig }: Sequence): Sequence[] {
  return committedProject().sequences.filter((other) => other.id !== id && other.rig.id === rig.id);
}
