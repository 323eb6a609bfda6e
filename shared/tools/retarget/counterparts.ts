import type { Limb } from '../../model/rig/rig.ts';

/** What stands for what on the other rig. */
export interface Counterparts {
  readonly limbFor: (limb: Limb) => Limb | undefined;
  readonly boneFor: (bone: number) => number;
  readonly size: number;
}
