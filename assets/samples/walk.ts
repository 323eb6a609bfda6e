import { setLinked } from '@manikin/shared/edit/link';
import { mapTracks } from '@manikin/shared/edit/tracks';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { slopedKey } from '@manikin/shared/tools/gait/slopedKey';

// A walk from New gait, written out so that the first launch need not load and run the generator.

const FRAME_COUNT = 40;

/** The lean, the body, the right arm and the right leg: their key frames, and by channel each key's value and slope, in counts. */
// biome-ignore format: a table of keys
const PARTS: readonly (readonly [frames: number[], channels: Record<number, number[] | undefined>])[] = [
  [[0], {
    2: [-364, 0],
  }],
  [[0, 5, 10, 15, 20, 25, 30, 35], {
    1: [-39, -2,  -28, 5,  -7, 2,  -17, -5,  -39, -2,  -28, 5,  -7, 2,  -17, -5],
    3: [-53, 26,  78, 24,  164, 8,  153, -12,  53, -26,  -78, -24,  -164, -8,  -153, 12],
    4: [-728, 0,  -515, 81,  0, 115,  515, 81,  728, 0,  515, -81,  0, -115,  -515, -81],
  }],
  [[0, 10, 20, 30], {
    5: [-4340, -72,  -1185, 567,  2884, 72,  -272, -567],
    6: [-1453, -7,  -1138, 57,  -731, 7,  -1047, -57],
    7: [2380, -145,  3377, 296,  6104, 140,  5189, -290],
    8: [250, -20,  659, 112,  1847, 50,  1122, -142],
  }],
  [[0, 4, 6, 9, 15, 18, 20, 24, 25, 28, 30, 33, 36, 38], {
    9: [5243, 533,  4426, -433,  3655, -454,  1954, -657,  -1063, -165,  -1608, -232,  -2066, -81,  -2314, -291,  -2170, 480,  22, 1016,  2554, 1381,  5697, 669,  5617, -64,  5804, -354],
    10: [402, -31,  278, -33,  215, -28,  157, -8,  250, 36,  363, 36,  423, 22,  400, -33,  358, -51,  174, -51,  104, -16,  149, 45,  341, 60,  415, 18],
    11: [-2902, -1994,  -3896, 119,  -4150, -14,  -3419, 455,  -2552, -564,  -4046, -345,  -4642, -532,  -6060, 282,  -6718, -1295,  -9984, -957,  -11678, -496,  -10099, 1506,  -3207, 1347,  -2748, 501],
    12: [36, 29,  31, -7,  22, -5,  9, -3,  0, 0,  1, 0,  0, 2,  4, -6,  8, 11,  31, 3,  36, 3,  65, 13,  36, -12,  38, -9],
    13: [1304, 1121,  52, -166,  878, 470,  1855, 206,  3419, 439,  4303, 104,  4213, -175,  1812, -933,  1201, -405,  727, 552,  2182, 654,  2223, -863,  -434, 35,  707, 165],
    14: [-257, -11,  -419, -57,  -543, -74,  -813, -101,  -1407, -83,  -1588, -33,  -1613, 5,  -1319, 144,  -1161, 173,  -720, 62,  -670, 7,  -613, 33,  -465, 78,  -329, 62],
  }],
];

export function walkSample(): Sequence {
  const blank = createSequence(CLASSIC_RIG, {
    name: 'Walk',
    type: 'split',
    frameCount: FRAME_COUNT,
    duration: 1200,
    speed: 1167,
  });
  const rightSide = mapTracks(blank, (track, channel) => {
    const [frames, channels] = PARTS.find((part) => channel in part[1]) ?? [];
    const row = channels?.[channel];
    if (!frames || !row) return track;
    return trackFromKeys(
      frames.map((frame, key) =>
        slopedKey(
          frame,
          row[2 * key],
          frames[key + 1] ?? FRAME_COUNT,
          row[2 * key + 1],
          row[(2 * key + 3) % row.length],
        ),
      ),
    );
  });
  return setLinked(setLinked(rightSide, 'arm', true), 'leg', true);
}
