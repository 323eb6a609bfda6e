import type { Rig } from '../../model/rig/rig.ts';
import type { Pace } from '../../model/sequence/gait.ts';
import { type BodyKind, physiqueOf } from './physique.ts';

/** One clip of a set. Angles are in degrees to the left. */
export type GaitClip = { readonly name: string } & (
  | { readonly kind: 'idle'; readonly isCrouched: boolean }
  | { readonly kind: 'cycle'; readonly pace: Pace; readonly direction: number }
  | { readonly kind: 'start' | 'stop'; readonly pace: Pace; readonly cycle: string }
  | { readonly kind: 'turn'; readonly angle: number }
  | { readonly kind: 'jump'; readonly part: 'start' | 'loop' | 'land' }
);

const DIRECTIONS = {
  '': 0,
  ForwardLeft: 45,
  Left: 90,
  BackLeft: 135,
  Back: 180,
  BackRight: -135,
  Right: -90,
  ForwardRight: -45,
};

function cycle(name: string, pace: Pace, direction = 0): GaitClip {
  return { name, kind: 'cycle', pace, direction };
}

function family(name: string, pace: Pace): GaitClip[] {
  return Object.entries(DIRECTIONS).map(([suffix, direction]) => cycle(name + suffix, pace, direction));
}

function startAndStop(name: string, pace: Pace): GaitClip[] {
  return [
    { name: `${name}Start`, kind: 'start', pace, cycle: name },
    { name: `${name}Stop`, kind: 'stop', pace, cycle: name },
  ];
}

export const IDLE: GaitClip = { name: 'Idle', kind: 'idle', isCrouched: false };

const TURNS = [90, -90, 180, -180].map(
  (angle): GaitClip => ({ name: `Turn${angle > 0 ? 'Left' : 'Right'}${Math.abs(angle)}`, kind: 'turn', angle }),
);

const PLAIN_SET = [IDLE, cycle('Walk', 'walk'), cycle('Run', 'run'), ...TURNS];

const SETS: Readonly<Record<BodyKind, readonly GaitClip[]>> = {
  person: [
    IDLE,
    ...family('Walk', 'walk'),
    ...family('Run', 'run'),
    cycle('Sprint', 'sprint'),
    { name: 'CrouchIdle', kind: 'idle', isCrouched: true },
    cycle('CrouchWalk', 'crouch'),
    ...startAndStop('Walk', 'walk'),
    ...startAndStop('Run', 'run'),
    ...TURNS,
    { name: 'JumpStart', kind: 'jump', part: 'start' },
    { name: 'JumpLoop', kind: 'jump', part: 'loop' },
    { name: 'JumpLand', kind: 'jump', part: 'land' },
  ],
  biped: PLAIN_SET,
  quadruped: [IDLE, cycle('Walk', 'walk'), cycle('Trot', 'run'), cycle('Gallop', 'sprint'), ...TURNS],
  crawler: PLAIN_SET,
};

/**
 * The clips that make a body's set, in order.
 * @throws InputError for a rig with no legs.
 */
export function clipsFor(rig: Rig): readonly GaitClip[] {
  return SETS[physiqueOf(rig).kind];
}
