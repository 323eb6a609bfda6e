import { range } from '@manikin/shared/base/math/scalar';
import { sizeOf } from '@manikin/shared/tools/feet/legs';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { type BufferGeometry, ExtrudeGeometry, type Group, Shape } from 'three';
import { stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { COURSE } from './course.ts';

/** One step's slab, from 1 for the lowest. It is cut by the ramp. */
function slab(step: number): BufferGeometry {
  const { steps, rise, tread, rampStart, rampEnd, topEnd, halfWidth } = COURSE;
  const out = (steps - step) * tread;
  const onRamp = (level: number): number => rampStart + ((rampEnd - rampStart) * level) / steps;
  const side = new Shape()
    .moveTo(onRamp(step - 1), (step - 1) * rise)
    .lineTo(onRamp(step), step * rise)
    .lineTo(topEnd + out, step * rise)
    .lineTo(topEnd + out, (step - 1) * rise);
  const half = halfWidth + out;
  return new ExtrudeGeometry(side, { depth: 2 * half, bevelEnabled: false })
    .translate(0, 0, -half)
    .rotateY(-Math.PI / 2);
}

export default function Course(): ReactNode {
  const slabs = useMemo(() => range(COURSE.steps).map((step) => slab(step + 1)), []);
  const group = useRef<Group>(null);
  useEffect(
    () => () => {
      for (const geometry of slabs) geometry.dispose();
    },
    [slabs],
  );
  useFrame(() => {
    group.current?.position.set(stage.floorShift.x, 0, stage.floorShift.y);
    group.current?.scale.setScalar(stage.rig ? sizeOf(stage.rig) : 1);
  });
  return (
    <group ref={group} name="course">
      {slabs.map((geometry, step) => (
        <mesh key={geometry.uuid} geometry={geometry} receiveShadow>
          <meshLambertMaterial color={colour(step % 2 === 0 ? 'line-strong' : 'line')} />
        </mesh>
      ))}
    </group>
  );
}
