import { placedPoint } from '@manikin/shared/base/math/placement';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { trackUnit } from '@manikin/shared/edit/customChannels';
import type { HeldJoint } from '@manikin/shared/edit/holds';
import { setValues } from '@manikin/shared/edit/pose';
import { heldPlace } from '@manikin/shared/evaluate/holds';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { placementAtFrame } from '@manikin/shared/evaluate/path';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';

/** 30 frames at rest, which play once. */
export function standing(rig: Rig, fields: Partial<Sequence> = {}): Sequence {
  return createSequence(rig, { name: 'Stand', type: 'once', frameCount: 30, duration: 2900 / 3, ...fields });
}

/** Keys channels such as "rightShin Rotate X" with degrees or mm, by frame. */
export function keyedByName(sequence: Sequence, keys: Record<string, Record<number, number>>): Sequence {
  const { bones, channels } = sequence.rig;
  let keyed = sequence;
  for (const [wanted, values] of Object.entries(keys)) {
    const channel = channels.findIndex(({ bone, name }) => `${bones[bone]?.name} ${name}` === wanted);
    if (channel < 0) throw new Error(`There is no channel "${wanted}".`);
    for (const [frame, value] of Object.entries(values))
      keyed = setValues(keyed, Number(frame), new Map([[channel, value * trackUnit(sequence, channel).counts]]));
  }
  return keyed;
}

/** Where a hand, foot, knee or elbow is over the floor, in metres. */
export function jointInWorld(sequence: Sequence, joint: HeldJoint, frame: number): Vec3 {
  const poser = new Poser(sequence.rig, sampleFrame(sequence, frame));
  return placedPoint(placementAtFrame(sequence, frame), heldPlace(poser, joint));
}
