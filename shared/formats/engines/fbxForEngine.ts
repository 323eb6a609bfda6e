import { rootedSkeleton } from '../export/skeleton.ts';
import { type WrittenFbx, writeFbx } from '../fbx/write/write.ts';
import { type EngineSource, standing } from './source.ts';

/** The FBX, standing on the floor. It has the same root on top with root motion and without. */
export async function fbxForEngine({
  figure,
  rig,
  stem,
  frameRate,
}: EngineSource): Promise<WrittenFbx & { root: string }> {
  const rooted = rootedSkeleton(rig);
  const root = rooted.rig.bones[rooted.root].name;
  const hasRoot = figure.skeleton.root >= 0;
  const written = await writeFbx(figure.asset, {
    frameRate,
    stem,
    placement: standing(rig),
    addedRoot: hasRoot ? undefined : root,
  });
  return { ...written, root: written.names.get(figure.nodes[figure.skeleton.root]) ?? root };
}
