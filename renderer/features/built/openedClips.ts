import { fleetingStore } from '../../editor/createStore.ts';
import { stage } from '../../editor/stage.ts';
import type { OpenedClip } from './clipFile.ts';
import { perform } from './transport.ts';

/** The built files that were last opened together. They are for looking at, and are no part of the document. */
export const useOpenedClips = fleetingStore<{ clips: readonly OpenedClip[]; shown: OpenedClip | null }>({
  clips: [],
  shown: null,
});

export const CLIP_OWNER = 'clip file';

export function showClip(shown: OpenedClip): void {
  useOpenedClips.setState({ shown });
  perform({
    owner: CLIP_OWNER,
    label: `Previewing ${shown.name}`,
    rig: shown.rig,
    duration: 1000 * (shown.clip?.duration ?? 0),
    loops: shown.clip?.loop ?? false,
    write: (time, travelled, out) => {
      const [x, , z] = shown.write(time, travelled, out);
      stage.floorShift.set(-x, -z);
    },
  });
}
