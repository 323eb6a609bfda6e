import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, Suspense, useEffect, useRef } from 'react';
import { frameBones, orbit, updateCameras, viewCamera, viewSize } from '../../editor/camera.ts';
import { useCompanion } from '../../editor/companion.ts';
import { onEditorChange, useEditor } from '../../editor/createStore.ts';
import { contributions } from '../../editor/features.ts';
import { standOnPath } from '../../editor/floor.ts';
import { showPanelsAfterWarmUp } from '../../editor/launch.ts';
import { playhead, sourcePlayhead } from '../../editor/playback.ts';
import { evaluateStage, FRAME_ORDER, redraw, shownRig, stage } from '../../editor/stage.ts';
import { Companion } from './Companion.tsx';
import { Figure } from './Figure.tsx';
import { Ground } from './Ground.tsx';

function connectOrbit(canvas: HTMLElement): () => void {
  let moving = false;
  const onStart = (): void => {
    moving = true;
    orbit.saveState();
  };
  const onEnd = (): void => {
    moving = false;
  };
  const onKey = (event: KeyboardEvent): void => {
    if (moving && event.key === 'Escape') orbit.reset();
  };
  orbit.connect(canvas);
  orbit.addEventListener('start', onStart);
  orbit.addEventListener('end', onEnd);
  window.addEventListener('keydown', onKey);
  return () => {
    orbit.disconnect();
    orbit.removeEventListener('start', onStart);
    orbit.removeEventListener('end', onEnd);
    window.removeEventListener('keydown', onKey);
  };
}

/** Draws only when something has changed, and never through a React render. */
export function Scene(): ReactNode {
  const get = useThree((state) => state.get);
  const rig = useEditor(shownRig);
  const { companion } = useCompanion();
  const camera = useEditor(viewCamera);
  const framedHeight = useRef(0);

  useEffect(() => {
    stage.three = get;
    const stops = [
      onEditorChange(redraw),
      playhead.subscribe(redraw),
      sourcePlayhead.subscribe(redraw),
      connectOrbit(get().gl.domElement),
    ];
    return () => {
      for (const stop of stops) stop();
      if (stage.three === get) stage.three = null;
    };
  }, [get]);
  useEffect(() => get().set({ camera: Object.assign(camera, { manual: true }) }), [get, camera]);

  useFrame(({ size, gl }) => {
    if (gl.info.render.frame === 0) showPanelsAfterWarmUp();
    viewSize.set(size.width || 1, size.height || 1);
    evaluateStage();
    standOnPath();
    // A character of another size is framed afresh.
    const height = stage.rig?.bones.length ? standingHeight(stage.rig) : framedHeight.current;
    if (Math.abs(height - framedHeight.current) > 0.2 * height) {
      framedHeight.current = height;
      frameBones(-1);
    }
    updateCameras();
  }, FRAME_ORDER.pose);

  return (
    <>
      <Ground />
      {rig && rig.bones.length > 0 && <Figure rig={rig} />}
      {companion && <Companion {...companion} />}
      <group name="sceneObjects">
        {[...contributions((feature) => feature.sceneObjects).entries()].map(([position, SceneObject]) => (
          <Suspense key={position}>
            <SceneObject />
          </Suspense>
        ))}
      </group>
    </>
  );
}
