import { describe, expect, it } from 'vitest';
import { strideSequence } from '../../../testing/exportFixtures.ts';
import { worstGap } from '../../../testing/jointPlaces.ts';
import { withPathKeys } from '../../../testing/pathGraph.ts';
import { smoothOrigins } from '../../../testing/playExports.ts';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { referenceImport } from '../../../testing/referenceImport.ts';
import { range } from '../../base/math/scalar.ts';
import { withPath } from '../../edit/path.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { hasPlainPath } from '../../model/sequence/path.ts';
import { measureSlip } from '../../tools/feet/slip.ts';
import { retarget } from '../../tools/retarget/retarget.ts';
import { withRotTravel } from './travel.ts';

const take = () => strideSequence({ type: 'once', speed: 0 });
const along = (place) =>
  withPath(
    take(),
    range(8).map((frame) => place(frame / 7)),
  );

describe('the path of a .ROT', () => {
  it('is left alone if it is a speed', () => {
    const sequence = strideSequence();
    expect(withRotTravel(sequence).sequence).toBe(sequence);
  });

  it('goes forward, wherever the take stood and whichever way it headed', () => {
    const { sequence, losses } = withRotTravel(along((time) => ({ x: 3, z: 1 - 0.8 * time, heading: Math.PI })));
    expect([sequence.speed, hasPlainPath(sequence), losses]).toEqual([
      1000,
      true,
      ['It is turned by 180° to face forward.'],
    ]);
  });

  it.each([
    [(time) => ({ x: 1.2 * time, z: 0, heading: 0 }), /1\.2 m of sideways travel is left out/],
    [(time) => ({ x: 1 - Math.cos(time), z: Math.sin(time), heading: time }), /turn of 57° is left out/],
    [(time) => ({ x: 0, z: 0.8 * time * time, heading: 0 }), /one steady speed, 1000 mm\/s, which is up to 0\.2 m/],
  ])('says what it cannot hold: %#', (place, loss) => {
    expect(withRotTravel(along(place)).losses).toEqual([expect.stringMatching(loss)]);
  });

  it("keeps a turn on the spot in the body's yaw", () => {
    const turn = withPathKeys(take(), { 0: [0, 0, 0], 7: [0, 0, 90] });
    const { sequence, losses } = withRotTravel(turn);
    expect([hasPlainPath(sequence), losses]).toEqual([true, []]);
    expect(worstGap(smoothOrigins(sequence, 800), smoothOrigins(turn, 800, true))).toBeLessThan(0.002);
  });

  it.skipIf(lacksReferenceData())('makes a forward walk of a capture that heads along −Z', async () => {
    const asRot = async (path) => withRotTravel(retarget((await referenceImport(path)).sequences[0], CLASSIC_RIG));
    const [turned, unturned] = [await asRot('cases/head180.bvh'), await asRot('bvh/cmu_37_01.bvh')];
    expect([turned.losses, unturned.losses]).toEqual([[expect.stringContaining('to face forward')], []]);
    expect(turned.sequence.speed).toBeGreaterThan(700);
    expect(measureSlip(turned.sequence).slip).toBeCloseTo(measureSlip(unturned.sequence).slip, 0);
  });
});
