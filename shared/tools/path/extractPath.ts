import { InputError } from '../../base/errors.ts';
import {
  distanceBetween,
  invertMove,
  moveBetween,
  moved,
  ORIGIN,
  type Placement,
  placedPoint,
} from '../../base/math/placement.ts';
import { fromAxisAngle, multiply } from '../../base/math/quaternion.ts';
import { subtract, UP } from '../../base/math/vector.ts';
import { fitTrack, fittingFrames } from '../../edit/fitTrack.ts';
import { PATH_FIT, placementsOf, withPath } from '../../edit/path.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { placedAnchor, timeOfFrame } from '../../evaluate/holdTimes.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { placementAt, placementAtFrame } from '../../evaluate/path.ts';
import { isClassic } from '../../model/rig/classic.ts';
import { channelsOfBones, channelsOfKind, lineage, subtree } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { isInWorld } from '../../model/sequence/hold.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import { hasFigure, periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { bodyPlacements } from './bodyTravel.ts';
import { bonePlacement, rootTrackOf } from './ownRoot.ts';

/** The bones above the hips that have keys, and the one that moves the hips if they cannot move themselves. Top first. */
function carriersOf({ rig, tracks }: Sequence): number[] {
  const line = lineage(rig, rolesOf(rig).pelvis);
  const mover = line.find((bone) => channelsOfKind(rig, bone, 'move').length > 0);
  return line
    .slice(1)
    .filter((bone) => bone === mover || channelsOfBones(rig, [bone]).some((channel) => tracks[channel].keyCount > 0))
    .reverse();
}

/** The hips, and what travels beside them: IK feet and hands, and anything else under their ancestors that is keyed to move. */
function passengers({ rig, tracks }: Sequence): number[] {
  const carriers = lineage(rig, rolesOf(rig).pelvis).slice(1);
  const ends = new Set(rig.limbs.flatMap(({ end, followers }) => [end, ...followers]));
  const moves = (bone: number): boolean =>
    ends.has(bone) || channelsOfKind(rig, bone, 'move').some((channel) => tracks[channel].keyCount > 1);
  const under = (parent: number): number[] => [...rig.bones.keys()].filter((bone) => rig.bones[bone].parent === parent);
  const find = (bone: number): number[] => {
    if (bone === rolesOf(rig).pelvis) return [bone];
    if (!carriers.includes(bone) && !subtree(rig, bone).some(moves)) return [];
    const canMove = !carriers.includes(bone) && channelsOfKind(rig, bone, 'move').length > 0;
    return canMove ? [bone] : under(bone).flatMap(find);
  };
  return under(-1).flatMap(find);
}

/**
 * Gives a sequence another path, with a placement for each of frames 0..K, and keys the body so that its motion in the
 * world stays as it was. A model's own root comes to rest on the path.
 */
export function rerouted(sequence: Sequence, placements: readonly Placement[], tolerance?: number): Sequence {
  const { rig } = sequence;
  const routed = withPath(sequence, placements, tolerance);
  const root = rootTrackOf(sequence);
  const carriers = carriersOf(sequence);
  const bones = [...carriers, ...passengers(sequence)];
  const channels = channelsOfBones(rig, bones);
  const turning = bones.flatMap((bone) => channelsOfKind(rig, bone, 'rotate'));
  const columns = new Map(channels.map((channel) => [channel, [] as number[]]));
  const changed = new Set<number>();
  const [before, after] = [new Poser(rig), new Poser(rig)];

  for (const frame of fittingFrames(sequence)) {
    before.load(sampleLayers(sequence, frame));
    const values = before.values.slice();
    // Angles carry on from the sample before, not from the old keys, which may be a half turn away.
    for (const channel of turning) values[channel] = after.values[channel];
    after.load(values);
    const shift = moveBetween(placementAtFrame(routed, frame), placementAtFrame(sequence, frame));
    for (const bone of bones) {
      const move = carriers.includes(bone) && bone <= root ? invertMove(bonePlacement(before, bone)) : shift;
      after.move(bone, subtract(placedPoint(move, before.origin(bone)), after.origin(bone)));
      after.orient(bone, multiply(fromAxisAngle(UP, move.heading), before.rotation(bone)), UP);
    }
    for (const [channel, column] of columns) {
      // What layers add stays on them.
      column.push(
        valueAt(sequence.tracks[channel], frame, periodOf(sequence)) + after.values[channel] - before.values[channel],
      );
      if (Math.abs(after.values[channel] - before.values[channel]) >= 1) changed.add(channel);
    }
  }
  const holds = sequence.holds.map((hold) => {
    const [now, old] = [routed, sequence].map((each) => placementAt(each, timeOfFrame(each, hold.anchorFrame)));
    return isInWorld(hold) ? { ...hold, anchor: placedAnchor(moveBetween(now, old), hold.anchor) } : hold;
  });
  const atStart = moveBetween(placementAt(routed, 0), placementAt(sequence, 0));
  const props = sequence.props.map((prop) =>
    prop.bone === null ? { ...prop, anchor: placedAnchor(atStart, prop.anchor) } : prop,
  );
  return mapTracks({ ...routed, holds, props }, (track, channel) => {
    const column = columns.get(channel);
    return column && changed.has(channel) ? fitTrack(sequence, column) : track;
  });
}

/** Whether the body's keys hold any travel or turning, or stand the figure elsewhere on the floor. */
export function hasBodyTravel(sequence: Sequence): boolean {
  return bodyPlacements(sequence).some(
    (place) => distanceBetween(place, ORIGIN) > 1e-3 || Math.abs(place.heading) > 1e-3,
  );
}

/**
 * Takes travel and turning out of the body's keys and into the path. Sway and twist stay on the hips, and the motion in
 * the world does not change. A sequence whose body stays in place comes back itself.
 * @throws InputError for raw channels.
 */
export function extractPath(sequence: Sequence): Sequence {
  if (!hasFigure(sequence)) throw new InputError(`"${sequence.name}" has no figure, and so no path.`);
  if (!hasBodyTravel(sequence)) return sequence;
  const body = bodyPlacements(sequence);
  // The hips make up any difference, so a path that nobody keyed can have few keys.
  const isGuessed = rootTrackOf(sequence) < 0 && !hasPathKeys(sequence) && !isClassic(sequence.rig);
  return rerouted(
    sequence,
    placementsOf(sequence).map((placement, frame) => moved(placement, body[frame])),
    isGuessed ? PATH_FIT.loose : PATH_FIT.close,
  );
}
