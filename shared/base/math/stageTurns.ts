import { fromAxisAngle, multiply, type Quat } from './quaternion.ts';
import { FORWARD, LEFT, UP } from './vector.ts';

// Turns in degrees, for a figure that faces +Z with Y up.

/** In radians. */
export const DEGREE = Math.PI / 180;

/** Tips the top forward, and the toes down. */
export function pitchBy(degrees: number): Quat {
  return fromAxisAngle(LEFT, degrees * DEGREE);
}

/** Raises the left side. */
export function rollBy(degrees: number): Quat {
  return fromAxisAngle(FORWARD, degrees * DEGREE);
}

/** Turns to the left. */
export function yawBy(degrees: number): Quat {
  return fromAxisAngle(UP, degrees * DEGREE);
}

/** Twists a part about its own upright, and then tips it. */
export function tilted(pitch: number, roll: number, yaw: number): Quat {
  return multiply(multiply(pitchBy(pitch), rollBy(roll)), yawBy(yaw));
}
