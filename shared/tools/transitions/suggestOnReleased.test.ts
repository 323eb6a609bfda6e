import { describe, expect, test } from 'vitest';
import { lacksReferenceData } from '../../../testing/referenceData.ts';
import { releasedSequence } from '../../../testing/releasedSequences.ts';
import { suggestTransitions } from './suggest.ts';

const suggested = (...names) => suggestTransitions(...names.map(releasedSequence)).map(({ transition }) => transition);

describe.skipIf(lacksReferenceData())('suggestions for the released action set', () => {
  test("a turn hands on all of its 90°, whatever the idle's hips do", () => {
    const [{ movement }] = suggested('Turn90', 'Idle_Loop');
    expect(Math.abs((movement.turn * 360) / 65536)).toBeCloseTo(90, 0);
  });

  test('no two from a walk to an idle share an exit', () => {
    const exits = suggested('Walk', 'Idle_Loop').flatMap((each) => each.exits);
    expect(exits.length).toBeGreaterThan(0);
    expect(new Set(exits).size).toBe(exits.length);
  });

  test('a run blends into a jump within a step', () => {
    expect(suggested('Run', 'Jump_Start')[0].blend).toBeLessThanOrEqual(400);
  });
});
