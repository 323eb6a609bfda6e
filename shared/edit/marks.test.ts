import { expect, test } from 'vitest';
import { keyValues, oneTrack } from '../../testing/keyedSequences.ts';
import type { Mark } from '../model/sequence/sequence.ts';
import { Curve, keysOf } from '../model/sequence/track.ts';
import { addCustomChannel, removeCustomChannel, renameCustomChannel } from './customChannels.ts';
import { setCurve } from './keyCurves.ts';
import { selectAllKeys } from './keySelection.ts';
import { addMark, removeMark, replaceMark } from './marks.ts';
import { setValues } from './pose.ts';

const event: Mark = { kind: 'event', frame: 5, name: 'step', payload: 1 };
const exits: Mark[] = [1, 3].map((frame) => ({ kind: 'exit', frame, transition: 't1' }));

test('a mark needs a name and one of the frames', () => {
  expect(() => addMark(oneTrack({}), { ...event, name: ' ' })).toThrow('needs a name');
  expect(() => addMark(oneTrack({}), { ...event, frame: 8 })).toThrow('no frame 8');
});

test('marks stay in order as they move', () => {
  const once = exits.reduce(addMark, addMark(oneTrack({}), event));
  expect(once.marks).toEqual([...exits, event]);
  expect(replaceMark(once, event, { ...event, frame: 0 }).marks).toEqual([{ ...event, frame: 0 }, ...exits]);
});

test('exits merge on one frame, and the only one cannot be removed', () => {
  const sequence = oneTrack({}, { marks: exits });
  expect(replaceMark(sequence, exits[0], { ...exits[0], frame: 3 }).marks).toEqual([exits[1]]);
  expect(() => removeMark(removeMark(sequence, exits[0]), exits[1])).toThrow('only exit');
});

test('custom tracks have distinct names, and keep their keys when another goes', () => {
  const two = (['float', 'discrete'] as const).reduce(
    (s, kind) => addCustomChannel(s, { name: 'Track', kind }),
    oneTrack({}),
  );
  expect(two.customChannels.map(({ name }) => name)).toEqual(['Track', 'Track 2']);
  expect(() => renameCustomChannel(two, 31, ' Track')).toThrow('already called');
  const keyed = setValues(renameCustomChannel(two, 31, ' State '), 2, new Map([[31, 4]]));
  const rest = setCurve(removeCustomChannel(keyed, 30), selectAllKeys(keyed), Curve.smooth);
  expect(rest.customChannels).toEqual([{ name: 'State', kind: 'discrete' }]);
  expect(keyValues(rest, 30)).toEqual({ 2: 4 });
  expect(keysOf(rest.tracks[30])[0].curve).toBe(Curve.step);
});
