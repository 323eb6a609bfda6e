import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitraryLayeredSequence } from '../../testing/arbitrarySequences.ts';
import { fullyKeyed, linkedCycle } from '../../testing/keyedSequences.ts';
import { sequenceFaults } from '../../testing/sequenceFaults.ts';
import { range } from '../base/math/scalar.ts';
import { sampleFrame } from '../evaluate/sample.ts';
import { readProject } from '../formats/project/read.ts';
import { writeProject } from '../formats/project/write.ts';
import { EMPTY_PROJECT } from '../model/project/project.ts';
import { CLASSIC_RIG } from '../model/rig/classic.ts';
import { allChannels, limbChannels, mirrorImages } from '../model/rig/structure.ts';
import { loops } from '../model/sequence/sequence.ts';
import { Curve, keysOf } from '../model/sequence/track.ts';
import { firstPoseChannel, weightChannel } from '../model/sequence/trackLayout.ts';
import { takeLimbs } from './combine.ts';
import { copySelectedKeys, pasteKeys } from './keyClipboard.ts';
import { selectKeys } from './keySelection.ts';
import { isOnePose, posableChannels, setOwnValues, setPose, tracksToKey } from './layerPose.ts';
import { addLayer, changeLayer, moveLayer, renameLayer, setLayerMode, setLayerWeight } from './layers.ts';
import { linkedPairs } from './link.ts';
import { flattenLayers, mergeDown } from './mergeLayers.ts';
import { mirrorSequence } from './mirrorSequence.ts';
import { insertKeys } from './pose.ts';
import { resetChannels, setInBetween } from './posing.ts';
import { addSequences, applyEdit } from './project.ts';
import { subdivide } from './resample.ts';
import { reverseSequence } from './reverse.ts';
import { shiftLoopStart } from './shift.ts';

const rig = CLASSIC_RIG;
const { left: LEFT, right: RIGHT } = linkedPairs(linkedCycle())[0];
const base = fullyKeyed(rig, { type: 'cycle', frameCount: 8 });
const at = (layer, frame = 0) => ({ layer, frame });
const one = (value, channel = RIGHT) => new Map([[channel, value]]);
const layered = (mode, value, from = base) =>
  setOwnValues(addLayer(from, { mode }), at(from.layers.length), one(value));
const curveOf = (sequence) => range(8).map((frame) => sampleFrame(sequence, frame)[RIGHT]);

function worstGap(a, b, parts = 1, frameInB = (frame) => frame) {
  const frames = range((a.frameCount - 1) * parts + 1).map((step) => step / parts);
  return Math.max(
    ...frames.flatMap((frame) => {
      const other = sampleFrame(b, frameInB(frame));
      return Array.from(sampleFrame(a, frame), (value, channel) => Math.abs(value - other[channel]));
    }),
  );
}

function check(property, curves?) {
  fc.assert(fc.property(arbitraryLayeredSequence(rig, undefined, curves), fc.nat(1000), property), {
    numRuns: 30,
    endOnFailure: true,
  });
}

describe('evaluating', () => {
  test('one key changes every frame: added, or in place of what is below', () => {
    expect(curveOf(layered('add', 500))).toEqual(curveOf(base).map((value) => value + 500));
    expect(curveOf(layered('override', 500))).toEqual(range(8).map(() => 500));
  });

  test('a half-weight override stays half way, however far apart the poses are', () => {
    const sequence = setLayerWeight(layered('override', curveOf(base)[3] + 32_768), at(0), 5000);
    expect(curveOf(sequence)).toEqual(curveOf(base).map((value) => (value + curveOf(base)[3] + 32_768) / 2));
  });

  test('order, mute, solo and mask', () => {
    const two = layered('add', 30, layered('override', 500));
    const first = (sequence) => curveOf(sequence)[0];
    expect(first(two)).toBe(530);
    expect(first(moveLayer(two, 1, 0))).toBe(500);
    expect(first(changeLayer(two, 1, { muted: true }))).toBe(500);
    expect(first(changeLayer(two, 1, { solo: true }))).toBe(first(base) + 30);
    expect(first(changeLayer(two, 0, { mask: [rig.body] }))).toBe(first(base) + 30);
  });
});

