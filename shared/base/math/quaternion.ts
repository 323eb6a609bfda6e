import { lerp } from './scalar.ts';
import { across, cross, dot, mainAxis, normalize, UNIT_VECTORS, type Vec3 } from './vector.ts';

export type Quat = readonly [x: number, y: number, z: number, w: number];

export const IDENTITY: Quat = [0, 0, 0, 1];

/** The rotation that applies `b`, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** Of a unit quaternion. */
export function invert(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

export function fromAxisAngle(unitAxis: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2);
  return [unitAxis[0] * sine, unitAxis[1] * sine, unitAxis[2] * sine, Math.cos(radians / 2)];
}

export function rotate(q: Quat, point: Vec3): Vec3 {
  // The point, plus w × t, plus axis × t, where t is twice axis × point. Spelt out, since everything calls it.
  const x = (q[1] * point[2] - q[2] * point[1]) * 2;
  const y = (q[2] * point[0] - q[0] * point[2]) * 2;
  const z = (q[0] * point[1] - q[1] * point[0]) * 2;
  return [
    point[0] + x * q[3] + (q[1] * z - q[2] * y),
    point[1] + y * q[3] + (q[2] * x - q[0] * z),
    point[2] + z * q[3] + (q[0] * y - q[1] * x),
  ];
}

export function quatDot(a: Quat, b: Quat): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/** `q` or its negation, which is the same rotation: the one that is nearer to `before`. */
export function alignedTo(before: Quat, q: Quat): Quat {
  return quatDot(before, q) < 0 ? [-q[0], -q[1], -q[2], -q[3]] : q;
}

export function normalizeQuat(q: Quat): Quat {
  const size = Math.sqrt(quatDot(q, q));
  return [q[0] / size, q[1] / size, q[2] / size, q[3] / size];
}

/** The turn from one rotation to another by the short way, in radians. */
export function angleBetween(a: Quat, b: Quat): number {
  const [x, y, z, w] = multiply(invert(a), b);
  return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
}

/** By the short way. */
export function slerp(from: Quat, to: Quat, fraction: number): Quat {
  const half = angleBetween(from, to) / 2;
  const weight = (share: number): number => (half < 1e-6 ? share : Math.sin(share * half) / Math.sin(half));
  const a = weight(1 - fraction);
  const b = quatDot(from, to) < 0 ? -weight(fraction) : weight(fraction);
  return [from[0] * a + to[0] * b, from[1] * a + to[1] * b, from[2] * a + to[2] * b, from[3] * a + to[3] * b];
}

/** The rotation that takes X, Y and Z to three right-handed orthonormal vectors. */
export function fromBasis(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each candidate is the answer times one of its own components; the longest is the best conditioned.
  const candidates: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  return normalizeQuat(candidates.reduce((best, next) => (quatDot(next, next) > quatDot(best, best) ? next : best)));
}

/** The smallest rotation that takes one direction to another. */
export function shortestTurn(from: Vec3, to: Vec3): Quat {
  const [a, b] = [normalize(from), normalize(to)];
  const w = 1 + dot(a, b);
  if (Number.isNaN(w)) return IDENTITY;
  return normalizeQuat(w > 1e-9 ? [...cross(a, b), w] : [...cross(a, UNIT_VECTORS[(mainAxis(a) + 1) % 3]), 0]);
}

/** How far a rotation in stage space turns the figure to its left, in radians. */
export function headingOf([, y, , w]: Quat): number {
  return 2 * Math.atan2(w < 0 ? -y : y, Math.abs(w));
}

/** The rotation that takes Y along `direction`, and X as near to `hinge` as that allows. */
export function frameAlong(direction: Vec3, hinge: Vec3): Quat {
  const along = normalize(direction);
  const side = normalize(across(hinge, along));
  return fromBasis(side, along, cross(side, along));
}

/** The blend of built clips: a straight line by the short way, made unit again. */
export function nlerp(from: Quat, to: Quat, fraction: number): Quat {
  const sign = quatDot(from, to) < 0 ? -1 : 1;
  const part = (index: number): number => lerp(from[index], sign * to[index], fraction);
  return normalizeQuat([part(0), part(1), part(2), part(3)]);
}
