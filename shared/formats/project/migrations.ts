import { DEFAULT_FRAME_RATE } from '../../model/project/project.ts';
import type { Migration, Unchecked } from '../migrate.ts';

function fromVersion1(project: Unchecked): Unchecked {
  return {
    ...project,
    frameRate: DEFAULT_FRAME_RATE,
  };
}

/** From each released version of `.manikin` to the next, oldest first. A released step never changes its meaning. */
export const PROJECT_MIGRATIONS: readonly Migration[] = [fromVersion1];
