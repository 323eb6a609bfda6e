import type { Placement } from '@manikin/shared/base/math/placement';
import { nearestTurn } from '@manikin/shared/base/math/scalar';
import { add, dot, scale, subtract, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { keyPlacement, setPathEnd, setTravel } from '@manikin/shared/edit/path';
import { placementAtFrame } from '@manikin/shared/evaluate/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { PointerEvent as ReactPointerEvent } from 'react';
import { Plane, Ray, Vector3 } from 'three';
import { pointerRay, towardViewer } from '../../editor/camera.ts';
import { holdScene } from '../../editor/floor.ts';
import { currentFrame, seek } from '../../editor/playback.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { stage } from '../../editor/stage.ts';
import { fineWithShift, startDrag } from '../../ui/drag.ts';
import { isModDown } from '../../ui/keys.ts';

/** A whole frame, the one at the playhead, or the end of a loop's lap. */
export type PathSpot = number | 'playhead' | 'lap';

type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** With Ctrl, in metres and radians. */
const SNAP = { length: 0.05, turn: Math.PI / 12 };

/** A floor that faces the viewer less than this is too flat to point at. */
const EDGE_ON = 0.08;

/** In radians a px, where the floor is edge on. */
const TURN_PER_PIXEL = 0.012;

function isEdgeOn(): boolean {
  return Math.abs(towardViewer()[1]) < EDGE_ON;
}

/** Where a pointer is on the floor, along its own axes. Seen edge on, it moves across the view through `near`. */
function onFloor(pointer: Pointer, near: Placement): Vec3 | undefined {
  const ray = new Ray().copy(pointerRay(pointer).ray).applyMatrix4(stage.placement);
  ray.origin.sub(new Vector3(stage.floorShift.x, 0, stage.floorShift.y));
  const toward = new Vector3(...towardViewer()).transformDirection(stage.placement).setY(0).normalize();
  const normal = isEdgeOn() ? toward : new Vector3(...UP);
  const hit = ray.intersectPlane(
    new Plane().setFromNormalAndCoplanarPoint(normal, new Vector3(near.x, 0, near.z)),
    new Vector3(),
  );
  return hit ? [hit.x, 0, hit.z] : undefined;
}

function snapped(value: number, step: number, event: PointerEvent): number {
  return isModDown(event) ? Math.round(value / step) * step : value;
}

/** Turning a lap's end bends the lap, at the same pace. Held in its place instead, it would make the figure go crabwise. */
function withLapEnd(loop: Sequence, before: Placement, end: Placement): Sequence {
  const moved = setPathEnd(loop, end);
  return end.heading === before.heading ? moved : setTravel(loop, { turnRate: moved.turnRate });
}

/** Drags the placement at a spot. A plain click on a key goes to its frame. */
function grab(
  down: ReactPointerEvent,
  spot: PathSpot,
  label: string,
  follow: (start: Placement) => (event: PointerEvent, dx: number, dy: number) => Placement,
): void {
  const sequence = activeSequence();
  if (!sequence || down.button !== 0) return;
  const release = holdScene();
  const frame = spot === 'lap' ? sequence.frameCount : spot === 'playhead' ? currentFrame() : spot;
  const start = placementAtFrame(sequence, frame);
  const placementUnder = follow(start);
  startDrag(down, {
    cursor: 'grabbing',
    move(event, dx, dy): void {
      const placement = placementUnder(event, dx, dy);
      const change = (each: Sequence): Sequence =>
        spot === 'lap' ? withLapEnd(each, start, placement) : keyPlacement(each, frame, placement);
      editActive(label, change);
    },
    click: () => typeof spot === 'number' && seek(spot),
    end: release,
  });
}

/** Moves a spot over the floor, or only `along` a unit vector. */
export function dragPlace(down: ReactPointerEvent, spot: PathSpot, along?: Vec3): void {
  grab(down, spot, 'Move the path', (start) => {
    const { clientX, clientY } = down;
    const [fineX, fineY] = [fineWithShift(), fineWithShift()];
    const from = onFloor(down, start);
    let offset: Vec3 = [0, 0, 0];
    return (event, dx, dy) => {
      const to = onFloor({ clientX: clientX + fineX(dx, event), clientY: clientY + fineY(dy, event) }, start);
      // Above the horizon there is no floor, so the spot stays where it last was.
      if (from && to) offset = along ? scale(along, dot(subtract(to, from), along)) : subtract(to, from);
      const place = add([start.x, 0, start.z], offset);
      const part = (axis: 0 | 2): number =>
        offset[axis] === 0 ? place[axis] : snapped(place[axis], SNAP.length, event);
      return { ...start, x: part(0), z: part(2) };
    };
  });
}

/** Turns a spot about itself, counting whole turns. */
export function dragHeading(down: ReactPointerEvent, spot: PathSpot): void {
  grab(down, spot, 'Turn the path', (start) => {
    const bearing = (pointer: Pointer, near: number): number => {
      const point = onFloor(pointer, start);
      return point ? nearestTurn(Math.atan2(point[0] - start.x, point[2] - start.z), near) : near;
    };
    const first = bearing(down, 0);
    const fine = fineWithShift();
    let last = first;
    return (event, dx) => {
      last = isEdgeOn() ? first + dx * TURN_PER_PIXEL : bearing(event, last);
      return { ...start, heading: snapped(start.heading + fine(last - first, event), SNAP.turn, event) };
    };
  });
}
