import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { firstCustomChannel } from '@manikin/shared/model/sequence/sequence';
import { Curve, keysOf } from '@manikin/shared/model/sequence/track';
import { denseTrack } from '@manikin/shared/model/sequence/trackEdits';

type Values = Readonly<Record<string, number>>;

/** Adds float and discrete tracks that each hold one stored value. */
export function withSteadyTracks(sequence: Sequence, floats: Values, discretes: Values = {}): Sequence {
  const added = [
    ...Object.entries(floats).map(([name, value]) => ({ name, value, kind: 'float' as const })),
    ...Object.entries(discretes).map(([name, value]) => ({ name, value, kind: 'discrete' as const })),
  ];
  return {
    ...sequence,
    customChannels: [...sequence.customChannels, ...added.map(({ name, kind }) => ({ name, kind }))],
    tracks: [...sequence.tracks, ...added.map(({ value }) => denseTrack(1, () => value, Curve.step))],
  };
}

/** Each custom track's keys, as "frame:value". */
export function customKeys({ rig, customChannels, tracks }: Sequence): Record<string, string[]> {
  return Object.fromEntries(
    customChannels.map(({ name }, at) => [
      name,
      keysOf(tracks[firstCustomChannel(rig) + at]).map(({ frame, value }) => `${frame}:${value}`),
    ]),
  );
}
