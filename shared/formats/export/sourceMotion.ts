import { createMatrices, pointInside, type Transform } from '../../base/math/matrix.ts';
import { add, FORWARD, scale, subtract, ZERO } from '../../base/math/vector.ts';
import { localTransform, parentSpace, placeBone } from '../../evaluate/kinematics/forward.ts';
import type { Channel } from '../../model/rig/rig.ts';
import { channelsByBone, channelsOfBones, lineage } from '../../model/rig/structure.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import { periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount, timeToFrame } from '../../model/sequence/time.ts';
import { Curve, columnsOf } from '../../model/sequence/track.ts';
import { travelBone } from './rootMotion.ts';
import { exportSpace } from './space.ts';

export type Path = keyof Transform;

const PATH_OF_KIND: Readonly<Record<Channel['kind'], Path>> = {
  move: 'translation',
  rotate: 'rotation',
  scale: 'scale',
};

/** One part of one bone's transform that an export animates. */
export interface MotionTrack {
  readonly bone: number;
  readonly path: Path;
  /** The channels that it depends on. */
  readonly channels: readonly number[];
  /** Whether it also carries the travel. */
  readonly travels: boolean;
}

/** What every format has to reproduce: a sequence's smooth pose in export space, with or without its travel. */
export interface SourceMotion {
  readonly sequence: Sequence;
  /** In bone order. The same for every sequence of a rig, so that none inherits a part of another's pose. */
  readonly tracks: readonly MotionTrack[];
  /** At a time in 0..duration ms. A loop ends in its first pose. */
  readonly local: (bone: number, time: number) => Transform;
}

export function sourceMotion(sequence: Sequence, withTravel: boolean): SourceMotion {
  const { rig } = sequence;
  const { convert, rest } = exportSpace(rig);
  const period = periodOf(sequence);
  const traveller = withTravel ? travelBone(sequence) : -1;
  const aboveTraveller = lineage(rig, traveller).slice(1).reverse();
  const values = new Float64Array(rig.channels.length);
  const matrices = createMatrices(traveller + 1);
  const boneChannels = channelsByBone(rig);

  const inPlace = (bone: number, frame: number): Transform => {
    for (const channel of boneChannels[bone]) values[channel] = valueAt(sequence.tracks[channel], frame, period);
    return localTransform(rig, bone, values);
  };
  const local = (bone: number, time: number): Transform => {
    if (bone !== traveller && boneChannels[bone].length === 0) return rest[bone];
    const frame = timeToFrame(sequence, time);
    const own = inPlace(bone, frame);
    if (bone !== traveller) return convert(bone, own);
    for (const above of aboveTraveller) placeBone(rig, above, inPlace(above, frame), matrices);

    const [start, end] = [ZERO, scale(FORWARD, (sequence.speed * time) / 1e6)].map((point) =>
      pointInside(...parentSpace(rig, bone, matrices), point),
    );
    return convert(bone, { ...own, translation: add(own.translation, subtract(end, start)) });
  };

  const tracks = rig.bones.flatMap((_, bone) =>
    Object.values(PATH_OF_KIND).flatMap((path): MotionTrack[] => {
      const channels = boneChannels[bone].filter((channel) => PATH_OF_KIND[rig.channels[channel].kind] === path);
      if (bone === traveller && path === 'translation') {
        return [{ bone, path, channels: [...channels, ...channelsOfBones(rig, aboveTraveller)], travels: true }];
      }
      return channels.length > 0 ? [{ bone, path, channels, travels: false }] : [];
    }),
  );
  return { sequence, tracks, local };
}

/** The frames in 1..K at which a step key makes one of the channels jump. */
export function jumpFrames(sequence: Sequence, channels: readonly number[]): Set<number> {
  const jumps = new Set<number>();
  for (const channel of channels) {
    const { frames, values, curves } = columnsOf(sequence.tracks[channel]);
    for (let key = periodOf(sequence) > 0 ? 0 : 1; key < frames.length; key++) {
      const previous = (key || frames.length) - 1;
      if (curves[previous] === Curve.step && values[previous] !== values[key]) {
        jumps.add(frames[key] || intervalCount(sequence));
      }
    }
  }
  return jumps;
}
