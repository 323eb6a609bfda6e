import { setLinked } from '@manikin/shared/edit/link';
import { mapTracks } from '@manikin/shared/edit/tracks';
import { slopedKey } from '@manikin/shared/gait/slopedKey';
import { CLASSIC_RIG } from '@manikin/shared/rig/classic';
import { createSequence } from '@manikin/shared/sequence/create';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { trackFromKeys } from '@manikin/shared/sequence/trackEdits';

// New gait's usual walk, written out so that the first launch need not load and run the generator.

const FRAME_COUNT = 40;

/** The body, the right arm and the right leg: their key frames, and by channel each key's value and slope, in counts. */
// biome-ignore format: a table of keys
const PARTS: readonly (readonly [frames: number[], channels: Record<number, number[] | undefined>])[] = [
  [[0, 5, 10, 15, 20, 25, 30, 35], {
    1: [-39, -2,  -28, 5,  -7, 2,  -17, -5,  -39, -2,  -28, 5,  -7, 2,  -17, -5],
    2: [-364, 0],
    3: [-53, 26,  78, 24,  163, 8,  153, -12,  53, -26,  -78, -24,  -163, -8,  -153, 12],
    4: [-728, 0,  -515, 81,  0, 115,  515, 81,  728, 0,  515, -81,  0, -115,  -515, -81],
  }],
  [[0, 10, 20, 30], {
    5: [-4340, -72,  -1185, 567,  2884, 72,  -272, -567],
    6: [-1453, -7,  -1138, 57,  -731, 7,  -1047, -57],
    7: [2380, -145,  3377, 296,  6104, 140,  5189, -290],
    8: [250, -20,  659, 112,  1847, 50,  1122, -142],
  }],
  [[0, 4, 6, 9, 15, 18, 20, 24, 25, 28, 30, 33, 36, 38], {
    9: [5247, 527,  4426, -433,  3655, -454,  1953, -657,  -1056, -164,  -1598, -231,  -2054, -80,  -2299, -291,  -2154, 479,  33, 1014,  2561, 1379,  5697, 667,  5620, -60,  5810, -352],
    10: [402, -31,  278, -33,  214, -28,  157, -8,  250, 36,  363, 36,  422, 22,  399, -33,  358, -51,  174, -51,  104, -16,  149, 45,  341, 60,  415, 18],
    11: [-2918, -1980,  -3899, 120,  -4151, -13,  -3418, 455,  -2563, -565,  -4061, -346,  -4660, -532,  -6082, 279,  -6740, -1292,  -9996, -952,  -11683, -493,  -10098, 1506,  -3220, 1335,  -2770, 498],
    12: [36, 29,  31, -7,  22, -5,  9, -3,  0, 0,  1, 0,  0, 2,  4, -6,  9, 11,  31, 3,  36, 3,  65, 13,  36, -12,  38, -9],
    13: [1316, 1113,  56, -168,  879, 469,  1854, 205,  3423, 439,  4307, 104,  4219, -175,  1817, -933,  1205, -407,  725, 551,  2179, 653,  2222, -862,  -423, 42,  723, 167],
    14: [-257, -11,  -419, -57,  -543, -74,  -813, -101,  -1407, -83,  -1588, -33,  -1614, 5,  -1320, 144,  -1162, 173,  -720, 60,  -670, 7,  -613, 33,  -465, 77,  -329, 62],
  }],
];

export function walkSample(): Sequence {
  const blank = createSequence(CLASSIC_RIG, {
    name: 'Walk',
    type: 'split',
    frameCount: FRAME_COUNT,
    duration: 1120,
    speed: 1249,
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
