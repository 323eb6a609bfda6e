// Inverse kinematics, live slip on a long sequence, and what Lock feet does to four real files.

import { range } from '@manikin/shared/base/math/scalar';
import { setValues } from '@manikin/shared/edit/pose';
import { mapTracks } from '@manikin/shared/edit/tracks';
import { solveLimb } from '@manikin/shared/evaluate/kinematics/inverse';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { valueAt } from '@manikin/shared/model/sequence/curve';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { fitSpeed } from '@manikin/shared/tools/feet/fitSpeed';
import { lockFeet } from '@manikin/shared/tools/feet/lockFeet';
import { measureSlip, SINK_TARGET, SLIP_TARGET } from '@manikin/shared/tools/feet/slip';
import { walkSample } from '../testing/classic/walk.ts';
import { ankleShift, savedAsRot, shareBelow } from '../testing/feet.ts';
import { lacksReferenceData } from '../testing/referenceData.ts';
import { referenceSequence } from '../testing/referenceSequence.ts';
import { bestTimes, cpuTime, report } from './measure.ts';

const FRAMES = 3000;
const SOLVES = 100;

const walk = walkSample();
const pose = sampleFrame(walk, 0);
const long = mapTracks(
  { ...walk, type: 'cycle', link: null, frameCount: FRAMES, duration: (FRAMES * walk.duration) / walk.frameCount },
  (track) => denseTrack(FRAMES, (frame) => valueAt(track, frame, walk.frameCount)),
);

report('Slip of 3,000 frames, first time', await cpuTime(() => measureSlip(long)), 'ms');
let edits = 0;
const edited = (): typeof long => setValues(long, 1500, new Map([[9, ++edits]]));
const afterEdit = await bestTimes({ slip: () => measureSlip(edited()), problems: () => findProblems(edited()) }, 20);
report('Slip of 3,000 frames, after posing one', afterEdit.slip, 'ms');
report('Problems of 3,000 frames, after posing one', afterEdit.problems, 'ms');
report('Lock feet on 3,000 frames', await cpuTime(() => lockFeet({ ...long, speed: 1150 })), 'ms', { atMost: 3000 });

const times = await bestTimes({
  reach: () =>
    range(SOLVES).map((step) => solveLimb(CLASSIC_RIG, CLASSIC_RIG.limbs[1], pose, { position: [0, 0.3, step / 300] })),
});
report('One limb by inverse kinematics', times.reach / SOLVES, 'ms');

for (const name of lacksReferenceData() ? [] : ['WALK3D', 'WALK', 'JOG', 'RUN']) {
  const before = referenceSequence(`${name}.ROT`);
  const after = savedAsRot(lockFeet(before));
  const fitted = fitSpeed({ ...before, speed: 0 }).speed;
  report(`${name}: Fit speed gives ${fitted} mm/s, off by`, 100 * Math.abs(fitted / before.speed - 1), '%', {
    atMost: 12,
  });
  for (const evaluator of ['smooth', 'manedit'] as const) {
    const [was, is] = [before, after].map((sequence) => measureSlip(sequence, evaluator));
    for (const figure of ['slip', 'drift', 'sink'] as const) {
      const target = evaluator === 'smooth' ? { atMost: figure === 'sink' ? SINK_TARGET : SLIP_TARGET } : undefined;
      report(`${name}, ${evaluator}: ${figure} of ${was[figure].toFixed(1)} mm becomes`, is[figure], 'mm', target);
    }
  }
  report(`${name}: ${before.frameCount} frames become`, after.frameCount, 'frames');
  report(`${name}: ankles move by`, ankleShift(before, after), 'mm', { atMost: 150 });
  report(
    `${name}: planted, of the time once within 20 mm`,
    (100 * shareBelow(after, 5)) / shareBelow(before, 20),
    '%',
    { atLeast: 60 },
  );
}
