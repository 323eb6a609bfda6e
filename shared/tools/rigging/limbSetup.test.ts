import fc from 'fast-check';
import { expect, test } from 'vitest';
import { worstGap } from '../../../testing/jointPlaces.ts';
import { BODIES, madeUpBody } from '../../../testing/madeUpBodies.ts';
import { turnBy } from '../../../testing/madeUpCharacter.ts';
import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';
import { keyPlacement, setTravel } from '../../edit/path.ts';
import { addSequences } from '../../edit/project.ts';
import { presentGoal, solveLimb } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { placementAt } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { bonesToEnd } from '../../model/rig/limb.ts';
import { channelsOfKind, lineage } from '../../model/rig/structure.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { Curve } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import { withHolds, withLayers } from '../../model/sequence/trackLayout.ts';
import { withChannels } from './channels.ts';
import { correctRig } from './correct.ts';
import { spareJoints, withBoneInSlot, withJoint, withoutLimb, withSlotCleared } from './limbSetup.ts';
import { rereadSetup, scaledSetup, setupOf, turnedSetup } from './setup.ts';
import { standRig } from './standRig.ts';

function opened(body) {
  const figure = madeUpBody(BODIES[body].lines);
  const stood = standRig(figure);
  const read = withChannels(
    stood.rig,
    stood.pairs,
    { rotate: new Set(figure.joints), move: new Set(), scale: new Set() },
    [],
  );
  const sequence = createSequence(read, { name: 'Clip', type: 'once', frameCount: 3, duration: 1000 });
  const editor = {
    project: addSequences(EMPTY_PROJECT, [sequence]),
    skin: figure.skin,
    rig: () => editor.project.rigs[0],
    bone: (name) => read.bones.findIndex((bone) => bone.name === name),
    limb: (name) => editor.rig().limbs.find((limb) => limb.name === name),
    bonesOf: (name) =>
      bonesToEnd(editor.limb(name))
        .map((bone) => read.bones[bone].name)
        .join(' '),
    correct(setup) {
      editor.project = correctRig(editor.project, editor.rig().id, setup);
    },
    setLimbs: (limbs) => editor.correct({ ...setupOf(editor.rig()), limbs }),
    put(kind, limb, slot, name) {
      editor.setLimbs(withBoneInSlot(editor.rig(), figure.skin, kind, editor.limb(limb), slot, editor.bone(name)));
    },
  };
  return editor;
}

test('one click on any joint makes a whole limb, and its partner', () => {
  const editor = opened('four legs and wings');
  editor.setLimbs([]);
  editor.put('leg', undefined, 1, 'shin.R');
  editor.put('leg', undefined, 'end', 'hand.L');
  editor.put('wing', undefined, 0, 'w1.L');
  editor.put('tail', undefined, 0, 'tail');
  expect(['Left hind leg', 'Right front leg', 'Right wing', 'Tail'].map(editor.bonesOf)).toEqual([
    'thigh.L shin.L hock.L foot.L',
    'arm.R fore.R hand.R',
    'w1.R w2.R w3.R w4.R',
    'tail tail2 tail3',
  ]);
});

test('an IK foot is joined to its leg, can move, and brings the body up to carry it', () => {
  const editor = opened('IK feet and hands');
  editor.setLimbs([]);
  editor.correct({ ...setupOf(editor.rig()), body: editor.bone('hips') });
  editor.put('leg', undefined, 0, 'thigh.L');
  editor.put('leg', 'Left leg', 'end', 'foot.L');
  expect(editor.bonesOf('Right leg')).toBe('thigh.R shin.R foot.R');
  expect(editor.rig().body).toBe(editor.bone('root'));
  expect(editor.limb('Right leg').contacts.map(({ bone }) => bone)).toContain(editor.bone('toe.R'));
});

test('joints are added and left out, and the trunk is refused', () => {
  const editor = opened('twist bones in the chain');
  const leg = () => editor.limb('Left leg');
  expect(spareJoints(editor.rig(), leg())).toEqual(['t1.L', 't2.L', 'foot.L'].map(editor.bone));
  editor.setLimbs(withJoint(editor.rig(), editor.skin, leg(), editor.bone('t2.L')));
  editor.setLimbs(withSlotCleared(editor.rig(), editor.skin, leg(), 1));
  expect(editor.bonesOf('Right leg')).toBe('thigh.R t2.R foot.R');
  expect(() => editor.put('arm', 'Left arm', 0, 'chest')).toThrow('carries the body');
});

test('a figure that is tipped over and back, or read again, has its limbs again', () => {
  const editor = opened('four legs and long ears');
  const before = editor.rig().limbs.map(({ name }) => [name, editor.bonesOf(name)]);
  for (const degrees of [90, -90]) editor.correct(turnedSetup(editor.rig(), editor.skin, turnBy(degrees, [1, 0, 0])));
  editor.setLimbs([]);
  editor.correct(rereadSetup(editor.rig(), editor.skin));
  expect(editor.rig().limbs.map(({ name }) => [name, editor.bonesOf(name)])).toEqual(before);
});

