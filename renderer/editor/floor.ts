import { originOf } from '@manikin/shared/base/math/matrix';
import { ORIGIN, type Placement, placedPoint } from '@manikin/shared/base/math/placement';
import { subtract, ZERO } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { restOrigins } from '@manikin/shared/evaluate/kinematics/forward';
import { rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { placementAt } from '@manikin/shared/evaluate/path';
import { hasFigure, loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { Vector2 } from 'three';
import { rememberedStore } from './createStore.ts';
import { playhead, playheadTime, suspendPlayback } from './playback.ts';
import { redraw, shownSequence, stage } from './stage.ts';

// The camera follows by staying where it is: the floor is moved back under it, so no number grows with the laps.

export type FloorMode = 'moving' | 'travel' | 'still';

export const FLOOR_MODES: readonly { value: FloorMode; label: string; hint: string }[] = [
  { value: 'moving', label: 'Follows', hint: 'The camera follows the figure' },
  { value: 'travel', label: 'Stays', hint: 'The camera stays, and the figure travels' },
  { value: 'still', label: 'In place', hint: 'The figure is kept in place' },
];

export const useFloor = rememberedStore<{ mode: FloorMode; footprints: boolean }>('floor', {
  mode: 'moving',
  footprints: true,
});

// In heights of the figure.
/** The hips sway this far from the path before the camera goes after them, as in a fall or a raw capture. */
const SWAY_ROOM = 0.2;
/** Before a still camera, an endless walk crosses this far, and then comes in again from behind. */
const RUNWAY = 2;

/** In ms: how soon the camera catches up after a drag. */
const CATCH_UP_TIME = 250;

/** The point of the floor that is at the middle of the scene. */
const focus = new Vector2();
/** Where the focus is kept during a drag, and when that ended. */
const held = { at: new Vector2(), time: -Infinity };
let isHeld = false;

function followed(place: Placement, height: number): Vector2 {
  const hips = stage.rig ? rolesOf(stage.rig).pelvis : -1;
  const [x, , z] =
    !stage.rig || hips < 0 ? ZERO : subtract(originOf(stage.matrices, hips), restOrigins(stage.rig)[hips]);
  const beyond = Math.max(0, 1 - (SWAY_ROOM * height) / Math.hypot(x, z));
  const point = placedPoint(place, [x * beyond, 0, z * beyond]);
  return new Vector2(point[0], point[2]);
}

/**
 * Stands the posed figure at a place on the floor, and moves the view as the user chose. A pose source calls this last in
 * its `write`. `isEndless` travel would leave a still camera behind for good. `ground` is the height that it stands at.
 */
export function standAt(place: Placement, isEndless = true, ground = 0): void {
  const { mode } = useFloor.getState();
  const shown = mode === 'still' ? ORIGIN : place;
  const height = stage.rig?.bones.length ? standingHeight(stage.rig) : 1;
  const lapped = (along: number): number => RUNWAY * height * Math.round(along / (RUNWAY * height));
  if (mode === 'moving') focus.copy(followed(shown, height));
  else focus.set(isEndless ? lapped(shown.x) : 0, isEndless ? lapped(shown.z) : 0);
  const caughtUp = (performance.now() - held.time) / CATCH_UP_TIME;
  if (isHeld) focus.copy(held.at);
  else if (caughtUp < 1) {
    focus.lerp(held.at, (1 - caughtUp) ** 2);
    redraw();
  }
  stage.placement.makeRotationY(shown.heading).setPosition(shown.x - focus.x, ground, shown.z - focus.y);
  stage.floorShift.copy(focus).negate();
}

/** The ms that the timeline has played, counting a loop's laps. */
export function elapsedIn(sequence: Sequence): number {
  return playhead.getState().laps * sequence.duration + playheadTime();
}

/** Stands the timeline's figure on its path. */
export function standOnPath(): void {
  const sequence = shownSequence();
  if (sequence && hasFigure(sequence)) standAt(placementAt(sequence, elapsedIn(sequence)), loops(sequence));
}

/**
 * For the length of a drag, holds playback and keeps the camera from following, which would move the floor under the
 * pointer. Call the result to let both go on.
 */
export function holdScene(): () => void {
  const resume = suspendPlayback();
  // Playback has gone back to the first lap.
  standOnPath();
  isHeld = true;
  held.at.copy(focus);
  return () => {
    isHeld = false;
    held.time = performance.now();
    resume();
    redraw();
  };
}
