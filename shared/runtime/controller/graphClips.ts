import { InputError } from '../../base/errors.ts';
import type { Placement } from '../../base/math/placement.ts';
import { fromAxisAngle, rotate } from '../../base/math/quaternion.ts';
import { cross, normalize, subtract } from '../../base/math/vector.ts';
import { TRANSFORM_SIZE } from '../clip/channel.ts';
import type { Clip } from '../clip/clip.ts';
import { chainMotion, createMotion } from '../clip/motion.ts';
import type { Pose } from '../clip/pose.ts';
import { requireBone, type Skeleton } from '../clip/skeleton.ts';
import type { Driver } from './driver.ts';
import { GraphBlender, type SequencePoses } from './graphBlender.ts';
import type { FileSequence, GraphFile, TravelBone } from './readGraph.ts';
import { pathPlacement } from './travel.ts';

const turnBack = createMotion();

/** Takes a placement out of the transform that starts at `at`. */
function removePlacement(
  place: Placement,
  { origin, left, forward }: TravelBone,
  locals: Float32Array,
  at: number,
): void {
  for (let axis = 0; axis < 3; axis++) locals[at + axis] -= place.x * left[axis] + place.z * forward[axis];
  if (place.heading === 0) return;
  const turn = fromAxisAngle(normalize(cross(forward, left)), -place.heading);
  turnBack.set(subtract(origin, rotate(turn, origin)));
  turnBack.set(turn, 3);
  chainMotion(turnBack, 1, locals, locals, at);
}

/** Root motion may hold sway as well as the path. All of it goes back into the pose, and then the path comes out. */
function inPlaceSampler(sequence: FileSequence, skeleton: Skeleton, clip: Clip): SequencePoses['sample'] {
  const { travel } = sequence;
  if (!clip.rootMotion) return (time, pose) => clip.sample(time, pose);
  const at = travel ? requireBone(skeleton, travel.bone) * TRANSFORM_SIZE : 0;
  return (time, pose) => {
    clip.restoreRootMotion(time, clip.sample(time, pose));
    if (travel) removePlacement(pathPlacement(sequence, time), travel, pose.edit(), at);
    return pose;
  };
}

/**
 * A graph's built clips, which turn what drivers say into a pose. Any number of characters can share one.
 *
 * @example
 * const clips = new GraphClips(graph, skeleton, graph.sequences.map(({ clip }) => openClip(read(clip))));
 * clips.sample([driver], pose).computeModel();
 */
export class GraphClips {
  readonly #blender: GraphBlender;

  /** @param clips One for each of the graph's sequences, in its order. */
  constructor(graph: GraphFile, skeleton: Skeleton, clips: readonly Clip[]) {
    const sequences = graph.sequences.map((sequence, index): SequencePoses => {
      const { name, duration, parts, priority } = sequence;
      const clip = clips[index];
      if (!clip?.fits(skeleton) || Math.abs(clip.duration - duration) > 1e-6 * (1 + duration)) {
        throw new InputError(`"${name}" has no clip of its duration and skeleton. Build them all together.`);
      }
      if (clip.additive !== 'none') throw new InputError(`The clip of "${name}" is additive, so it holds no pose.`);
      return {
        parts: parts ? new Set(parts.map((bone) => requireBone(skeleton, bone))) : null,
        priority,
        sample: inPlaceSampler(sequence, skeleton, clip),
      };
    });
    this.#blender = new GraphBlender(skeleton, sequences);
  }

  /**
   * The pose in place: the first driver's `placement` says where it stands. Each bone follows the driver whose sequence
   * has it among its parts with the smallest priority, the earliest on a tie, or stays at rest.
   */
  sample(drivers: readonly Driver[], pose: Pose): Pose {
    return this.#blender.sample(
      drivers.map(({ samples }) => samples),
      pose,
    );
  }
}
