import { InputError } from '../base/errors.ts';
import { uniqueName } from '../base/text.ts';
import { ANGLE_UNIT, type DisplayUnit, displayUnit, STORED_UNIT } from '../model/rig/channel.ts';
import { pathChannelAt } from '../model/sequence/path.ts';
import { type CustomChannel, customChannelAt, FLOAT_TRACK_COUNTS, type Sequence } from '../model/sequence/sequence.ts';
import { EMPTY_TRACK } from '../model/sequence/track.ts';

// `channel` is an index into a sequence's tracks, where custom channels follow the rig's and the path's.

const FLOAT_UNIT: DisplayUnit = { symbol: '', counts: FLOAT_TRACK_COUNTS, decimals: 4 };

/** How the values of any track are shown, a custom one's too. */
export function trackUnit(sequence: Sequence, channel: number): DisplayUnit {
  const custom = customChannelAt(sequence, channel);
  if (custom) return custom.kind === 'float' ? FLOAT_UNIT : STORED_UNIT;
  const path = pathChannelAt(sequence.rig, channel);
  if (path) return path.field === 'heading' ? ANGLE_UNIT : { symbol: 'mm', counts: 0.001 / path.step, decimals: 1 };
  return displayUnit(sequence.rig, sequence.rig.channels[channel]);
}

/** A track's name, without its bone's. */
export function trackName(sequence: Sequence, channel: number): string {
  const path = pathChannelAt(sequence.rig, channel);
  return path ? `Path ${path.name}` : (customChannelAt(sequence, channel) ?? sequence.rig.channels[channel]).name;
}

/** Appends a track with no keys. A name that is taken gets a number. */
export function addCustomChannel(sequence: Sequence, { name, kind }: CustomChannel): Sequence {
  const taken = sequence.customChannels.map((each) => each.name);
  return {
    ...sequence,
    customChannels: [...sequence.customChannels, { name: uniqueName(name, taken), kind }],
    tracks: [...sequence.tracks, EMPTY_TRACK],
  };
}

export function renameCustomChannel(sequence: Sequence, channel: number, wanted: string): Sequence {
  const custom = customChannelAt(sequence, channel);
  const name = wanted.trim();
  if (!custom || custom.name === name) return sequence;
  if (name === '') throw new InputError('A track needs a name.');
  if (sequence.customChannels.some((other) => other !== custom && other.name === name)) {
    throw new InputError(`Another track is already called "${name}".`);
  }
  return {
    ...sequence,
    customChannels: sequence.customChannels.map((each) => (each === custom ? { ...each, name } : each)),
  };
}

export function removeCustomChannel(sequence: Sequence, channel: number): Sequence {
  const custom = customChannelAt(sequence, channel);
  if (!custom) return sequence;
  return {
    ...sequence,
    customChannels: sequence.customChannels.filter((each) => each !== custom),
    tracks: sequence.tracks.toSpliced(channel, 1),
  };
}
