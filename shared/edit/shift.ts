import { InputError } from '../base/errors.ts';
import { wrap } from '../base/math/scalar.ts';
import { limbChannels } from '../model/rig/structure.ts';
import { loops, type Sequence } from '../model/sequence/sequence.ts';
import { columnsOf, trackFromColumns } from '../model/sequence/track.ts';
import { firstPoseChannels, keyedHolds, withHolds } from '../model/sequence/trackLayout.ts';
import { shiftKeys } from './keyColumns.ts';
import { isLimbLinked } from './link.ts';
import { delayedHold } from './mirrorHolds.ts';
import { oppositeLimb } from './opposites.ts';
import { retime } from './retime.ts';
import { mapTracks } from './tracks.ts';

function withinLoop(sequence: Sequence, frames: number): number {
  if (!loops(sequence)) throw new InputError('Only a cycle can be shifted. Change the type first.');
  return wrap(Math.round(frames), sequence.frameCount);
}

/** Makes a loop start at another frame. The motion is the same. */
export function shiftLoopStart(sequence: Sequence, frame: number): Sequence {
  const start = withinLoop(sequence, frame);
  if (start === 0) return sequence;
  const durations = sequence.frameDurations;
  return retime(sequence, {
    frameDurations: durations && [...durations.slice(start), ...durations.slice(0, start)],
    destination: (old) => old - start,
  });
}

/** Delays one of the rig's limbs, with its contacts and holds, by whole frames. A linked limb takes its partner along. */
export function shiftLimbPhase(sequence: Sequence, limb: number, frames: number): Sequence {
  const { rig, frameCount } = sequence;
  const delay = withinLoop(sequence, frames);
  if (delay === 0) return sequence;
  const limbs = isLimbLinked(sequence, rig.limbs[limb]) ? [limb, oppositeLimb(rig, limb)] : [limb];
  const own = limbs.flatMap((index) => limbChannels(rig, rig.limbs[index]));
  const channels = new Set(firstPoseChannels(sequence).flatMap((first) => own.map((channel) => first + channel)));
  const holds = keyedHolds(sequence).map((hold) =>
    limbs.includes(hold.item.limb) ? delayedHold(sequence, hold, delay) : hold,
  );
  const later = (frame: number): number => (frame + delay) % frameCount;
  const contacts = sequence.contacts?.map((contact) =>
    limbs.includes(contact.limb) ? { ...contact, start: later(contact.start), end: later(contact.end) } : contact,
  );
  return {
    ...mapTracks(withHolds(sequence, holds), (track, channel) =>
      channels.has(channel) ? trackFromColumns(shiftKeys(columnsOf(track), delay, frameCount), track) : track,
    ),
    contacts: contacts ?? null,
  };
}
