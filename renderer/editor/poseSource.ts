import type { Matrices } from '@manikin/shared/base/math/matrix';
import type { Rig } from '@manikin/shared/model/rig/rig';

/**
 * Something that takes the figure over from the timeline: a mix, a drive, an opened clip or a dialog's preview. The
 * transport plays it. One with neither `timing` nor `advance` stands still.
 */
export interface PoseSource {
  /** Whose it is. One that replaces another with the same owner goes on from the same place. */
  readonly owner?: string;
  /** Shown over the viewport beside a button that stops it: "Mixing". */
  readonly label: string;
  readonly rig: Rig;
  /** For one that is a function of time, which then repeats and can be scrubbed. `duration` is in ms. */
  readonly timing?: { readonly duration: number; readonly loops: boolean };
  /** For one that keeps its own state: called on each display frame while playing. Call `redraw` if the pose changes. */
  advance?(elapsedMs: number): void;
  /**
   * Fills each bone's stage matrix, and ends with `standAt`. With `timing`, `timeMs` is in 0..duration, and `elapsedMs`
   * counts a loop's laps too.
   */
  write(out: Matrices, timeMs: number, elapsedMs: number): void;
  /** The height of the ground under it at a place on the floor, where that is not 0. */
  groundHeight?(x: number, z: number): number;
  /** Whether it has work, such as a recording, that joins the document when it stops. */
  holdsWork?(): boolean;
  /** Called when the user, or another source, takes the figure back. */
  stopped?(): void;
}
