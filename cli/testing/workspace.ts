import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readProject } from '@manikin/shared/formats/project/read';
import type { Project } from '@manikin/shared/model/project/project';
import { scratchFolder } from '../../testing/scratchFolder.ts';

export const BUILT_COMMAND = join(import.meta.dirname, '../../dist/cli/main.js');

/** A scratch folder, and the built command run in it. Paths are from the folder. */
export interface Workspace {
  readonly folder: string;
  /** The words of `line` come first, then `more`, which may hold spaces. */
  run(line: string, ...more: string[]): { status: number | null; stdout: string; stderr: string };
  write(path: string, content: string | Uint8Array): void;
  bytes(path: string): Uint8Array;
  text(path: string): string;
  project(path: string): Project;
  /** Empty for a folder that does not exist. */
  list(path?: string): string[];
}

export function workspace(files: Record<string, string | Uint8Array> = {}): Workspace {
  const folder = scratchFolder();
  const at = (path: string): string => join(folder, path);
  const space: Workspace = {
    folder,
    run: (line, ...more) =>
      spawnSync(process.execPath, [BUILT_COMMAND, ...line.split(' '), ...more], {
        cwd: folder,
        encoding: 'utf8',
        timeout: 100_000,
      }),
    write(path, content): void {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), content);
    },
    bytes: (path) => new Uint8Array(readFileSync(at(path))),
    text: (path) => readFileSync(at(path), 'utf8'),
    project: (path) => readProject(space.bytes(path), path),
    list: (path = '.') => (existsSync(at(path)) ? readdirSync(at(path)).sort() : []),
  };
  for (const [path, content] of Object.entries(files)) space.write(path, content);
  return space;
}
