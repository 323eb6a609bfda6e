import { formatCount } from '../../base/text.ts';
import type { Span } from '../feet/runs.ts';

export type ProblemKind = 'speed' | 'slip' | 'floor' | 'hover' | 'inside' | 'pop' | 'seam' | 'link' | 'jitter';

/** An edit that cures a problem. `REMEDIES` holds them. */
export type Remedy =
  | 'fitSpeed'
  | 'lockFeet'
  | 'lowerToFloor'
  | 'raiseFromFloor'
  | 'clearArm'
  | 'softenKnees'
  | 'smoothPop'
  | 'easeJump'
  | 'dropFirstFrame'
  | 'dropLastFrame'
  | 'linkArms'
  | 'linkLegs'
  | 'doubleFrames'
  | 'steadyFrames';

export interface Problem {
  readonly kind: ProblemKind;
  /** A whole sentence, which names the joint but not the sequence or the frame. */
  readonly message: string;
  readonly frame: number;
  /** −1 if it is no one joint's. */
  readonly bone: number;
  /** The frames that it lasts, where its remedy needs them. Across a loop's seam, the last is past the frame count. */
  readonly frames?: Span;
  /** The rig's channels that make a pop. */
  readonly channels?: readonly number[];
  readonly remedy?: Remedy;
}

/** A length in metres, for a message. */
export function inMillimetres(metres: number): string {
  return `${formatCount(Math.round(1000 * metres))} mm`;
}
