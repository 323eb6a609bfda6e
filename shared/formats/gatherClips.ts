import { memoize } from '../base/memoize.ts';
import { plural } from '../base/text.ts';
import { EMPTY_PROJECT, type Project } from '../model/project/project.ts';
import type { RigModel } from '../model/rig/model.ts';
import type { Rig } from '../model/rig/rig.ts';
import { keyCountOf, type Sequence } from '../model/sequence/sequence.ts';
import { adoptClip, missingFreedoms, takeOnSkeleton } from '../tools/rigging/adoptClip.ts';
import { replaceRig, withFreedoms } from '../tools/rigging/correct.ts';
import { restTake } from '../tools/rigging/importTakes.ts';
import { matchSkeleton, type SkeletonMatch } from '../tools/rigging/matchSkeleton.ts';
import { unpackGlb } from './gltf/container.ts';

// A character and its clips usually come as many files. This makes them one rig with many sequences.

/** What tells one character from another with the same skeleton. Empty for a file that has only bones. */
const outfitOfModel = memoize(({ glb }: RigModel): string => {
  const { json } = unpackGlb(glb);
  const shapes = json.meshes.flatMap(({ primitives }) =>
    primitives
      .map(({ attributes }) => json.accessors[attributes.POSITION])
      .map((each) => [each?.count, each?.min, each?.max]),
  );
  const images = json.images.map(({ bufferView = -1, uri }) => json.bufferViews[bufferView]?.byteLength ?? uri);
  const roughly = (_: string, value: unknown): unknown =>
    typeof value === 'number' && value % 1 ? Number(value.toFixed(4)) : value;
  return shapes.length === 0 ? '' : JSON.stringify([shapes, json.materials, images], roughly);
});

function outfitOf({ look }: Rig): string {
  return look.kind === 'model' ? outfitOfModel(look.model) : '';
}

function hasSameModel({ look: a }: Rig, { look: b }: Rig): boolean {
  if (a.kind !== 'model' || b.kind !== 'model') return false;
  return a.model.glb.length === b.model.glb.length && a.model.glb.every((byte, at) => byte === b.model.glb[at]);
}

/**
 * Bare bones go onto any character with their skeleton. Two characters, or two bare skeletons, are one only if they are
 * the same in build and looks.
 */
function matchFor(sequences: readonly Sequence[], host: Rig): SkeletonMatch | undefined {
  const [{ rig }] = sequences;
  const [ours, theirs] = [outfitOf(rig), outfitOf(host)];
  if (ours && ours !== theirs) return undefined;
  // Morph keys live in their own file's model.
  if (ours && sequences.some((each) => each.modelAnimation !== undefined) && !hasSameModel(rig, host)) return undefined;
  const match = matchSkeleton(rig, host);
  if (!match || (theirs && !ours)) return match;
  const keepsEveryBone = rig.bones.every((_, bone) => match.sources.includes(bone));
  return match.hasSameProportions && match.size === 1 && (ours || keepsEveryBone) ? match : undefined;
}

/** Stands in for the clips of a file that has none. */
function isPlaceholder(sequence: Sequence): boolean {
  const { name, frameCount, marks } = sequence;
  return name === restTake().name && frameCount === 1 && marks.length === 0 && keyCountOf(sequence) === 0;
}

export interface Gathered {
  /** For each file, its sequences on the rig that they belong to. None for a character whose clips are in other files. */
  readonly files: readonly (readonly Sequence[])[];
  /** For each file whose clips went onto another's rig, how its skeleton matched. */
  readonly matches: readonly (SkeletonMatch | undefined)[];
  /** For each file, the rig that it has now. */
  readonly rigs: readonly Rig[];
  /** The project's rigs that needed more channels, by their old ids. */
  readonly widened: ReadonlyMap<string, Rig>;
  /** The project's clips that had no character, now on one of the files'. */
  readonly rehomed: readonly Sequence[];
}

interface Guest {
  readonly sequences: readonly Sequence[];
  readonly match: SkeletonMatch;
}

/** The project's bare skeletons with their clips, where nothing else depends on those bones. */
export function waitingClips({ rigs, sequences, poses, graph }: Project): Sequence[][] {
  const connected = new Set(graph.transitions.flatMap(({ from, to }) => [from, to]));
  return rigs
    .filter((rig) => !outfitOf(rig) && !poses.some((pose) => pose.rig === rig.id))
    .map((rig) => sequences.filter((sequence) => sequence.rig.id === rig.id))
    .filter((own) => own.length > 0 && !own.some(({ id }) => connected.has(id)));
}

/**
 * Finds the rig that each imported file's clips belong to: a character among the files, one of the project's, or an
 * earlier file's skeleton. `withGathered` then makes the project ready for them.
 * @param files Each file's sequences, which share a rig.
 * @param rigs The project's.
 * @param waitingSets What `waitingClips` gives for the project.
 */
