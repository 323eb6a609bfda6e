import type { Rig } from '../model/rig/rig.ts';
import { allChannels } from '../model/rig/structure.ts';
import { createSequence, type SequenceFields } from '../model/sequence/create.ts';
import type { Sequence } from '../model/sequence/sequence.ts';
import { LIMB_KINDS, setLinked } from './link.ts';
import { insertKeys } from './pose.ts';
import { checkSplittable } from './properties.ts';
import { checkTiming } from './retime.ts';

/** A sequence to start posing in: the rest pose keyed on frame 0 and, in a split cycle, every limb linked. */
export function newSequence(rig: Rig, fields: SequenceFields): Sequence {
  if (fields.type === 'split') checkSplittable(fields.frameCount);
  const empty = createSequence(rig, fields);
  checkTiming(empty);
  const keyed = insertKeys(empty, 0, allChannels(rig));
  const kinds = LIMB_KINDS.filter((kind) => keyed.link && rig.limbs.some((limb) => limb.kind === kind));
  return kinds.reduce((sequence, kind) => setLinked(sequence, kind, true), keyed);
}
