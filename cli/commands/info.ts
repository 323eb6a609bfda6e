import type { Placement } from '@manikin/shared/base/math/placement';
import { rounded } from '@manikin/shared/base/math/scalar';
import { placementAt, steadyVelocity, travelBetween } from '@manikin/shared/evaluate/path';
import { hasPathKeys } from '@manikin/shared/model/sequence/path';
import { keyCountOf, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { forEachInput, type Input, type InputOptions } from '../inputs.ts';
import { note, printJson, printTable } from '../terminal.ts';
import { bodyMove, shownPlacement } from '../travel.ts';

/** In mm and degrees. */
interface PathInfo {
  /** The steady travel beside the speed, a second. */
  readonly sideways: number;
  readonly turnRate: number;
  readonly keyed: boolean;
  readonly start: Placement;
  /** From the start to the end, or over one lap, as the figure sees it at the start. */
  readonly move: Placement;
  /** The same, of the travel that is keyed in the body and not in the path. */
  readonly bodyMove: Placement;
}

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
  readonly path: PathInfo;
}

function describePath(sequence: Sequence): PathInfo {
  return {
    sideways: sequence.sideways,
    turnRate: shownPlacement(steadyVelocity(sequence)).heading,
    keyed: hasPathKeys(sequence),
    start: shownPlacement(placementAt(sequence, 0)),
    move: shownPlacement(travelBetween(sequence, 0, sequence.duration)),
    bodyMove: shownPlacement(bodyMove(sequence)),
  };
}

/** "1400 mm forward, 90° left". Empty for no move. */
function inWords({ x, z, heading }: Placement): string {
  const part = (value: number, unit: string, positive: string, negative: string): string[] => {
    const size = rounded(Math.abs(value), 0);
    return size === 0 ? [] : [`${size}${unit} ${value > 0 ? positive : negative}`];
  };
  return [
    ...part(z, ' mm', 'forward', 'back'),
    ...part(x, ' mm', 'left', 'right'),
    ...part(heading, '°', 'left', 'right'),
  ].join(', ');
}

function travelInWords({ move, bodyMove }: PathInfo): string {
  const [path, body] = [move, bodyMove].map(inWords);
  return [path, body && `in the body: ${body}`].filter(Boolean).join('; ');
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
    path: describePath(sequence),
  }));
}

export async function info(paths: readonly string[], options: InputOptions & { json?: boolean }): Promise<void> {
  const found: SequenceInfo[] = [];
  await forEachInput(paths, options, (input) => found.push(...describe(input)));
  if (options.json) return printJson(found);
  printTable(
    ['File', 'Format', 'Sequence', 'Type', 'Frames', 'ms', 'mm/s', 'Rig', 'Travel'],
    found.map(({ file, format, dialect, name, type, frames, duration, speed, rig, path }) => [
      file,
      dialect ? `ROT ${dialect}` : format,
      name,
      type,
      frames,
      rounded(duration, 1),
      speed,
      rig,
      travelInWords(path),
    ]),
  );
}
