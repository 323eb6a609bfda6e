import { fileError, messageOf } from '@manikin/shared/base/errors';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import type { FileRef } from '@manikin/shared/host/host';
import { BUILT_IN_RIGS } from '@manikin/shared/model/rig/builtIn';
import type { Clip } from '@manikin/shared/runtime/clip/clip';
import { openClip } from '@manikin/shared/runtime/clip/openClip';
import { openSkeleton, type Skeleton } from '@manikin/shared/runtime/clip/skeleton';
import { currentProject } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { releaseStage } from '../../editor/playback.ts';
import type { Opener } from '../files/index.ts';
import { type OpenedClip, previewClip } from './clipFile.ts';
import { CLIP_OWNER, showClip, useOpenedClips } from './openedClips.ts';

/** Each file's skeleton is read once, however many clips lie beside it. */
type SkeletonCache = Map<string, Promise<Skeleton>>;

function readSkeleton(file: FileRef, cache: SkeletonCache): Promise<Skeleton> {
  const reading = cache.get(file.handle) ?? host.read(file.handle).then(({ bytes }) => openSkeleton(bytes, file.name));
  cache.set(file.handle, reading);
  return reading;
}

function preview(file: FileRef, skeleton: Skeleton, clip: Clip | null): OpenedClip {
  return previewClip(file.name, skeleton, clip, [...BUILT_IN_RIGS, ...currentProject().rigs]);
}

/** `given` are the skeleton files that were opened with it. */
async function openClipFile(file: FileRef, given: readonly FileRef[], cache: SkeletonCache): Promise<OpenedClip> {
  const clip = openClip((await host.read(file.handle)).bytes, file.name);
  const faults = new Set<string>();
  for (const candidate of [...given, ...(await host.skeletonsBeside(file.handle))]) {
    const skeleton = await readSkeleton(candidate, cache).catch((error) => void faults.add(messageOf(error)));
    if (skeleton && clip.fits(skeleton)) return preview(file, skeleton, clip);
  }
  const cause = 'the .skeleton that it was built for is not in its folder. Put it there, or open both together.';
  throw fileError(file.name, null, [cause, ...faults].join(' '));
}

/** Clips play on their skeletons. Skeletons that come without clips stand at rest. */
export const openBuiltFiles: Opener['open'] = async (files, fail) => {
  const cache: SkeletonCache = new Map();
  const skeletons = files.filter(({ name }) => extensionOf(name) === 'skeleton');
  const clips = files.filter((file) => !skeletons.includes(file));
  const opened: OpenedClip[] = [];
  for (const file of clips.length > 0 ? clips : skeletons) {
    try {
      opened.push(
        clips.length > 0
          ? await openClipFile(file, skeletons, cache)
          : preview(file, await readSkeleton(file, cache), null),
      );
    } catch (error) {
      fail(file, error);
    }
  }
  if (opened.length === 0) return;
  releaseStage(CLIP_OWNER);
  useOpenedClips.setState({ clips: opened });
  showClip(opened[0]);
};
