import type { Matrices } from '@manikin/shared/base/math/matrix';
import type { Rig } from '@manikin/shared/model/rig/rig';
import type { Matrix4 } from 'three';
import { fleetingStore } from './createStore.ts';
import { stage } from './stage.ts';

/** A second figure on the stage, for comparison. The pose source that brings it poses and places it as it writes. */
export interface CompanionFigure {
  readonly rig: Rig;
  /** Each bone's stage matrix. */
  readonly matrices: Matrices;
  /** Where it stands, and at what scale. */
  readonly placement: Matrix4;
}

export const useCompanion = fleetingStore<{ companion: CompanionFigure | null }>({ companion: null });

/** A rig's bones in the frame being drawn, if it is the figure or its companion. */
export function matricesOnStage(rig: Rig): Matrices | undefined {
  if (stage.rig === rig) return stage.matrices;
  const { companion } = useCompanion.getState();
  return companion?.rig === rig ? companion.matrices : undefined;
}
