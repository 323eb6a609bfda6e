import { addSequences } from '../../edit/project.ts';
import type { RotDialect } from '../../evaluate/manedit/rotFile.ts';
import { EMPTY_PROJECT, type Project } from '../../model/project/project.ts';
import { withoutExtension } from '../common/fileRules.ts';
import { readRot } from './read.ts';
import { sequenceFromRot } from './toSequence.ts';

/** A `.ROT` file as a project of one sequence, named after the file. */
export function openRot(bytes: Uint8Array, fileName: string): { project: Project; dialect: RotDialect } {
  const file = readRot(bytes, fileName);
  const project = addSequences(EMPTY_PROJECT, [sequenceFromRot(file, withoutExtension(fileName))]);
  return { project, dialect: file.dialect };
}
