import { createMatrices, type Matrices, type Transform } from '../../base/math/matrix.ts';
import { movedLocal } from '../../base/math/movedLocal.ts';
import { subtract } from '../../base/math/vector.ts';
import { localTransform, parentSpace, placeBone, restMatrices } from '../../evaluate/kinematics/forward.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import type { Channel } from '../../model/rig/rig.ts';
import { channelsByBone, lineage } from '../../model/rig/structure.ts';
import { pathChannels } from '../../model/sequence/path.ts';
import { periodOf, type Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount, timeToFrame } from '../../model/sequence/time.ts';
import { Curve, columnsOf } from '../../model/sequence/track.ts';
import { restTransform } from '../../tools/rigging/skeleton.ts';
import { exportSpace } from './space.ts';
import { type TravelPlan, type TravelSettings, travelPlan } from './travel.ts';

export type Property = keyof Transform;

const PROPERTY_OF_KIND: Readonly<Record<Channel['kind'], Property>> = {
  move: 'translation',
  rotate: 'rotation',
  scale: 'scale',
};

/** One part of one bone's transform that an export animates. */
export interface MotionTrack {
  readonly bone: number;
  readonly property: Property;
  /** The sequence's tracks that it depends on. */
  readonly channels: readonly number[];
  /** Whether travel is added to it or taken out of it. */
  readonly travels: boolean;
}

/** What every format has to reproduce: a sequence's smooth pose in export space, with its travel where the plan puts it. */
export interface SourceMotion extends TravelPlan {
  readonly sequence: Sequence;
  /** In bone order. Every channel of the rig is in one, so that no sequence inherits a part of another's pose. */
  readonly tracks: readonly MotionTrack[];
  /** At a time in 0..duration ms. A loop ends in its first pose. */
  readonly local: (bone: number, time: number) => Transform;
  /** The angles that make up a rotation track, in radians. They tell a long turn from the short one that ends alike. */
  readonly angles: (track: MotionTrack, time: number) => number[];
}

export function sourceMotion(sequence: Sequence, settings: TravelSettings): SourceMotion {
  const plan = travelPlan(sequence, settings);
  const { held, moves } = plan;
  const { rig, figureBones } = plan.skeleton;
  const figure = sequence.rig;
  const { convert } = exportSpace(figure);
  const rest = rig.bones.map(restTransform);
  const channelsOf = figureBones.map((bone) => channelsByBone(figure)[bone] ?? []);
  const values = new Float64Array(figure.channels.length);
  const matrices = createMatrices(rig.bones.length);
  const ancestors = new Map([...moves.keys()].map((bone) => [bone, lineage(rig, bone).slice(1).reverse()]));

  const keyed = (bone: number, frame: number): Transform => {
    if (channelsOf[bone].length === 0) return rest[bone];
    sampleLayers(sequence, frame, values, channelsOf[bone]);
    const own = convert(figureBones[bone], localTransform(figure, figureBones[bone], values));
    const { parent } = rig.bones[bone];
    const isUnderAddedRoot = figureBones[parent] === -1;
    return isUnderAddedRoot ? { ...own, translation: subtract(own.translation, rest[parent].translation) } : own;
  };
  const local = (bone: number, time: number): Transform => {
    const frame = timeToFrame(sequence, time);
    const move = moves.get(bone);
    const own = held.includes(bone) ? rest[bone] : keyed(bone, frame);
    if (!move) return own;
    const spaceIn = (pose: Matrices): [Matrices, number] => parentSpace(rig, bone, pose);
    const atRest = spaceIn(restMatrices(rig));
    if (held.includes(bone)) return movedLocal(own, move(time), atRest, atRest);
    for (const above of ancestors.get(bone) ?? []) placeBone(rig, above, keyed(above, frame), matrices);
    return movedLocal(own, move(time), spaceIn(matrices), held.length > 0 ? atRest : spaceIn(matrices));
  };
  const angles = ({ bone, channels }: MotionTrack, time: number): number[] => {
    const frame = timeToFrame(sequence, time);
    const turning = channels.filter((channel) => figure.channels[channel]?.kind === 'rotate');
    sampleLayers(sequence, frame, values, turning);
    const own = turning.map((channel) => values[channel] * figure.channels[channel].step);
    const move = moves.get(bone);
    return move ? [...own, move(time).heading] : own;
  };

  const tracks = rig.bones.flatMap((_, bone) =>
    Object.values(PROPERTY_OF_KIND).flatMap((property): MotionTrack[] => {
      const isOwn = (channel: number): boolean => PROPERTY_OF_KIND[figure.channels[channel].kind] === property;
      const own = held.includes(bone) ? [] : channelsOf[bone].filter(isOwn);
      const above = held.includes(bone) ? [] : (ancestors.get(bone) ?? []).flatMap((each) => channelsOf[each]);
      if (moves.has(bone) && property !== 'scale') {
        return [{ bone, property, channels: [...own, ...above, ...pathChannels(figure)], travels: true }];
      }
      const channels = held.length > 0 ? [...own, ...above.filter(isOwn)] : own;
      return channels.length > 0 ? [{ bone, property, channels, travels: false }] : [];
    }),
  );
  return { ...plan, sequence, tracks, local, angles };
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
