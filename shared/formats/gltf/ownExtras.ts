import { z } from 'zod';
import { LIMITS, storedValue } from '../../base/limits.ts';
import { pointInside } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import { FORWARD, scale, subtract, ZERO } from '../../base/math/vector.ts';
import { LIMB_KINDS, setLinked } from '../../edit/link.ts';
import { parentSpace, restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { FLOAT_TRACK_COUNTS, type Mark, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount, type Timing } from '../../model/sequence/time.ts';
import { Curve, FLAT_HANDLES, HANDLE_SPAN } from '../../model/sequence/track.ts';
import { trackFromKeys } from '../../model/sequence/trackEdits.ts';
import type { Take } from '../../tools/rigging/take.ts';
import type { GltfClip } from './clips.ts';

const frame = z.int().min(0);
const handleTime = z.int().min(0).max(HANDLE_SPAN);
const key = z.object({
  frame,
  value: z.number(),
  curve: z.enum(['step', 'linear', 'smooth', 'bezier']),
  handles: z.tuple([handleTime, z.int32(), handleTime, z.int32()]).optional(),
});

/** What is read back of an `AnimationExtras`. It lets in nothing that a project file could not hold. */
const schema = z.object({
  manikin: z.literal(1),
  type: z.enum(['once', 'cycle', 'split']),
  link: z.object({ arm: z.boolean(), leg: z.boolean(), offset: frame }).nullable(),
  speed: z.int32().min(-LIMITS.value),
  rootMotion: z.boolean(),
  frames: z.object({
    count: z.int().min(1).max(LIMITS.frames),
    duration: z.number().min(0).max(LIMITS.value),
    durations: z.array(z.number().positive()).nullable(),
  }),
  events: z.array(z.object({ frame, name: z.string(), payload: z.int32() })),
  markers: z.array(z.object({ frame, name: z.string() })),
  tracks: z.array(z.object({ name: z.string(), kind: z.enum(['float', 'discrete']), keys: z.array(key) })),
});

export interface OwnExtras extends z.infer<typeof schema> {
  readonly timing: Timing;
}

/** What Manikin wrote beside an animation, unless another program has retimed the animation since. */
export function readOwnExtras(extras: unknown, clip: GltfClip): OwnExtras | undefined {
  const { data } = schema.safeParse(extras, { jitless: true });
  if (!data) return undefined;
  const { count, duration, durations } = data.frames;
  const timing = { type: data.type, frameCount: count, duration, frameDurations: durations };
  const intervals = intervalCount(timing);
  const total = durations?.reduce((sum, each) => sum + each, 0) ?? duration;
  const isWhole =
    (durations?.length ?? intervals) === intervals && duration >= intervals && Math.abs(total - duration) < 1e-3;
  const lastsAsLong = intervals === 0 || Math.abs(1000 * (clip.end - clip.start) - duration) < 1;
  return isWhole && lastsAsLong ? { ...data, timing } : undefined;
}

/** Takes the travel that an export added to the body back out, since the sequence has it as its speed. */
export function withoutTravel(rig: Rig, take: Take, { rootMotion, speed }: OwnExtras): Take {
  const motion = take.bones[rig.body]?.translation;
  if (!rootMotion || speed === 0 || !motion) return take;

  const [from, to] = [ZERO, scale(FORWARD, speed / 1e6)].map((point) =>
    pointInside(...parentSpace(rig, rig.body, restMatrices(rig)), point),
  );
  const perMillisecond = subtract(to, from);
  const bones = [...take.bones];
  bones[rig.body] = {
    ...bones[rig.body],
    translation: {
      frames: range(intervalCount(take.timing) + 1),
      straight: false,
      at: (at) => subtract(motion.at(at), scale(perMillisecond, frameToTime(take.timing, at))),
    },
  };
  return { ...take, bones };
}

/** Gives a sequence its speed, events, markers, custom tracks and link back. */
export function withOwnExtras(sequence: Sequence, extras: OwnExtras): Sequence {
  const isInside = (each: { frame: number }): boolean => each.frame < sequence.frameCount;
  const marks: Mark[] = [
    ...extras.events.map((event) => ({ kind: 'event' as const, ...event })),
    ...extras.markers.map((marker) => ({ kind: 'marker' as const, ...marker })),
  ];
  const customTracks = extras.tracks.map(({ kind, keys }) =>
    trackFromKeys(
      keys.filter(isInside).map((each) => ({
        frame: each.frame,
        value: storedValue(each.value * (kind === 'float' ? FLOAT_TRACK_COUNTS : 1)),
        curve: Curve[each.curve],
        handles: each.handles ?? FLAT_HANDLES,
      })),
    ),
  );
  const { link } = extras;
  const restored: Sequence = {
    ...sequence,
    speed: extras.speed,
    marks: marks.filter(isInside).sort((a, b) => a.frame - b.frame),
    customChannels: extras.tracks.map(({ name, kind }) => ({ name, kind })),
    tracks: [...sequence.tracks, ...customTracks],
    link: sequence.link && link ? { ...sequence.link, offset: link.offset % sequence.frameCount } : sequence.link,
  };
  return LIMB_KINDS.filter((kind) => restored.link && link?.[kind]).reduce(
    (each, kind) => setLinked(each, kind, true),
    restored,
  );
}
