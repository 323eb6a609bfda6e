import { join, posix } from 'node:path';
import { readSibling } from '@manikin/files/read';
import { withTextures } from '@manikin/shared/formats/gltf/textures';
import type { Project } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';

/** A project does not know where its model came from, so a texture is looked for by its file name alone. */
async function findTexture(address: string, folders: readonly string[]): Promise<Uint8Array | null> {
  const name = posix.basename(address);
  for (const folder of folders) {
    const bytes = await readSibling(join(folder, 'any'), name).catch(() => null);
    if (bytes) return bytes;
  }
  return null;
}

/** Gives a project's models those of their missing textures that are in folders which the user has allowed. */
export async function withTexturesFrom(project: Project, folders: readonly string[]): Promise<Project> {
  const found = new Map<Rig, Rig>();
  for (const rig of project.rigs) {
    if (rig.look.kind !== 'model') continue;
    const model = await withTextures(rig.look.model, (address) => findTexture(address, folders));
    if (model !== rig.look.model) found.set(rig, { ...rig, look: { ...rig.look, model } });
  }
  const textured = (rig: Rig): Rig => found.get(rig) ?? rig;
  return {
    ...project,
    rigs: project.rigs.map(textured),
    sequences: project.sequences.map((sequence) => ({ ...sequence, rig: textured(sequence.rig) })),
  };
}
