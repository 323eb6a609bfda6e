import { InputError } from '../../base/errors.ts';
import { cross, normalize } from '../../base/math/vector.ts';
import { TRANSFORM_SIZE } from '../clip/channel.ts';
import type { Clip } from '../clip/clip.ts';
import { chainMotion, createMotion } from '../clip/motion.ts';
import { Pose } from '../clip/pose.ts';
import { requireBone, type Skeleton } from '../clip/skeleton.ts';
import type { Driver } from './driver.ts';
import { createMove, Stretch } from './flatMove.ts';
import { FootTrack, FootTracks, footTracksOf } from './footTracks.ts';
import { GraphBlender, type SequencePoses } from './graphBlender.ts';
import { Legs } from './legs.ts';
import type { FileSequence, GraphFile } from './readGraph.ts';

const [stretch, place, turnBack] = [new Stretch(), createMove(), createMotion()];

/** Root motion may hold sway as well as the path. All of it goes back into the pose, and then the path comes out. */
function inPlaceSampler(sequence: FileSequence, skeleton: Skeleton, clip: Clip): SequencePoses['sample'] {
  const { travel } = sequence;
  if (!clip.rootMotion) return ({ time }, pose) => clip.sample(time, pose);
  if (!travel) return ({ time }, pose) => clip.restoreRootMotion(time, clip.sample(time, pose));
  const at = requireBone(skeleton, travel.bone) * TRANSFORM_SIZE;
  const [origin, left, forward, up] = [
    travel.origin,
    travel.left,
    travel.forward,
    normalize(cross(travel.forward, travel.left)),
  ].map((each) => Float64Array.from(each));
  return ({ time }, pose) => {
    const locals = clip.restoreRootMotion(time, clip.sample(time, pose)).edit();
    stretch.time = time;
    stretch.place(sequence, place);
    for (let axis = 0; axis < 3; axis++) locals[at + axis] -= place[0] * left[axis] + place[1] * forward[axis];
    if (place[2] === 0) return pose;
    for (let axis = 0; axis < 3; axis++) {
      locals[at + axis] -= origin[axis];
      turnBack[axis] = origin[axis];
      turnBack[3 + axis] = -up[axis] * Math.sin(place[2] / 2);
    }
    turnBack[6] = Math.cos(place[2] / 2);
    chainMotion(turnBack, 1, locals, locals, at);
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
  readonly skeleton: Skeleton;
  readonly #blender: GraphBlender;

  /** @param clips One for each of the graph's sequences, in its order. */
  constructor(graph: GraphFile, skeleton: Skeleton, clips: readonly Clip[]) {
    this.skeleton = skeleton;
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
    const legs = graph.figure ? new Legs(graph.figure, skeleton) : null;
    this.#blender = new GraphBlender(skeleton, sequences, legs);
    if (!legs) return;
    const pose = new Pose(skeleton);
    const trackOf = (index: number): FootTrack =>
      new FootTrack(legs, graph.sequences[index].duration, (time) => sequences[index].sample({ time }, pose));
    footTracksOf.set(graph, new FootTracks(legs, sequences.length, trackOf));
  }

  /**
   * The pose in place, with its feet held: the first driver's `placement` says where it stands. Each bone follows the driver whose sequence
   * has it among its parts with the smallest priority, the earliest on a tie, or stays at rest.
   */
  sample(drivers: readonly Driver[], pose: Pose): Pose {
    return this.#blender.sample(drivers, pose);
  }
}
