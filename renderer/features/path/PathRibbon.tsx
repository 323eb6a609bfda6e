import { ORIGIN, type Placement, placedPoint } from '@manikin/shared/base/math/placement';
import { range } from '@manikin/shared/base/math/scalar';
import { add, cross, normalize, scale, subtract, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { placementAt, steadyPlacement } from '@manikin/shared/evaluate/path';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { BufferGeometry, DoubleSide, Float32BufferAttribute, type Group } from 'three';
import { playhead } from '../../editor/playback.ts';
import { stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { drawnSequence } from './state.ts';

/** In ms, and the most steps that one lap is drawn in. */
const STEP_TIME = 30;
const MAX_STEPS = 400;

// In heights of the figure.
const HALF_WIDTH = 0.004;
const ARROW_LENGTH = 0.045;
const ARROW_SPACING = 0.22;
const LIFT = 0.001;

/** A turn on the spot gets an arrow every so many radians. */
const ARROW_TURN = Math.PI / 8;

/** The laps of a loop that are drawn, counted from the one that is playing. */
const LAPS = [0, -1, 1, 2];

/** Triangles: a strip along the path, and arrowheads that point the way the figure faces. */
function cornersOf(sequence: Sequence): Vec3[] {
  const height = standingHeight(sequence.rig);
  const steps = Math.min(Math.ceil(sequence.duration / STEP_TIME), MAX_STEPS) || 1;
  const places = range(steps + 1).map((step) => placementAt(sequence, (sequence.duration * step) / steps));
  const point = ({ x, z }: Placement): Vec3 => [x, 0, z];
  const strip = places.slice(1).flatMap((place, step) => {
    const [from, to] = [point(places[step]), point(place)];
    const aside = scale(normalize(cross(subtract(to, from), UP)), HALF_WIDTH * height);
    return [
      add(from, aside),
      add(to, aside),
      subtract(to, aside),
      add(from, aside),
      subtract(to, aside),
      subtract(from, aside),
    ];
  });
  let last: Placement = { ...ORIGIN, x: Infinity };
  const marked = places.filter((place) => {
    const isDue =
      Math.hypot(place.x - last.x, place.z - last.z) > ARROW_SPACING * height ||
      Math.abs(place.heading - last.heading) > ARROW_TURN;
    if (isDue) last = place;
    return isDue;
  });
  const arrow: Vec3[] = [
    [0, 0, 1],
    [0.3, 0, 0],
    [-0.3, 0, 0],
  ];
  const arrows = marked.flatMap((place) =>
    arrow.map((corner) => placedPoint(place, scale(corner, ARROW_LENGTH * height))),
  );
  return [...strip, ...arrows];
}

/** The path on the floor. A loop's other laps are fainter. */
export default function PathRibbon(): ReactNode {
  const group = useRef<Group>(null);
  const geometry = useMemo(() => new BufferGeometry(), []);
  const drawn = useRef<Sequence>(undefined);
  useEffect(() => () => geometry.dispose(), [geometry]);
  useFrame(() => {
    const sequence = drawnSequence();
    if (!group.current) return;
    group.current.visible = sequence !== undefined;
    if (!sequence) return;
    if (sequence !== drawn.current) {
      geometry.dispose();
      geometry.setAttribute('position', new Float32BufferAttribute(cornersOf(sequence).flat(), 3));
      drawn.current = sequence;
    }
    group.current.position.set(stage.floorShift.x, LIFT * standingHeight(sequence.rig), stage.floorShift.y);
    for (const [index, mesh] of group.current.children.entries()) {
      const { x, z, heading } = steadyPlacement(sequence, (playhead.getState().laps + LAPS[index]) * sequence.duration);
      mesh.visible = LAPS[index] === 0 || loops(sequence);
      mesh.position.set(x, 0, z);
      mesh.rotation.y = heading;
    }
  });
  return (
    <group ref={group} name="path" visible={false}>
      {LAPS.map((lap) => (
        <mesh key={lap} geometry={geometry} frustumCulled={false}>
          <meshBasicMaterial
            color={colour('accent')}
            side={DoubleSide}
            transparent
            opacity={lap === 0 ? 0.9 : 0.3}
            depthWrite={false}
          />
        </mesh>
      ))}
    </group>
  );
}
