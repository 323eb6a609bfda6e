// Bends the legs of a pose so that the feet are where a `FootHolder` has them. Every turn is worked out on the stage from
// the pose as it was, so the bones are placed only once. Vectors live in flat scratch arrays, so that nothing allocates.

import { MATRIX_SIZE } from '../../base/math/matrix.ts';
import { TRANSFORM_SIZE } from '../clip/channel.ts';
import { multiplyAt, normalizeAt } from '../clip/rotation.ts';
import type { FootHolder } from './footHolder.ts';
import { type Leg, type Legs, READING_SIZE } from './legs.ts';

/** The share of its length to which a leg is stretched, unless the pose has it straighter. */
const MAX_STRETCH = 0.99;
/** As a share of the leg's length: the furthest that the hips are lowered. */
const MAX_DROP = 0.3;
/** The share of a foot's twist that its knee follows. */
const KNEE_FOLLOW = 0.6;

const vector = (): Float64Array => new Float64Array(3);
const quaternion = (): Float64Array => new Float64Array(4);
const [thigh, shin, span, wanted, axis, local] = [0, 1, 2, 3, 4, 5].map(vector);
const [bend, swing, twist, other] = [0, 1, 2, 3].map(quaternion);
const reading = new Float64Array(READING_SIZE);

/** For each leg: its hip, knee, ankle and the ankle's goal, and the foot's turn. */
const [HIP, KNEE, ANKLE, GOAL, TURN, LEG_SIZE] = [0, 3, 6, 9, 12, 16];
const joints = new Float64Array(64 * LEG_SIZE);

function rotateBy(q: Float64Array, at: number, v: Float64Array): void {
  const x = 2 * (q[at + 1] * v[2] - q[at + 2] * v[1]);
  const y = 2 * (q[at + 2] * v[0] - q[at] * v[2]);
  const z = 2 * (q[at] * v[1] - q[at + 1] * v[0]);
  v[0] += q[at + 3] * x + q[at + 1] * z - q[at + 2] * y;
  v[1] += q[at + 3] * y + q[at + 2] * x - q[at] * z;
  v[2] += q[at + 3] * z + q[at] * y - q[at + 1] * x;
}

