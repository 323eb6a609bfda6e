import { deleteFrames } from '../../edit/frames.ts';
import { setLinked } from '../../edit/link.ts';
import { setDuration } from '../../edit/properties.ts';
import { resample, subdivide } from '../../edit/resample.ts';
import type { LimbKind } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { framesForIntervals, intervalCount, steadyIntervalCount } from '../../model/sequence/time.ts';
import { fitSpeed } from '../feet/fitSpeed.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { clearArm, lowerToFloor, raiseFromFloor, softenKnees } from './bodyRemedies.ts';
import { easeJump, smoothPop } from './popRemedies.ts';
import type { Problem, Remedy } from './problem.ts';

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
  /** @throws InputError if it turns out not to help. */
  apply(sequence: Sequence, problem: Problem, skin: Skin): Sequence;
}

export const REMEDIES: Readonly<Record<Remedy, Cure>> = {
  fitSpeed: { title: 'Fit speed', apply: (sequence) => fitSpeed(sequence) },
  lockFeet: { title: 'Lock feet', apply: (sequence) => lockFeet(sequence) },
  lowerToFloor: { title: 'Lower to the floor', apply: lowerToFloor },
  raiseFromFloor: { title: 'Raise out of the floor', apply: raiseFromFloor },
  clearArm: { title: 'Swing the arm clear', apply: clearArm },
  softenKnees: { title: 'Soften the knees', apply: softenKnees },
  easeJump: { title: 'Ease the jump', apply: easeJump },
  dropFirstFrame: { title: 'Delete the first frame', apply: (sequence) => deleteFrames(sequence, [0]) },
  smoothPop: { title: 'Smooth the pop', apply: smoothPop },
  dropLastFrame: { title: 'Delete the last frame', apply: (sequence, { frame }) => deleteFrames(sequence, [frame]) },
  linkArms: { title: 'Link to the right arm', apply: (sequence) => relink(sequence, 'arm') },
  linkLegs: { title: 'Link to the right leg', apply: (sequence) => relink(sequence, 'leg') },
  doubleFrames: { title: 'Double the frames', apply: (sequence) => subdivide(sequence, 2) },
  steadyFrames: { title: 'Steady the timing', apply: steadyFrames },
};
