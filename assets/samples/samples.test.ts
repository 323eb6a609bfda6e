import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { keysOf } from '@manikin/shared/model/sequence/track';
import { findProblems } from '@manikin/shared/tools/checks/problems';
import { newGait } from '@manikin/shared/tools/gait/newGait';
import { fleshOf } from '@manikin/shared/tools/weight/flesh';
import { expect, test } from 'vitest';
import { SAMPLES } from './index.ts';

const skin = skinOf(HUMAN_RIG);

test('the walk that plays at launch is the one that New gait makes', async () => {
  const { rig, id, tracks, ...fields } = newGait(HUMAN_RIG, 'Walk', undefined, { flesh: fleshOf(HUMAN_RIG, skin) });
  const keys = tracks.map((track) =>
    keysOf(track).map(({ frame, value, handles }) =>
      handles ? [frame, value, handles[1], handles[3]] : [frame, value],
    ),
  );
  const text = JSON.stringify({ ...fields, keys }, (_, value) =>
    typeof value === 'number' ? +value.toFixed(7) : value,
  );
  await expect(`${text}\n`).toMatchFileSnapshot('launchWalk.json');
});

test.each(SAMPLES)('$name has no problems', ({ name, create }) => {
  const sample = create();
  expect(sample.name).toBe(name);
  expect(findProblems(sample, skin)).toEqual([]);
});
