/** What an animator changes to suit the target's build. At 0, each leaves the motion as the source has it. */
export interface Adjustments {
  /** In degrees: how much further from the body the arms are held. */
  readonly armSpacing: number;
  /** How much further out each foot is set, as a share of the leg's length. */
  readonly legSpacing: number;
  /** As a share of the leg's length. The hips rise no further than planted feet allow. */
  readonly hipHeight: number;
  /** From −1, the hand as it was modelled, to 1, a fist. */
  readonly handShape: number;
}

export const NO_ADJUSTMENTS: Adjustments = { armSpacing: 0, legSpacing: 0, hipHeight: 0, handShape: 0 };

export function isAdjusted(adjustments: Adjustments): boolean {
  return Object.values(adjustments).some((value) => value !== 0);
}
