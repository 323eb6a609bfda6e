import type { Matrices } from '@manikin/shared/base/math/matrix';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { fleetingStore } from '../../editor/createStore.ts';
import type { Preview } from '../../editor/features.ts';
import { SMOOTH_PREVIEW } from '../../editor/stage.ts';

export interface BuiltSequence {
  readonly sequence: Sequence;
  /** Fills each bone's stage matrix for a time in ms. */
  readonly play: (time: number, out: Matrices) => void;
}

export const useBuilt = fleetingStore<{ built: BuiltSequence | null }>({ built: null });

/** Shows the smooth pose until the sequence, as it now is, has been built. So posing never waits for a build. */
export const BUILT_PREVIEW: Preview = {
  id: 'built',
  title: 'Built',
  hint: "The exported .clip as the runtime plays it, with the last export's settings",
  order: 20,
  suits: hasFigure,
  write(sequence: Sequence, timeMs: number, out: Matrices): void {
    const { built } = useBuilt.getState();
    if (built?.sequence === sequence) built.play(timeMs, out);
    else SMOOTH_PREVIEW.write(sequence, timeMs, out);
  },
};
