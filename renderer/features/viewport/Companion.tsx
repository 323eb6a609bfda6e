import { useFrame } from '@react-three/fiber';
import { type ReactNode, Suspense, useEffect, useMemo, useRef } from 'react';
import type { Group } from 'three';
import type { CompanionFigure } from '../../editor/companion.ts';
import { contributions } from '../../editor/features.ts';
import { shownRig } from '../../editor/stage.ts';
import { SOLID } from './Figure.tsx';
import { FlatShadow } from './FlatShadow.tsx';
import { FigureMesh } from './figureMesh.ts';
import { showsWeapon } from './settings.ts';

/** A second figure, which is only looked at. */
export function Companion({ rig, matrices, placement }: CompanionFigure): ReactNode {
  const group = useRef<Group>(null);
  const mesh = useMemo(() => new FigureMesh(rig, SOLID), [rig]);
  const [Model] = contributions((feature) => feature.ModelFigure);
  const main = shownRig()?.look;
  // A model is loaded once, and can stand in only one place.
  const isModel = rig.look.kind === 'model' && !(main?.kind === 'model' && main.model === rig.look.model);

  useEffect(() => () => mesh.geometry.dispose(), [mesh]);
  useFrame(() => {
    group.current?.matrix.copy(placement);
    if (!isModel) mesh.pose(matrices, showsWeapon());
  });
  return (
    <>
      <group ref={group} name="companion" matrixAutoUpdate={false}>
        <Suspense>{isModel && Model ? <Model rig={rig} /> : <primitive object={mesh} />}</Suspense>
      </group>
      {!isModel && <FlatShadow geometry={mesh.geometry} placement={placement} />}
    </>
  );
}
