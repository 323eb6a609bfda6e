export type ProblemKind = 'speed' | 'slip' | 'floor' | 'pop' | 'seam' | 'link' | 'jitter';

/** An edit that cures a problem. `REMEDIES` holds them. */
export type Remedy =
  'fitSpeed' | 'lockFeet' | 'smoothPop' | 'dropLastFrame' | 'linkArms' | 'linkLegs' | 'doubleFrames' | 'steadyFrames';

export interface Problem {
  readonly kind: ProblemKind;
  /** A whole sentence, which names the joint but not the sequence or the frame. */
  readonly message: string;
  readonly frame: number;
  /** −1 if it is no one joint's. */
  readonly bone: number;
  readonly remedy?: Remedy;
}
