import { velocityOf } from '../../base/math/placement.ts';
import { range, rounded } from '../../base/math/scalar.ts';
import { placementAt, steadyVelocity, travelBetween, travels } from '../../evaluate/path.ts';
import { isBuiltIn } from '../../model/rig/builtIn.ts';
import { hasPathKeys, pathChannels } from '../../model/sequence/path.ts';
import { FLOAT_TRACK_COUNTS, firstCustomChannel, loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { Curve, keysOf, type Track } from '../../model/sequence/track.ts';
import { type Moment, momentOf, namedMarks } from '../export/marks.ts';
import { exportSpace } from '../export/space.ts';
import { rootName, type TravelSettings, withExportedPath } from '../export/travel.ts';
import { EXTRAS_VERSION, type Extras, type ExtrasKey, type StoredPath } from './extras.ts';

/** Placements for a game to go between in straight lines, in seconds, the file's unit and radians. */
interface ExtrasPath extends Readonly<Record<'times' | 'x' | 'z' | 'heading', readonly number[]>> {
  readonly keys: StoredPath | null;
}

/** All that is written. What `Extras` lacks is for games alone. */
export interface AnimationExtras extends Extras {
  /** The version of this layout. */
  readonly manikin: number;
  /** The id of a built-in rig, or null. */
  readonly rig: string | null;
  readonly loop: boolean;
  path: ExtrasPath | null;
  events: ReturnType<typeof namedMarks>['events'];
  markers: ReturnType<typeof namedMarks>['markers'];
}

const CURVE_NAMES = Object.keys(Curve) as (keyof typeof Curve)[];

function extrasKeys(track: Track, counts: number): ExtrasKey[] {
  return keysOf(track).map(({ frame, value, curve, handles }) => ({
    frame,
    value: value / counts,
    curve: CURVE_NAMES[curve],
    ...(handles && { handles: [...handles] }),
  }));
}

function pathOf(sequence: Sequence, metresPerUnit: number): ExtrasPath | null {
  const isKeyed = hasPathKeys(sequence);
  if (!isKeyed && !travels(sequence)) return null;
  const { speed, sideways, turnRate } = sequence;
  const last = intervalCount(sequence);
  const onFrames = last > 0 && (isKeyed || turnRate !== 0);
  const times = onFrames ? range(last + 1).map((frame) => frameToTime(sequence, frame)) : [0, sequence.duration];
  const placements = times.map((time) => placementAt(sequence, time));
  const tracks = pathChannels(sequence.rig).map((channel) => extrasKeys(sequence.tracks[channel], 1));
  return {
    times: times.map((time) => rounded(time / 1000, 6)),
    x: placements.map(({ x }) => rounded(x / metresPerUnit, 6)),
    z: placements.map(({ z }) => rounded(z / metresPerUnit, 6)),
    heading: placements.map(({ heading }) => rounded(heading, 6)),
    keys: isKeyed ? { metresPerUnit, speed, sideways, turnRate, tracks } : null,
  };
}

/** The steady travel that takes the figure from the start of its path to the end. */
function paceOf(sequence: Sequence, metresPerUnit: number): Pick<Extras, 'speed' | 'sideways' | 'turnRate'> {
  const { duration } = sequence;
  const { x, z, heading } = hasPathKeys(sequence)
    ? velocityOf(travelBetween(sequence, 0, duration), duration / 1000)
    : steadyVelocity(sequence);
  const [speed, sideways] = [z, x].map((each) => rounded((1000 * each) / metresPerUnit, 4));
  return { speed, sideways, turnRate: rounded(heading, 6) };
}

/** `start` is the time of the animation's first key, in seconds. */
export function animationExtras(sequence: Sequence, settings: TravelSettings, start = 0): AnimationExtras {
  const { rig, type, link } = sequence;
  const { metresPerUnit } = exportSpace(rig);
  const routed = withExportedPath(sequence, settings);
  return {
    manikin: EXTRAS_VERSION,
    rig: isBuiltIn(rig) ? rig.id : null,
    loop: loops(sequence),
    type,
    link: link && { arm: link.arm, leg: link.leg, offset: link.offset },
    ...paceOf(routed, metresPerUnit),
    path: pathOf(routed, metresPerUnit),
    rootMotion: settings.rootMotion,
    root: settings.rootMotion ? rootName(sequence, settings) : null,
    frames: {
      count: sequence.frameCount,
      duration: sequence.duration,
      durations: sequence.frameDurations && [...sequence.frameDurations],
    },
    ...namedMarks(sequence, start),
    tracks: sequence.customChannels.map(({ name, kind }, index) => {
      const track = sequence.tracks[firstCustomChannel(rig) + index];
      const keys = extrasKeys(track, kind === 'float' ? FLOAT_TRACK_COUNTS : 1);
      return {
        name,
        kind,
        keys: keys.map((key): ExtrasKey & Moment => ({ ...momentOf(sequence, key.frame, start), ...key })),
      };
    }),
  };
}
