import type { HeldJoint } from '@manikin/shared/edit/holds';
import { confirmTyping } from '../ui/typing.ts';
import { fleetingStore } from './createStore.ts';
import { onProjectReplaced } from './document.ts';
import { activeSequence } from './selection.ts';

/** Holds have no ids. One stays selected for as long as its place in the list has a hold of the same joint. */
interface ChosenHold extends HeldJoint {
  readonly sequence: string;
  readonly index: number;
}

const useChosen = fleetingStore<{ hold: ChosenHold | null }>({ hold: null });
onProjectReplaced(() => useChosen.setState({ hold: null }));

/** An index into the active sequence's holds, or −1. */
export function selectedHold(): number {
  const [sequence, { hold }] = [activeSequence(), useChosen.getState()];
  const found = hold && sequence?.id === hold.sequence ? sequence.holds[hold.index] : undefined;
  return hold && found?.limb === hold.limb && found.joint === hold.joint ? hold.index : -1;
}

export function selectHold(index: number): void {
  const sequence = activeSequence();
  const hold = sequence?.holds[index];
  if (hold ? index === selectedHold() : useChosen.getState().hold === null) return;
  confirmTyping();
  useChosen.setState({
    hold: sequence && hold ? { sequence: sequence.id, index, limb: hold.limb, joint: hold.joint } : null,
  });
}
