import type { RotationOrder } from '../../base/math/euler.ts';
import { originOf, transformPoint } from '../../base/math/matrix.ts';
import { range } from '../../base/math/scalar.ts';
import {
  AXIS_NAMES,
  distance,
  normalize,
  scale,
  subtract,
  UNIT_VECTORS,
  type Vec3,
  ZERO,
} from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { restMatrices } from '../../evaluate/kinematics/forward.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { channelsByBone } from '../../model/rig/structure.ts';
import { PART_RADIUS } from '../export/accuracy.ts';
import type { ExportSkeleton } from '../export/skeleton.ts';

export const ORDER: RotationOrder = [2, 0, 1];
const ROTATION_CHANNELS = ORDER.map((axis) => `${AXIS_NAMES[axis]}rotation`).join(' ');
const POSITION_CHANNELS = AXIS_NAMES.map((name) => `${name}position`).join(' ');

export function decimal(value: number, places: number): string {
  // Adding zero to the rounded value keeps "-0.0" out of the file.
  return (Math.round(value * 10 ** places) / 10 ** places + 0).toFixed(places);
}

export const lengths = (point: Vec3): string => point.map((value) => decimal(value, 6)).join(' ');
export const degrees = (angles: Vec3): string => angles.map((value) => decimal((value * 180) / Math.PI, 4)).join(' ');

export function restOffset(rig: Rig, bone: number): Vec3 {
  const { parent } = rig.bones[bone];
  return subtract(originOf(restMatrices(rig), bone), parent < 0 ? ZERO : originOf(restMatrices(rig), parent));
}

/** Where a last bone ends: at its toe tip, or a little further the way that it was going. */
function tipOffset(figure: Rig, { rig, figureBones }: ExportSkeleton, index: number): Vec3 {
  const [rest, bone] = [restMatrices(figure), figureBones[index]];
  const contact = figure.limbs.flatMap(({ contacts }) => contacts).findLast((each) => each.bone === bone);
  if (contact) return subtract(transformPoint(rest, bone, contact.point), originOf(rest, bone));
  const onward = normalize(restOffset(rig, index));
  return scale(distance(onward, ZERO) === 0 ? UNIT_VECTORS[1] : onward, PART_RADIUS);
}

/** One word each, and distinct. */
export function jointNames(rig: Rig): string[] {
  const freshName = createNamer([], '_');
  return rig.bones.map(({ name }) => freshName(name.replace(/[\s{}\p{Cc}]+/gu, '_') || 'joint'));
}

interface Layout {
  readonly lines: readonly string[];
  /** The bones that have values in a row, in its order. */
  readonly joints: readonly number[];
  /** What a row starts with. */
  readonly prefix: readonly string[];
}

/** `moves` says which bones have position channels. */
export function layOut(figure: Rig, skeleton: ExportSkeleton, moves: readonly boolean[]): Layout {
  const { rig, figureBones } = skeleton;
  const names = jointNames(rig);
  const childrenOf = (bone: number): number[] =>
    range(rig.bones.length).filter((child) => rig.bones[child].parent === bone);
  const lines = ['HIERARCHY'];
  const joints: number[] = [];
  const block = (depth: number, title: string, offset: Vec3, inside?: () => void): void => {
    const indent = '\t'.repeat(depth);
    lines.push(indent + title, `${indent}{`, `${indent}\tOFFSET ${lengths(offset)}`);
    inside?.();
    lines.push(`${indent}}`);
  };
  const channels = (depth: number, moving: boolean): void => {
    lines.push(`${'\t'.repeat(depth + 1)}CHANNELS ${moving ? `6 ${POSITION_CHANNELS}` : '3'} ${ROTATION_CHANNELS}`);
  };
  // Some readers add position channels to the offset, and others replace it. With a zero offset they agree.
  const joint = (bone: number, depth: number): void =>
    block(depth, `${depth === 0 ? 'ROOT' : 'JOINT'} ${names[bone]}`, moves[bone] ? ZERO : restOffset(rig, bone), () => {
      joints.push(bone);
      channels(depth, moves[bone]);
      const children = childrenOf(bone);
      const isEndSite = (child: number): boolean =>
        figure.look.kind === 'bones' &&
        children.length === 1 &&
        !moves[child] &&
        channelsByBone(figure)[figureBones[child]].length === 0 &&
        childrenOf(child).length === 0;
      if (children.length === 0) block(depth + 1, 'End Site', tipOffset(figure, skeleton, bone));
      else if (isEndSite(children[0])) block(depth + 1, 'End Site', restOffset(rig, children[0]));
      else for (const child of children) joint(child, depth + 1);
    });

  const roots = childrenOf(-1);
  if (roots.length === 1) {
    joint(roots[0], 0);
    return { lines, joints, prefix: [] };
  }
  // Most readers take only one root.
  block(0, `ROOT ${createNamer(names, '_')('Root')}`, ZERO, () => {
    channels(0, true);
    for (const root of roots) joint(root, 1);
  });
  return { lines, joints, prefix: [lengths(ZERO), degrees(ZERO)] };
}
