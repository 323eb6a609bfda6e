import { isLinked, LIMB_KINDS, linkHolds } from '@manikin/shared/edit/link';
import { holdFault } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { firstCustomChannel } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { Curve, HANDLE_SPAN, keysOf } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { trackCountOf } from '@manikin/shared/model/sequence/trackLayout';

/** The rules of the document model that a sequence breaks, by name. */
export function sequenceFaults(sequence: Sequence): string[] {
  const { rig, frameCount, duration, frameDurations, tracks, marks, link } = sequence;
  const isFrame = (frame: number): boolean => Number.isInteger(frame) && frame >= 0 && frame < frameCount;
  const keys = tracks.flatMap(keysOf);
  const rules: Record<string, boolean> = {
    'at least one frame': frameCount >= 1,
    'at least 1 ms an interval': duration >= intervalCount(sequence),
    'a duration for each interval': !frameDurations || frameDurations.length === intervalCount(sequence),
    'durations add up': !frameDurations || Math.abs(frameDurations.reduce((a, b) => a + b, 0) - duration) < 1e-6,
    'a track for each channel': tracks.length === trackCountOf(sequence),
    'holds within the sequence': sequence.holds.every((hold) => holdFault(sequence, hold) === null),
    'keys on frames': keys.every(({ frame }) => isFrame(frame)),
    'tracks in their one layout': tracks.every((track) => trackFromKeys(keysOf(track), track) === track),
    'handles within their segments': keys.every(({ handles }) =>
      [handles?.[0] ?? 0, handles?.[2] ?? 0].every((time) => time >= 0 && time <= HANDLE_SPAN),
    ),
    'discrete tracks stepped': sequence.customChannels.every(
      ({ kind }, index) =>
        kind === 'float' || keysOf(tracks[firstCustomChannel(rig) + index]).every(({ curve }) => curve === Curve.step),
    ),
    'marks on frames, in order': marks.every(({ frame }, at) => isFrame(frame) && frame >= (marks[at - 1]?.frame ?? 0)),
    'contacts on frames': (sequence.contacts ?? []).every(({ start, end }) => isFrame(start) && isFrame(end)),
    'a link just in an even split cycle': (link !== null) === (sequence.type === 'split' && frameCount % 2 === 0),
    'the offset is a frame': !link || isFrame(link.offset),
    'links hold': LIMB_KINDS.every(
      (kind) => !link?.[kind] || !rig.limbs.some((limb) => limb.kind === kind) || linkHolds(sequence, kind),
    ),
    'linked halves last as long':
      !isLinked(sequence) ||
      (frameDurations ?? []).every((each, at) => each === frameDurations?.[at % (frameCount / 2)]),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}
