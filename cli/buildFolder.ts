// A folder may hold the builds of several characters. Their graph files say which files are whose.

import { basename, join } from 'node:path';
import { listFiles, readBytes } from '@manikin/files/read';
import { rigSkeleton } from '@manikin/shared/formats/clip/source';
import { extensionOf } from '@manikin/shared/formats/common/fileRules';
import { safeFileStem } from '@manikin/shared/formats/export/fileNames';
import { GRAPH_EXTENSION } from '@manikin/shared/formats/outputTypes';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { readGraph } from '@manikin/shared/runtime/controller/readGraph';

interface EarlierBuild {
  /** What its skeleton and graph are called, in lower case. */
  readonly stem: string;
  /** Whether its skeleton is one of those being built now. */
  readonly isSameRig: boolean;
  /** File names, of those that are still there. */
  readonly clips: readonly string[];
}

export interface BuildNames {
  readonly baseName: string;
  /** Clip files of other builds, which this one must leave alone. */
  readonly takenNames: readonly string[];
  /** Clip files that were built for a skeleton that this build replaces with another. */
  readonly outdated: readonly string[];
}

interface BuildSource {
  readonly baseName: string;
  /** Whether the name is only the folder's, and so says nothing of whose build it is. */
  readonly isFolderName: boolean;
  /** Whether each sequence has a file of its own, so that a clip of its name on its rig is an older build of it. */
  readonly areLooseFiles: boolean;
  readonly sequences: readonly Sequence[];
}

async function earlierBuilds(folder: string, skeletons: readonly Uint8Array[]): Promise<EarlierBuild[]> {
  const paths = await listFiles(folder).catch((): string[] => []);
  const present = new Set(paths.map((path) => basename(path)));
  const builds: EarlierBuild[] = [];
  for (const path of paths.filter((each) => each.endsWith(GRAPH_EXTENSION))) {
    // A graph that cannot be read, or has lost its skeleton, is not one that this build could break.
    const graph = await readBytes(path)
      .then((bytes) => readGraph(bytes))
      .catch(() => null);
    if (!graph || !present.has(graph.skeleton) || extensionOf(graph.skeleton) !== 'skeleton') continue;
    const skeleton = await readBytes(join(folder, graph.skeleton));
    builds.push({
      stem: basename(path, GRAPH_EXTENSION).toLowerCase(),
      isSameRig: skeletons.some((each) => Buffer.compare(each, skeleton) === 0),
      clips: graph.sequences.flatMap(({ clip }) => (clip !== null && present.has(clip) ? [clip] : [])),
    });
  }
  return builds;
}

/** Names a build's files so that it replaces its own earlier ones, and no other character's. */
export async function nameBuild(folder: string, source: BuildSource): Promise<BuildNames> {
  const rigs = [...new Set(source.sequences.map(({ rig }) => rig))];
  const builds = await earlierBuilds(
    folder,
    rigs.map((rig) => rigSkeleton(rig).bytes),
  );
  const stemOf = (name: string): string => safeFileStem(name).toLowerCase();
  const replacedBy = (name: string): EarlierBuild[] => {
    const stems = [name, ...rigs.map((rig) => `${name} ${rig.name}`)].map(stemOf);
    return builds.filter(({ stem }) => stems.includes(stem));
  };
  const isStranger = ({ stem, isSameRig, clips }: EarlierBuild): boolean => {
    const own = new Set(
      source.sequences.flatMap(({ name }) => [name, `${stem} ${name}`].map((each) => `${stemOf(each)}.clip`)),
    );
    return !isSameRig && clips.length > 0 && !clips.some((clip) => own.has(clip.toLowerCase()));
  };
  let { baseName } = source;
  for (let copy = 2; source.isFolderName && replacedBy(baseName).some(isStranger); copy++) {
    baseName = `${source.baseName} ${copy}`;
  }
  const replaced = replacedBy(baseName);
  const others = builds.filter((build) => !replaced.includes(build) && !(build.isSameRig && source.areLooseFiles));
  return {
    baseName,
    takenNames: others.flatMap(({ clips }) => clips),
    outdated: replaced.flatMap(({ isSameRig, clips }) => (isSameRig ? [] : clips)),
  };
}
