import { isBuiltIn } from '../../model/rig/builtIn.ts';
import {
  type CustomChannel,
  FLOAT_TRACK_COUNTS,
  firstCustomChannel,
  loops,
  type Sequence,
  type SequenceType,
  type SplitLink,
} from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import { Curve, type Handles, keysOf } from '../../model/sequence/track.ts';

interface Moment {
  readonly frame: number;
  /** In seconds. */
  readonly time: number;
}

interface ExtrasKey extends Moment {
  /** As the game reads it: a float track's 1 is 1. */
  readonly value: number;
  readonly curve: keyof typeof Curve;
  /** As stored. */
  readonly handles?: Handles;
}

/** The `extras` of an exported glTF animation: what a sequence holds and glTF has no place for. */
export interface AnimationExtras {
  /** The version of this layout. */
  readonly manikin: 1;
  /** The id of a built-in rig, or null. */
  readonly rig: string | null;
  readonly loop: boolean;
  readonly type: SequenceType;
  readonly link: SplitLink | null;
  /** Forward travel, in mm/s. */
  readonly speed: number;
  /** Whether the keys include that travel. */
  readonly rootMotion: boolean;
  readonly frames: {
    readonly count: number;
    /** In ms. */
    readonly duration: number;
    /** In ms, one an interval, or null when frames are evenly spaced. */
    readonly durations: readonly number[] | null;
  };
  readonly events: readonly (Moment & { readonly name: string; readonly payload: number })[];
  readonly markers: readonly (Moment & { readonly name: string })[];
  readonly tracks: readonly (CustomChannel & { readonly keys: readonly ExtrasKey[] })[];
}

const CURVE_NAMES = Object.keys(Curve) as (keyof typeof Curve)[];

function momentOf(sequence: Sequence, frame: number): Moment {
  return { frame, time: frameToTime(sequence, frame) / 1000 };
}

export function namedMarks(sequence: Sequence): Pick<AnimationExtras, 'events' | 'markers'> {
  return {
    events: sequence.marks
      .filter((mark) => mark.kind === 'event')
      .map(({ name, frame, payload }) => ({ name, ...momentOf(sequence, frame), payload })),
    markers: sequence.marks
      .filter((mark) => mark.kind === 'marker')
      .map(({ name, frame }) => ({ name, ...momentOf(sequence, frame) })),
  };
}

export function animationExtras(sequence: Sequence, rootMotion: boolean): AnimationExtras {
  const { rig, type, link, speed } = sequence;
  return {
    manikin: 1,
    rig: isBuiltIn(rig) ? rig.id : null,
    loop: loops(sequence),
    type,
    link: link && { arm: link.arm, leg: link.leg, offset: link.offset },
    speed,
    rootMotion,
    frames: { count: sequence.frameCount, duration: sequence.duration, durations: sequence.frameDurations },
    ...namedMarks(sequence),
    tracks: sequence.customChannels.map(({ name, kind }, index) => ({
      name,
      kind,
      keys: keysOf(sequence.tracks[firstCustomChannel(rig) + index]).map(({ frame, value, curve, handles }) => ({
        ...momentOf(sequence, frame),
        value: kind === 'float' ? value / FLOAT_TRACK_COUNTS : value,
        curve: CURVE_NAMES[curve],
        ...(handles && { handles }),
      })),
    })),
  };
}
