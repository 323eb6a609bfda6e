import { strFromU8, strToU8 } from 'fflate';
import { ensure, Fault, type Path } from './fault.ts';

/** As Base64. */
export function storeGlb(glb: Uint8Array): string {
  return btoa(strFromU8(glb, true));
}

export function loadGlb(base64: string, path: Path): Uint8Array {
  let binary: string;
  try {
    binary = atob(base64);
  } catch {
    throw new Fault(path, 'the model is not valid Base64.');
  }
  const glb = strToU8(binary, true);
  const isWhole = glb.length > 12 && new DataView(glb.buffer).getUint32(8, true) === glb.length;
  ensure(binary.startsWith('glTF') && isWhole, path, 'the model is not a whole binary glTF.');
  return glb;
}