describe('editing', () => {
  test('names are distinct, and there is a limit', () => {
    const two = addLayer(addLayer(base));
    expect(() => renameLayer(two, 1, ' Layer ')).toThrow('already called');
    expect(() => renameLayer(two, 1, ' ')).toThrow('needs a name');
    expect(() => range(17).reduce((sequence) => addLayer(sequence), base)).toThrow('16 layers');
  });

  test('changing the mode keeps the pose at the keys', () => {
    const added = layered('add', 500);
    const override = setLayerMode(added, 0, 'override');
    expect(curveOf(override)).toEqual(range(8).map(() => curveOf(added)[0]));
    expect(setLayerMode(override, 0, 'add')).toEqual(added);
  });

  test('a pose set on any layer is the pose that shows, and only that layer changes', () => {
    check((sequence, pick) => {
      const target = at(
        [null, ...sequence.layers.keys()][pick % (sequence.layers.length + 1)],
        pick % sequence.frameCount,
      );
      const channels = posableChannels(sequence, target);
      const posed = setPose(sequence, target, new Map(channels.map((channel) => [channel, 7 * channel])));
      for (const channel of channels)
        expect(Math.abs(sampleFrame(posed, target.frame)[channel] - 7 * channel)).toBeLessThan(1);
      const changed = [...posed.tracks.keys()].filter((track) => posed.tracks[track] !== sequence.tracks[track]);
      expect(allChannels(rig).map((channel) => firstPoseChannel(sequence, target.layer) + channel)).toEqual(
        expect.arrayContaining(changed),
      );
    });
  });

  test('posing that could not show is refused, with the reason', () => {
    const sequence = layered('override', 500);
    const pose = (each, layer) => () => setPose(each, at(layer), one(1));
    expect(pose(sequence, null)).toThrow('"Layer" overrides');
    expect(pose(changeLayer(sequence, 0, { muted: true }), 0)).toThrow('is muted');
    expect(pose(changeLayer(sequence, 0, { mask: [] }), 0)).toThrow('outside the mask');
    expect(pose(setLayerWeight(sequence, at(0), 0), 0)).toThrow('no weight');
  });

  test('a whole edit keeps a layer one pose, on linked limbs too', () => {
    let sequence = addLayer(linkedCycle());
    for (const [frame, channel] of [
      [1, RIGHT],
      [6, LEFT],
      [3, RIGHT],
    ])
      sequence = applyEdit(sequence, (each) =>
        setOwnValues(each, { layer: 0, frame, whole: true }, one(frame, channel)),
      );
    expect(isOnePose(sequence, 0)).toBe(true);
    expect(curveOf(sequence)).toEqual(curveOf(linkedCycle()).map((value) => value + 3));
  });

  test('inserting keys on a layer, or on its weight, changes nothing at that frame', () => {
    for (const mode of ['add', 'override'] as const) {
      const sequence = addLayer(base, { mode });
      const keyed = insertKeys(sequence, 3, [...tracksToKey(sequence, 0), weightChannel(sequence, 0)]);
      expect(sampleFrame(keyed, 3)).toEqual(sampleFrame(base, 3));
      expect(keysOf(keyed.tracks[weightChannel(keyed, 0)])).toMatchObject([{ frame: 3, value: 10_000 }]);
    }
  });

  test('reset and in-between work on the layer’s own keys', () => {
    const sequence = setOwnValues(layered('add', 400), at(0, 4), one(800));
    expect(curveOf(setInBetween(sequence, at(0, 1), [RIGHT], 0.75))[1]).toBe(curveOf(base)[1] + 700);
    expect(curveOf(resetChannels(sequence, at(0, 4), [RIGHT]))[4]).toBe(curveOf(base)[4]);
  });

  test('keys from one layer are pasted on the one asked for', () => {
    const sequence = addLayer(base, { mode: 'override' });
    const pasted = pasteKeys(sequence, copySelectedKeys(base, selectKeys([RIGHT], 2))!, 5, 0).sequence;
    expect(pasted.tracks[RIGHT]).toBe(base.tracks[RIGHT]);
    expect(curveOf(pasted)).toEqual(range(8).map(() => curveOf(base)[2]));
  });

  test('a limb that is taken moves as in its source, whatever layers either has', () => {
    const limb = rig.limbs.findIndex((each) => limbChannels(rig, each).includes(RIGHT));
    const source = layered('add', 900);
    expect(curveOf(takeLimbs(layered('override', 5), source, [limb]))).toEqual(curveOf(source));
  });
});

