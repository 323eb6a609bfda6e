import { buildSkeleton, type ClipSource, openSkeleton } from '@manikin/shared/clip/index';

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