test('any clicks leave limbs that are chains, share no bone, and can be solved', () => {
  const click = fc.tuple(
    fc.nat(5),
    fc.constantFrom('root', 0, 1, 'end'),
    fc.nat(99),
    fc.constantFrom('arm', 'leg', 'wing', 'tail'),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('IK feet and hands', 'six legs on one bone'),
      fc.array(click, { maxLength: 5 }),
      (body, clicks) => {
        const editor = opened(body);
        for (const [index, slot, bone, kind] of clicks) {
          const rig = editor.rig();
          const limb = rig.limbs[index];
          try {
            editor.setLimbs(withBoneInSlot(rig, editor.skin, limb?.kind ?? kind, limb, slot, bone % rig.bones.length));
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
          }
        }
        const rig = editor.rig();
        const all = rig.limbs.flatMap(bonesToEnd);
        expect(new Set(all).size).toBe(all.length);
        const rest = range(rig.channels.length).map(() => 0);
        for (const limb of rig.limbs) {
          expect(lineage(rig, limb.bones.at(-1))).toEqual(expect.arrayContaining([limb.root, ...limb.bones]));
          const [x, y, z] = presentGoal(rig, limb, rest).position;
          expect([...solveLimb(rig, limb, rest, { position: [x, y + 0.1, z] }).values()].every(Number.isFinite)).toBe(
            true,
          );
        }
      },
    ),
    { numRuns: 30 },
  );
});

test('resizing a rig scales its speed, its path and the movement of its transitions', () => {
  const editor = opened('six legs on one bone');
  const [clip] = editor.project.sequences;
  const moving = keyPlacement(setTravel(clip, { speed: 500, sideways: 100 }), 2, { x: 1, z: 2, heading: 0.5 });
  const transition = {
    id: 't1',
    from: clip.id,
    to: clip.id,
    blend: 100,
    movement: { forward: 120, left: -30, turn: 900 },
  };
  editor.project = {
    ...editor.project,
    sequences: [moving],
    graph: { ...editor.project.graph, transitions: [transition] },
  };
  editor.correct(scaledSetup(editor.rig(), 3));
  const [before, after] = [moving, editor.project.sequences[0]].map((sequence) => placementAt(sequence, 700));
  expect(after).toEqual({
    x: expect.closeTo(3 * before.x, 3),
    z: expect.closeTo(3 * before.z, 3),
    heading: before.heading,
  });
  expect(editor.project.graph.transitions[0].movement).toEqual({ forward: 360, left: -90, turn: 900 });
});

test('holds and layers move the figure as before, through new limbs, channels, axes and size', () => {
  const editor = opened('IK feet and hands');
  const rig = editor.rig();
  const keyed = (name, degrees) => {
    const [channel] = channelsOfKind(rig, editor.bone(name), 'rotate');
    return range(channel + 1).map((each) =>
      each === channel ? trackFromKeys([{ frame: 0, value: degrees * 182, curve: Curve.linear }]) : undefined,
    );
  };
  const layer = (mode, tracks) => ({ item: { name: mode, mode, mask: null, muted: false, solo: false }, tracks });
  const hold = {
    ...{ limb: rig.limbs.indexOf(editor.limb('Left arm')), joint: 'end', target: { kind: 'point' } },
    ...{ anchor: { position: [0.4, 1.2, 0.3], rotation: turnBy(30, [1, 2, 0]) }, start: 0, end: 2, anchorFrame: 0 },
    ...{ easeIn: 0, easeOut: 0, lift: 0 },
  };
  const layered = withLayers(editor.project.sequences[0], [
    layer('add', keyed('spine', 15)),
    layer('override', keyed('head', -20)),
  ]);
  const before = withHolds(layered, [
    { item: hold, tracks: [trackFromKeys([{ frame: 0, value: 500, curve: Curve.linear }])] },
  ]);
  editor.project = { ...editor.project, sequences: [before] };

  editor.setLimbs(withoutLimb(editor.rig(), editor.limb('Left leg')));
  editor.correct(scaledSetup(editor.rig(), 2));
  editor.correct(turnedSetup(editor.rig(), editor.skin, turnBy(90, [0, 1, 0])));
  const [after] = editor.project.sequences;
  const hands = ['hand.L', 'hand.R', 'head'].map(editor.bone);
  const places = (sequence) => {
    const poser = new Poser(sequence.rig, sampleFrame(sequence, 1));
    return hands.map((bone) => poser.point({ bone, point: [0, 0.1, 0.1] }));
  };
  expect(
    worstGap(
      places(after),
      places(before).map(([x, y, z]) => [2 * z, 2 * y, -2 * x]),
    ),
  ).toBeLessThan(0.002);
});
