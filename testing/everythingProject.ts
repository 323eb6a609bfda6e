import { IDENTITY } from '@manikin/shared/base/math/quaternion';
import { ONE, ZERO } from '@manikin/shared/base/math/vector';
import { setLinked } from '@manikin/shared/edit/link';
import type { Project } from '@manikin/shared/model/project/project';
import { idleChannel, moveChannel, rotateChannel, scaleChannel } from '@manikin/shared/model/rig/channel';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { FULL_RIG } from '@manikin/shared/model/rig/full';
import { RAW_RIG } from '@manikin/shared/model/rig/raw';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { Curve, EMPTY_TRACK, type Track } from '@manikin/shared/model/sequence/track';
import { denseTrack, trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';

function nodesOnlyGlb(): Uint8Array {
  const nodes = [{ name: 'Hüfte', children: [1] }, { name: 'knee', children: [2] }, { name: 'foot' }];
  const text = JSON.stringify({ asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [0] }], nodes });
  const json = new TextEncoder().encode(text);
  const bytes = new Uint8Array(20 + Math.ceil(json.length / 4) * 4).fill(0x20);
  new Uint32Array(bytes.buffer).set([0x46546c67, 2, bytes.length, bytes.length - 20, 0x4e4f534a]);
  bytes.set(json, 20);
  return bytes;
}

const HOPPER: Rig = {
  id: 'hopper',
  name: 'Hopper',
  bones: ['Hüfte', 'knee', 'foot'].map((name, bone) => ({
    name,
    parent: bone - 1,
    translation: [0, bone === 0 ? 1 : -0.5, 0],
    pre: bone === 1 ? [0.6, 0, 0, 0.8] : IDENTITY,
    post: bone === 1 ? [-0.6, -0, 0, 0.8] : IDENTITY,
    scale: ONE,
  })),
  channels: [moveChannel(0, 1, 0.0001), rotateChannel(1, 0), scaleChannel(2, 2), idleChannel('Spare')],
  mirror: [{ left: 1, right: 1, sign: 1 }],
  limbs: [
    {
      name: 'Leg',
      kind: 'leg',
      side: 'right',
      root: 0,
      bones: [0, 1],
      end: 2,
      tip: { bone: 2, point: ZERO },
      followers: [],
      bend: [0, 0, 1],
      contacts: [{ bone: 2, point: ZERO }],
    },
  ],
  body: 0,
  millimetresPerCount: 0.1,
  stage: { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO },
  look: { kind: 'model', model: { glb: nodesOnlyGlb(), nodes: [0, 1, 2] } },
};

function tracksOf(count: number, keyed: Record<number, Track>): Track[] {
  return Array.from({ length: count }, (_, channel) => keyed[channel] ?? EMPTY_TRACK);
}

/** A small made-up project that uses every field of the document. */
export function everythingProject(): Project {
  const mixed = trackFromKeys([
    { frame: 0, value: 4000, curve: Curve.smooth },
    { frame: 1, value: 45400, curve: Curve.bezier, handles: [300, -50, 900, 70] },
    { frame: 3, value: -4000, curve: Curve.step },
  ]);
  const walk = createSequence(CLASSIC_RIG, {
    id: 's1',
    name: 'Walk',
    type: 'split',
    frameCount: 4,
    duration: 1000,
    speed: 1200,
    tracks: tracksOf(31, { 1: denseTrack(4, (frame) => -10 * frame), 9: mixed, 30: mixed }),
    customChannels: [{ name: 'effort', kind: 'float' }],
    marks: [
      { frame: 0, kind: 'event', name: 'step', payload: -7 },
      { frame: 1, kind: 'marker', name: 'left down' },
      { frame: 2, kind: 'exit', transition: 't1' },
    ],
    contacts: [{ limb: 1, start: 3, end: 0 }],
    rootMotion: { bone: 0, axes: [0, 2], turn: 1, reference: 'first' },
  });
  const wave = createSequence(CLASSIC_RIG, {
    id: 's2',
    name: '<b>"波"</b>',
    type: 'cycle',
    frameCount: 2,
    duration: 350.5,
    frameDurations: [100, 250.5],
    marks: [{ frame: 1, kind: 'entry', transition: 't1' }],
    priority: -1,
    parts: [5, 6],
    legacy: { typeLetter: 'X' },
  });
  const once = { type: 'once', frameCount: 4, duration: 300 } as const;
  const others = [
    createSequence(HOPPER, { ...once, id: 's3', name: 'Hop', tracks: tracksOf(4, { 1: mixed }) }),
    createSequence(RAW_RIG, { ...once, id: 's4', name: 'Raw', legacy: { rawHeader: [7, -8] } }),
    createSequence(FULL_RIG, {
      ...once,
      id: 's5',
      name: 'Nod',
      tracks: tracksOf(FULL_RIG.channels.length, { 16: mixed }),
    }),
  ];
  return {
    rigs: [HOPPER],
    sequences: [setLinked(walk, 'leg', true), wave, ...others],
    graph: {
      transitions: [{ id: 't1', from: 's1', to: 's2', blend: 150, movement: { forward: 90, left: 0, turn: -512 } }],
      positions: { s1: [0, 0], s2: [240.5, -80] },
    },
    frameRate: 30,
    folders: [],
    collapsedFolders: [],
    poses: [{ id: 'p1', name: 'Crouch', rig: 'hopper', values: [-2000, 9000, 0, 3] }],
    mixer: {
      layers: [
        { id: 'l1', sequence: 's1', weight: 1, mask: 'whole', mode: 'blend' },
        { id: 'l2', sequence: 's2', weight: 0.25, mask: { bone: 'rightUpperArm' }, mode: 'addFirst' },
      ],
      inPhase: false,
    },
    lastIds: { sequence: 5, transition: 1, pose: 1, layer: 2 },
    exports: [
      {
        format: 'clip',
        sequences: ['s1'],
        rate: 60,
        compress: true,
        rootMotion: false,
        inPlace: false,
        additive: 'none',
      },
    ],
  };
}
