import { range } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import { figureBone } from './figure.ts';
import type { Side } from './rig.ts';

export type Finish = Side | 'body' | 'joint' | 'visor' | 'weapon';

/** sRGB. The two sides' colours are those of the timeline and the curves too. */
export const FINISH_COLOURS: Readonly<Record<Finish, string>> = {
  body: '#d9d4c9',
  left: '#4fc4c0',
  right: '#f0a050',
  joint: '#4a4f5a',
  visor: '#20242c',
  weapon: '#6b7280',
};

/** A rigid, flat-shaded piece of the mannequin: three corners a triangle, in its bone's space. */
export interface MannequinPiece {
  readonly bone: number;
  readonly finish: Finish;
  readonly positions: Float32Array;
}

/** A cross-section at `along` the loft's axis: half its size across and through, and where its centre is through. */
type Section = readonly [along: number, halfWidth: number, halfDepth: number, centre?: number];

/** An octagon with flat front, back and sides, anticlockwise, in half sizes. */
const OUTLINE: readonly (readonly [number, number])[] = [
  [1, -0.48],
  [1, 0.48],
  [0.52, 1],
  [-0.52, 1],
  [-1, 0.48],
  [-1, -0.48],
  [-0.52, -1],
  [0.52, -1],
];

/** A closed skin over ascending sections, which stack upward or run forward. */
function loft(direction: 'up' | 'forward', sections: readonly Section[]): Vec3[] {
  const rings = sections.map(([along, halfWidth, halfDepth, centre = 0]) =>
    OUTLINE.map(([u, v]): Vec3 => {
      const through = centre + v * halfDepth;
      return direction === 'up' ? [u * halfWidth, through, along] : [-u * halfWidth, along, through];
    }),
  );
  const walls = rings.slice(1).flatMap((upper, index) =>
    upper.flatMap((_, corner) => {
      const [lower, next] = [rings[index], (corner + 1) % OUTLINE.length];
      return [lower[corner], lower[next], upper[next], lower[corner], upper[next], upper[corner]];
    }),
  );
  const cap = (ring: readonly Vec3[]): Vec3[] =>
    range(ring.length - 2).flatMap((at) => [ring[0], ring[at + 1], ring[at + 2]]);
  return [...cap(rings[0].toReversed()), ...walls, ...cap(rings[rings.length - 1])];
}

function ball(radius: number): Vec3[] {
  const section = (height: number, girth: number): Section => [height * radius, girth * radius, girth * radius];
  return loft('up', [section(-1, 0.42), section(-0.45, 0.95), section(0.45, 0.95), section(1, 0.42)]);
}

function piece(part: string, finish: Finish, corners: readonly Vec3[]): MannequinPiece {
  return { bone: figureBone(part), finish, positions: new Float32Array(corners.flat()) };
}

// biome-ignore format: a table of shapes
function limbPieces(side: Side): MannequinPiece[] {
  return [
    piece(`${side}UpperArm`, 'joint', ball(46)),
    piece(`${side}UpperArm`, side, loft('up', [[-305, 31, 33], [-170, 42, 47, 3], [-60, 49, 52], [-22, 42, 46]])),
    piece(`${side}Forearm`, 'joint', ball(33)),
    piece(`${side}Forearm`, side, loft('up', [[-232, 22, 26], [-85, 38, 41], [-20, 32, 34]])),
    piece(`${side}Hand`, 'joint', ball(22)),
    piece(`${side}Hand`, side, loft('up', [[-143, 10, 24, 4], [-85, 18, 41, 5], [-45, 20, 42, 7], [-12, 16, 26]])),
    piece(`${side}Hand`, side, loft('up', [[-92, 8, 8, 62], [-55, 12, 13, 50], [-26, 11, 12, 28]])),
    piece(`${side}Thigh`, 'joint', ball(66)),
    piece(`${side}Thigh`, side, loft('up', [[-442, 47, 51], [-300, 64, 72, 6], [-130, 77, 90, 6], [-42, 70, 80]])),
    piece(`${side}Shin`, 'joint', ball(47)),
    piece(`${side}Shin`, side, loft('up', [[-358, 31, 34], [-255, 39, 43, -3], [-120, 56, 63, -12], [-28, 46, 49]])),
    piece(`${side}Foot`, 'joint', ball(34)),
    piece(`${side}Foot`, side, loft('forward', [[-81, 34, 32, -111], [-50, 43, 61, -82], [25, 46, 61, -82], [122, 50, 24, -119]])),
    piece(`${side}Toe`, side, loft('forward', [[3, 50, 23, 23], [70, 46, 17, 17], [102, 30, 10, 10]])),
  ];
}

/** Our figure, for both built-in rigs. Its soles are exactly MANEDIT's. */
// biome-ignore format: a table of shapes
export function mannequinPieces(): MannequinPiece[] {
  return [
    piece('pelvis', 'body', loft('up', [[-78, 44, 56], [-15, 146, 94, -6], [35, 150, 94, -4], [84, 126, 80]])),
    piece('torso', 'joint', loft('up', [[-25, 100, 64], [50, 100, 64]])),
    piece('torso', 'body', loft('up', [[16, 118, 78], [120, 134, 90, 4], [235, 162, 105, 12], [315, 165, 88, 4], [362, 104, 60, -4]])),
    piece('neck', 'joint', loft('up', [[20, 48, 48], [120, 40, 42, 4]])),
    piece('head', 'body', loft('up', [[-66, 36, 40, 44], [-24, 68, 82, 16], [45, 82, 97, 6], [108, 76, 90, 2], [146, 42, 52]])),
    piece('head', 'visor', loft('up', [[24, 66, 34, 72], [44, 76, 38, 74], [70, 72, 34, 72]])),
    ...limbPieces('right'),
    ...limbPieces('left'),
    piece('weapon', 'weapon', loft('forward', [[-268, 17, 52, 40], [-110, 15, 26, 62], [-60, 20, 32, 64], [300, 20, 26, 66], [310, 10, 10, 76], [596, 9, 9, 76]])),
    piece('weapon', 'weapon', loft('up', [[-45, 14, 20, -8], [40, 14, 22, 10]])),
  ];
}
