// A whole set, and one clip as a slider remakes it, on a character of 66 joints.

import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { clipsFor } from '@manikin/shared/tools/gait/clips';
import { GaitMaker, newGait } from '@manikin/shared/tools/gait/newGait';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { fleshOf } from '@manikin/shared/tools/weight/flesh';
import { launchWalk } from '../assets/samples/launchWalk.ts';
import { lacksReferenceData } from '../testing/referenceData.ts';
import { referenceImport } from '../testing/referenceImport.ts';
import { bestTimes, cpuTime, report } from './measure.ts';

report('The walk that plays at launch', (await bestTimes({ launchWalk })).launchWalk, 'ms');

if (!lacksReferenceData()) {
  const [{ rig }] = (await referenceImport('gltf/mesh2motion_human.glb')).sequences;
  const settings = styleSettings('neutral');
  const options = { flesh: fleshOf(rig, skinOf(rig)) };
  const makeSet = (): unknown => {
    const maker = new GaitMaker(rig, settings, options);
    return clipsFor(rig).map(({ name }) => maker.make(name));
  };
  report('The whole set, first time', await cpuTime(makeSet), 'ms', { atMost: 5000 });
  let lean = 0;
  const remake = (name: string) => (): unknown => newGait(rig, name, { ...settings, lean: lean++ % 10 }, options);
  const times = await bestTimes({ Walk: remake('Walk'), Run: remake('Run'), WalkStart: remake('WalkStart') }, 12);
  report('A slider remakes Walk', times.Walk, 'ms', { atMost: 50 });
  report('A slider remakes Run', times.Run, 'ms', { atMost: 50 });
  report('A slider remakes WalkStart, with the two clips that it joins', times.WalkStart, 'ms');
}
