import { originOf } from '@manikin/shared/math/matrix';
import { range, wrap } from '@manikin/shared/math/scalar';
import { standingHeight } from '@manikin/shared/rig/shape';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo, useRef } from 'react';
import {
  BufferGeometry,
  type DirectionalLight,
  Float32BufferAttribute,
  type LineSegments,
  type Mesh,
  ShaderMaterial,
  Vector3,
} from 'three';
import { orbit, toWorld, towardViewer } from './camera.ts';
import { stage } from './stage.ts';

/** The grid's half width, in cells. Every second line is stronger. */
const CELLS = 40;

/** Lines on the floor, and short ones under it that show it moving when it is seen edge on. */
function gridGeometry(): BufferGeometry {
  const lines = range(2 * CELLS + 1).flatMap((index) => {
    const at = index - CELLS;
    const strength = index % 2 === 0 ? 1 : 0.45;
    return [
      [at, 0, -CELLS, strength, at, 0, CELLS, strength],
      [-CELLS, 0, at, strength, CELLS, 0, at, strength],
      [at, 0, 0, -strength, at, -0.14, 0, -strength],
      [0, 0, at, -strength, 0, -0.14, at, -strength],
    ];
  });
  const corners = lines.flatMap((line) => [line.slice(0, 4), line.slice(4)]);
  return new BufferGeometry()
    .setAttribute(
      'position',
      new Float32BufferAttribute(
        corners.flatMap((corner) => corner.slice(0, 3)),
        3,
      ),
    )
    .setAttribute(
      'strength',
      new Float32BufferAttribute(
        corners.map((corner) => corner[3]),
        1,
      ),
    );
}

function gridMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: { centre: { value: new Vector3() }, reach: { value: 1 }, edgeOn: { value: 0 } },
    vertexShader: `
      attribute float strength;
      uniform float edgeOn;
      varying vec3 place;
      varying float opacity;
      void main() {
        place = (modelMatrix * vec4(position, 1.0)).xyz;
        opacity = strength < 0.0 ? -strength * edgeOn * 2.5 : strength;
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
      }`,
    fragmentShader: `
      uniform vec3 centre;
      uniform float reach;
      varying vec3 place;
      varying float opacity;
      void main() {
        float fade = 1.0 - smoothstep(0.1 * reach, reach, distance(place.xz, centre.xz));
        gl_FragColor = vec4(0.62, 0.67, 0.78, 0.3 * opacity * fade);
      }`,
  });
}

/** The floor, the lights and the figure's shadow. The grid is endless: it follows the view by whole cells. */
export function Ground(): ReactNode {
  const geometry = useMemo(gridGeometry, []);
  const material = useMemo(gridMaterial, []);
  const grid = useRef<LineSegments>(null);
  const shadow = useRef<Mesh>(null);
  const sun = useRef<DirectionalLight>(null);

  useFrame(() => {
    const { rig } = stage;
    if (!grid.current || !shadow.current || !sun.current) return;
    const height = rig ? standingHeight(rig) : 1.7;
    const reach = Math.max(3 * height, 1.2 * orbit.getDistance());
    // Half a metre for a person seen whole, and ten times more or less where that would not suit.
    const cell = 0.5 * 10 ** Math.ceil(Math.log10(reach / (0.5 * (CELLS - 2))));
    const snapped = (centre: number, shift: number): number => centre - wrap(centre - shift, 2 * cell);
    grid.current.position.set(
      snapped(orbit.target.x, stage.floorShift.x),
      0,
      snapped(orbit.target.z, stage.floorShift.y),
    );
    grid.current.scale.setScalar(cell);
    material.uniforms.centre.value.copy(orbit.target);
    material.uniforms.reach.value = reach;
    material.uniforms.edgeOn.value = Math.abs(towardViewer()[1]) < 0.02 ? 1 : 0;

    const [x, , z] = toWorld(rig && rig.body >= 0 ? originOf(stage.matrices, rig.body) : [0, 0, 0]);
    shadow.current.position.set(x, 0, z);
    shadow.current.scale.setScalar(2.4 * height);
    sun.current.position.set(x - 0.9 * height, 3 * height, z + 1.3 * height);
    const { camera } = sun.current.shadow;
    sun.current.target = shadow.current;
    Object.assign(camera, { left: -1.2 * height, right: 1.2 * height, top: 1.2 * height, bottom: -1.2 * height });
    Object.assign(camera, { near: 0.1 * height, far: 6 * height }).updateProjectionMatrix();
  });

  return (
    <>
      <hemisphereLight args={['#dfe6ff', '#5b5550', 1.5]} />
      <directionalLight ref={sun} intensity={2} color="#fff6ea" castShadow />
      <directionalLight position={[2, 1, -3]} intensity={0.9} color="#b9c8ff" />
      <group name="floor">
        <lineSegments ref={grid} geometry={geometry} material={material} frustumCulled={false} />
        <mesh ref={shadow} rotation-x={-Math.PI / 2} receiveShadow>
          <planeGeometry />
          <shadowMaterial opacity={0.4} depthWrite={false} />
        </mesh>
      </group>
    </>
  );
}
