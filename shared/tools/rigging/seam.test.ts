import { describe, expect, it } from 'vitest';
import { jsonBytes, madeUpPerson } from '../../../testing/madeUpCharacter.ts';
import { withMove, withSwing } from '../../../testing/madeUpWalker.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { importGltf } from '../../formats/gltf/import.ts';

const swinging = (degrees) => withSwing(madeUpPerson('Unreal'), degrees);
const wave = (time) => Math.sin(2 * Math.PI * time);
const eased = (time) => time * time * (3 - 2 * time);

describe('an imported clip', () => {
  it.each([
    ['whose ends meet', 'cycle', () => swinging((time) => 25 * wave(time))],
    ['whose ends nearly meet', 'cycle', () => swinging((time) => 25 * wave(0.99 * time))],
    ['that stops short', 'once', () => swinging((time) => 25 * wave(0.9 * time))],
    ['of a kick that nearly comes back', 'once', () => swinging((time) => 60 * Math.sin(Math.PI * time) ** 12 + time)],
    ['of a flinch that settles', 'once', () => swinging((time) => 300 * time * (1 - time) ** 5)],
    [
      'of a step from a stand to a stand',
      'once',
      () =>
        withMove(
          swinging((time) => 25 * wave(eased(time))),
          1,
          (time) => [0, 100 * eased(time), 0],
        ),
    ],
  ])('%s is of type %s', async (_, type, make) => {
    expect((await importGltf(jsonBytes(make()), 'made.gltf')).sequences[0].type).toBe(type);
  });

  it('says how far apart its ends were', async () => {
    const { warnings } = await importGltf(jsonBytes(swinging((time) => 25 * wave(0.99 * time))), 'made.gltf');
    expect(warnings).toEqual([expect.stringMatching(/ends nearly meet: "Clip" \(\d\d mm apart\)/)]);
  });
});

it.skipIf(lacksReferenceData())(
  "finds all of the library's loops, and loops no blow whose ends only nearly meet",
  async () => {
    const { sequences } = await referenceImport('rigs/library/AnimationLibrary_Godot_Standard.gltf');
    const typesOf = (pattern) => sequences.filter(({ name }) => pattern.test(name)).map(({ type }) => type);
    expect(typesOf(/_Loop$/)).toEqual(Array(19).fill('cycle'));
    expect(new Set(typesOf(/Attack|Jab|Fixing|Hit_|Roll|Death|_Enter|_Exit|_Start|_Land|Pistol_Shoot/))).toEqual(
      new Set(['once']),
    );
  },
);
