import { distanceBetween, mixPlacements, type Placement } from '../../base/math/placement.ts';
import { lerp, range, rounded } from '../../base/math/scalar.ts';
import { pathKeyFrames } from '../../edit/path.ts';
import { keyedPlacement } from '../../evaluate/path.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import type { GraphPath } from '../../runtime/controller/graph.ts';

/** How far the straight pieces may stray from the curves: in metres, and in radians. */
const TOLERANCE = 1e-4;
/** In ms. A step key becomes a ramp no longer than this. */
const MIN_PIECE = 0.01;
const CHECKED_AT = [0.25, 0.5, 0.75];

/** The keys of a sequence's path as straight pieces, so that a game needs no curves. Null if it has none. */
export function graphPath(sequence: Sequence): GraphPath | null {
  if (!hasPathKeys(sequence)) return null;
  const at = (frame: number): Placement => keyedPlacement(sequence, frame);
  const isStraight = (from: number, to: number): boolean =>
    CHECKED_AT.every((along) => {
      const [line, curve] = [mixPlacements(at(from), at(to), along), at(lerp(from, to, along))];
      return distanceBetween(line, curve) <= TOLERANCE && Math.abs(line.heading - curve.heading) <= TOLERANCE;
    });
  const frames = [0];
  const reach = (to: number): void => {
    const from = frames[frames.length - 1];
    if (to <= from) return;
    if (frameToTime(sequence, to) - frameToTime(sequence, from) <= MIN_PIECE || isStraight(from, to)) frames.push(to);
    else for (const end of [(from + to) / 2, to]) reach(end);
  };
  // Curves run by frames, so with uneven ones the pace changes at each.
  const corners = sequence.frameDurations ? range(sequence.frameCount) : pathKeyFrames(sequence);
  for (const frame of [...corners, intervalCount(sequence)]) reach(frame);

  const places = frames.map(at);
  const column = (field: keyof Placement): number[] => places.map((place) => rounded(place[field], 7));
  const times = frames.map((frame) => rounded(frameToTime(sequence, frame) / 1000, 9));
  return { times, x: column('x'), z: column('z'), heading: column('heading') };
}
