import { distanceBetween, moveBetween, moved, type Placement } from '../../base/math/placement.ts';
import { median, nearestTurn, range, spreadFrames, wrap } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { add, distance } from '../../base/math/vector.ts';
import { dropToReach } from '../../evaluate/hipDrop.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { type FootPose, footPose, printUnder, shiftOnto } from '../../evaluate/plantedFoot.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { legsOf } from './legs.ts';
import type { Span } from './runs.ts';
import { SolePath } from './solePaths.ts';

/** A stance that is to become a hold. Its frames go on past a loop's seam, and its footprint is on the floor's own axes. */
export interface Planting {
  readonly first: number;
  readonly last: number;
  readonly print: Placement;
  /** Set where the step after it is not in the keys, and has to be made. In metres. */
  readonly lift?: number;
}

/** The worst that holding a foot to a footprint asks of its leg, in metres and radians. */
export interface Strain {
  readonly shift: number;
  readonly turn: number;
  /** Of the hips. */
  readonly drop: number;
}

const MAX_PRINTS_TRIED = 7;

/** A lower body shows more than a moved foot does. */
const DROP_COST = 4;

/** A leg that no lowering brings within this share of its length, as when lying down, counts as needing so many times the rest. */
const EASY_REACH = 0.995;
const OVERREACH_COST = 20;

/** As a share of the leg's length: the least height of the hip over the sole of a figure that is on its feet. */
const MIN_UPRIGHT = 0.4;

/** One leg on every frame, as the sequence has it before it is held. */
export class LegTrack {
  readonly leg: Limb;
  /** Sampled once a frame. */
  readonly path: SolePath;
  readonly #poses: { readonly foot: FootPose; readonly hip: Vec3 }[] = [];

  private constructor(sequence: Sequence, leg: Limb) {
    this.leg = leg;
    this.path = new SolePath(sequence, leg.contacts, 1);
  }

  static of(sequence: Sequence): LegTrack[] {
    const tracks = legsOf(sequence.rig).map((leg) => new LegTrack(sequence, leg));
    const poser = new Poser(sequence.rig);
    for (const frame of range(tracks[0].path.steps + 1)) {
      poser.load(sampleFrame(sequence, frame));
      for (const track of tracks) {
        track.path.record(frame, (contact) => poser.point(contact));
        track.#poses.push({ foot: footPose(poser, track.leg), hip: poser.origin(track.leg.bones[0]) });
      }
    }
    return tracks;
  }

  pose(frame: number): { readonly foot: FootPose; readonly hip: Vec3 } {
    return this.#poses[loops(this.path.sequence) ? wrap(frame, this.path.steps) : frame];
  }

  /** The footprint that the foot is on, at its own heading or at one that is given. */
  printAt(frame: number, heading?: number): Placement {
    const placement = this.path.placement(frame);
    return moved(
      placement,
      printUnder(this.pose(frame).foot, heading === undefined ? undefined : heading - placement.heading),
    );
  }

  strain([first, last]: Span, print: Placement): Strain {
    const { reach } = limbShape(this.path.sequence.rig, this.leg);
    let [shift, turn, drop] = [0, 0, 0];
    for (let frame = first; frame <= last; frame++) {
      const { foot, hip } = this.pose(frame);
      const onto = shiftOnto(foot, moveBetween(this.path.placement(frame), print));
      shift = Math.max(shift, Math.hypot(onto.offset[0], onto.offset[2]));
      turn = Math.max(turn, Math.abs(onto.turn));
      if (this.leg.bones.length === 1) continue;
      const lowered = dropToReach(hip, foot.ankle, onto.offset, reach);
      const span = distance(add(hip, [0, -lowered, 0]), add(foot.ankle, onto.offset));
      const easy = Math.max(EASY_REACH * reach, (distance(hip, foot.ankle) + reach) / 2);
      drop = Math.max(drop, lowered + OVERREACH_COST * Math.max(span - easy, 0));
    }
    return { shift, turn, drop };
  }

  /** The footprint that strains the leg least. At an end of the sequence it is the foot's own, for others that join there. */
  bestPrint(span: Span): Placement {
    const [first, last] = span;
    if (!loops(this.path.sequence) && (first === 0 || last === this.path.steps))
      return this.printAt(first === 0 ? 0 : last);
    const frames = spreadFrames(last - first, MAX_PRINTS_TRIED).map((step) => first + step);
    const near = this.printAt(first).heading;
    const heading = median(frames.map((frame) => nearestTurn(this.printAt(frame).heading, near)));
    const prints = frames.map((frame) => this.printAt(frame, heading));
    const [from, to] = [prints[0], prints[prints.length - 1]];
    const between = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2, heading };
    const costs = [between, ...prints].map((print) => {
      const { shift, drop } = this.strain(span, print);
      return { print, cost: shift + DROP_COST * drop };
    });
    return costs.reduce((best, next) => (next.cost < best.cost ? next : best)).print;
  }

  /** Whether the hip stays above the foot on these frames. Otherwise the figure lies or kneels, and its weight is elsewhere. */
  isUpright([first, last]: Span, share: number = MIN_UPRIGHT): boolean {
    const { reach } = limbShape(this.path.sequence.rig, this.leg);
    return range(last - first + 1).every((step) => {
      const { hip, foot } = this.pose(first + step);
      return hip[1] - foot.height > share * reach;
    });
  }

  /** How far the footprint goes and turns from one frame to another. */
  slide(from: number, to: number): { readonly length: number; readonly turn: number } {
    const [a, b] = [this.printAt(from), this.printAt(to)];
    return { length: distanceBetween(a, b), turn: Math.abs(nearestTurn(b.heading - a.heading, 0)) };
  }
}
