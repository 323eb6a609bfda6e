import { beforeEach, expect, test } from 'vitest';
import { oneTrack } from '../../../../testing/keyedSequences.ts';
import { panBy, timeAxis, view, zoomAbout } from './view.ts';

const uneven = oneTrack({}, { type: 'cycle', frameCount: 4, duration: 1000, frameDurations: [100, 400, 300, 200] });

beforeEach(() => view.setState({ width: 560, zoom: null }));

test('frames are as wide as they are long, into the laps on either side', () => {
  const axis = timeAxis(uneven);
  const frames = [-1, 0, 1, 1.5, 4, 5];
  expect(frames.map(axis.x)).toEqual([-70, 30, 80, 180, 530, 580]);
  expect(frames.map((frame) => axis.frameAt(axis.x(frame)))).toEqual(frames);
});

test('a single pose has a place', () => {
  expect(timeAxis(oneTrack({}, { frameCount: 1, duration: 0 })).x(0)).toBe(30);
});

test('zooming keeps what is under the pointer, and the view cannot leave the sequence', () => {
  zoomAbout(uneven, 280, 2);
  expect([2, 3].map(timeAxis(uneven).x)).toEqual([280, 580]);
  panBy(uneven, 1e6);
  expect(timeAxis(uneven).x(4)).toBe(530);
  zoomAbout(uneven, 0, 0.01);
  expect(view.getState().zoom).toBeNull();
});
