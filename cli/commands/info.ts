import { rounded } from '@manikin/shared/base/math/scalar';
import { keyCountOf } from '@manikin/shared/model/sequence/sequence';
import { forEachInput, type Input } from '../inputs.ts';
import { note, printJson, printTable } from '../terminal.ts';

interface SequenceInfo {
  readonly file: string;
  readonly format: string;
  readonly dialect: string | null;
  readonly name: string;
  readonly type: string;
  readonly frames: number;
  readonly duration: number;
  readonly speed: number;
  readonly rig: string;
  readonly bones: number;
  readonly keys: number;
}

function describe({ path, format, dialect, project }: Input): SequenceInfo[] {
  if (project.sequences.length === 0) note(`${path}: it has no sequences.`);
  return project.sequences.map((sequence) => ({
    file: path,
    format,
    dialect,
    name: sequence.name,
    type: sequence.type,
    frames: sequence.frameCount,
    duration: sequence.duration,
    speed: sequence.speed,
    rig: sequence.rig.name,
    bones: sequence.rig.bones.length,
    keys: keyCountOf(sequence),
  }));
}

export async function info(paths: readonly string[], { json = false }: { json?: boolean }): Promise<void> {
  const found: SequenceInfo[] = [];
  await forEachInput(paths, (input) => found.push(...describe(input)));
  if (json) return printJson(found);
  printTable(
    ['File', 'Format', 'Sequence', 'Type', 'Frames', 'ms', 'mm/s', 'Rig'],
    found.map(({ file, format, dialect, name, type, frames, duration, speed, rig }) => [
      file,
      dialect ? `ROT ${dialect}` : format,
      name,
      type,
      frames,
      rounded(duration, 1),
      speed,
      rig,
    ]),
  );
}
