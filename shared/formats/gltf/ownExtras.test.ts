import { expect, it } from 'vitest';
import { strideSequence } from '../../../testing/exportFixtures.ts';
import { animate, jsonBytes, pendulum, turnBy } from '../../../testing/madeUpCharacter.ts';
import { DEFAULT_EXPORT_SETTINGS } from '../../model/project/exportSettings.ts';
import { openFile } from '../open.ts';
import { writeProject } from '../project/write.ts';
import { animationExtras } from './writeExtras.ts';

async function openWith(changes: object) {
  const sequence = strideSequence();
  const json = animate(
    pendulum(),
    0,
    'rotation',
    [0, sequence.duration / 1000],
    [0, 90].map((angle) => turnBy(angle, [0, 0, 1])),
  );
  Object.assign(json.animations[0], { extras: { ...animationExtras(sequence, DEFAULT_EXPORT_SETTINGS), ...changes } });
  return (await openFile(jsonBytes(json), 'made.gltf')).project;
}

it('reads its own events back', async () => {
  const { sequences } = await openWith({ events: [{ frame: 1, name: 'step', payload: 7 }] });
  expect(sequences[0].marks).toEqual([{ kind: 'event', frame: 1, name: 'step', payload: 7 }]);
});

it.each([
  ['a payload with a fraction', { events: [{ frame: 1, name: 'step', payload: 0.5 }] }],
  ['a speed past the limit', { speed: -(2 ** 31) }],
  [
    'a handle outside its segment',
    {
      tracks: [
        { name: 'grip', kind: 'float', keys: [{ frame: 0, value: 1, curve: 'bezier', handles: [-5, 0, 9000, 0] }] },
      ],
    },
  ],
])('can save a project after importing extras with %s', async (_, changes) => {
  const project = await openWith(changes);
  expect(() => writeProject(project)).not.toThrow();
});
