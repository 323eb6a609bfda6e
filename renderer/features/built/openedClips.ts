import { fleetingStore } from '../../editor/createStore.ts';
import { standAt } from '../../editor/floor.ts';
import { setPoseSource } from '../../editor/playback.ts';
import type { OpenedClip } from './clipFile.ts';

/** The built files that were last opened together. They are for looking at, and are no part of the document. */
export const useOpenedClips = fleetingStore<{ clips: readonly OpenedClip[]; shown: OpenedClip | null }>({
  clips: [],
  shown: null,
});

export const CLIP_OWNER = 'clip file';

export function showClip(shown: OpenedClip): void {
  useOpenedClips.setState({ shown });
  setPoseSource({
    owner: CLIP_OWNER,
    label: `Previewing ${shown.name}`,
    rig: shown.rig,
    timing: { duration: 1000 * (shown.clip?.duration ?? 0), loops: shown.clip?.loop ?? false },
    write: (out, time, elapsed) => standAt(shown.write(time, elapsed, out), shown.clip?.loop),
  });
}
