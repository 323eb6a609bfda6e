import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import type { ExportedFile } from '@manikin/shared/formats/export/report';
import { scratchFolder } from './scratchFolder.ts';

/** Tests that need a program skip without it, except under CI, where they fail. */
export function lacksProgram(name: 'blender' | 'assimp'): boolean {
  const lacks = !process.env.CI && spawnSync(name, ['--version']).error !== undefined;
  if (lacks) console.warn(`${name} is not installed, so the tests that read exports with it are skipped.`);
  return lacks;
}

function onDisk({ name, bytes }: ExportedFile): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

/** See readInBlender.py. */
export interface InBlender {
  readonly actions: Record<string, { frames: Record<string, Vec3>[]; offFrame: number; lastBounds: [Vec3, Vec3] }>;
  readonly directions: Record<string, Vec3>;
  readonly heads: Record<string, Vec3>;
  readonly images: readonly [width: number, height: number][];
  readonly shapes: readonly string[];
}

export function readInBlender(files: readonly ExportedFile[], frameRate = 30): InBlender[] {
  const script = join(import.meta.dirname, 'readInBlender.py');
  const options = ['-b', '--factory-startup', '--python-exit-code', '1', '--python', script, '--', String(frameRate)];
  const printed = execFileSync('blender', [...options, ...files.map(onDisk)], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...printed.matchAll(/^FOUND (.*)$/gm)].map(([, json]) => JSON.parse(json));
}

/** A file as the GLB that assimp makes of it. */
export function throughAssimp(file: ExportedFile): Uint8Array {
  const path = onDisk(file);
  execFileSync('assimp', ['export', path, `${path}.glb`, '-fglb2']);
  return new Uint8Array(readFileSync(`${path}.glb`));
}
