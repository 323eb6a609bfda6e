import { lazy, type ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import type { Feature } from '../../editor/features.ts';
import { poseSource } from '../../editor/playback.ts';
import { activePreview, shownSequence } from '../../editor/stage.ts';
import { registerOpener } from '../files/index.ts';
import { BUILT_PREVIEW } from './builtPreview.ts';
import { CLIP_OWNER } from './openedClips.ts';

const BuiltStatus = lazy(() => import('./BuiltStatus.tsx'));
const ClipBar = lazy(() => import('./ClipBar.tsx'));

registerOpener({
  name: 'Built clips',
  extensions: ['clip', 'skeleton'],
  open: async (files, fail) => (await import('./openBuiltFiles.ts')).openBuiltFiles(files, fail),
});

function Overlay(): ReactNode {
  const showsBuilt = useEditor(() => shownSequence() !== undefined && activePreview() === BUILT_PREVIEW);
  const showsFile = useEditor(() => poseSource()?.owner === CLIP_OWNER);
  return showsFile ? <ClipBar /> : showsBuilt && <BuiltStatus />;
}

export const feature: Feature = { previews: [BUILT_PREVIEW], overlays: [Overlay] };
