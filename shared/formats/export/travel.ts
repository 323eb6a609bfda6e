import { distanceBetween, invertMove, moved, ORIGIN, type Placement } from '../../base/math/placement.ts';
import { placementsOf, withoutPath, withPath } from '../../edit/path.ts';
import { placementAt } from '../../evaluate/path.ts';
import type { ExportSettings } from '../../model/project/exportSettings.ts';
import { hangingFrom, lineage } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { timeToFrame } from '../../model/sequence/time.ts';
import { bodyPlacements, bodyTravel } from '../../tools/path/bodyTravel.ts';
import { extractPath, hasBodyTravel } from '../../tools/path/extractPath.ts';
import { carriesFigure, travelBone } from './rootMotion.ts';
import { type ExportSkeleton, figureSkeleton, rootedSkeleton } from './skeleton.ts';

// Where an export puts a sequence's travel and turning, which may be on its path, in the body's keys, or both.

export type TravelSettings = Pick<ExportSettings, 'format' | 'rootMotion' | 'inPlace'>;

/** A move over the floor of the stage, at a time in 0..duration ms. */
export type FloorMove = (time: number) => Placement;

/** How an export differs from the pose that the keys give. Bone numbers are the skeleton's. */
export interface TravelPlan {
  readonly skeleton: ExportSkeleton;
  /** Bones whose own keys are left out. What they did passes to their children. */
  readonly held: readonly number[];
  /** Bones that are moved over the floor, each with all below it. A move adds to that of a root above it. */
  readonly moves: ReadonlyMap<number, FloorMove>;
  /** All of the travel, where it is apart from the pose. */
  readonly rootMotion: FloorMove | null;
  /** The bone that has the path, or −1 if the keys leave the path out. */
  readonly carrier: number;
  /** Whether the moves change pace on every frame, and not only on the path's keys. */
  readonly isDense: boolean;
}

/** Whether a sequence's own settings say which bone travels. In a GLB or a BVH file, only one above the body can. */
function followsOwnSettings({ rig, rootMotion }: Sequence, { format }: TravelSettings): boolean {
  if (!rootMotion || format === 'clip') return rootMotion !== null;
  const { bone } = rootMotion;
  return bone !== rig.body && bone !== figureSkeleton(rig).root && carriesFigure(rig, bone);
}

/** Whether the export takes travel out of the body's keys. */
function extracts(sequence: Sequence, settings: TravelSettings): boolean {
  return settings.inPlace || (settings.rootMotion && !followsOwnSettings(sequence, settings));
}

/** A built clip keeps its root motion apart by itself, so its skeleton is the same with any settings. */
export function exportSkeleton(rig: Sequence['rig'], { format, rootMotion }: TravelSettings): ExportSkeleton {
  return rootMotion && format !== 'clip' ? rootedSkeleton(rig) : figureSkeleton(rig);
}

function changesPace(places: readonly Placement[]): boolean {
  return places.some((place) => distanceBetween(place, places[0]) > 1e-6 || place.heading !== places[0].heading);
}

export function travelPlan(sequence: Sequence, settings: TravelSettings): TravelPlan {
  const skeleton = exportSkeleton(sequence.rig, settings);
  const { rig, root, base, carrier, figureBones } = skeleton;
  const path: FloorMove = (time) => placementAt(sequence, time);
  const asKeyed = { skeleton, held: [], moves: new Map(), rootMotion: null, carrier: -1, isDense: false };
  if (!extracts(sequence, settings)) {
    if (settings.rootMotion) {
      const chosen = figureBones.indexOf(travelBone(sequence));
      return { ...asKeyed, moves: new Map([[chosen, path]]), carrier: chosen };
    }
    if (!sequence.keepsTravel) return asKeyed;
    const tops = hangingFrom(rig, lineage(rig, carrier).slice(1));
    return { ...asKeyed, moves: new Map(tops.map((bone) => [bone, path])), carrier };
  }

  const atFrame = hasBodyTravel(sequence) ? bodyTravel(sequence) : (): Placement => ORIGIN;
  const inBody: FloorMove = (time) => atFrame(timeToFrame(sequence, time));
  const back: FloorMove = (time) => invertMove(inBody(time));
  const held = lineage(rig, base);
  const moves = new Map(hangingFrom(rig, held).map((bone) => [bone, back]));
  const inPlace = { ...asKeyed, held, moves, isDense: changesPace(bodyPlacements(sequence)) };
  if (settings.inPlace) return inPlace;

  const rootMotion: FloorMove = (time) => moved(path(time), inBody(time));
  // What is beside the root goes along by itself, except in a built clip, where the game moves it with the rest.
  const beside = [...moves.keys()].filter((bone) => root < 0 || rig.bones[bone].parent !== root);
  for (const bone of beside) if (settings.format !== 'clip' || bone === carrier) moves.set(bone, path);
  if (root >= 0) moves.set(root, rootMotion);
  return { ...inPlace, rootMotion, carrier };
}

/** The name of the bone that takes a sequence's travel in an export with root motion. */
export function rootName(sequence: Sequence, settings: TravelSettings): string {
  const { skeleton, carrier } = travelPlan(sequence, settings);
  return skeleton.rig.bones[carrier].name;
}

/** A sequence with the path that goes with its exported keys, for a game to follow or to take out of them. */
export function withExportedPath(sequence: Sequence, settings: TravelSettings): Sequence {
  if (!extracts(sequence, settings))
    return sequence.keepsTravel && !settings.rootMotion ? withoutPath(sequence) : sequence;
  if (!hasBodyTravel(sequence)) return sequence;
  const body = bodyPlacements(sequence);
  return withPath(
    sequence,
    placementsOf(sequence).map((placement, frame) => moved(placement, body[frame])),
  );
}

/** As `withExportedPath`, with the body's keys to match: the sequence as a game's driver plays it. */
export function drivenSequence(sequence: Sequence, settings: TravelSettings): Sequence {
  return extracts(sequence, settings) ? extractPath(sequence) : withExportedPath(sequence, settings);
}