describe('merging', () => {
  const audible = (sequence) => ({
    ...sequence,
    layers: sequence.layers.map((layer) => ({ ...layer, muted: false, solo: false })),
  });

  test('any layer merged down leaves every frame as it was', () => {
    check((any, pick) => {
      const sequence = audible(any);
      const merged = applyEdit(sequence, (each) => mergeDown(each, pick % sequence.layers.length));
      expect(merged.layers).toHaveLength(sequence.layers.length - 1);
      expect(sequenceFaults(merged)).toEqual([]);
      expect(worstGap(merged, sequence)).toBeLessThan(3);
    });
  });

  test('under steady weights, lines and smooth curves are the same between frames too', () => {
    check(
      (any) => {
        const steady = any.layers.map((_, layer) => weightChannel(any, layer));
        const sequence = {
          ...any,
          tracks: any.tracks.map((track, at) =>
            steady.includes(at) && track.keyCount > 1 ? base.tracks.at(-1) : track,
          ),
        };
        expect(worstGap(flattenLayers(sequence), sequence, 4)).toBeLessThan(4);
      },
      [Curve.linear, Curve.smooth],
    );
  });

  test('one pose shifts the keys below, which stay on their frames and stay linked', () => {
    const cycle = linkedCycle();
    const merged = mergeDown(
      applyEdit(cycle, (each) => layered('add', 500, each)),
      0,
    );
    expect(keysOf(merged.tracks[RIGHT])).toEqual(
      keysOf(cycle.tracks[RIGHT]).map((key) => ({ ...key, value: key.value + 500 })),
    );
    expect(merged.link).toEqual(cycle.link);
  });

  test('a silent layer is not merged', () => {
    expect(() => mergeDown(changeLayer(layered('add', 5), 0, { muted: true }), 0)).toThrow('is muted');
  });
});

describe('layers go along with', () => {
  test('mirroring', () => {
    check((sequence) => {
      const mirrored = applyEdit(sequence, mirrorSequence);
      expect(applyEdit(mirrored, mirrorSequence)).toEqual(sequence);
      for (const frame of range(sequence.frameCount)) {
        const [before, after] = [sampleFrame(sequence, frame), sampleFrame(mirrored, frame)];
        for (const [from, { channel, sign }] of mirrorImages(rig).entries())
          expect(after[channel]).toBeCloseTo(sign * before[from], 6);
      }
    });
  });

  test('reversing', () => {
    check(
      (sequence) => {
        const last = loops(sequence) ? sequence.frameCount : sequence.frameCount - 1;
        expect(worstGap(applyEdit(sequence, reverseSequence), sequence, 2, (frame) => last - frame)).toBeLessThan(0.01);
      },
      [Curve.linear, Curve.smooth, Curve.bezier],
    );
  });

  test('retiming', () => {
    check((sequence, pick) => {
      expect(
        worstGap(
          applyEdit(sequence, (each) => subdivide(each, 2)),
          sequence,
          1,
          (frame) => frame / 2,
        ),
      ).toBeLessThan(0.01);
      if (!loops(sequence)) return;
      const shifted = applyEdit(sequence, (each) => shiftLoopStart(each, pick % 20));
      expect(worstGap(shifted, sequence, 2, (frame) => frame + (pick % 20))).toBeLessThan(0.01);
    });
  });

  test('links, through posing and reordering', () => {
    check((sequence, pick) => {
      const posed = applyEdit(sequence, (each) =>
        setOwnValues(each, at(0, pick % each.frameCount), new Map(allChannels(rig).map((channel) => [channel, pick]))),
      );
      const moved = applyEdit(posed, (each) => moveLayer(each, 0, each.layers.length - 1));
      expect(sequenceFaults(moved)).toEqual([]);
      expect(applyEdit(moved, (each) => moveLayer(each, each.layers.length - 1, 0))).toEqual(posed);
    });
  });

  test('saving', () => {
    check((sequence) => {
      const project = addSequences(EMPTY_PROJECT, [sequence]);
      expect(readProject(writeProject(project), 'a.manikin').sequences).toEqual(project.sequences);
    });
  });
});
