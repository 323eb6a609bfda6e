import { fromAxisAngle, IDENTITY, multiply, type Quat, slerp } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { add, distance, length, mix, ONE, UNIT_VECTORS, type Vec3, vectorOf, ZERO } from '../../base/math/vector.ts';
import type { BoneTracks, Take, TakeTrack } from '../../tools/rigging/take.ts';
import type { BvhChannel, BvhFile, BvhJoint } from './read.ts';

function channelValues(
  file: BvhFile,
  { channels }: BvhJoint,
  kind: BvhChannel['kind'],
  frame: number,
  absent: Vec3,
): Vec3 {
  return vectorOf((axis) => {
    const channel = channels.find((each) => each.kind === kind && each.axis === axis);
    return channel ? file.value(frame, channel.column) : absent[axis];
  });
}

function rotationOf(file: BvhFile, { channels }: BvhJoint, frame: number): Quat {
  let rotation = IDENTITY;
  for (const { kind, axis, column } of channels) {
    if (kind !== 'rotation') continue;
    rotation = multiply(rotation, fromAxisAngle(UNIT_VECTORS[axis], (file.value(frame, column) * Math.PI) / 180));
  }
  return rotation;
}

function hasChannels(joint: BvhJoint, kind: BvhChannel['kind']): boolean {
  return joint.channels.some((channel) => channel.kind === kind);
}

/** Position channels add to OFFSET, but some programs write the OFFSET into them again. Adding would double each bone. */
export function positionsRepeatOffsets(file: BvhFile): boolean {
  const joints = file.joints.filter(
    (joint) => joint.parent >= 0 && length(joint.offset) > 0 && hasChannels(joint, 'position'),
  );
  const repeats = (joint: BvhJoint): boolean =>
    distance(channelValues(file, joint, 'position', 0, joint.offset), joint.offset) < 0.05 * length(joint.offset);
  return file.frameCount > 0 && joints.filter(repeats).length > joints.length / 2;
}

/** Files give the frame time to a few digits: 0.0333333 stands for 30 a second. */
function frameMilliseconds(frameTime: number): number {
  const rate = Math.round(1 / frameTime);
  return Math.abs(rate * frameTime - 1) < 2e-4 ? 1000 / rate : 1000 * frameTime;
}

/** Between frames, each joint turns the short way, whatever its angles do. */
export function takeOfBvh(file: BvhFile, name: string): Take {
  const { frameCount } = file;
  const frames = range(frameCount);
  const motion = <Value>(
    value: (frame: number) => Value,
    blend: (a: Value, b: Value, along: number) => Value,
  ): TakeTrack<Value> => ({
    frames,
    straight: true,
    at(frame: number): Value {
      const whole = Math.min(Math.floor(frame), frameCount - 1);
      return whole === frame || whole === frameCount - 1
        ? value(whole)
        : blend(value(whole), value(whole + 1), frame - whole);
    },
  });
  const replaces = positionsRepeatOffsets(file);
  const bones = file.joints.map((joint): BoneTracks => {
    const position = (frame: number): Vec3 =>
      replaces
        ? channelValues(file, joint, 'position', frame, joint.offset)
        : add(joint.offset, channelValues(file, joint, 'position', frame, ZERO));
    return {
      rotation: hasChannels(joint, 'rotation') ? motion((frame) => rotationOf(file, joint, frame), slerp) : undefined,
      translation: hasChannels(joint, 'position') ? motion(position, mix) : undefined,
      scale: hasChannels(joint, 'scale')
        ? motion((frame) => channelValues(file, joint, 'scale', frame, ONE), mix)
        : undefined,
    };
  });
  const total = Math.max(frameCount - 1, 1) * Math.max(frameMilliseconds(file.frameTime), 1);
  const duration = Math.abs(total - Math.round(total)) < 1e-3 ? Math.round(total) : total;
  return { name, timing: { type: 'once', frameCount, duration, frameDurations: null }, bones };
}
