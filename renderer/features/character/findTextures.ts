import { plural } from '@manikin/shared/base/text';
import { withTextures } from '@manikin/shared/formats/gltf/textures';
import type { FileRef } from '@manikin/shared/host/host';
import { missingTextures, type RigModel } from '@manikin/shared/model/rig/model';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { currentProject, edit } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { notify } from '../../editor/notices.ts';

/** A part of a path, counted from its end, in a form that ignores what file systems often do. */
function partOf(path: string, fromEnd: number): string | undefined {
  return path.split('/').at(-fromEnd)?.normalize('NFC').toLowerCase();
}

/** Textures are matched by their file names. Of several with one name, only that whose folder's name fits is taken. */
function fileFor(
  path: string,
  wanted: readonly string[],
  folder: FileRef,
  files: readonly FileRef[],
): FileRef | undefined {
  const hasNamesake = wanted.some((other) => other !== path && partOf(other, 1) === partOf(path, 1));
  if (hasNamesake && partOf(path, 2) !== partOf(folder.name, 1)) return undefined;
  return files.find(({ name }) => partOf(name, 1) === partOf(path, 1));
}

function countMissing(rigs: readonly Rig[]): number {
  return rigs.reduce((sum, { look }) => sum + (look.kind === 'model' ? missingTextures(look.model).length : 0), 0);
}

/** Asks for a folder, and brings the textures in it that the project's models lack into them. */
export async function findTextures(): Promise<void> {
  const folder = await host.pickFolder('Choose the folder that holds the textures', 'open');
  if (!folder) return;
  const files = await host.listFolder(folder.handle);
  const mended = new Map<RigModel, RigModel>();
  for (const { look } of currentProject().rigs) {
    if (look.kind !== 'model') continue;
    const wanted = missingTextures(look.model);
    const model = await withTextures(look.model, async (path) => {
      const file = fileFor(path, wanted, folder, files);
      return file ? (await host.read(file.handle)).bytes : null;
    });
    if (model !== look.model) mended.set(look.model, model);
  }
  if (mended.size === 0) {
    notify(`${folder.name} holds none of the missing textures.`, 'warning');
    return;
  }
  const before = countMissing(currentProject().rigs);
  edit('Find textures', (project) => {
    const rigs = project.rigs.map((rig): Rig => {
      const model = rig.look.kind === 'model' && mended.get(rig.look.model);
      return model ? { ...rig, look: { kind: 'model', model } } : rig;
    });
    const sequences = project.sequences.map((sequence) => {
      const rig = rigs[project.rigs.indexOf(sequence.rig)] ?? sequence.rig;
      return rig === sequence.rig ? sequence : { ...sequence, rig };
    });
    return { ...project, rigs, sequences };
  });
  const left = countMissing(currentProject().rigs);
  notify(`Found ${plural(before - left, 'texture')}.${left > 0 ? ` Still missing: ${left}.` : ''}`);
}
