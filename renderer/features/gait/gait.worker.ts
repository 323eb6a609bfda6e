import type { Rig } from '@manikin/shared/model/rig/rig';
import type { GaitSettings } from '@manikin/shared/model/sequence/gait';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { GaitMaker, type GaitOptions } from '@manikin/shared/tools/gait/newGait';
import { expose } from '../../editor/workerSide.ts';

export interface GaitOrder {
  /** The same for as long as the rig is. */
  readonly rigKey: number;
  readonly rig: Rig;
  readonly settings: GaitSettings;
  readonly options: GaitOptions;
  readonly clips: readonly string[];
}

/** Every message brings a new copy of the rig. Keeping the first keeps all that has been worked out about it. */
let known: Pick<GaitOrder, 'rigKey' | 'rig'> | undefined;

const gaits = {
  make({ rigKey, rig, settings, options, clips }: GaitOrder, onProgress?: (fraction: number) => void): Sequence[] {
    if (known?.rigKey !== rigKey) known = { rigKey, rig };
    const maker = new GaitMaker(known.rig, settings, options);
    return clips.map((clip, index) => {
      onProgress?.(index / clips.length);
      return maker.make(clip);
    });
  },
};

export type Gaits = typeof gaits;

expose(gaits);
