import { InputError } from '../base/errors.ts';
import { RADIANS_PER_COUNT } from '../base/math/scalar.ts';
import { uniqueName } from '../base/text.ts';
import { ANGLE_UNIT, type DisplayUnit, displayUnit, STORED_UNIT } from '../model/rig/channel.ts';
import { HOLD_CHANNELS } from '../model/sequence/hold.ts';
import { FULL_WEIGHT } from '../model/sequence/layer.ts';
import { PATH_CHANNELS } from '../model/sequence/path.ts';
import { PROP_CHANNELS } from '../model/sequence/prop.ts';
import {
  type CustomChannel,
  customChannelAt,
  FLOAT_TRACK_COUNTS,
  firstCustomChannel,
  type Sequence,
} from '../model/sequence/sequence.ts';
import type { Track } from '../model/sequence/track.ts';
import { EMPTY_TRACK } from '../model/sequence/track.ts';
import { trackRole } from '../model/sequence/trackLayout.ts';

// `channel` is an index into a sequence's tracks.

const FLOAT_UNIT: DisplayUnit = { symbol: '', counts: FLOAT_TRACK_COUNTS, decimals: 4 };

function lengthUnit(metresPerCount: number): DisplayUnit {
  return { symbol: 'mm', counts: 0.001 / metresPerCount, decimals: 1 };
}

/** How the values of any track are shown. */
export function trackUnit(sequence: Sequence, channel: number): DisplayUnit {
  const role = trackRole(sequence, channel);
  switch (role.kind) {
    case 'pose':
      return displayUnit(sequence.rig, sequence.rig.channels[role.channel]);
    case 'custom':
      return sequence.customChannels[role.part].kind === 'float' ? FLOAT_UNIT : STORED_UNIT;
    case 'weight':
      return { symbol: '%', counts: FULL_WEIGHT / 100, decimals: 0 };
    case 'path':
    case 'prop':
    case 'hold': {
      const { step } = { path: PATH_CHANNELS, hold: HOLD_CHANNELS, prop: PROP_CHANNELS }[role.kind][role.part];
      return step === RADIANS_PER_COUNT ? ANGLE_UNIT : lengthUnit(step);
    }
  }
}

/** A track's name, without its bone's. */
export function trackName(sequence: Sequence, channel: number): string {
  const role = trackRole(sequence, channel);
  switch (role.kind) {
    case 'pose':
      return sequence.rig.channels[role.channel].name;
    case 'custom':
      return sequence.customChannels[role.part].name;
    case 'weight':
      return 'Weight';
    case 'path':
      return `Path ${PATH_CHANNELS[role.part].name}`;
    case 'hold':
      return `Hold ${HOLD_CHANNELS[role.part].name}`;
    case 'prop':
      return `${sequence.props[role.prop].name} ${PROP_CHANNELS[role.part].name}`;
  }
}

/** The bone that a track moves, or −1. */
export function trackBone(sequence: Sequence, channel: number): number {
  const role = trackRole(sequence, channel);
  return role.kind === 'pose' ? sequence.rig.channels[role.channel].bone : -1;
}

/** Adds a track after the other custom ones. A name that is taken gets a number. */
export function addCustomChannel(
  sequence: Sequence,
  { name, kind }: CustomChannel,
  track: Track = EMPTY_TRACK,
): Sequence {
  const taken = sequence.customChannels.map((each) => each.name);
  return {
    ...sequence,
    customChannels: [...sequence.customChannels, { name: uniqueName(name, taken), kind }],
    tracks: sequence.tracks.toSpliced(firstCustomChannel(sequence.rig) + taken.length, 0, track),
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
