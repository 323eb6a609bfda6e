import { moveBetween, ORIGIN, type Placement } from '@manikin/shared/base/math/placement';

/** In metres. */
const SPACING = 0.1;
/** Past this, the older half is dropped. */
export const MAX_POINTS = 20_000;

/** Where the figure has been on the floor. */
export class TravelledPath {
  /** x, y, z for each point. The last follows the figure. */
  readonly points = new Float32Array(3 * MAX_POINTS);
  count = 2;
  /** Where the figure is now. */
  place: Placement = ORIGIN;
  private start: Placement = ORIGIN;

  /** Makes a driver's present placement the middle of the floor. */
  restart(placement: Placement): void {
    this.start = placement;
    this.count = 2;
    this.points.fill(0, 0, 6);
    this.place = ORIGIN;
  }

  extend(placement: Placement): void {
    const { points } = this;
    this.place = moveBetween(this.start, placement);
    const { x, z } = this.place;
    const last = 3 * (this.count - 1);
    points.set([x, 0, z], last);
    if (Math.hypot(x - points[last - 3], z - points[last - 1]) < SPACING) return;
    if (this.count === MAX_POINTS) {
      this.count /= 2;
      points.copyWithin(0, 3 * this.count);
    }
    points.set([x, 0, z], 3 * this.count++);
  }
}

export const travelledPath = new TravelledPath();
