import { type Placement, placedPoint } from '@manikin/shared/base/math/placement';
import { range, spreadFrames } from '@manikin/shared/base/math/scalar';
import { FORWARD, LEFT, scale, subtract, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { pathKeyFrames } from '@manikin/shared/edit/path';
import { placementAt } from '@manikin/shared/evaluate/path';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime } from '@manikin/shared/model/sequence/time';
import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import { metresPerPixel } from '../../editor/camera.ts';
import { useEditor } from '../../editor/createStore.ts';
import { type Handle, HandleSheet } from '../../editor/handles/HandleSheet.tsx';
import { arrowAlong, dotPath, pathThrough } from '../../editor/handles/shapes.ts';
import { playhead } from '../../editor/playback.ts';
import { stage } from '../../editor/stage.ts';
import { dragHeading, dragPlace, type PathSpot } from './pathDrags.ts';
import { drawnSequence, usePathTool } from './state.ts';

const RING_PX = { playhead: 84, lap: 30 };
const RING_SEGMENTS = 40;

/** A path with more keys, such as an extracted one, shows this many. The playhead's handles reach the rest. */
const MAX_KEY_GRIPS = 48;

/** A point of the floor in the figure's space, which is what handles are drawn in. */
function fromFloor([x, , z]: Vec3): Vec3 {
  return new Vector3(x + stage.floorShift.x, 0, z + stage.floorShift.y)
    .applyMatrix4(stage.placement.clone().invert())
    .toArray();
}

/** Where a spot is, in the lap that is playing. */
function placementOf(sequence: Sequence, spot: PathSpot): Placement {
  const { frame, laps } = playhead.getState();
  const time = spot === 'lap' ? sequence.duration : frameToTime(sequence, spot === 'playhead' ? frame : spot);
  return placementAt(sequence, laps * sequence.duration + time);
}

/** A ring on the floor, with a nose that points the way the figure faces. */
function ringPath(place: Placement, pixels: number): string {
  const radius = pixels * metresPerPixel(fromFloor(placedPoint(place, ZERO)));
  const at = (angle: number, reach = 1): Vec3 =>
    fromFloor(placedPoint(place, scale([Math.sin(angle), 0, Math.cos(angle)], reach * radius)));
  const ring = range(RING_SEGMENTS + 1).map((step) => at((2 * Math.PI * step) / RING_SEGMENTS));
  return pathThrough(ring) + pathThrough([at(-0.16), at(0, 1 + 14 / pixels), at(0.16)]);
}

function handlesOf(keyFrames: readonly number[], hasLap: boolean): Handle[] {
  const drawn =
    (spot: PathSpot, draw: (place: Placement, centre: Vec3) => string): Handle['paths'] =>
    () => {
      const sequence = drawnSequence();
      const place = sequence && placementOf(sequence, spot);
      return [place ? draw(place, fromFloor(placedPoint(place, ZERO))) : ''];
    };
  const grip = (spot: PathSpot, name: string, colourToken: string): Handle => ({
    kind: 'grip',
    name,
    colourToken,
    paths: drawn(spot, (_, centre) => dotPath(centre)),
    drag: (down) => dragPlace(down, spot),
  });
  const ring = (spot: 'playhead' | 'lap', name: string): Handle => ({
    kind: 'ring',
    name,
    colourToken: 'axis-y',
    paths: drawn(spot, (place) => ringPath(place, RING_PX[spot])),
    drag: (down) => dragHeading(down, spot),
  });
  const arrow = (direction: Vec3, name: string, colourToken: string): Handle => ({
    kind: 'arrow',
    name,
    colourToken,
    paths: drawn('playhead', (_, centre) => arrowAlong(centre, subtract(fromFloor(direction), fromFloor(ZERO)))),
    drag: (down) => dragPlace(down, 'playhead', direction),
  });
  return [
    ring('playhead', 'Path heading'),
    arrow(LEFT, 'Path X', 'axis-x'),
    arrow(FORWARD, 'Path Z', 'axis-z'),
    ...spreadFrames(keyFrames.length - 1, MAX_KEY_GRIPS).map(
      (index): Handle => ({ ...grip(keyFrames[index], `Path key ${keyFrames[index]}`, 'warning'), kind: 'pin' }),
    ),
    grip('playhead', 'Path', 'accent'),
    ...(hasLap ? [ring('lap', 'Lap heading'), grip('lap', 'Lap end', 'good')] : []),
  ];
}

/** Handles on the floor: where the figure stands, each key, and where a loop's lap ends. */
export default function PathHandles(): ReactNode {
  const isShown = useEditor(() => usePathTool.getState().isOn && drawnSequence() !== undefined);
  // A string, so that a drag which only moves keys renders nothing.
  const keyFrames = useEditor(() => {
    const sequence = isShown && drawnSequence();
    return sequence ? pathKeyFrames(sequence).join() : '';
  });
  const hasLap = useEditor(() => loops(drawnSequence() ?? { type: 'once' }));
  return isShown && <HandleSheet handles={handlesOf(keyFrames ? keyFrames.split(',').map(Number) : [], hasLap)} />;
}
