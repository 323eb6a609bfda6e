import {
  distanceBetween,
  mixPlacements,
  moveBetween,
  moved,
  ORIGIN,
  type Placement,
  placedPoint,
  steadyMove,
  velocityOf,
} from '../../base/math/placement.ts';
import { placementsOf } from '../../edit/path.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { steadyPlacement } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { channelsOfKind, lineage } from '../../model/rig/structure.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { sizeOf } from '../feet/legs.ts';
import { facingOf } from '../path/bodyTravel.ts';
import { bonePlacement, placementTaking } from '../path/ownRoot.ts';

/** In m/s, for a person. Slower travel does not show which way the figure is going. */
const MIN_PACE = 0.15;

/** In radians. No one walks dead straight, and a loop that kept so small a turn would slowly circle. */
const MIN_LAP_TURN = (6 * Math.PI) / 180;

/** In metres, for a person. A path that strays less from a steady one leaves that to the hips, as sway. */
const MIN_SWERVE = 0.04;

function plus(a: Placement, b: Placement, share = 1): Placement {
  return { x: a.x + share * b.x, z: a.z + share * b.z, heading: a.heading + share * b.heading };
}

/** Where the hips are over the floor on each frame, whichever of the path and the body takes them there. */
function hipPlacements(take: Sequence, path: readonly Placement[]): Placement[] {
  const poser = new Poser(take.rig);
  let own = ORIGIN;
  return path.map((placement, frame) => {
    own = bonePlacement(poser.load(sampleFrame(take, frame)), rolesOf(take.rig).pelvis, own);
    return moved(placement, own);
  });
}

/** How a keyed path departs from its steady lap, if that is worth keeping as keys. `seen` is the path from that lap. */
function swervesOf(take: Sequence, seen: readonly Placement[]): Placement[] {
  const { rig, duration } = take;
  const swerves = seen.map((placement, frame) =>
    plus(placement, mixPlacements(seen[0], seen[seen.length - 1], frameToTime(take, frame) / duration), -1),
  );
  const hipsCanSway = lineage(rig, rolesOf(rig).pelvis).some((bone) => channelsOfKind(rig, bone, 'move').length > 1);
  const isWide = (swerve: Placement): boolean =>
    distanceBetween(swerve, ORIGIN) > MIN_SWERVE * sizeOf(rig) || Math.abs(swerve.heading) > MIN_LAP_TURN;
  return hasPathKeys(take) && (!hipsCanSway || swerves.some(isWide)) ? swerves : swerves.map(() => ORIGIN);
}

/** A path under a take whose last frame repeats its first: one steady lap, which leaves the hips only their sway. */
export function lapOf(take: Sequence): Placement[] {
  const { rig, duration } = take;
  const path = placementsOf(take);
  const hips = hipPlacements(take, path);
  const [first, last] = [hips[0], hips[hips.length - 1]];
  const meant = steadyPlacement(take, duration).heading;
  const turn = Math.abs(last.heading - first.heading - meant) < MIN_LAP_TURN ? meant : last.heading - first.heading;
  const [from, to] = [first, last].map((each) => placedPoint(each, restOrigins(rig)[rolesOf(rig).pelvis]));
  const velocity = velocityOf(placementTaking(from, to, turn), duration / 1000);

  const steady = path.map((_, frame) => steadyMove(velocity, frameToTime(take, frame) / 1000));
  const seenFromLap = (placements: readonly Placement[]): Placement[] =>
    placements.map((placement, frame) => moveBetween(steady[frame], placement));
  const swerves = swervesOf(take, seenFromLap(path));
  const sways = seenFromLap(hips).slice(0, -1);
  const centre = sways.reduce(
    (sum, sway, frame) => plus(sum, plus(sway, swerves[frame], -1), 1 / sways.length),
    ORIGIN,
  );

  const [x, z] = [velocity.x + velocity.heading * centre.z, velocity.z - velocity.heading * centre.x];
  const going = Math.hypot(x, z) > MIN_PACE * Math.sqrt(sizeOf(rig)) ? Math.atan2(x, z) : null;
  const start = { ...centre, heading: facingOf(centre.heading, going) };
  return steady.map((placement, frame) => moved(placement, plus(start, swerves[frame])));
}
