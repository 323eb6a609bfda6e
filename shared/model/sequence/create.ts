import { range } from '../../base/math/scalar.ts';
import type { Rig } from '../rig/rig.ts';
import { NO_TRAVEL } from './path.ts';
import type { Sequence } from './sequence.ts';
import { EMPTY_TRACK } from './track.ts';
import { trackCountOf } from './trackLayout.ts';

export type SequenceFields = Partial<Sequence> & Pick<Sequence, 'name' | 'type' | 'frameCount' | 'duration'>;

/**
 * A sequence with no keys, link or marks but those given. `tracks` may be the rig's alone. It gets its id when it joins
 * a project.
 */
export function createSequence(rig: Rig, fields: SequenceFields): Sequence {
  const halfCycle = fields.type === 'split' && fields.frameCount % 2 === 0 ? fields.frameCount / 2 : null;
  const { customChannels = [], layers = [], holds = [], props = [] } = fields;
  const trackCount = trackCountOf({ rig, customChannels, layers, holds, props });
  return {
    id: '',
    rig,
    frameDurations: null,
    ...NO_TRAVEL,
    customChannels,
    layers,
    holds,
    props,
    link: halfCycle === null ? null : { arm: false, leg: false, offset: halfCycle },
    marks: [],
    contacts: null,
    rootMotion: null,
    priority: 0,
    parts: null,
    legacy: {},
    ...fields,
    tracks: range(trackCount).map((channel) => fields.tracks?.[channel] ?? EMPTY_TRACK),
  };
}
