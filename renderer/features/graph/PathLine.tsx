import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, type Group, Line, LineBasicMaterial } from 'three';
import { redraw, stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { travelledPath } from './path.ts';

/** The travelled path on the floor: a line through dots, since WebGL's lines are one px wide. */
export default function PathLine(): ReactNode {
  const { line, positions } = useMemo(() => {
    const positions = new BufferAttribute(travelledPath.points, 3).setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry().setAttribute('position', positions);
    return { positions, line: new Line(geometry, new LineBasicMaterial({ color: colour('accent') })) };
  }, []);

  const floor = useRef<Group>(null);

  useEffect(() => {
    redraw();
    return () => {
      line.geometry.dispose();
      line.material.dispose();
    };
  }, [line]);
  useFrame(() => {
    floor.current?.position.set(stage.floorShift.x, 0.004, stage.floorShift.y);
    line.geometry.setDrawRange(0, travelledPath.count);
    positions.clearUpdateRanges();
    positions.addUpdateRange(0, 3 * travelledPath.count);
    positions.needsUpdate = true;
  });

  return (
    <group ref={floor}>
      <primitive object={line} frustumCulled={false} />
      <points geometry={line.geometry} frustumCulled={false}>
        <pointsMaterial color={colour('accent')} size={3} sizeAttenuation={false} />
      </points>
    </group>
  );
}
