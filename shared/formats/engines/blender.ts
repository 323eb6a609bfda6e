import { packGlb } from '../gltf/container.ts';
import type { EngineFiles, EngineSource } from './source.ts';

/** Blender keeps a glTF's keys and its model as they are. */
export function blenderFiles({ stem, figure, frameRate }: EngineSource): EngineFiles {
  return {
    files: [{ name: `${stem}.glb`, bytes: packGlb(figure.asset) }],
    notes: [`Set Blender's frame rate to ${frameRate} before you import, and the keys will lie on its frames.`],
  };
}
