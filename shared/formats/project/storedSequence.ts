import * as z from 'zod';
import { messageOf } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { plural } from '../../base/text.ts';
import { trackBone, trackName } from '../../edit/customChannels.ts';
import { limbPairs, linkHolds } from '../../edit/link.ts';
import { checkTiming } from '../../edit/retime.ts';
import type { LimbKind, Rig } from '../../model/rig/rig.ts';
import type { Footsteps } from '../../model/sequence/footsteps.ts';
import { HOLD_CHANNELS, MAX_HOLDS } from '../../model/sequence/hold.ts';
import { MAX_LAYERS } from '../../model/sequence/layer.ts';
import { PATH_CHANNELS, pathChannelAt, pathChannels } from '../../model/sequence/path.ts';
import { MAX_PROPS } from '../../model/sequence/prop.ts';
import type {
  Contact,
  CustomChannel,
  LegacyHeader,
  Mark,
  RootMotionSettings,
  Sequence,
  SplitLink,
} from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { EMPTY_TRACK, type Track } from '../../model/sequence/track.ts';
import { trackCountOf } from '../../model/sequence/trackLayout.ts';
import { ensure, ensureIndex, Fault, type Path } from './fault.ts';
import { axis, id, index, integer, list, type Shape, type Stored } from './fields.ts';
import { gaitSchema } from './storedGait.ts';
import { checkLayersAndHolds, holdSchema, layerSchema } from './storedHolds.ts';
import { loadOriginal, originalSchema, storeOriginal } from './storedOriginal.ts';
import { loadProps, type ModelLookup, propSchema, storeProp } from './storedProps.ts';
import { MOST_CHANNELS } from './storedRig.ts';
import { loadTrack, type StoredTrack, trackSchema } from './storedTrack.ts';

const mark = z.discriminatedUnion('kind', [
  z.strictObject({ frame: index, kind: z.literal('event'), name: z.string(), payload: z.int32() } satisfies Shape<
    Mark & { kind: 'event' }
  >),
  z.strictObject({ frame: index, kind: z.literal('marker'), name: z.string() } satisfies Shape<
    Mark & { kind: 'marker' }
  >),
  z.strictObject({ frame: index, kind: z.enum(['exit', 'entry']), transition: id } satisfies Shape<
    Mark & { kind: 'exit' | 'entry' }
  >),
]);

const rootMotion = z.strictObject({
  bone: index,
  axes: list(axis, 3, 'axes'),
  turn: z.literal(['none', 0, 1, 2, 'all']),
  reference: z.enum(['rest', 'first', 'origin']),
} satisfies Shape<RootMotionSettings>);

const legacy = z.strictObject({
  typeLetter: z
    .string()
    .regex(/^[A-HJ-Z]$/, 'expected a capital letter other than I')
    .optional(),
  rawHeader: list(integer).optional(),
} satisfies Shape<LegacyHeader>);

const link = z.strictObject({ arm: z.boolean(), leg: z.boolean(), offset: index } satisfies Shape<SplitLink>);
const contact = z.strictObject({ limb: index, start: index, end: index } satisfies Shape<Contact>);
const footsteps = z.strictObject({ name: z.string().min(1), byFoot: z.boolean() } satisfies Shape<Footsteps>);
const customChannel = z.strictObject({
  name: z.string(),
  kind: z.enum(['float', 'discrete']),
} satisfies Shape<CustomChannel>);

export const sequenceSchema = z.strictObject({
  id,
  name: z.string().min(1),
  rig: id,
  type: z.enum(['once', 'cycle', 'split']),
  frameCount: z.int(),
  duration: z.number(),
  frameDurations: list(z.number().positive(), LIMITS.frames, 'frames').nullable(),
  speed: integer,
  sideways: integer,
  turnRate: integer,
  link: link.nullable(),
  priority: integer,
  parts: list(index, LIMITS.bones, 'parts').nullable(),
  rootMotion: rootMotion.nullable(),
  legacy,
  modelAnimation: index.optional(),
  keepsTravel: z.boolean().optional(),
  marks: list(mark),
  contacts: list(contact).nullable(),
  footsteps: footsteps.optional(),
  gait: gaitSchema.optional(),
  customChannels: list(customChannel, MOST_CHANNELS, 'custom tracks'),
  layers: list(layerSchema, MAX_LAYERS, 'layers'),
  holds: list(holdSchema, MAX_HOLDS, 'holds'),
  props: list(propSchema, MAX_PROPS, 'props'),
  /** The path's tracks that have keys, as channels 0 to 2. */
  path: list(trackSchema, PATH_CHANNELS.length, 'tracks'),
  /** The others that have keys. Those of custom channels, layers, holds and props are numbered on from the rig's. */
  tracks: list(trackSchema, (2 + MAX_LAYERS) * MOST_CHANNELS + MAX_HOLDS * HOLD_CHANNELS.length, 'tracks'),
  original: originalSchema.optional(),
} satisfies Shape<Sequence & { path: unknown }>);

type StoredSequence = Stored<z.output<typeof sequenceSchema>>;

