import { confirmTyping } from '../ui/typing.ts';
import { fleetingStore } from './createStore.ts';
import { onProjectReplaced } from './document.ts';
import { activeSequence, selectBone } from './selection.ts';

const useChosen = fleetingStore<{ prop: { sequence: string; index: number } | null }>({ prop: null });
onProjectReplaced(() => useChosen.setState({ prop: null }));

/** An index into the active sequence's props, or −1. */
export function selectedProp(): number {
  const [sequence, { prop }] = [activeSequence(), useChosen.getState()];
  return prop && sequence?.id === prop.sequence && prop.index < sequence.props.length ? prop.index : -1;
}

/** A prop takes the handles from the selected joint. */
export function selectProp(index: number): void {
  const sequence = activeSequence();
  if (index < 0 ? useChosen.getState().prop === null : index === selectedProp()) return;
  confirmTyping();
  if (index >= 0) selectBone(-1);
  useChosen.setState({ prop: sequence && index >= 0 ? { sequence: sequence.id, index } : null });
}
