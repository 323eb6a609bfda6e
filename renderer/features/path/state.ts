import { hasPlainPath } from '@manikin/shared/model/sequence/path';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import { useFloor } from '../../editor/floor.ts';
import { shownSequence } from '../../editor/stage.ts';

export const usePathTool = fleetingStore({ isOn: false });

/** The sequence whose path is drawn on the floor: while it is being edited, or if it is more than a speed. */
export function drawnSequence(): Sequence | undefined {
  const sequence = shownSequence();
  if (!sequence || !hasFigure(sequence) || useFloor.getState().mode === 'still') return undefined;
  return usePathTool.getState().isOn || !hasPlainPath(sequence) ? sequence : undefined;
}
