import { describe, expect, it } from 'vitest';
import { filePlaces, stagePlaces, worstGap } from '../../../testing/jointPlaces.ts';
import {
  animate,
  type Json,
  jsonBytes,
  madeUpPerson,
  NAMINGS,
  pendulum,
  turnBy,
  withDance,
} from '../../../testing/madeUpCharacter.ts';
import { range, TURN } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { mirrorSequence } from '../../edit/mirrorSequence.ts';
import { addSequences } from '../../edit/project.ts';
import { bakeFrame } from '../../evaluate/sample.ts';
import { importGltf } from '../../formats/gltf/import.ts';
import { writeProject } from '../../formats/project/write.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { NO_SKIN } from '../../model/rig/skin.ts';
import { channelsOfKind, oppositeBone } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { correctRig } from './correct.ts';
import { withBoneInSlot, withBothChanged, withoutLimb } from './limbSetup.ts';
import { contactAtRest, pairedSetup, type RigSetup, raisedSetup, scaledSetup, setupOf, turnedSetup } from './setup.ts';

const first = async (json: Json) => (await importGltf(jsonBytes(json), 'made.gltf')).sequences[0];
const nodesOf = ({ look }: Rig, ...bones: number[]) =>
  bones.map((bone) => (look.kind === 'model' ? look.model.nodes[bone] : -1));

function mirrorGap(sequence: Sequence): number {
  const places = stagePlaces(sequence, 7);
  const reflected = places.map((_, bone): Vec3 => {
    const [x, y, z] = places[oppositeBone(sequence.rig, bone)];
    return [-x, y, z];
  });
  return worstGap(stagePlaces(mirrorSequence(sequence), 7), reflected);
}

describe('guessing a rig', () => {
  const styles = Object.keys(NAMINGS) as (keyof typeof NAMINGS)[];
  it.each(styles.flatMap((style) => [0, 90, 180].map((facing) => [style, facing] as const)))(
    'finds limbs, sides, facing and floor with %s names, facing %i°',
    async (style, facing) => {
      const sequence = await first(withDance(madeUpPerson(style, facing)));
      const { rig } = sequence;
      expect(
        Object.fromEntries(
          rig.limbs.map(({ name, root, bones: [upper, middle], end }) => [
            name,
            nodesOf(rig, root, upper, middle, end),
          ]),
        ),
      ).toEqual({
        'Left arm': [6, 7, 8, 9],
        'Left leg': [10, 10, 11, 12],
        'Right arm': [14, 15, 16, 17],
        'Right leg': [18, 18, 19, 20],
      });
      expect(nodesOf(rig, rig.body)).toEqual([1]);
      const [heel, ball] = rig.limbs.at(-1)!.contacts.map((contact) => contactAtRest(rig, contact));
      expect(worstGap([ball], [[0.09, 0, 0.14]])).toBeLessThan(1e-6);
      expect(heel[2]).toBeLessThan(0);
      expect(mirrorGap(sequence)).toBeLessThan(1e-3);
    },
  );

  it('mirrors a side that is the other one scaled by −1', async () => {
    const arm = (side: string, first: number) => [
      { name: `arm.${side}`, translation: [0.2, 0, 0], children: [first + 1] },
      { name: `hand.${side}`, translation: [0.3, 0.1, 0.1] },
    ];
    const nodes = [
      { name: 'Body', children: [1, 4] },
      { name: 'side.L', children: [2] },
      ...arm('L', 2),
      { name: 'side.R', scale: [-1, 1, 1], children: [5] },
      ...arm('R', 5),
    ];
    const json = animate({ nodes }, 2, 'rotation', [0, 1], [turnBy(0, [1, 2, 3]), turnBy(80, [1, 2, 3])]);
    expect(mirrorGap(await first(json))).toBeLessThan(1e-3);
  });

  it.each([0, 1, 2])('keeps a joint that goes right round axis %i clear of gimbal lock', async (axis) => {
    const about = range(3).map((each) => Number(each === axis)) as unknown as Vec3;
    const sequence = await first(
      animate(
        pendulum(),
        0,
        'rotation',
        range(5),
        range(5).map((key) => turnBy(80 * key, about)),
      ),
    );
    const middle = channelsOfKind(sequence.rig, 0, 'rotate')[1];
    for (const frame of range(sequence.frameCount))
      expect(Math.abs(bakeFrame(sequence, frame)[middle])).toBeLessThan(TURN / 8);
  });
});

