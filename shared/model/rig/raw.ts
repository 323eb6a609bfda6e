import { IDENTITY } from '../../base/math/quaternion.ts';
import { range } from '../../base/math/scalar.ts';
import { ZERO } from '../../base/math/vector.ts';
import { idleChannel } from './channel.ts';
import type { Rig } from './rig.ts';

/** The curves of an `II` or `IC` file, whose meaning is not known. */
export const RAW_RIG: Rig = {
  id: 'raw',
  name: 'Raw channels',
  bones: [],
  channels: range(29).map((index) => idleChannel(`Channel ${index + 1}`)),
  mirror: [],
  limbs: [],
  body: -1,
  millimetresPerCount: 1,
  stage: { rotation: IDENTITY, metresPerUnit: 1, offset: ZERO },
  look: { kind: 'none' },
};