function crossInto(out: Float64Array, a: Float64Array, b: Float64Array): void {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/** Takes a vector of the stage into the space of a bone's parent, as `local`. */
function intoParent({ matrices: m, parents }: Legs, bone: number, v: Float64Array): void {
  const at = (parents[bone] + 1) * MATRIX_SIZE;
  for (let column = 0; column < 3; column++) {
    const from = at + 4 * column;
    local[column] =
      (m[from] * v[0] + m[from + 1] * v[1] + m[from + 2] * v[2]) / (m[from] ** 2 + m[from + 1] ** 2 + m[from + 2] ** 2);
  }
}

function moveBone(legs: Legs, locals: Float32Array, bone: number, by: Float64Array): void {
  intoParent(legs, bone, by);
  for (let part = 0; part < 3; part++) locals[bone * TRANSFORM_SIZE + part] += local[part];
}

/** Turns a bone by a turn on the stage. Under a parent that mirrors, that is the other way about the same line. */
function turnBone(legs: Legs, locals: Float32Array, bone: number, turn: Float64Array): void {
  const m = legs.matrices;
  const p = (legs.parents[bone] + 1) * MATRIX_SIZE;
  const volume =
    m[p] * (m[p + 5] * m[p + 10] - m[p + 6] * m[p + 9]) -
    m[p + 1] * (m[p + 4] * m[p + 10] - m[p + 6] * m[p + 8]) +
    m[p + 2] * (m[p + 4] * m[p + 9] - m[p + 5] * m[p + 8]);
  intoParent(legs, bone, turn);
  const size = Math.sign(volume) * Math.sqrt(m[p] ** 2 + m[p + 1] ** 2 + m[p + 2] ** 2);
  for (let part = 0; part < 3; part++) other[part] = local[part] * size;
  other[3] = turn[3];
  multiplyAt(other, 0, 1, locals, bone * TRANSFORM_SIZE + 3, locals, bone * TRANSFORM_SIZE + 3);
}

/** Fills a leg's place in `joints`. */
function aim(legs: Legs, leg: Leg, goal: Float64Array, at: number): void {
  const m = legs.matrices;
  const lower = (leg.shin + 1) * MATRIX_SIZE;
  legs.read(leg, reading, 0);
  for (let part = 0; part < 3; part++) {
    joints[at + HIP + part] = m[(leg.top + 1) * MATRIX_SIZE + 12 + part];
    joints[at + KNEE + part] = m[(leg.knee + 1) * MATRIX_SIZE + 12 + part];
    joints[at + ANKLE + part] =
      m[lower + part] * leg.ankle[0] +
      m[lower + 4 + part] * leg.ankle[1] +
      m[lower + 8 + part] * leg.ankle[2] +
      m[lower + 12 + part];
  }
  // The foot turns about its footprint's ball, and then tips with the ground. A stiff one keeps its tilt.
  const off = goal[2] - reading[2];
  const half = leg.foot === leg.shin ? 0 : (off - 2 * Math.PI * Math.round(off / (2 * Math.PI))) / 2;
  joints[at + TURN] = 0;
  joints[at + TURN + 1] = Math.sin(half);
  joints[at + TURN + 2] = 0;
  joints[at + TURN + 3] = Math.cos(half);
  if (goal[4] !== 0 && leg.foot !== leg.shin) {
    const tip = -Math.atan(goal[4]) / 2;
    other[0] = Math.sin(tip) * Math.cos(goal[2]);
    other[1] = 0;
    other[2] = -Math.sin(tip) * Math.sin(goal[2]);
    other[3] = Math.cos(tip);
    multiplyAt(other, 0, 1, joints, at + TURN, joints, at + TURN);
  }
  span[0] = joints[at + ANKLE] - reading[0];
  span[1] = joints[at + ANKLE + 1] - reading[3];
  span[2] = joints[at + ANKLE + 2] - reading[1];
  rotateBy(joints, at + TURN, span);
  joints[at + GOAL] = goal[0] + span[0];
  joints[at + GOAL + 1] = goal[3] + span[1];
  joints[at + GOAL + 2] = goal[1] + span[2];
}

/** Sets `thigh`, `shin`, `span` and `wanted` for a leg. */
function loadLeg(at: number): void {
  for (let part = 0; part < 3; part++) {
    thigh[part] = joints[at + KNEE + part] - joints[at + HIP + part];
    shin[part] = joints[at + ANKLE + part] - joints[at + KNEE + part];
    span[part] = thigh[part] + shin[part];
    wanted[part] = joints[at + GOAL + part] - joints[at + HIP + part];
  }
}

function bendLeg(legs: Legs, locals: Float32Array, leg: Leg, at: number): void {
  const m = legs.matrices;
  const top = (leg.top + 1) * MATRIX_SIZE;
  const upper = Math.sqrt(thigh[0] ** 2 + thigh[1] ** 2 + thigh[2] ** 2);
  const lower = Math.sqrt(shin[0] ** 2 + shin[1] ** 2 + shin[2] ** 2);
  const length = Math.sqrt(wanted[0] ** 2 + wanted[1] ** 2 + wanted[2] ** 2);
  // A nearly straight leg does not show how it bends, so its axis at rest has a say.
  crossInto(axis, thigh, shin);
  const doubt = (0.05 * upper * lower) / Math.sqrt(m[top] ** 2 + m[top + 1] ** 2 + m[top + 2] ** 2);
  for (let part = 0; part < 3; part++)
    axis[part] +=
      doubt * (m[top + part] * leg.hinge[0] + m[top + 4 + part] * leg.hinge[1] + m[top + 8 + part] * leg.hinge[2]);
  const unit = 1 / Math.sqrt(axis[0] ** 2 + axis[1] ** 2 + axis[2] ** 2);
  const present = (thigh[0] * shin[0] + thigh[1] * shin[1] + thigh[2] * shin[2]) / (upper * lower);
  const needed = (length ** 2 - upper ** 2 - lower ** 2) / (2 * upper * lower);
  const half =
    (Math.acos(Math.min(Math.max(needed, -0.95), Math.max(present, 0.9995), 1)) - Math.acos(Math.min(present, 1))) / 2;
  for (let part = 0; part < 3; part++) bend[part] = axis[part] * unit * Math.sin(half);
  bend[3] = Math.cos(half);
  rotateBy(bend, 0, shin);
  for (let part = 0; part < 3; part++) span[part] = thigh[part] + shin[part];

  twist[0] = 0;
  twist[1] = KNEE_FOLLOW * joints[at + TURN + 1];
  twist[2] = 0;
  twist[3] = Math.sqrt(1 - twist[1] ** 2);
  rotateBy(twist, 0, span);
  crossInto(swing, span, wanted);
  swing[3] =
    Math.sqrt(span[0] ** 2 + span[1] ** 2 + span[2] ** 2) * length +
    span[0] * wanted[0] +
    span[1] * wanted[1] +
    span[2] * wanted[2] +
    1e-12;
  normalizeAt(swing, 0);
  multiplyAt(swing, 0, 1, twist, 0, swing, 0);
  turnBone(legs, locals, leg.top, swing);
  turnBone(legs, locals, leg.knee, bend);
  if (!leg.carriesFoot || leg.foot === leg.shin) return;
  multiplyAt(swing, 0, 1, bend, 0, swing, 0);
  multiplyAt(swing, 0, -1, joints, at + TURN, swing, 0);
  turnBone(legs, locals, leg.foot, swing);
}

/** `locals` are those of the pose that the holder's mix gives. */
export function placeFeet(legs: Legs, { feet }: FootHolder, locals: Float32Array): void {
  legs.place(locals);
  let drop = 0;
  for (let index = 0; index < feet.length; index++) {
    const at = index * LEG_SIZE;
    aim(legs, legs.legs[index], feet[index].goal, at);
    if (legs.legs[index].knee < 0) continue;
    loadLeg(at);
    const reach =
      Math.sqrt(thigh[0] ** 2 + thigh[1] ** 2 + thigh[2] ** 2) + Math.sqrt(shin[0] ** 2 + shin[1] ** 2 + shin[2] ** 2);
    const longest = Math.max((MAX_STRETCH * reach) ** 2, span[0] ** 2 + span[1] ** 2 + span[2] ** 2);
    const short = -wanted[1] - Math.sqrt(Math.max(longest - wanted[0] ** 2 - wanted[2] ** 2, 0));
    // Lowering the hips is no help to a leg that points sideways, as when lying.
    const upright = Math.min(Math.max((-4 * wanted[1]) / reach - 1, 0), 1);
    // The leg's last slack is used first, so that the hips start down gently.
    const eased = short > 0 ? short ** 2 / (short + (1 - MAX_STRETCH) * reach) : 0;
    drop = Math.max(drop, upright * Math.min(eased, MAX_DROP * reach));
  }
  axis[0] = 0;
  axis[1] = -drop;
  axis[2] = 0;
  if (drop > 0) moveBone(legs, locals, legs.hips, axis);

  for (let index = 0; index < feet.length; index++) {
    const leg = legs.legs[index];
    const at = index * LEG_SIZE;
    loadLeg(at);
    wanted[1] += drop;
    if (leg.knee >= 0) bendLeg(legs, locals, leg, at);
    if (leg.knee >= 0 && leg.carriesFoot) continue;
    // A leg of one bone slides at the hip, and a foot that hangs elsewhere is moved by itself.
    for (let part = 0; part < 3; part++) axis[part] = joints[at + GOAL + part] - joints[at + ANKLE + part];
    if (leg.isUnderHips) axis[1] += drop;
    moveBone(legs, locals, leg.carriesFoot ? leg.top : leg.foot, axis);
    for (let part = 0; part < 4; part++) swing[part] = joints[at + TURN + part];
    if (leg.foot !== leg.shin) turnBone(legs, locals, leg.foot, swing);
  }
}
