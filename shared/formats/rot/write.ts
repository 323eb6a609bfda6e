import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { ANYTHING, only, requireShape } from '../../base/shape.ts';
import { formatCount } from '../../base/text.ts';
import { loadedRootValue, type RotFile } from '../../evaluate/manedit/rotFile.ts';

export interface WriteRotOptions {
  /** Passes the first two root values through MANEDIT's load and save, which takes 1 off most of them. */
  readonly maneditRounding?: boolean;
}

const OPTIONS = only({ maneditRounding: ANYTHING });

function headerLine({ dialect, typeLetter, frameCount, duration, speed, rawHeader }: RotFile): string {
  const fields =
    dialect === 'raw'
      ? [`I${typeLetter}`, frameCount, duration, ...rawHeader]
      : [`H${typeLetter}`, frameCount, duration, speed];
  return `${fields.join(' ')}\r\n`;
}

/**
 * Writes the H dialect, byte for byte as MANEDIT does. A raw file keeps its own signature and header.
 * @throws InputError if a value is too large for the file to be reopened.
 */
export function writeRot(file: RotFile, options: WriteRotOptions = {}): Uint8Array {
  requireShape(OPTIONS, options, 'options');
  const { maneditRounding = false } = options;
  const lines = [headerLine(file)];
  for (let frame = 0; frame < file.frameCount; frame++) {
    const row = Array.from(file.row(frame));
    if (maneditRounding && file.dialect !== 'raw') {
      for (const column of [0, 1]) row[column] = Math.trunc((loadedRootValue(row[column]) * 1024) / 1048);
    }
    const tooLarge = row.find((value) => Math.abs(value) > LIMITS.rotValue);
    if (tooLarge !== undefined) {
      throw new InputError(
        `Frame ${frame} holds ${formatCount(tooLarge)}, past the .ROT limit of ±${formatCount(LIMITS.rotValue)}.`,
      );
    }
    lines.push(`${row.join(' ')} \r\n`);
  }
  return new TextEncoder().encode(lines.join(''));
}
