import { fleetingStore } from '../../editor/createStore.ts';
import { selectSequence } from '../../editor/selection.ts';
import { setPoseSource } from '../../editor/stage.ts';

export const useLibrary = fleetingStore({
  /** The id of the sequence whose name is being typed. */
  renaming: null as string | null,
  startScreenShown: true,
});

export function hideStartScreen(): void {
  if (useLibrary.getState().startScreenShown) useLibrary.setState({ startScreenShown: false });
}

/** For an edit that is only a look at a sample. */
export function keepingStartScreen(work: () => void): void {
  const { startScreenShown } = useLibrary.getState();
  work();
  useLibrary.setState({ startScreenShown });
}

/** Selects a sequence, taking the figure back from a mix or a drive so that it is seen. */
export function showSequence(id: string): void {
  setPoseSource(null);
  selectSequence(id);
}
