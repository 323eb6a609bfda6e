import { deleteFrames } from '../../edit/frames.ts';
import { setLinked } from '../../edit/link.ts';
import { setValues } from '../../edit/pose.ts';
import { setDuration } from '../../edit/properties.ts';
import { resample, subdivide } from '../../edit/resample.ts';
import type { LimbKind } from '../../model/rig/rig.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount, steadyIntervalCount } from '../../model/sequence/time.ts';
import { fitSpeed } from '../feet/fitSpeed.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { findJumps } from './jumps.ts';
import type { Problem, Remedy } from './problem.ts';

/** Puts just the values that are out of line halfway between their neighbours. */
function smoothPop(sequence: Sequence, { frame, bone }: Problem): Sequence {
  const values = findJumps(sequence)
    .filter((jump) => jump.isSpike && jump.frame === frame && sequence.rig.channels[jump.channel].bone === bone)
    .map(({ channel }): [number, number] => {
      const [before, after] = [-1, 1].map((step) =>
        valueAt(sequence.tracks[channel], frame + step, periodOf(sequence)),
      );
      return [channel, (before + after) / 2];
    });
  return setValues(sequence, frame, new Map(values));
}

/** More frames, if some count divides the duration; otherwise the nearest duration that this count divides. */
function steadyFrames(sequence: Sequence): Sequence {
  const [duration, intervals] = [Math.round(sequence.duration), intervalCount(sequence)];
  const steady = steadyIntervalCount(duration, intervals, 2 * intervals, sequence.link ? 2 : 1);
  if (duration % steady === 0) return resample(sequence, framesForIntervals(sequence, steady));
  return setDuration(sequence, Math.round(duration / intervals) * intervals);
}

function relink(sequence: Sequence, kind: LimbKind): Sequence {
  return setLinked(setLinked(sequence, kind, false), kind, true);
}

interface Cure {
  /** For a button, and for the undo step. */
  readonly title: string;
  apply(sequence: Sequence, problem: Problem): Sequence;
}

export const REMEDIES: Readonly<Record<Remedy, Cure>> = {
  fitSpeed: { title: 'Fit speed', apply: fitSpeed },
  lockFeet: { title: 'Lock feet', apply: lockFeet },
  smoothPop: { title: 'Smooth the pop', apply: smoothPop },
  dropLastFrame: { title: 'Delete the last frame', apply: (sequence, { frame }) => deleteFrames(sequence, [frame]) },
  linkArms: { title: 'Link to the right arm', apply: (sequence) => relink(sequence, 'arm') },
  linkLegs: { title: 'Link to the right leg', apply: (sequence) => relink(sequence, 'leg') },
  doubleFrames: { title: 'Double the frames', apply: (sequence) => subdivide(sequence, 2) },
  steadyFrames: { title: 'Steady the timing', apply: steadyFrames },
};
