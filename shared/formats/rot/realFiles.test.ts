import { describe, expect, it } from 'vitest';
import { lacksReferenceData, referenceBytes, referenceRotNames } from '../../../testing/referenceData.ts';
import { referenceSequence } from '../../../testing/referenceSequence.ts';
import { originOf } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { setValues } from '../../edit/pose.ts';
import { applyEdit } from '../../edit/project.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { evaluateRot } from '../../evaluate/manedit/evaluate.ts';
import { rotFromSequence, rotLosses } from '../../evaluate/manedit/fromSequence.ts';
import { maneditMatrices } from '../../evaluate/manedit/preview.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { figureBone } from '../../model/rig/figure.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import { readRot } from './read.ts';
import { writeRot } from './write.ts';

const text = (bytes) => new TextDecoder().decode(bytes);
const open = (name) => readRot(referenceBytes('rot', name), name);
const saved = (sequence) => text(writeRot(rotFromSequence(sequence)));

describe.skipIf(lacksReferenceData())('the real files', () => {
  const names = referenceRotNames();

  it('evaluate to all 731 expected samples, as files and as sequences', () => {
    let count = 0;
    for (const name of names) {
      for (const sample of JSON.parse(text(referenceBytes('rot', name.replace('.ROT', '.expected.json'))))) {
        expect(evaluateRot(open(name), sample.elapsed), name).toEqual(sample);
        expect(evaluateRot(rotFromSequence(referenceSequence(name)), sample.elapsed), name).toEqual(sample);
        count++;
      }
    }
    expect([names.length, count]).toEqual([70, 731]);
  });

  it("save to the same bytes, all 63 that are in the saver's layout", () => {
    const changed = names.filter((name) => saved(referenceSequence(name)) !== text(referenceBytes('rot', name)));
    expect(changed.filter((name) => open(name).dialect === 'H')).toEqual(['DSHK.ROT']);
    expect(names.length - changed.length).toBe(63);
    expect(names.flatMap((name) => rotLosses(referenceSequence(name)))).toEqual([]);
  });

  it('play the same after an older dialect is saved as H', () => {
    for (const name of names.filter((each) => open(each).dialect !== 'H')) {
      const again = readRot(writeRot(rotFromSequence(referenceSequence(name))), name);
      expect(again.dialect).toBe('H');
      expect(evaluateRot(again, 333)).toEqual(evaluateRot(open(name), 333));
    }
  });

  it('are linked where the link holds already', () => {
    expect(referenceSequence('WALK.ROT').link).toEqual({ arm: true, leg: true, offset: 6 });
    expect(referenceSequence('R_R.ROT').link).toEqual({ arm: false, leg: true, offset: 6 });
    expect(referenceSequence('R_W.ROT').link).toBeNull();
  });

  it.each([
    ['WALK.ROT', 'body', 1],
    ['WALK.ROT', 'leftThigh', 2],
    ['R_R.ROT', 'rightForearm', 1],
    ['KNEEL.ROT', 'rightShin', 1],
  ])('change only what was edited: %s, %s', (name, part, expected) => {
    const sequence = referenceSequence(name);
    const [channel] = channelsByBone(sequence.rig)[figureBone(part)];
    const before = saved(sequence).split(' ');
    const after = saved(applyEdit(sequence, (each) => setValues(each, 2, new Map([[channel, 777]])))).split(' ');
    expect(after).toHaveLength(before.length);
    expect(after.filter((word, index) => word !== before[index])).toEqual(Array(expected).fill('777'));
  });

  it('stand within 6 cm of each other under the two evaluators', () => {
    let worst = 0;
    for (const sequence of names.map(referenceSequence)) {
      for (let time = 0; time < sequence.duration; time += 37) {
        const smooth = poseMatrices(sequence.rig, sampleTime(sequence, time));
        const integer = maneditMatrices(sequence, time);
        for (const bone of range(20))
          worst = Math.max(worst, distance(originOf(smooth, bone), originOf(integer, bone)));
      }
    }
    expect(worst).toBeGreaterThan(0.01);
    expect(worst).toBeLessThan(0.06);
  });
});
