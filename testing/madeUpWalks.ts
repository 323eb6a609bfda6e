import { moved, ORIGIN, type Placement } from '@manikin/shared/base/math/placement';
import { range } from '@manikin/shared/base/math/scalar';
import { setTravel, withPath } from '@manikin/shared/edit/path';
import { placementAt } from '@manikin/shared/evaluate/path';
import { sampleTime } from '@manikin/shared/evaluate/sample';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { SteadyTravel } from '@manikin/shared/model/sequence/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import { bake } from '@manikin/shared/tools/bake/bake';
import { lockFeet } from '@manikin/shared/tools/feet/lockFeet';
import { newGait } from '@manikin/shared/tools/gait/newGait';
import { rerouted } from '@manikin/shared/tools/path/extractPath';

/** A walk of the full figure, whose keys plant its feet for a travel that may go aside or turn. */
export function walkAlong(travel: Partial<SteadyTravel>): Sequence {
  const walk = newGait(FULL_RIG, 'Walk');
  return bake(lockFeet(setTravel({ ...walk, type: 'cycle', link: null }, travel)));
}

/** Three laps of a loop as a capture would have them: from any place, with all the travel in the hips. */
export function capturedFrom(loop: Sequence, start: Placement = ORIGIN): Sequence {
  const [frameCount, duration] = [109, 3 * loop.duration];
  const times = range(frameCount).map((frame) => (frame * duration) / (frameCount - 1));
  const poses = times.map((time) => sampleTime(loop, time));
  const tracks = loop.rig.channels.map((_, channel) => denseTrack(frameCount, (frame) => poses[frame][channel]));
  const take = createSequence(loop.rig, { name: 'Take', type: 'once', frameCount, duration, tracks });
  const path = times.map((time) => moved(start, placementAt(loop, time)));
  return rerouted(
    withPath(take, path),
    path.map(() => ORIGIN),
  );
}
