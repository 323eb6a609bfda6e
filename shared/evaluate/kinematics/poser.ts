import { toEuler } from '../../base/math/euler.ts';
import { createMatrices, type Matrices, orientationOf, originOf } from '../../base/math/matrix.ts';
import { fromAxisAngle, IDENTITY, invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { clamp, lerp, nearestTurn, smoothStep } from '../../base/math/scalar.ts';
import { type Axis, cross, dot, normalize, UNIT_VECTORS, type Vec3 } from '../../base/math/vector.ts';
import type { ContactPoint, PoseValues, Rig } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import { channelsByBone, channelsOfKind } from '../../model/rig/structure.ts';
import { localTransform, movePerCount, placeBone } from './forward.ts';

/** The squared sine of the angle within which a direction counts as along an axis. */
const NEAR_AXIS = 0.22;

/** The angle about an axis that brings `from` nearest to `to`, in the turn closest to `near`. */
function angleAbout(axis: Axis, from: Vec3, to: Vec3, near: number): number {
  const [sine, cosine] = [cross(from, to)[axis], dot(from, to) - from[axis] * to[axis]];
  return Math.hypot(sine, cosine) < 1e-9 ? near : nearestTurn(Math.atan2(sine, cosine), near);
}

/** The angles for which R(outer) × R(inner) takes one unit vector to another. Of the two answers, that closer to `near`. */
function aimingAngles(outer: Axis, inner: Axis, from: Vec3, to: Vec3, near: readonly number[]): number[] {
  const [cosine, sine] = [from[outer], cross(UNIT_VECTORS[inner], from)[outer]];
  const spread = Math.acos(clamp(to[outer] / (Math.hypot(cosine, sine) || 1), -1, 1));
  const [first, second] = [spread, -spread].map((offset) => {
    const angle = nearestTurn(Math.atan2(sine, cosine) + offset, near[1]);
    return [angleAbout(outer, rotate(fromAxisAngle(UNIT_VECTORS[inner], angle), from), to, near[0]), angle];
  });
  const gap = (angles: number[]): number => Math.hypot(angles[0] - near[0], angles[1] - near[1]);
  return gap(second) < gap(first) ? second : first;
}

/** The half turn that a scale's signs amount to, with a reflection counted as in `orientationOf`. */
function turnOfScale([x, y, z]: Vec3): Quat {
  const [flipX, flipY, flipZ] = [x < 0, y < 0, z < 0];
  if (flipX === flipY) return flipY === flipZ ? IDENTITY : [0, 0, 1, 0];
  return flipY === flipZ ? [1, 0, 0, 0] : [0, 1, 0, 0];
}

/** A pose that is read and changed in stage space. It works out only the bones that are asked for. */
export class Poser {
  readonly rig: Rig;
  /** In counts, unrounded. */
  readonly values: Float64Array;
  private readonly matrices: Matrices;
  private readonly placed: Uint8Array;
  /** Of placed bones, once asked for. */
  private readonly rotations: (Quat | undefined)[];

  constructor(rig: Rig, values: PoseValues = []) {
    this.rig = rig;
    this.values = new Float64Array(rig.channels.length);
    this.matrices = createMatrices(rig.bones.length);
    this.placed = new Uint8Array(rig.bones.length);
    this.rotations = new Array(rig.bones.length);
    this.values.set(values);
  }

  load(values: PoseValues): this {
    this.values.set(values);
    this.placed.fill(0);
    return this;
  }

  set(channel: number, value: number): void {
    this.values[channel] = value;
    this.placed.fill(0, Math.max(this.rig.channels[channel].bone, 0));
  }

  private place(bone: number): Matrices {
    if (bone >= 0 && !this.placed[bone]) {
      this.place(this.rig.bones[bone].parent);
      placeBone(this.rig, bone, localTransform(this.rig, bone, this.values), this.matrices);
      this.placed[bone] = 1;
      this.rotations[bone] = undefined;
    }
    return this.matrices;
  }

  origin(bone: number): Vec3 {
    return originOf(this.place(bone), bone);
  }

  point(point: ContactPoint): Vec3 {
    if (point.blend) for (const { bone } of point.blend) this.place(bone);
    return contactPlace(this.place(point.bone), point);
  }

  /** Turns as the bone does, under a negative scale too. For −1, the parent of a root, the rotation of rig space. */
  rotation(bone: number): Quat {
    if (bone < 0) return this.rig.stage.rotation;
    const matrices = this.place(bone);
    this.rotations[bone] ??= orientationOf(matrices, bone);
    return this.rotations[bone];
  }

  /** Moves a bone as far along `offset` as its move channels allow. */
  move(bone: number, offset: Vec3): void {
    const matrices = this.place(bone);
    for (const channel of channelsByBone(this.rig)[bone]) {
      if (this.rig.channels[channel].kind !== 'move') continue;
      const step = movePerCount(this.rig, channel, matrices);
      this.values[channel] += dot(offset, step) / (dot(step, step) || 1);
    }
    this.placed.fill(0, bone);
  }

  /**
   * Gives a bone a rotation, in the channel values nearest to those it has. A joint with fewer than three axes cannot
   * take every rotation, so it points `lengthwise`, a direction in the bone's own space, as that rotation would.
   * Along the first of two axes it could do so only by spinning; with `steady`, it gives up some of its aim instead.
   */
  orient(bone: number, rotation: Quat, lengthwise: Vec3, steady = false): void {
    const { channels, bones } = this.rig;
    const { parent, pre, scale } = bones[bone];
    const post = multiply(bones[bone].post, turnOfScale(scale));
    const turning = channelsOfKind(this.rig, bone, 'rotate');
    if (turning.length === 0) return;
    const [first, second, third] = turning.map((channel) => channels[channel].axis);
    const near = turning.map((channel) => this.values[channel] * channels[channel].step);
    const wanted = multiply(multiply(invert(multiply(this.rotation(parent), pre)), rotation), invert(post));
    let angles: readonly number[];
    if (turning.length === 3) angles = toEuler(wanted, [first, second, third], [near[0], near[1], near[2]]);
    else {
      const from = rotate(post, normalize(lengthwise));
      const to = rotate(wanted, from);
      angles =
        turning.length === 2 ? aimingAngles(first, second, from, to, near) : [angleAbout(first, from, to, near[0])];
      if (steady) angles = angles.with(0, lerp(near[0], angles[0], smoothStep((1 - to[first] ** 2) / NEAR_AXIS)));
    }
    for (const [index, channel] of turning.entries()) this.values[channel] = angles[index] / channels[channel].step;
    this.placed.fill(0, bone);
  }

  /** Turns a bone about its origin. `lengthwise` is as for `orient`, but in stage space and before the turn. */
  turn(bone: number, by: Quat, lengthwise: Vec3 = UNIT_VECTORS[1]): void {
    const before = this.rotation(bone);
    this.orient(bone, multiply(by, before), rotate(invert(before), lengthwise));
  }
}
