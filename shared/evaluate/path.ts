import { moveBetween, moved, type Placement, steadyMove, type Velocity } from '../base/math/placement.ts';
import { RADIANS_PER_COUNT } from '../base/math/scalar.ts';
import { valueAt } from '../model/sequence/curve.ts';
import { PATH_CHANNELS, pathChannels, type SteadyTravel } from '../model/sequence/path.ts';
import { loops, periodOf, type Sequence } from '../model/sequence/sequence.ts';
import { frameToTime, playbackTime, timeToFrame } from '../model/sequence/time.ts';

/** In metres and radians a second. */
export function steadyVelocity({ speed, sideways, turnRate }: SteadyTravel): Velocity {
  return { x: sideways / 1000, z: speed / 1000, heading: turnRate * RADIANS_PER_COUNT };
}

/** Where the steady travel alone has got to after `elapsed` ms. */
export function steadyPlacement(travel: SteadyTravel, elapsed: number): Placement {
  return steadyMove(steadyVelocity(travel), elapsed / 1000);
}

/** What the path's keys alone give at a frame, which need not be whole. */
export function keyedPlacement(sequence: Sequence, frame: number): Placement {
  const first = sequence.rig.channels.length;
  const part = (index: number): number =>
    valueAt(sequence.tracks[first + index], frame, periodOf(sequence)) * PATH_CHANNELS[index].step;
  return { x: part(0), z: part(1), heading: part(2) };
}

/** Where the figure is on the floor at a frame in 0..K, which need not be whole. */
export function placementAtFrame(sequence: Sequence, frame: number): Placement {
  return moved(steadyPlacement(sequence, frameToTime(sequence, frame)), keyedPlacement(sequence, frame));
}

/** Where the figure is after `elapsed` ms of playback. A loop goes on in both directions, and anything else stops. */
export function placementAt(sequence: Sequence, elapsed: number): Placement {
  const time = playbackTime(sequence, elapsed);
  const steady = steadyPlacement(sequence, loops(sequence) ? elapsed : time);
  return moved(steady, keyedPlacement(sequence, timeToFrame(sequence, time)));
}

/** The move from one time of playback to another, in ms, in the figure's own frame at the first. */
export function travelBetween(sequence: Sequence, from: number, to: number): Placement {
  return moveBetween(placementAt(sequence, from), placementAt(sequence, to));
}

/** The move that the path's keys alone make between two frames: what a guide shows of a cycle that is posed in place. */
export function keyedMove(sequence: Sequence, from: number, to: number): Placement {
  return moveBetween(keyedPlacement(sequence, from), keyedPlacement(sequence, to));
}

/** Whether the placement ever changes. */
export function travels(sequence: Sequence): boolean {
  const { rig, tracks, speed, sideways, turnRate } = sequence;
  return (
    speed !== 0 || sideways !== 0 || turnRate !== 0 || pathChannels(rig).some((channel) => tracks[channel].keyCount > 1)
  );
}
