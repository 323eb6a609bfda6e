import { blendPoses } from '../clip/blend.ts';
import { TRANSFORM_SIZE } from '../clip/channel.ts';
import { Pose, requireMatch } from '../clip/pose.ts';
import type { Skeleton } from '../clip/skeleton.ts';
import { winnerOf } from './priority.ts';
import type { DriverSample } from './span.ts';

/** Where the poses of one of a graph's sequences come from: a built clip in a game, and the keys in the editor. */
export interface SequencePoses {
  /** The bones that it drives, or null for all. */
  readonly parts: ReadonlySet<number> | null;
  readonly priority: number;
  /** Writes the whole pose, in place, at a time in seconds. */
  sample(time: number, pose: Pose): Pose;
}

/** Turns what drivers say into a pose. A game and the editor both play a graph through this. */
export class GraphBlender {
  readonly #skeleton: Skeleton;
  readonly #sequences: readonly SequencePoses[];
  readonly #low: Pose;
  readonly #high: Pose;

  /** @param sequences One for each of the graph's, in its order. */
  constructor(skeleton: Skeleton, sequences: readonly SequencePoses[]) {
    this.#skeleton = skeleton;
    this.#sequences = sequences;
    this.#low = new Pose(skeleton);
    this.#high = new Pose(skeleton);
  }

  /** Which of several drivers has a bone, given each one's samples. −1 if none does. */
  driverOf(bone: number, drivers: readonly (readonly DriverSample[])[]): number {
    return winnerOf(drivers, ([low]) => {
      const { parts, priority } = this.#sequences[low.sequence];
      return parts?.has(bone) === false ? null : priority;
    });
  }

  /** The pose that several drivers make together, given each one's samples. A bone that none of them has is at rest. */
  sample(drivers: readonly (readonly DriverSample[])[], pose: Pose): Pose {
    requireMatch(pose.reset(), this.#skeleton, 'pose');
    if (drivers.length === 1 && !this.#sequences[drivers[0][0].sequence].parts) {
      return pose.copyFrom(this.#blend(drivers[0]));
    }
    const locals = pose.edit();
    for (const [driver, samples] of drivers.entries()) {
      const own = this.#blend(samples).locals;
      for (let bone = 0; bone < this.#skeleton.boneCount; bone++) {
        if (this.driverOf(bone, drivers) !== driver) continue;
        for (let at = bone * TRANSFORM_SIZE; at < (bone + 1) * TRANSFORM_SIZE; at++) locals[at] = own[at];
      }
    }
    return pose;
  }

  #blend([low, high]: readonly DriverSample[]): Pose {
    this.#sequences[low.sequence].sample(low.time, this.#low);
    if (!high) return this.#low;
    const layers = [
      { pose: this.#low, weight: low.weight },
      { pose: this.#sequences[high.sequence].sample(high.time, this.#high), weight: high.weight },
    ];
    return blendPoses(layers, this.#low);
  }
}
