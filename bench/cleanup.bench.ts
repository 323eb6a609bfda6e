import { COUNTS_PER_DEGREE } from '@manikin/shared/base/math/scalar';
import { setValues } from '@manikin/shared/edit/pose';
import { mapTracks } from '@manikin/shared/edit/tracks';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { channelsByBone, joints } from '@manikin/shared/model/rig/structure';
import { valueAt } from '@manikin/shared/model/sequence/curve';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { followThrough } from '@manikin/shared/tools/cleanup/followThrough';
import { smooth } from '@manikin/shared/tools/cleanup/smooth';
import { measureSlip } from '@manikin/shared/tools/feet/slip';
import { massesOf } from '@manikin/shared/tools/weight/centreOfMass';
import { fixArc } from '@manikin/shared/tools/weight/fixArc';
import { flightsOf } from '@manikin/shared/tools/weight/flights';
import { lacksReferenceData } from '../testing/referenceData.ts';
import { releasedSequence } from '../testing/releasedSequences.ts';
import { cpuTime, report } from './measure.ts';

if (lacksReferenceData()) process.exit(0);

const FRAMES = 3000;
const cycle: Sequence = { ...releasedSequence('Run'), type: 'cycle', link: null };
const { rig, frameCount } = cycle;
const skin = skinOf(rig);
const take = mapTracks({ ...cycle, type: 'once', frameCount: FRAMES, duration: (FRAMES - 1) * 15 }, (track) =>
  track.keyCount === 0
    ? track
    : denseTrack(FRAMES, (frame) => valueAt(track, frame, frameCount) + 0.1 * COUNTS_PER_DEGREE * (frame % 2)),
);
report("A character's masses, once", await cpuTime(() => massesOf(rig, skin)), 'ms');

for (const [name, sequence] of [
  ['a cycle', cycle],
  ['3,000 frames', take],
] as const) {
  measureSlip(sequence);
  report(`Problems of ${name}`, await cpuTime(() => findProblems(sequence, skin)), 'ms');
  const posed = setValues(sequence, 20, new Map([[channelsByBone(rig)[rig.limbs[0].bones[0]][0], 500]]));
  report(`Problems of ${name}, after posing one`, await cpuTime(() => findProblems(posed, skin)), 'ms');
  const frames = [0, sequence.frameCount - 1] as const;
  const tools = {
    Smooth: () => smooth(sequence, { bones: joints(rig), frames, period: 70, removesSpikes: true }),
    'Follow-through': () =>
      followThrough(sequence, skin, { bone: rig.limbs[0].bones[0], delay: 100, bounce: 0.4, amount: 1 }),
    'Fix the arc': () => fixArc(sequence, skin, { flights: flightsOf(sequence), gravity: 9.81, steadiesTravel: true }),
  };
  for (const [tool, run] of Object.entries(tools)) report(`${tool} on ${name}`, await cpuTime(run), 'ms');
}
