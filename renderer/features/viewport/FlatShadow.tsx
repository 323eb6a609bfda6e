import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import { type BufferGeometry, Matrix4, type Mesh, NotEqualStencilFunc, ReplaceStencilOp } from 'three';
import { stage } from '../../editor/stage.ts';

/** From the figure toward the key light. */
export const TOWARD_SUN = [-0.3, 1, 0.43] as const;
export const SHADOW_OPACITY = 0.4;

const ONTO_FLOOR = new Matrix4().set(1, -TOWARD_SUN[0], 0, 0, 0, 0, 0, 0, 0, -TOWARD_SUN[2], 1, 0, 0, 0, 0, 1);

/**
 * A posed geometry pressed flat on the floor, with the stencil keeping overlaps from darkening twice. Without a GPU, a
 * shadow map would add a third to the launch time.
 */
export function FlatShadow({
  geometry,
  placement = stage.placement,
}: {
  readonly geometry: BufferGeometry;
  readonly placement?: Matrix4;
}): ReactNode {
  const mesh = useRef<Mesh>(null);
  useFrame(() => mesh.current?.matrix.multiplyMatrices(ONTO_FLOOR, placement));
  return (
    <mesh ref={mesh} name="floor" geometry={geometry} matrixAutoUpdate={false} frustumCulled={false} renderOrder={-1}>
      <meshBasicMaterial
        color="black"
        transparent
        opacity={SHADOW_OPACITY}
        depthWrite={false}
        stencilWrite
        stencilRef={1}
        stencilFunc={NotEqualStencilFunc}
        stencilZPass={ReplaceStencilOp}
      />
    </mesh>
  );
}
