import { InputError } from '../../base/errors.ts';
import { blendPoses } from '../clip/blend.ts';
import { TRANSFORM_SIZE } from '../clip/channel.ts';
import type { Clip } from '../clip/clip.ts';
import { Pose, requireMatch } from '../clip/pose.ts';
import { requireBone, type Skeleton } from '../clip/skeleton.ts';
import type { Driver } from './driver.ts';
import { winnerOf } from './priority.ts';
import type { GraphFile } from './readGraph.ts';
import type { DriverSample } from './span.ts';

/**
 * A graph's built clips, which turn what drivers say into a pose. Any number of characters can share one.
 *
 * @example
 * const clips = new GraphClips(graph, skeleton, graph.sequences.map(({ clip }) => openClip(read(clip))));
 * clips.sample([driver], pose).computeModel();
 */
export class GraphClips {
  readonly #graph: GraphFile;
  readonly #skeleton: Skeleton;
  readonly #clips: readonly Clip[];
  /** For each sequence, the bones that it drives, or null for all. */
  readonly #parts: readonly (ReadonlySet<number> | null)[];
  readonly #low: Pose;
  readonly #high: Pose;

  /** @param clips One for each of the graph's sequences, in its order. */
  constructor(graph: GraphFile, skeleton: Skeleton, clips: readonly Clip[]) {
    for (const [index, { name, duration }] of graph.sequences.entries()) {
      const clip = clips[index];
      if (!clip?.fits(skeleton) || Math.abs(clip.duration - duration) > 1e-6 * (1 + duration)) {
        throw new InputError(`"${name}" has no clip of its duration and skeleton. Build them all together.`);
      }
      if (clip.additive !== 'none') throw new InputError(`The clip of "${name}" is additive, so it holds no pose.`);
    }
    this.#graph = graph;
    this.#skeleton = skeleton;
    this.#clips = clips;
    this.#parts = graph.sequences.map(
      ({ parts }) => parts && new Set(parts.map((bone) => requireBone(skeleton, bone))),
    );
    this.#low = new Pose(skeleton);
    this.#high = new Pose(skeleton);
  }

  /**
   * The pose in place: the first driver's `placement` says where it stands. Each bone follows the driver whose sequence
   * has it among its parts with the smallest priority, the earliest on a tie, or stays at rest.
   */
  sample(drivers: readonly Driver[], pose: Pose): Pose {
    requireMatch(pose.reset(), this.#skeleton, 'pose');
    const locals = pose.edit();
    for (const [layer, driver] of drivers.entries()) {
      const own = this.#blend(driver.samples).locals;
      for (let bone = 0; bone < this.#skeleton.boneCount; bone++) {
        const winner = winnerOf(drivers, ({ controller, sequence }) =>
          this.#parts[controller.sequence]?.has(bone) === false ? null : sequence.priority,
        );
        if (winner !== layer) continue;
        for (let at = bone * TRANSFORM_SIZE; at < (bone + 1) * TRANSFORM_SIZE; at++) locals[at] = own[at];
      }
    }
    return pose;
  }

  #blend([low, high]: readonly DriverSample[]): Pose {
    this.#sampleInPlace(low, this.#low);
    if (!high) return this.#low;
    const layers = [
      { pose: this.#low, weight: low.weight },
      { pose: this.#sampleInPlace(high, this.#high), weight: high.weight },
    ];
    return blendPoses(layers, this.#low);
  }

  /** Root motion holds sway and turns as well as travel. They go back into the pose; the driver makes the travel. */
  #sampleInPlace({ sequence, time }: DriverSample, pose: Pose): Pose {
    const clip = this.#clips[sequence];
    clip.sample(time, pose);
    if (!clip.rootMotion) return pose;
    const locals = clip.restoreRootMotion(time, pose).edit();
    const { travel } = this.#graph.sequences[sequence];
    if (!travel) return pose;
    const at = requireBone(this.#skeleton, travel.bone) * TRANSFORM_SIZE;
    for (const [axis, velocity] of travel.velocity.entries()) locals[at + axis] -= velocity * time;
    return pose;
  }
}