describe('correcting a rig', () => {
  const leg = (rig: Rig) => rig.limbs.find(({ name }) => name === 'Left leg')!;
  async function corrected(...changes: ((rig: Rig) => RigSetup)[]) {
    const start = addSequences(EMPTY_PROJECT, [await first(withDance(madeUpPerson('Unreal')))]);
    const [before] = start.sequences;
    const poses = [{ id: 'p1', name: 'Pose', rig: before.rig.id, values: [...bakeFrame(before, 6)] }];
    const project = changes.reduce((each, change) => correctRig(each, each.rigs[0].id, change(each.rigs[0])), {
      ...start,
      poses,
    } as typeof start);
    return { before, after: project.sequences[0], project };
  }

  it.each<[string, (rig: Rig) => RigSetup]>([
    ['turning it', (rig) => turnedSetup(rig, NO_SKIN, turnBy(90, [0, 1, 0]))],
    ['tipping it', (rig) => turnedSetup(rig, NO_SKIN, turnBy(90, [1, 0, 0]))],
    ['resizing it', (rig) => scaledSetup(rig, 2)],
    ['raising it', (rig) => raisedSetup(rig, 0.1)],
    ['another body', (rig) => ({ ...setupOf(rig), body: 0 })],
    ['freeing a pair', (rig) => pairedSetup(rig, rig.limbs[0].bones[0], rig.limbs[0].bones[0])],
    ['removing a limb', (rig) => ({ ...setupOf(rig), limbs: withoutLimb(rig, leg(rig)) })],
    [
      'another ankle',
      (rig) => ({ ...setupOf(rig), limbs: withBoneInSlot(rig, NO_SKIN, 'leg', leg(rig), 'end', leg(rig).end + 1) }),
    ],
  ])('keeps the motion and the saved poses through %s', async (_, change) => {
    const { before, after, project } = await corrected(change);
    expect(after.rig.id).not.toBe(before.rig.id);
    for (const frame of [0, 3.5, 11, 24])
      expect(worstGap(filePlaces(after, frame), filePlaces(before, frame))).toBeLessThan(0.004);
    const posed = bakeFrame(after, 6);
    expect(Math.max(...project.poses[0].values.map((value, channel) => Math.abs(value - posed[channel])))).toBeLessThan(
      4,
    );
    expect(() => writeProject(project)).not.toThrow();
  });

  it('swaps left and right when the figure is turned about', async () => {
    const { before, after } = await corrected((rig) => turnedSetup(rig, NO_SKIN, turnBy(180, [0, 1, 0])));
    expect(leg(after.rig).bones[0]).toBe(oppositeBone(before.rig, leg(before.rig).bones[0]));
    expect(mirrorGap(after)).toBeLessThan(1e-3);
  });

  it('puts back both legs from one hip, and a pair with all below it', async () => {
    const { before } = await corrected();
    const [hip, otherHip] = [leg(before.rig).bones[0], oppositeBone(before.rig, leg(before.rig).bones[0])];
    const { after } = await corrected(
      (rig) => ({ ...setupOf(rig), limbs: withoutLimb(rig, leg(rig)), pairs: [] }),
      (rig) => pairedSetup(rig, otherHip, hip),
      (rig) => ({ ...setupOf(rig), limbs: withBoneInSlot(rig, NO_SKIN, 'leg', undefined, 0, hip) }),
    );
    expect(setupOf(after.rig).pairs).toHaveLength(4);
    expect(after.rig.limbs.map(({ name, end }) => [name, end])).toEqual(
      before.rig.limbs.map(({ name, end }) => [name, end]),
    );
  });

  it('changes no key when only a limb changes', async () => {
    const { before, after } = await corrected((rig) => ({
      ...setupOf(rig),
      limbs: withBothChanged(rig, leg(rig), (limb) => ({ ...limb, bend: [0, 0, -1] })),
    }));
    expect(after.tracks.every((track, channel) => track === before.tracks[channel])).toBe(true);
  });
});
