import { mix, subtract, type Vec3 } from '@manikin/shared/base/math/vector';
import { PLANTED_HEIGHT, STANCE_HEIGHT } from '@manikin/shared/tools/feet/contacts';

export interface TrailPrint {
  /** An index into the rig's legs. */
  readonly leg: number;
  centre: Vec3;
  /** From heel to toe. */
  along: Vec3;
  /** How high the higher of heel and toe was, in metres. */
  raised: number;
}

/** In metres. A print moves only when its foot lies this much flatter, so a foot that slides leaves it behind. */
const FLATTER = 0.002;

/** The footprints of a figure whose steps are not known ahead, as in a drive or a mix. */
export class Trail {
  /** The latest first. */
  readonly prints: TrailPrint[] = [];
  readonly #maxPrints: number;
  /** The print of each foot that is down. */
  readonly #down = new Map<number, TrailPrint>();

  constructor(maxPrints: number) {
    this.#maxPrints = maxPrints;
  }

  /** Takes each leg's sole points on the floor, heel to toe, as they are now. */
  follow(soles: readonly (readonly Vec3[])[]): void {
    for (const [leg, sole] of soles.entries()) {
      const [heel, toe] = [sole[0], sole[sole.length - 1]];
      const now = { leg, centre: mix(heel, toe, 0.5), along: subtract(toe, heel), raised: Math.max(heel[1], toe[1]) };
      const lowest = Math.min(...sole.map((point) => point[1]));
      const print = this.#down.get(leg);
      if (lowest > STANCE_HEIGHT) this.#down.delete(leg);
      else if (print && now.raised < print.raised - FLATTER) Object.assign(print, now);
      else if (!print && lowest <= PLANTED_HEIGHT) {
        this.#down.set(leg, now);
        this.prints.unshift(now);
        this.prints.splice(this.#maxPrints);
      }
    }
  }
}
