import { fromAxisAngle, IDENTITY } from '@manikin/shared/base/math/quaternion';
import { COUNTS_PER_DEGREE } from '@manikin/shared/base/math/scalar';
import { AXES, type Axis, ONE, type Vec3 } from '@manikin/shared/base/math/vector';
import { addSequences } from '@manikin/shared/edit/project';
import { type ExportResult, exportProject } from '@manikin/shared/formats/exportProject';
import { DEFAULT_EXPORT_SETTINGS, type ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { moveChannel, rotateChannel, scaleChannel } from '@manikin/shared/model/rig/channel';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Bone, Channel, Rig } from '@manikin/shared/model/rig/rig';
import { createSequence, type SequenceFields } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve, EMPTY_TRACK, type Track } from '@manikin/shared/model/sequence/track';
import { withKey } from '@manikin/shared/model/sequence/trackEdits';

/** Values by frame. */
export function trackOf(values: Readonly<Record<number, number>>, curve: Curve, counts = 1): Track {
  return Object.entries(values).reduce(
    (track, [frame, value]) => withKey(track, { frame: Number(frame), value: Math.round(value * counts), curve }),
    EMPTY_TRACK,
  );
}

/** Values are in degrees for a rotation, and otherwise in counts. */
type KeyedChannel = readonly [
  bone: string,
  kind: Channel['kind'],
  axis: Axis,
  curve: Curve,
  values: Readonly<Record<number, number>>,
];

/** An eight-frame cycle of 800 ms, unless `fields` says otherwise. */
export function keyedSequence(
  rig: Rig,
  keyed: readonly KeyedChannel[],
  fields: Partial<SequenceFields> = {},
): Sequence {
  const tracks = rig.channels.map(({ bone, kind, axis }) => {
    const entry = keyed.find((each) => each[0] === rig.bones[bone]?.name && each[1] === kind && each[2] === axis);
    return entry ? trackOf(entry[4], entry[3], kind === 'rotate' ? COUNTS_PER_DEGREE : 1) : EMPTY_TRACK;
  });
  return createSequence(rig, { name: 'Test', type: 'cycle', frameCount: 8, duration: 800, tracks, ...fields });
}

/** Smooth keys on a leg, an arm and the body. */
export function strideSequence(fields: Partial<SequenceFields> = {}, rig: Rig = CLASSIC_RIG): Sequence {
  return keyedSequence(
    rig,
    [
      ['body', 'move', 2, Curve.smooth, { 0: -30, 2: 10, 5: -20 }],
      ['body', 'rotate', 2, Curve.smooth, { 0: 8, 4: -8 }],
      ['rightThigh', 'rotate', 0, Curve.smooth, { 0: 35, 4: -25 }],
      ['rightShin', 'rotate', 0, Curve.smooth, { 0: -5, 5: -70, 7: -10 }],
      ['leftUpperArm', 'rotate', 0, Curve.linear, { 0: 40, 4: -30 }],
      ['leftUpperArm', 'rotate', 1, Curve.linear, { 1: 10, 6: 35 }],
    ],
    { name: 'Stride', speed: 1200, ...fields },
  );
}

function bone(name: string, parent: number, translation: Vec3, tilt = 0): Bone {
  return { name, parent, translation, pre: fromAxisAngle([0.6, 0, 0.8], tilt), post: IDENTITY, scale: ONE };
}

/** What the mannequin is not: in cm with Z up, off centre, with two roots, turned bones and a scale channel. */
export const ODD_RIG: Rig = {
  id: 'odd',
  name: 'Odd',
  bones: [
    bone('base', -1, [5, 0, 0], 0.3),
    bone('hips', 0, [0, 0, 90], -0.5),
    bone('prop', -1, [40, 0, 0]),
    bone('tail', 1, [0, 30, 0], 1),
    bone('spine', 1, [0, 0, 25]),
    bone('tip', 3, [0, 40, 5]),
  ],
  channels: [
    rotateChannel(0, 2),
    ...AXES.map((axis) => moveChannel(1, axis, 0.01)),
    ...[1, 3, 4].flatMap((joint) => AXES.toReversed().map((axis) => rotateChannel(joint, axis))),
    scaleChannel(3, 1),
  ],
  mirror: [],
  limbs: [],
  body: 1,
  millimetresPerCount: 0.1,
  stage: { rotation: fromAxisAngle([1, 0, 0], -Math.PI / 2), metresPerUnit: 0.01, offset: [0, 0.1, 0.2] },
  look: { kind: 'bones' },
};

export function oddSequence(fields: Partial<SequenceFields> = {}): Sequence {
  return keyedSequence(
    ODD_RIG,
    [
      ['base', 'rotate', 2, Curve.smooth, { 0: 0, 3: 25 }],
      ['hips', 'move', 2, Curve.smooth, { 0: 0, 4: 1500 }],
      ['hips', 'rotate', 0, Curve.linear, { 0: 10, 5: 100 }],
      ['tail', 'rotate', 1, Curve.smooth, { 1: -60, 6: 45 }],
      ['tail', 'scale', 1, Curve.smooth, { 0: 0, 4: 30000 }],
    ],
    { name: 'Wag', speed: 700, ...fields },
  );
}

export function exportSequences(
  sequences: readonly Sequence[],
  settings: Partial<ExportSettings> = {},
): Promise<ExportResult> {
  const project = addSequences(EMPTY_PROJECT, sequences);
  return exportProject(project, { ...DEFAULT_EXPORT_SETTINGS, ...settings }, { baseName: 'hero' });
}