function trackLabel(sequence: Sequence, channel: number): string {
  const bone = sequence.rig.bones[trackBone(sequence, channel)];
  return bone ? `${bone.name}: ${trackName(sequence, channel)}` : trackName(sequence, channel);
}

/** Every track must go through `storeTrack`, with which the writer puts off their printing. */
export function storeSequence(
  sequence: Sequence,
  storeTrack: (track: Track, channel: number, label: string) => StoredTrack,
): Omit<StoredSequence, 'tracks' | 'path'> & Record<'tracks' | 'path', StoredTrack[]> {
  const { original, ...fields } = sequence;
  const { rig, tracks } = sequence;
  const stored = (channels: readonly number[]): StoredTrack[] =>
    channels.flatMap((channel, number) =>
      tracks[channel].keyCount > 0 ? [storeTrack(tracks[channel], number, trackLabel(sequence, channel))] : [],
    );
  const others = [...tracks.keys()].filter((channel) => !pathChannelAt(rig, channel));
  return {
    ...fields,
    rig: rig.id,
    props: sequence.props.map(storeProp),
    path: stored(pathChannels(rig)),
    tracks: stored(others),
    ...(original && { original: storeOriginal(original) }),
  };
}

function checkTimes(stored: StoredSequence, path: Path): void {
  try {
    checkTiming(stored);
  } catch (error) {
    throw new Fault([...path, 'frameCount'], messageOf(error));
  }
  if (!stored.frameDurations) return;
  const place = [...path, 'frameDurations'];
  const intervals = intervalCount(stored);
  ensure(stored.frameDurations.length === intervals, place, `expected ${plural(intervals, 'duration')}.`);
  const total = stored.frameDurations.reduce((sum, duration) => sum + duration, 0);
  ensure(Math.abs(total - stored.duration) < 0.01, place, `these add up to ${total} ms, not to ${stored.duration}.`);
}

function checkReferences(stored: StoredSequence, rig: Rig, path: Path): void {
  const { frameCount, link } = stored;
  if (link) {
    const canLink = stored.type === 'split' && frameCount % 2 === 0;
    ensure(canLink, [...path, 'link'], 'only a split cycle with an even number of frames has a link.');
    ensureIndex(link.offset, frameCount, [...path, 'link', 'offset'], 'frame');
  }
  for (const [at, { frame }] of stored.marks.entries()) ensureIndex(frame, frameCount, [...path, 'marks', at], 'frame');
  for (const [at, { limb, start, end }] of (stored.contacts ?? []).entries()) {
    ensureIndex(limb, rig.limbs.length, [...path, 'contacts', at], 'limb');
    ensureIndex(Math.max(start, end), frameCount, [...path, 'contacts', at], 'frame');
  }
  for (const bone of stored.parts ?? []) ensureIndex(bone, rig.bones.length, [...path, 'parts'], 'bone');
  if (stored.rootMotion) ensureIndex(stored.rootMotion.bone, rig.bones.length, [...path, 'rootMotion'], 'bone');
}

function loadTracks(stored: StoredSequence, field: 'tracks' | 'path', count: number, path: Path): Track[] {
  const tracks = new Array<Track>(count).fill(EMPTY_TRACK);
  for (const [at, track] of stored[field].entries()) {
    const place = [...path, field, at];
    ensureIndex(track.channel, tracks.length, [...place, 'channel'], 'channel');
    ensure(tracks[track.channel] === EMPTY_TRACK, [...place, 'channel'], `channel ${track.channel} has two tracks.`);
    tracks[track.channel] = loadTrack(track, stored.frameCount, place);
  }
  return tracks;
}

/** A text editor or a merge may have changed one side alone. Then the keys are kept, and the link goes. */
function withoutBrokenLinks(sequence: Sequence): Sequence {
  const { link } = sequence;
  if (!link) return sequence;
  const tiesNothing = (kind: LimbKind): boolean => limbPairs(sequence.rig, kind).length === 0;
  const stays = (kind: LimbKind): boolean => link[kind] && (tiesNothing(kind) || linkHolds(sequence, kind));
  return { ...sequence, link: { ...link, arm: stays('arm'), leg: stays('leg') } };
}

export function loadSequence(stored: StoredSequence, rig: Rig, modelOf: ModelLookup, path: Path): Sequence {
  checkTimes(stored, path);
  checkReferences(stored, rig, path);
  checkLayersAndHolds(stored, rig, path);
  const marks = stored.marks.toSorted((a, b) => a.frame - b.frame);
  const tracks = loadTracks(stored, 'tracks', trackCountOf({ ...stored, rig }) - PATH_CHANNELS.length, path);
  tracks.splice(rig.channels.length, 0, ...loadTracks(stored, 'path', PATH_CHANNELS.length, path));
  const { path: _, original, ...fields } = stored;
  return withoutBrokenLinks({
    ...fields,
    rig,
    props: loadProps(stored, rig, modelOf, path),
    marks,
    tracks,
    ...(original && { original: loadOriginal(original, [...path, 'original']) }),
  });
}
