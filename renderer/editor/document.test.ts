import { newSequence } from '@manikin/shared/edit/newSequence';
import { addSequences } from '@manikin/shared/edit/project';
import { setDuration, setSpeed } from '@manikin/shared/edit/properties';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { beforeEach, describe, expect, it } from 'vitest';
import { beginGesture, committedProject, currentProject, joinGesture, replaceProject, undoEdit } from './document.ts';
import { useNotices } from './notices.ts';
import { activeSequence, editActive } from './selection.ts';

const start = addSequences(EMPTY_PROJECT, [
  newSequence(CLASSIC_RIG, { name: 'A', type: 'cycle', frameCount: 8, duration: 800 }),
]);
const speedUp = (by) => editActive('Speed up', (sequence) => setSpeed(sequence, sequence.speed + by));

beforeEach(() => replaceProject(start));

describe('a gesture', () => {
  it('tries each run on the committed document, and commits as one step', () => {
    const gesture = beginGesture();
    gesture.run(() => speedUp(1));
    gesture.run(() => speedUp(5));
    expect([activeSequence().speed, committedProject()]).toEqual([5, start]);
    gesture.commit();
    expect(committedProject().sequences[0].speed).toBe(5);
    undoEdit();
    expect(currentProject()).toBe(start);
  });

  it('leaves no trace when it is cancelled', () => {
    const gesture = beginGesture();
    gesture.run(() => speedUp(1));
    gesture.cancel();
    expect(currentProject()).toBe(start);
  });

  it('keeps its last good draft when a run is refused, and says why', () => {
    const gesture = beginGesture();
    gesture.run(() => editActive('Shorten', (sequence) => setDuration(sequence, 8)));
    gesture.run(() => editActive('Shorten', (sequence) => setDuration(sequence, 7)));
    gesture.commit();
    expect(activeSequence().duration).toBe(8);
    expect(useNotices.getState().notices.at(-1).text).toMatch(/at least 8 ms/);
  });

  it('gives way to an edit from elsewhere, which it cannot then overwrite', () => {
    const gesture = beginGesture();
    gesture.run(() => speedUp(1));
    speedUp(100);
    gesture.run(() => speedUp(2));
    gesture.commit();
    expect(activeSequence().speed).toBe(100);
  });

  it("is not ended by a control's drag inside its dialog", () => {
    const preview = beginGesture();
    const drag = joinGesture();
    drag.run(() => preview.run(() => speedUp(3)));
    drag.commit();
    expect([activeSequence().speed, committedProject()]).toEqual([3, start]);
  });
});
