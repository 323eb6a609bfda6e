import { DEFAULT_FRAME_RATE } from '../../model/project/project.ts';
import { eachRecord, type Migration, type Unchecked } from '../migrate.ts';

function sequenceFromVersion1(sequence: Unchecked): Unchecked {
  return { ...sequence, sideways: 0, turnRate: 0, path: [] };
}

function fromVersion1(project: Unchecked): Unchecked {
  return {
    ...project,
    frameRate: DEFAULT_FRAME_RATE,
    sequences: eachRecord(project.sequences, sequenceFromVersion1),
  };
}

/** From each released version of `.manikin` to the next, oldest first. A released step never changes its meaning. */
export const PROJECT_MIGRATIONS: readonly Migration[] = [fromVersion1];
