import type { Rig } from '../rig/rig.ts';
import type { Sequence } from './sequence.ts';
import { EMPTY_TRACK } from './track.ts';

export type SequenceFields = Partial<Sequence> & Pick<Sequence, 'name' | 'type' | 'frameCount' | 'duration'>;

/** A sequence with no keys, link or marks but those given. It gets its id when it joins a project. */
export function createSequence(rig: Rig, fields: SequenceFields): Sequence {
  const halfCycle = fields.type === 'split' && fields.frameCount % 2 === 0 ? fields.frameCount / 2 : null;
  return {
    id: '',
    rig,
    frameDurations: null,
    speed: 0,
    tracks: rig.channels.map(() => EMPTY_TRACK),
    customChannels: [],
    link: halfCycle === null ? null : { arm: false, leg: false, offset: halfCycle },
    marks: [],
    contacts: null,
    rootMotion: null,
    priority: 0,
    parts: null,
    legacy: {},
    ...fields,
  };
}
