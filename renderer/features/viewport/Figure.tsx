import { transformPoint } from '@manikin/shared/base/math/matrix';
import { boneShapes } from '@manikin/shared/evaluate/boneShapes';
import { isBuiltIn } from '@manikin/shared/model/rig/builtIn';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { jointOf } from '@manikin/shared/model/rig/structure';
import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, Suspense, useEffect, useMemo, useRef } from 'react';
import { type Group, Line3, MeshLambertMaterial, Vector3 } from 'three';
import { pointerRay, toScreen } from '../../editor/camera.ts';
import { fleetingStore, useEditor } from '../../editor/createStore.ts';
import { contributions } from '../../editor/features.ts';
import { selectBone, selectedBone } from '../../editor/selection.ts';
import { redraw, shownSequence, stage } from '../../editor/stage.ts';
import { isDragging } from '../../ui/drag.ts';
import { FlatShadow } from './FlatShadow.tsx';
import { FigureMesh } from './figureMesh.ts';
import { showsWeapon, useViewSettings } from './settings.ts';

const CLICK_SLOP_PX = 4;
/** Thin bones can be picked from this far. */
const PICK_RADIUS_PX = 14;

const useHover = fleetingStore({ joint: -1 });

export const SOLID = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
const OVER_MODEL = new MeshLambertMaterial({
  vertexColors: true,
  flatShading: true,
  depthTest: false,
  transparent: true,
  opacity: 0.7,
});

function nearestBone(rig: Rig, { offsetX, offsetY }: PointerEvent): number {
  const pointer = new Vector3(offsetX, offsetY, 0);
  let nearest = { bone: -1, gap: PICK_RADIUS_PX };
  for (const { bone, from, to } of boneShapes(rig)) {
    const [start, end] = [from, to].map(
      (point) => new Vector3(...toScreen(transformPoint(stage.matrices, bone, point)), 0),
    );
    const gap = new Line3(start, end).closestPointToPoint(pointer, true, new Vector3()).distanceTo(pointer);
    if (gap < nearest.gap) nearest = { bone, gap };
  }
  return nearest.bone;
}

/** A click selects the joint under the pointer. A drag is left to the camera. */
function listenForPicks(canvas: HTMLElement, rig: Rig, mesh: FigureMesh): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const jointAt = (event: PointerEvent): number => {
    if (shownSequence()?.rig !== rig || stage.rig !== rig) return -1;
    const hit = mesh.boneAlong(pointerRay(event));
    const bone = hit < 0 && !isBuiltIn(rig) ? nearestBone(rig, event) : hit;
    return bone < 0 ? -1 : jointOf(rig, bone);
  };
  const hover = (joint: number): void => {
    if (joint !== useHover.getState().joint) useHover.setState({ joint });
  };
  let pressed: PointerEvent | null = null;
  const onDown = (event: PointerEvent): void => {
    pressed = event.button === 0 ? event : null;
  };
  const onUp = (event: PointerEvent): void => {
    if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < CLICK_SLOP_PX) selectBone(jointAt(event));
    pressed = null;
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointermove', (event) => hover(event.buttons || isDragging() ? -1 : jointAt(event)), {
    signal,
  });
  canvas.addEventListener('pointerleave', () => hover(-1), { signal });
  return () => listening.abort();
}

export function Figure({ rig }: { readonly rig: Rig }): ReactNode {
  const isModel = rig.look.kind === 'model';
  const canvas = useThree((state) => state.gl.domElement);
  const group = useRef<Group>(null);
  const mesh = useMemo(() => new FigureMesh(rig, rig.look.kind === 'model' ? OVER_MODEL : SOLID), [rig]);
  const selected = useEditor(() => (shownSequence() ? selectedBone() : -1));
  const hovered = useHover((state) => state.joint);
  const showsBones = useViewSettings((settings) => settings.bones);
  const [Model] = contributions((feature) => feature.ModelFigure);

  useEffect(() => () => mesh.geometry.dispose(), [mesh]);
  useEffect(() => listenForPicks(canvas, rig, mesh), [canvas, rig, mesh]);
  useEffect(() => {
    mesh.highlight(selected, hovered);
    redraw();
  }, [mesh, selected, hovered]);
  useFrame(() => {
    group.current?.matrix.copy(stage.placement);
    if (stage.rig === rig) mesh.pose(stage.matrices, showsWeapon());
  });

  return (
    <>
      <group ref={group} matrixAutoUpdate={false}>
        <primitive object={mesh} name="figure" visible={!isModel || showsBones} renderOrder={isModel ? 5 : 0} />
        <Suspense>{isModel && Model && <Model rig={rig} />}</Suspense>
        {[...contributions((feature) => feature.figureObjects).entries()].map(([position, FigureObject]) => (
          <FigureObject key={position} />
        ))}
      </group>
      {!isModel && <FlatShadow geometry={mesh.geometry} />}
    </>
  );
}
