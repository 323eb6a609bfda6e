import { wrap } from '@manikin/shared/base/math/scalar';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { keyedMove } from '@manikin/shared/evaluate/path';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { loops } from '@manikin/shared/model/sequence/sequence';
import { intervalCount } from '@manikin/shared/model/sequence/time';
import { useFrame } from '@react-three/fiber';
import { type ReactNode, useEffect, useMemo } from 'react';
import { MeshBasicMaterial } from 'three';
import { useEditor } from '../../editor/createStore.ts';
import { playhead } from '../../editor/playback.ts';
import { shownSequence, stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { FigureMesh, showsWeapon } from '../viewport/index.ts';
import { useGuides } from './state.ts';

const STEPS = [-2, -1, 1, 2];
/** In finely sampled motion a step is several frames, or the skins would all hide inside the figure. */
const MIN_STEP_MS = 70;

/** Red is before the playhead, and green after it. */
function Skin({ rig, steps }: { readonly rig: Rig; readonly steps: number }): ReactNode {
  const mesh = useMemo(() => {
    const look = {
      color: colour(steps < 0 ? 'danger' : 'good'),
      opacity: 0.2 / Math.abs(steps),
      transparent: true,
      depthWrite: false,
    };
    // Pushed back a little, so that a part which has not moved does not flicker through the figure's own.
    return new FigureMesh(
      rig,
      new MeshBasicMaterial({ ...look, polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 8 }),
    );
  }, [rig, steps]);
  useEffect(
    () => () => {
      mesh.geometry.dispose();
      mesh.material.dispose();
    },
    [mesh],
  );
  useFrame(() => {
    const sequence = shownSequence();
    if (sequence?.rig !== rig) return;
    const intervals = intervalCount(sequence);
    const frame =
      playhead.getState().frame + steps * Math.max(1, Math.round((MIN_STEP_MS * intervals) / (sequence.duration || 1)));
    mesh.visible = loops(sequence) || (frame >= 0 && frame <= intervals);
    const { x, z, heading } = keyedMove(sequence, playhead.getState().frame, frame);
    mesh.matrix.makeRotationY(heading).setPosition(x, 0, z).premultiply(stage.placement);
    mesh.pose(
      poseMatrices(rig, sampleFrame(sequence, loops(sequence) ? wrap(frame, intervals) : frame)),
      showsWeapon(),
    );
  });
  return <primitive object={mesh} name="onion skin" matrixAutoUpdate={false} />;
}

export function OnionSkins(): ReactNode {
  const shown = useGuides((guides) => guides.onionSkins);
  const rig = useEditor(() => shownSequence()?.rig);
  return shown && rig && STEPS.map((steps) => <Skin key={steps} rig={rig} steps={steps} />);
}
