import { NO_IDS } from '../../model/project/ids.ts';
import { DEFAULT_FRAME_RATE } from '../../model/project/project.ts';
import { eachRecord, type Migration, type Unchecked } from '../common/migrate.ts';

function sequenceFromVersion1(sequence: Unchecked): Unchecked {
  return { ...sequence, sideways: 0, turnRate: 0, path: [], layers: [], holds: [], props: [] };
}

function limbFromVersion1({ upper, middle, ...limb }: Unchecked): Unchecked {
  return { ...limb, bones: [upper, middle], tip: { bone: limb.end, point: [0, 0, 0] }, followers: [] };
}

function rigFromVersion1(rig: Unchecked): Unchecked {
  return { ...rig, limbs: eachRecord(rig.limbs, limbFromVersion1) };
}

function fromVersion1({ exportSettings, ...project }: Unchecked): Unchecked {
  return {
    ...project,
    frameRate: DEFAULT_FRAME_RATE,
    rigs: eachRecord(project.rigs, rigFromVersion1),
    sequences: eachRecord(project.sequences, sequenceFromVersion1),
    propModels: [],
    folders: [],
    collapsedFolders: [],
    exports: eachRecord(exportSettings ? [exportSettings] : [], (settings) => ({ ...settings, inPlace: false })),
    // Loading counts on past the ids in use.
    lastIds: NO_IDS,
  };
}

/** From each released version of `.manikin` to the next, oldest first. A released step never changes its meaning. */
export const PROJECT_MIGRATIONS: readonly Migration[] = [fromVersion1];
