import type { Object3D } from 'three';
import { describe, expect, it } from 'vitest';
import { filePlaces, stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import { loadBvh, placeOf, playerOf } from '../../../testing/playExports.ts';
import { lacksReferenceData, referenceBytes } from '../../../testing/referenceData.ts';
import { REFERENCE_TAKES } from '../../../testing/referenceImport.ts';
import { InputError } from '../../base/errors.ts';
import { angleBetween } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { localTransform } from '../../evaluate/kinematics/forward.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { type BvhOptions, importBvh } from './import.ts';

const encode = (text: string) => new TextEncoder().encode(text);
const open = (text: string, options?: BvhOptions) => importBvh(encode(text), 'take.bvh', options);
const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const POSITIONS = ['Xposition', 'Yposition', 'Zposition'];
const rotations = (order: string) => [...order].map((axis) => `${axis}rotation`);

/** A chain with one joint for each list of channels. */
function chainText(
  joints: string[][],
  value = (frame: number, column: number) => 70 * Math.sin(frame / 3 + column),
  frames = 6,
) {
  const opening = joints.flatMap((channels, joint) => [
    `${joint === 0 ? 'ROOT' : 'JOINT'} Link${joint}`,
    '{',
    'OFFSET 2 20 -3',
    `CHANNELS ${channels.length} ${channels.join(' ')}`,
  ]);
  const rows = range(frames).map((frame) =>
    joints
      .flat()
      .map((_, column) => value(frame, column).toFixed(4))
      .join(' '),
  );
  const closing = ['End Site', '{', 'OFFSET 0 10 0', '}', ...joints.map(() => '}')];
  return ['HIERARCHY', ...opening, ...closing, 'MOTION', `Frames: ${frames}`, 'Frame Time: 0.04', ...rows, ''].join(
    '\n',
  );
}

/** In the file's units. */
function gapFromThree(bytes: Uint8Array): number {
  const [sequence] = importBvh(bytes, 'take.bvh').sequences;
  const { root, clip } = loadBvh(bytes);
  const bones: Object3D[] = [];
  root.traverse((bone) => bones.push(bone));
  const play = playerOf(root, clip);
  const gaps = range(sequence.frameCount).map((frame) => {
    play(1000 * clip.tracks[0].times[frame]);
    return worstGap(filePlaces(sequence, frame), bones.map(placeOf));
  });
  return Math.max(...gaps);
}

/** In degrees: how much further any joint goes between two frames than the short way. */
function worstDetour(sequence: Sequence): number {
  const poses = range(4 * (sequence.frameCount - 1) + 1).map((quarter) => sampleFrame(sequence, quarter / 4));
  const detours = sequence.rig.bones.flatMap((_, bone) => {
    const turns = poses.map((pose) => localTransform(sequence.rig, bone, pose).rotation);
    return range(sequence.frameCount - 1).map((frame) => {
      const path = range(4).reduce(
        (sum, step) => sum + angleBetween(turns[4 * frame + step], turns[4 * frame + step + 1]),
        0,
      );
      return path - angleBetween(turns[4 * frame], turns[4 * frame + 4]);
    });
  });
  return (Math.max(...detours) * 180) / Math.PI;
}

const CLEAN = chainText([[...POSITIONS, ...rotations('ZXY')], rotations('ZYX')]);

describe('importing BVH', () => {
  it('reads all six rotation orders, mixed in one file (assimp 2187)', () => {
    expect(gapFromThree(encode(chainText(ORDERS.map(rotations))))).toBeLessThan(0.03);
  });

  it('reads joints of 3 and 6 channels mixed, and 6 on every joint (Anytop 9)', () => {
    const six = (order: string) => [...POSITIONS, ...rotations(order)];
    const mixed = [
      six('ZXY'),
      rotations('XYZ'),
      [...rotations('YXZ'), ...POSITIONS],
      ['Yrotation'],
      [],
      ['Zposition', 'Xrotation'],
    ];
    for (const joints of [mixed, ORDERS.map(six)]) expect(gapFromThree(encode(chainText(joints)))).toBeLessThan(0.06);
  });

  it('does not double the bones of a file whose position channels repeat its offsets', () => {
    const { sequences, warnings } = open(chainText([POSITIONS, POSITIONS], (_, column) => [2, 20, -3][column % 3]));
    expect(worstGap([filePlaces(sequences[0], 0)[1]], [[4, 40, -6]])).toBeLessThan(0.01);
    expect(warnings).toEqual([expect.stringContaining('repeat the OFFSETs')]);
  });

  it('goes the short way where angles jump (Bandai-Namco motion data set 10)', () => {
    const rows = [
      [170, 20, 10],
      [-175, 22, 10],
      [8, 156, -170],
      [-169, 26, 370],
    ];
    expect(
      worstDetour(open(chainText([rotations('ZXY')], (frame, column) => rows[frame][column], 4)).sequences[0]),
    ).toBeLessThan(0.5);
  });

  it.each<[string, (text: string) => string]>([
    ['CR LF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['tabs', (text) => text.replaceAll(' ', '\t')],
    ['blank lines and a byte-order mark', (text) => `\ufeff\n${text.replaceAll('\n', ' \n\n')}`],
    ['other letter case', (text) => text.toLowerCase().replaceAll('link', 'Link')],
    ['exponents', (text) => text.replace(/-?\d+\.\d+/g, (number) => Number(number).toExponential().toUpperCase())],
    ['braces on the same line', (text) => text.replaceAll('\n{', ' {')],
    ['colons spaced otherwise', (text) => text.replace('Frames: ', 'Frames:').replace('Time:', 'Time :')],
  ])('reads a file with %s as the clean one', (_, change) => {
    expect(open(change(CLEAN))).toEqual(open(CLEAN));
  });

  it('keeps spaces in names, and tells equal names apart', () => {
    const [{ rig, tracks }] = open(CLEAN.replace(/Link\d/g, 'Left Upper Arm')).sequences;
    expect(rig.bones.map(({ name }) => name)).toEqual(['Left Upper Arm', 'Left Upper Arm 2', 'Left Upper Arm End']);
    expect(tracks).toEqual(open(CLEAN).sequences[0].tracks);
  });

  it('opens a file that counts one frame too many, and says so', () => {
    const { sequences, warnings } = open(CLEAN.replace('Frames: 6', 'Frames: 7'));
    expect(sequences).toEqual(open(CLEAN).sequences);
    expect(warnings).toEqual(['The file says it has 7 frames, but has 6, which were all read.']);
  });

  it('reads scale channels, nine to a joint', () => {
    const nine = [...POSITIONS, ...rotations('ZXY'), 'Xscale', 'Yscale', 'Zscale'];
    const text = chainText([nine, rotations('ZXY')], (frame, column) => (column >= 6 && column < 9 ? 1 + frame : 0));
    const [root, child] = filePlaces(open(text).sequences[0], 2);
    expect(worstGap([child], [[root[0] + 6, root[1] + 60, root[2] - 9]])).toBeLessThan(0.01);
  });

  it.each([0, 1])('opens a file of %i frames as one frame', (frames) => {
    expect(open(chainText([rotations('ZXY')], undefined, frames)).sequences[0].frameCount).toBe(1);
  });

  it.each([
    ['too few frames', CLEAN.replace('Frames: 6', 'Frames: 9'), /ends after 6 of its 9 frames/],
    ['a short row', CLEAN.replace(/ \S+\n$/, ''), /line 24: frame 6 has 8 values, but the hierarchy has 9 channels/],
    ['a long row', `${CLEAN.trimEnd()} 1`, /frame 6 has more than 9 values/],
    ['a missing brace', CLEAN.replace('}\n', ''), /found "MOTION" inside "Link0"/],
    ['an unknown channel', CLEAN.replace('Yposition', 'Wposition'), /line 5: expected a channel.*"Wposition"/],
    ['decimal commas', CLEAN.replaceAll('.', ','), /decimal point/],
    ['no frame time', CLEAN.replace('0.04', '0'), /the frame time is 0 s/],
    ['too many frames', CLEAN.replace('Frames: 6', 'Frames: 100001'), /100,001 frames is past the limit of 100,000/],
    ['too many bones', chainText(range(1025).map(() => [])), /limit of 1,024 bones/],
    ['nothing', '', /ends where "HIERARCHY" should be/],
  ])('names %s', (_, text, message) => {
    expect(() => open(text)).toThrow(message);
    expect(() => open(text)).toThrow(InputError);
  });
});

describe.skipIf(lacksReferenceData())('real BVH files', () => {
  it.each(REFERENCE_TAKES)("%s agrees with three's BVHLoader to a fiftieth of an inch", (path) => {
    expect(gapFromThree(referenceBytes(path))).toBeLessThan(0.02);
  });

  it('has no limb spinning between frames, for all its Euler jumps (Bandai-Namco motion data set 10)', () => {
    expect(worstDetour(importBvh(referenceBytes('bvh/cmu_88_04.bvh'), 'take.bvh').sequences[0])).toBeLessThan(10);
  });

  it('guesses units and the up axis, stands the walk on the floor, and takes corrections', () => {
    const text = new TextDecoder().decode(referenceBytes('bvh/cmu_37_01.bvh'));
    const { options, sequences } = open(text);
    expect(options).toEqual({ units: 'in', up: 'y' });
    const hips = stagePlaces(sequences[0], 50)[0][1];
    expect(hips).toBeGreaterThan(0.9);
    expect(hips).toBeLessThan(1.05);
    expect(stagePlaces(open(text, { units: 'cm' }).sequences[0], 50)[0][1]).toBeCloseTo(hips / 2.54, 3);

    // The same skeleton as the CMU database itself scales it.
    const scaled = text.replace(/OFFSET.*/g, (line) =>
      line.replace(/-?[\d.]+(e-?\d+)?/g, (length) => `${0.45 * length}`),
    );
    expect(open(scaled).options.units).toBe('cmu');

    // The same take with its axes renamed, so that Z is up.
    const zUp = text
      .replace(/OFFSET\s+(\S+)\s+(\S+)\s+(\S+)/g, 'OFFSET $3 $1 $2')
      .replace(/([XYZ])(position|rotation)/g, (_, axis, kind) => 'YZX'['XYZ'.indexOf(axis)] + kind);
    const turned = open(zUp);
    expect(turned.options).toEqual({ units: 'in', up: 'z' });
    expect(worstGap(stagePlaces(turned.sequences[0], 50), stagePlaces(sequences[0], 50))).toBeLessThan(0.002);
  });
});
