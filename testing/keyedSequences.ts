import { setLinked } from '@manikin/shared/edit/link';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { createSequence, type SequenceFields } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve, EMPTY_TRACK, keysOf } from '@manikin/shared/model/sequence/track';
import { denseTrack, trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';

/** A linear key on every channel at every frame, each channel a wave of its own. */
export function fullyKeyed(rig: Rig, fields: Partial<SequenceFields> & { frameCount: number }): Sequence {
  const { frameCount } = fields;
  const waves = Math.ceil(frameCount / 40);
  const tracks = rig.channels.map(({ kind }, channel) =>
    denseTrack(
      frameCount,
      (frame) => (kind === 'rotate' ? 3000 : 30) * Math.sin(channel + (2 * Math.PI * waves * frame) / frameCount),
    ),
  );
  return createSequence(rig, { name: 'Waves', type: 'cycle', duration: 50 * frameCount, tracks, ...fields });
}

/** A fully keyed split cycle with its arms and legs linked. */
export function linkedCycle(frameCount = 8, rig: Rig = CLASSIC_RIG): Sequence {
  return setLinked(setLinked(fullyKeyed(rig, { type: 'split', frameCount }), 'arm', true), 'leg', true);
}

/** The classic figure for 8 frames, with keys on channel 0 alone: values by frame. */
export function oneTrack(
  values: Record<number, number>,
  fields: Partial<SequenceFields> = {},
  curve: Curve = Curve.linear,
): Sequence {
  const keys = Object.entries(values).map(([frame, value]) => ({ frame: Number(frame), value, curve }));
  const tracks = CLASSIC_RIG.channels.map((_, channel) => (channel === 0 ? trackFromKeys(keys) : EMPTY_TRACK));
  return createSequence(CLASSIC_RIG, { name: 'Test', type: 'once', frameCount: 8, duration: 700, tracks, ...fields });
}

/** A channel's key values by frame. */
export function keyValues(sequence: Sequence, channel = 0): Record<number, number> {
  return Object.fromEntries(keysOf(sequence.tracks[channel]).map(({ frame, value }) => [frame, value]));
}
