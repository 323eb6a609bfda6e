import { originOf } from '@manikin/shared/base/math/matrix';
import { range, wrap } from '@manikin/shared/base/math/scalar';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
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
import { orbit, toWorld, towardViewer, viewCamera } from '../../editor/camera.ts';
import { stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { SHADOW_OPACITY, TOWARD_SUN } from './FlatShadow.tsx';

/** The grid's half width, in cells. */
const CELLS = 40;

/** Seen edge on, the floor is a line with a tick under each cell, so that it can still be seen to move. */
function edgeGeometry(): BufferGeometry {
  const corners = range(2 * CELLS + 1).flatMap((index) => {
    const at = index - CELLS;
    const tick = index % 2 === 0 ? -0.16 : -0.08;
    return [at, 0, 0, at, tick, 0, at, 0, 0, at + 1, 0, 0, 0, 0, at, 0, tick, at, 0, 0, at, 0, 0, at + 1];
  });
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
}

/** A faint chequer with lines one px wide, fading out around the centre of the view. */
function gridMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: { origin: { value: new Vector3() }, cell: { value: 1 } },
    vertexShader: `
      uniform vec3 origin;
      uniform float cell;
      varying vec2 cells;
      varying vec2 fromCentre;
      void main() {
        vec4 place = modelMatrix * vec4(position, 1.0);
        cells = (place.xz - origin.xz) / cell;
        fromCentre = position.xy;
        gl_Position = projectionMatrix * viewMatrix * place;
      }`,
    fragmentShader: `
      varying vec2 cells;
      varying vec2 fromCentre;
      void main() {
        vec2 toLine = abs(fract(cells + 0.5) - 0.5) / fwidth(cells);
        float line = 1.0 - min(min(toLine.x, toLine.y), 1.0);
        float chequer = mod(floor(cells.x) + floor(cells.y), 2.0);
        float fade = 1.0 - smoothstep(0.1, 1.0, length(fromCentre));
        gl_FragColor = vec4(0.62, 0.67, 0.78, (0.09 + 0.035 * chequer + 0.2 * line) * fade);
      }`,
  });
}

/** The floor, the lights and a model's shadow. The grid is endless: it follows the view by whole cells. */
export function Ground(): ReactNode {
  const geometry = useMemo(edgeGeometry, []);
  const material = useMemo(gridMaterial, []);
  const grid = useRef<Mesh>(null);
  const edge = useRef<LineSegments>(null);
  const shadow = useRef<Mesh>(null);
  const sun = useRef<DirectionalLight>(null);

  useFrame(() => {
    const { rig } = stage;
    if (!grid.current || !edge.current || !shadow.current || !sun.current) return;
    const height = rig ? standingHeight(rig) : 1.7;
    const reach = Math.max(2 * height, 0.8 * orbit.getDistance());
    // Half a metre for a person seen whole, and ten times more or less where that would not suit.
    const cell = 0.5 * 10 ** Math.ceil(Math.log10(reach / (0.5 * (CELLS - 2))));
    const snapped = (centre: number, shift: number): number => centre - wrap(centre - shift, 2 * cell);
    edge.current.position.set(
      snapped(orbit.target.x, stage.floorShift.x),
      0,
      snapped(orbit.target.z, stage.floorShift.y),
    );
    edge.current.scale.setScalar(cell);
    edge.current.visible = viewCamera().type === 'OrthographicCamera' && Math.abs(towardViewer()[1]) < 0.01;
    grid.current.position.set(orbit.target.x, 0, orbit.target.z);
    grid.current.scale.setScalar(reach);
    material.uniforms.origin.value.copy(edge.current.position);
    material.uniforms.cell.value = cell;

    // A skinned model cannot be pressed flat as our own figure is, so it alone gets a shadow map.
    const isModel = rig?.look.kind === 'model';
    sun.current.castShadow = isModel;
    shadow.current.visible = isModel;
    const [x, , z] = toWorld(rig && rig.body >= 0 ? originOf(stage.matrices, rig.body) : [0, 0, 0]);
    shadow.current.position.set(x, 0, z);
    shadow.current.scale.setScalar(2.4 * height);
    sun.current.position
      .set(...TOWARD_SUN)
      .multiplyScalar(3 * height)
      .add(shadow.current.position);
    const { camera } = sun.current.shadow;
    sun.current.target = shadow.current;
    Object.assign(camera, { left: -1.2 * height, right: 1.2 * height, top: 1.2 * height, bottom: -1.2 * height });
    Object.assign(camera, { near: 0.1 * height, far: 6 * height }).updateProjectionMatrix();
  });

  return (
    <>
      <hemisphereLight args={['#dfe6ff', '#77706a', 1.9]} />
      <directionalLight ref={sun} intensity={2} color="#fff6ea" />
      <directionalLight position={[2, 1, -3]} intensity={0.9} color="#b9c8ff" />
      <group name="floor">
        <mesh ref={grid} name="grid" rotation-x={-Math.PI / 2} material={material} renderOrder={-2}>
          <circleGeometry args={[1, 16]} />
        </mesh>
        <lineSegments ref={edge} name="grid" geometry={geometry}>
          <lineBasicMaterial color={colour('text-faint')} />
        </lineSegments>
        <mesh ref={shadow} rotation-x={-Math.PI / 2} receiveShadow renderOrder={-1}>
          <planeGeometry />
          <shadowMaterial opacity={SHADOW_OPACITY} depthWrite={false} />
        </mesh>
      </group>
    </>
  );
}
