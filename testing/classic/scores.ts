import type { Score } from './score.ts';

// A foot lifts a frame before it travels, and stops a frame before it lands, so that it never scuffs the floor.

/** Two breaths, and the weight going from one foot to the other. */
export const IDLE: Score = {
  name: 'Idle',
  type: 'cycle',
  frameCount: 48,
  duration: 4800,
  body: {
    hipHeight: { 10: 0.958, 22: 0.963, 34: 0.958 },
    lean: { 10: 0.2, 22: 1.2, 34: 0.3 },
    roll: { 10: 1.3, 16: 1.1, 34: -1.3, 40: -1 },
    yaw: { 16: -4, 34: 3 },
  },
  arms: {
    right: { forward: { 13: -4, 37: 0 }, outward: { 13: 8.5, 25: 6, 37: 6.5 }, elbow: { 13: 18, 25: 14, 37: 19 } },
    left: { forward: { 14: 0, 38: -4 }, outward: { 14: 6.5, 26: 6, 38: 8.5 }, elbow: { 14: 19, 26: 14, 38: 17 } },
  },
};

/** A step forward, a step back onto the toes, and down onto the right knee. */
export const KNEEL: Score = {
  name: 'Kneel',
  type: 'once',
  frameCount: 73,
  duration: 1800,
  body: {
    hipHeight: { 6: 0.955, 20: 0.885, 38: 0.75, 56: 0.505, 63: 0.518, 72: 0.512 },
    lean: { 20: 9, 38: 10, 56: 14, 72: 9 },
    roll: { 8: 1.8, 30: -2.5, 56: 0 },
    yaw: { 20: -5, 56: -7, 72: -5 },
  },
  arms: {
    right: { forward: { 18: 20, 40: 24, 59: 6, 72: 8 }, outward: { 40: 16, 72: 9 }, elbow: { 18: 30, 40: 34, 72: 20 } },
    left: {
      forward: { 18: -10, 40: 22, 59: 40, 72: 37 },
      outward: { 40: 14, 72: 5 },
      elbow: { 18: 18, 40: 52, 59: 54, 72: 48 },
      inward: { 40: 12, 72: 30 },
    },
  },
  feet: {
    left: {
      z: { 5: 0, 19: 0.47 },
      lift: { 3: 0, 5: 0.015, 11: 0.05, 19: 0.012, 21: 0 },
      pitch: { 5: 10, 9: 16, 19: -12, 25: 0 },
    },
    right: {
      z: { 26: 0, 39: -0.52 },
      lift: { 24: 0, 26: 0.014, 32: 0.05, 39: 0.012, 41: 0 },
      pitch: { 16: 0, 26: 20, 41: 56, 56: 76 },
      yaw: { 26: 8, 39: 0 },
    },
  },
};

export const WAVE: Score = {
  name: 'Wave',
  type: 'once',
  frameCount: 53,
  duration: 2600,
  body: {
    hipHeight: { 12: 0.958, 38: 0.958, 52: 0.963 },
    lean: { 12: -0.5, 38: 0, 52: 1 },
    roll: { 12: -1.8, 24: -1.4, 38: -1.7, 52: 0 },
    yaw: { 12: 6, 38: 5, 52: 0 },
  },
  arms: {
    right: {
      forward: { 2: -5, 12: 88, 36: 84, 48: -5, 52: -2 },
      outward: { 12: 58, 17: 50, 22: 58, 27: 50, 32: 58, 36: 52, 48: 6 },
      elbow: { 2: 14, 8: 92, 12: 66, 17: 98, 22: 62, 27: 98, 32: 64, 38: 88, 49: 11, 52: 14 },
      inward: { 8: 8, 13: -18, 18: 14, 23: -18, 28: 14, 33: -16, 39: 12 },
    },
    left: { forward: { 14: -6, 40: -4, 52: -2 }, outward: { 14: 10, 40: 9, 52: 6 }, elbow: { 14: 20, 52: 14 } },
  },
};

/** A quarter turn to the left, in two steps. */
export const TURN: Score = {
  name: 'Turn',
  type: 'once',
  frameCount: 49,
  duration: 1200,
  body: {
    hipHeight: { 10: 0.948, 21: 0.938, 32: 0.952, 39: 0.948, 48: 0.963 },
    lean: { 10: 1.5, 28: -2.5, 48: 0 },
    roll: { 9: 2.2, 28: 0, 48: -1 },
    yaw: { 2: -2, 20: 48, 39: 92, 48: 90 },
  },
  arms: {
    right: { forward: { 16: -10, 34: 9, 48: -2 }, outward: { 22: 13, 48: 6 }, elbow: { 16: 16, 36: 28, 48: 14 } },
    left: { forward: { 16: 9, 34: -9, 48: -2 }, outward: { 22: 14, 48: 6 }, elbow: { 18: 28, 36: 14 } },
  },
  feet: {
    left: {
      x: { 6: 0.105, 19: 0 },
      z: { 6: 0, 19: -0.105 },
      yaw: { 6: 8, 19: 98 },
      lift: { 4: 0, 6: 0.014, 12: 0.04, 19: 0.012, 21: 0 },
      pitch: { 2: 0, 9: 14, 19: 4, 23: 0 },
    },
    right: {
      x: { 25: 0.105, 37: 0 },
      z: { 25: 0, 37: 0.105 },
      yaw: { 25: 8, 37: -82 },
      lift: { 23: 0, 25: 0.014, 31: 0.04, 37: 0.012, 39: 0 },
      pitch: { 16: 0, 27: 20, 37: 4, 41: 0 },
    },
  },
};

/** Knocked backward: a stagger, the legs give way, and it lands on its back. */
export const FALL: Score = {
  name: 'Fall',
  type: 'once',
  frameCount: 86,
  duration: 1700,
  body: {
    hipHeight: { 10: 0.935, 22: 0.83, 34: 0.52, 44: 0.097, 49: 0.125, 55: 0.098 },
    lean: { 10: -9, 22: -23, 34: -42, 44: -68, 52: -91, 58: -87, 66: -90 },
    yaw: { 18: -12, 40: 4, 55: 0 },
  },
  arms: {
    right: {
      forward: { 12: 46, 28: 84, 44: 70, 58: 2, 63: 7, 70: -3 },
      outward: { 12: 20, 28: 34, 58: 54 },
      elbow: { 12: 52, 28: 26, 50: 56, 62: 6, 67: 14, 76: 2 },
    },
    left: {
      forward: { 14: 66, 30: 52, 46: 86, 61: 3, 66: 8, 74: -3 },
      outward: { 14: 16, 30: 44, 61: 32 },
      elbow: { 14: 30, 30: 60, 52: 44, 65: 6, 70: 13, 80: 2 },
    },
  },
  feet: {
    right: {
      z: { 7: 0, 18: -0.42, 38: -0.42, 52: -0.3, 66: -0.36 },
      lift: { 5: 0, 7: 0.016, 12: 0.07, 18: 0.014, 20: 0, 36: 0, 38: 0.02, 53: 0.24, 66: 0.016, 68: 0 },
      pitch: { 5: 0, 16: 20, 24: 0, 33: 0, 52: -62, 68: -20, 76: 0 },
    },
    left: {
      x: { 30: 0.105, 68: 0.18 },
      z: { 30: 0, 44: -0.06, 55: -0.24, 69: -0.08 },
      lift: { 28: 0, 30: 0.02, 53: 0.36, 69: 0.018, 71: 0 },
      pitch: { 8: 0, 28: -24, 53: -84, 71: -56, 80: -50 },
      yaw: { 30: 8, 68: 18 },
    },
  },
};
