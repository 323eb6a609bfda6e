import { fromAxisAngle } from '@manikin/shared/base/math/quaternion';
import { range } from '@manikin/shared/base/math/scalar';
import { normalize } from '@manikin/shared/base/math/vector';
import {
  type BoneSource,
  buildSkeleton,
  type Clip,
  type ClipSource,
  openSkeleton,
  Pose,
  type Skeleton,
} from '@manikin/shared/index';

/** root, with a chain of a and b, and a leaf c. Each rests half a unit along its parent's X. */
export const smallSkeletonBytes: Uint8Array = buildSkeleton(
  [-1, 0, 1, 0].map((parent, bone) => ({ name: ['root', 'a', 'b', 'c'][bone], parent, translation: [0.5, 0, 0] })),
).bytes;
export const smallSkeleton = openSkeleton(smallSkeletonBytes);

/** A source with some of everything. Its figures are the input of Maul Anim's pinned clip hash. */
export const pinnedSource: ClipSource = {
  skeleton: smallSkeleton,
  loop: true,
  rate: 10,
  bones: [
    { bone: 0, translation: { interpolation: 'step', times: [0, 0.55], values: [0, 0, 0, 0, 5, 0] } },
    { bone: 1, translation: { times: [0, 0.5, 1], values: [0, 0, 0, 1, 2, 3, 3, 2, 1] } },
    {
      bone: 2,
      rotation: { times: [0, 1], values: [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2] },
      scale: { interpolation: 'cubic', times: [0, 1], values: [0, 0, 0, 1, 1, 1, 2, 0, -1, 0, 1, 0, 2, 2, 2, 0, 0, 0] },
    },
  ],
  floats: [
    { name: 'ramp', times: [0, 1], values: [0, 2] },
    { name: 'gate', interpolation: 'step', times: [0, 0.3], values: [1, 0] },
    { name: 'wave', interpolation: 'cubic', times: [0, 1], values: [0, 0, 4, 0, 1, 0] },
  ],
  discretes: [
    { name: 'foot', times: [0, 0.4, 0.8], values: [1, 2, 1] },
    { name: 'state', times: [0.25], values: [7] },
  ],
  events: [
    { time: 0.5, payload: 11, name: 'step' },
    { time: 0.2, payload: 12, name: 'breath' },
    { time: 0.5, payload: 13, name: 'sound' },
    { time: 1, payload: 14, name: 'end' },
  ],
  markers: [
    { name: 'right', time: 0.4 },
    { name: 'left', time: 0 },
  ],
  rootMotion: { bone: 1, axes: [0, 2], turn: 1 },
};

/** A tree of about a body's size, in metres: chains of five bones, each starting from an earlier chain. */
export function branchingSkeleton(boneCount: number): Skeleton {
  const bones = range(boneCount).map(
    (bone): BoneSource => ({
      name: `bone${bone}`,
      parent: bone % 5 === 0 && bone > 0 ? Math.floor(bone / 5) - 1 : bone - 1,
      translation: [0.04 * Math.sin(bone), 0.12, 0.04 * Math.cos(bone)],
    }),
  );
  return openSkeleton(buildSkeleton(bones).bytes);
}

/** A loop in which every bone swings about its own axis and the root bobs, with a key on every sample. */
export function swayingSource(skeleton: Skeleton, { duration = 2, rate = 30, swing = 0.6, seed = 0 } = {}): ClipSource {
  const times = range(Math.round(duration * rate) + 1).map((key) => key / rate);
  const wave = (time: number, phase: number): number => Math.sin((2 * Math.PI * time) / duration + phase + seed);
  const bones = range(skeleton.boneCount).map((bone) => {
    const axis = normalize([Math.sin(bone + seed), Math.cos(2 * bone), 0.5]);
    const rotation = { times, values: times.flatMap((time) => fromAxisAngle(axis, swing * wave(time, bone))) };
    const bobbing = {
      times,
      values: times.flatMap((time) => [0.05 * wave(time, 0), 1 + 0.03 * wave(2 * time, 1), 0.1 * wave(time, 2)]),
    };
    return { bone, rotation, translation: bone === 0 ? bobbing : undefined };
  });
  return { skeleton, rate, duration, loop: true, bones };
}

/** The furthest that two clips put a point `radius` from a joint, in model space, over `steps` steps. */
export function worstPointError(skeleton: Skeleton, a: Clip, b: Clip, radius: number, steps: number): number {
  const [first, second] = [new Pose(skeleton), new Pose(skeleton)];
  let worst = 0;
  for (let step = 0; step <= steps; step++) {
    const time = (a.duration * step) / steps;
    const one = a.restoreRootMotion(time, a.sample(time, first)).computeModel();
    const other = b.restoreRootMotion(time, b.sample(time, second)).computeModel();
    for (let at = 0; at < one.length; at += 16) {
      const squares = (column: number): number =>
        (one[at + column] - other[at + column]) ** 2 +
        (one[at + column + 1] - other[at + column + 1]) ** 2 +
        (one[at + column + 2] - other[at + column + 2]) ** 2;
      // The Frobenius norm bounds the error in every direction at once, and is √2 times it for a pure turn.
      worst = Math.max(worst, Math.sqrt(squares(12)) + radius * Math.sqrt(squares(0) + squares(4) + squares(8)));
    }
  }
  return worst;
}
