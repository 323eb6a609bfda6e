import { resolveNumberProperty } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { findChildByName, findDocumentNode } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fileError } from '../../base/errors.ts';
import { fromBasis, invert, type Quat } from '../../base/math/quaternion.ts';
import { cross, dot, scale, UNIT_VECTORS, type Vec3, ZERO } from '../../base/math/vector.ts';
import type { FbxFile } from './parse.ts';

/** Frames a second, by the file's TimeMode. Null is its CustomFrameRate. */
// biome-ignore format: a table
const RATES = [30, 120, 100, 60, 50, 48, 30, 30, 30 / 1.001, 30 / 1.001, 25, 24, 1000, 24 / 1.001, null, 96, 72, 60 / 1.001, 120 / 1.001];

export interface FbxSettings {
  readonly metresPerUnit: number;
  /** With `handedness` as a scale, this takes the file's axes to glTF's. */
  readonly turn: Quat;
  /** −1 for a file with left-handed axes. */
  readonly handedness: number;
  readonly frameRate: number;
}

export function readSettings({ document, name }: FbxFile): FbxSettings {
  const objects = findDocumentNode(document, 'Objects');
  // Version 6 keeps them among the objects.
  const node = findDocumentNode(document, 'GlobalSettings') ?? (objects && findChildByName(objects, 'GlobalSettings'));
  const setting = (key: string, usual: number): number =>
    node ? resolveNumberProperty(node, undefined, key, usual) : usual;
  const [x, y, z] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map(
    (key, usual): Vec3 => scale(UNIT_VECTORS[setting(key, usual)] ?? ZERO, setting(`${key}Sign`, 1) < 0 ? -1 : 1),
  );
  const handedness = dot(cross(x, y), z);
  const metresPerUnit = setting('UnitScaleFactor', 1) / 100;
  if (handedness === 0 || !(metresPerUnit > 1e-9 && metresPerUnit < 1e6)) {
    throw fileError(name, 'GlobalSettings', 'the file is damaged: its axes or its unit make no sense.');
  }
  const rate = RATES[setting('TimeMode', 0)] ?? setting('CustomFrameRate', 0);
  return {
    metresPerUnit,
    turn: invert(fromBasis(scale(x, handedness), scale(y, handedness), scale(z, handedness))),
    handedness,
    frameRate: rate >= 1 && rate <= 240 ? rate : 30,
  };
}