export function gatherClips(
  files: readonly (readonly Sequence[])[],
  rigs: readonly Rig[],
  waitingSets: readonly (readonly Sequence[])[],
): Gathered {
  const guests = new Map<Rig, Guest[]>(rigs.toReversed().map((rig) => [rig, []]));
  const settle = (sequences: readonly Sequence[], hosts: readonly Rig[]): Rig | undefined => {
    const [best] = hosts
      .flatMap((host) => [matchFor(sequences, host)].flatMap((match) => (match ? { host, match } : [])))
      .map((each) => ({
        ...each,
        rank: 2 * Number(outfitOf(each.host) !== '') + Number(each.match.hasSameProportions),
      }))
      .sort((a, b) => b.rank - a.rank);
    if (best) guests.get(best.host)?.push({ sequences, match: best.match });
    return best?.host;
  };

  const newHosts: Rig[] = [];
  const isDressed = ([{ rig }]: readonly Sequence[]): number => Number(outfitOf(rig) !== '');
  for (const file of files.toSorted((a, b) => isDressed(b) - isDressed(a))) {
    const [{ rig }] = file;
    const hosts = [...newHosts, ...rigs.toReversed()];
    if (hosts.some(({ id }) => id === rig.id) || settle(file, hosts)) continue;
    newHosts.push(rig);
    guests.set(rig, []);
  }
  const characters = newHosts.filter(outfitOf);
  const waiting = waitingSets.filter((own) => !guests.get(own[0].rig)?.length && settle(own, characters));

  const adopted = new Map<readonly Sequence[], readonly Sequence[]>();
  const widened = new Map<string, Rig>();
  for (const [host, own] of guests) {
    const takes = own.map(({ sequences, match }) => sequences.map((each) => takeOnSkeleton(each, host, match)));
    const missing = missingFreedoms(host, takes.flat());
    const rig = missing ? withFreedoms(host, missing) : host;
    if (missing) widened.set(host.id, rig);
    for (const [at, { sequences, match }] of own.entries()) {
      const keepsMorphs = hasSameModel(sequences[0].rig, host);
      const moved = sequences.map((each, index) => ({
        ...adoptClip(each, rig, match, takes[at][index]),
        ...(keepsMorphs && each.modelAnimation !== undefined && { modelAnimation: each.modelAnimation }),
      }));
      adopted.set(sequences, moved);
    }
  }

  const placed = files.map((file) => {
    const [{ rig }] = file;
    const wider = widened.get(rig.id);
    return (
      adopted.get(file) ??
      (wider ? replaceRig({ ...EMPTY_PROJECT, rigs: [rig], sequences: file }, rig, wider).sequences : file)
    );
  });
  const rehomed = waiting.flatMap((own) => adopted.get(own) ?? []);
  const animated = new Set(
    [...placed.flat(), ...rehomed].filter((each) => !isPlaceholder(each)).map(({ rig }) => rig.id),
  );
  return {
    files: placed.map((own) => own.filter((each) => !isPlaceholder(each) || !animated.has(each.rig.id))),
    matches: files.map((file) => [...guests.values()].flat().find(({ sequences }) => sequences === file)?.match),
    rigs: placed.map(([{ rig }]) => rig),
    widened,
    rehomed,
  };
}

/** Says which files' clips went onto a rig, and which of those were made for another body. */
export function describeGathering(rig: Rig, guests: readonly { name: string; match: SkeletonMatch }[]): string[] {
  const listed = (some: typeof guests): string => (some.length === 1 ? some[0].name : plural(some.length, 'file'));
  const others = guests.filter(({ match }) => !match.hasSameProportions);
  return [
    ...(guests.length > 0 ? [`The clips of ${listed(guests)} go onto ${rig.name}, which has the same skeleton.`] : []),
    ...(others.length > 0 ? [`Those of ${listed(others)} were made for other proportions, so check the feet.`] : []),
  ];
}

/** The project with its rigs and its earlier clips as `gatherClips` changed them. The files' sequences are not added. */
export function withGathered(project: Project, { widened, rehomed }: Gathered): Project {
  let result = project;
  for (const old of project.rigs) {
    const wider = widened.get(old.id);
    if (wider) result = replaceRig(result, old, wider);
  }
  if (rehomed.length > 0) {
    const sequences = result.sequences.map((sequence) => rehomed.find(({ id }) => id === sequence.id) ?? sequence);
    const posed = result.rigs.filter(({ id }) => result.poses.some((pose) => pose.rig === id));
    const used = sequences
      .map(({ rig }) => rig)
      .filter((rig) => [...result.rigs, ...rehomed.map((each) => each.rig)].includes(rig));
    result = { ...result, sequences, rigs: [...new Set([...used, ...posed])] };
  }
  return result;
}
