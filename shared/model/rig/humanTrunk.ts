import { smoothStep } from '../../base/math/scalar.ts';
import type { Vec3 } from '../../base/math/vector.ts';
import type { Finish } from './mannequin.ts';
import { type Binding, between, inset, loft, type Ring, rigid, type Shell, symmetric, tube } from './shell.ts';

// The built-in human's pelvis, chest, neck and head, in mm. A row is the left half of a ring, from front to back.

// biome-ignore format: a table of shapes
const PELVIS: readonly Ring[] = [
  [[0, 848, 34], [13, 848, 32], [22, 850, 15], [24, 850, -10], [26, 852, -38], [17, 852, -52], [0, 853, -50]],
  [[0, 882, 74], [36, 894, 74], [104, 962, 66], [158, 982, 0], [142, 936, -70], [72, 888, -104], [0, 894, -88]],
  [[0, 962, 92], [54, 972, 89], [112, 1002, 64], [153, 1016, 0], [134, 996, -70], [70, 966, -120], [0, 970, -104]],
  [[0, 1012, 94], [52, 1022, 90], [108, 1048, 60], [141, 1060, 0], [117, 1060, -60], [58, 1052, -90], [0, 1046, -86]],
];

// biome-ignore format: a table of shapes
const WAIST: readonly Ring[] = [
  [[0, 1085, 90], [48, 1088, 86], [99, 1096, 55], [124, 1100, 0], [102, 1100, -52], [48, 1098, -76], [0, 1096, -68]],
  [[0, 1160, 92], [48, 1152, 88], [99, 1142, 57], [124, 1140, 0], [103, 1142, -53], [48, 1146, -77], [0, 1148, -69]],
];

// biome-ignore format: a table of shapes
const CHEST: readonly Ring[] = [
  [[0, 1240, 106], [54, 1212, 102], [112, 1180, 66], [138, 1174, 0], [117, 1180, -62], [55, 1192, -89], [0, 1198, -82]],
  [[0, 1292, 111], [68, 1280, 114], [132, 1284, 78], [157, 1280, -5], [138, 1280, -78], [68, 1284, -107], [0, 1286, -95]],
  [[0, 1338, 119], [78, 1322, 130], [146, 1342, 88], [168, 1360, -10], [154, 1366, -88], [78, 1372, -123], [0, 1372, -107]],
  [[0, 1432, 88], [72, 1438, 92], [146, 1450, 52], [172, 1462, -20], [152, 1458, -82], [74, 1456, -111], [0, 1456, -100]],
  [[0, 1466, 58], [56, 1480, 52], [124, 1490, 18], [146, 1496, -24], [124, 1496, -62], [58, 1500, -88], [0, 1502, -86]],
  [[0, 1474, 46], [34, 1488, 40], [60, 1514, 8], [68, 1528, -26], [56, 1534, -56], [30, 1536, -72], [0, 1536, -74]],
];

// biome-ignore format: a table of shapes
const HEAD: readonly Ring[] = [
  [[0, 1566, 82], [19, 1567, 76], [42, 1582, 46], [55, 1604, 4], [46, 1622, -36], [26, 1628, -56], [0, 1630, -62]],
  [[0, 1590, 99], [25, 1592, 90], [54, 1606, 55], [66, 1626, 2], [58, 1642, -46], [32, 1648, -72], [0, 1650, -79]],
  [[0, 1660, 110], [38, 1664, 96], [66, 1674, 60], [76, 1688, 2], [68, 1682, -55], [38, 1680, -87], [0, 1680, -95]],
  [[0, 1704, 108], [40, 1708, 96], [68, 1710, 61], [78, 1708, 2], [70, 1716, -57], [40, 1718, -90], [0, 1718, -99]],
  [[0, 1756, 93], [35, 1757, 83], [60, 1758, 53], [70, 1758, 0], [62, 1758, -50], [35, 1758, -79], [0, 1758, -86]],
  [[0, 1786, 60], [23, 1786, 53], [40, 1787, 33], [47, 1788, -2], [41, 1787, -35], [23, 1786, -53], [0, 1786, -58]],
  [[0, 1800, 16], [7, 1800, 14], [13, 1800, 8], [15, 1800, -2], [13, 1800, -12], [7, 1800, -18], [0, 1800, -20]],
];

/** The waist bends. The top corners of the chest go a part of the way with the collar bones. */
function bindTorso([x, y]: Vec3): Binding {
  if (y < 1125) return between('Hips', 'Spine', y, 1040, 1125);
  if (y < 1300) return between('Spine', 'Chest', y, 1110, 1240);
  const share = 0.8 * smoothStep((Math.abs(x) - 40) / 130) * smoothStep((y - 1320) / 130);
  return ['Chest', x > 0 ? 'LeftShoulder' : 'RightShoulder', share];
}

function torso(): Shell {
  const [pelvis, waist, chest] = [PELVIS, WAIST, CHEST].map((part) => part.map(symmetric));
  const soft = [inset(pelvis[pelvis.length - 1], 0.94, 3), ...waist, inset(chest[0], 0.94, -3)];
  const isSoft = (band: number): boolean => band >= pelvis.length && band < pelvis.length + soft.length - 1;
  return loft([...pelvis, ...soft, ...chest], (band) => (isSoft(band) ? 'joint' : 'body'), bindTorso);
}

function neck(): Shell {
  // biome-ignore format: a table of shapes
  const rings = tube([0, 1470, -24], [0, 1650, 0], 8, [[0, 68, 52, 62, 62], [80, 50, 52, 50, 50, -12], [170, 52, 54, 52, 52, -14]]);
  return loft(rings, 'joint', ([, y]) =>
    y < 1580 ? between('Chest', 'Neck', y, 1480, 1540) : between('Neck', 'Head', y, 1570, 1610),
  );
}

function head(): Shell {
  const rings = HEAD.map(symmetric);
  const fromFront = (around: number): number => Math.min(around, rings[0].length - 1 - around);
  const finish = (band: number, around: number): Finish => (band === 2 && fromFront(around) < 3 ? 'visor' : 'body');
  return loft(rings, finish, rigid('Head'));
}

export function trunkShells(): Shell[] {
  return [torso(), neck(), head()];
}
