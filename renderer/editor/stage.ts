import { createMatrices, MATRIX_SIZE, type Matrices } from '@manikin/shared/base/math/matrix';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import type { PoseValues, Rig } from '@manikin/shared/model/rig/rig';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { timeToFrame } from '@manikin/shared/model/sequence/time';
import type { RootState } from '@react-three/fiber';
import { Matrix4, Vector2 } from 'three';
import { rememberedStore } from './createStore.ts';
import { contributions, inOrder, type Preview } from './features.ts';
import { playhead, playheadTime, poseSource, sourcePlayhead } from './playback.ts';
import { activeSequence } from './selection.ts';

/** `useFrame` priorities. The pose is evaluated, then layers may move the figure or the floor, then all draw at 0. */
export const FRAME_ORDER = { pose: -2, place: -1 } as const;

/** What the frame being drawn shows. Read it in `useFrame`. */
export const stage = {
  rig: null as Rig | null,
  /** Each bone's stage matrix, with the figure in place. */
  matrices: createMatrices(0),
  /** Where the figure has travelled to. The identity at the start of each frame. */
  placement: new Matrix4(),
  /** How far the floor's grid has moved along X and Z, in metres. Zero at the start of each frame. */
  floorShift: new Vector2(),
  /** The renderer, scene and camera, once the viewport is up. */
  three: null as (() => RootState) | null,
};

export const usePreviewChoice = rememberedStore('preview', { id: 'smooth' });

export const SMOOTH_PREVIEW: Preview = {
  id: 'smooth',
  title: 'Smooth',
  hint: 'The curves as they are, as exports play them',
  order: 0,
  suits: () => true,
  write(sequence: Sequence, timeMs: number, out: Matrices): void {
    poseMatrices(sequence.rig, sampleFrame(sequence, timeToFrame(sequence, timeMs)), out);
  },
};

export function previews(): Preview[] {
  return inOrder(contributions((feature) => feature.previews));
}

/** The one chosen, if it suits the active sequence. */
export function activePreview(): Preview {
  const sequence = activeSequence();
  const chosen = previews().find(({ id }) => id === usePreviewChoice.getState().id);
  return chosen && sequence && chosen.suits(sequence) ? chosen : SMOOTH_PREVIEW;
}

/** The rig in the viewport. */
export function shownRig(): Rig | undefined {
  return poseSource()?.rig ?? activeSequence()?.rig;
}

/** The sequence in the viewport, unless a pose source has the figure. */
export function shownSequence(): Sequence | undefined {
  return poseSource() ? undefined : activeSequence();
}

let lastShown: { sequence?: Sequence; frame?: number; values: PoseValues } = { values: [] };

/** The pose in the viewport, worked out once for all the handles that are drawn from it. */
export function shownValues(): PoseValues {
  const [sequence, { frame }] = [shownSequence(), playhead.getState()];
  if (sequence !== lastShown.sequence || frame !== lastShown.frame)
    lastShown = { sequence, frame, values: sequence ? sampleFrame(sequence, frame) : [] };
  return lastShown.values;
}

/** Asks for one more frame. Changes to stores and to the playhead do so by themselves. */
export function redraw(): void {
  stage.three?.().invalidate();
}

export function evaluateStage(): void {
  stage.rig = shownRig() ?? null;
  stage.placement.identity();
  stage.floorShift.set(0, 0);
  const boneCount = stage.rig?.bones.length ?? 0;
  if (stage.matrices.length !== boneCount * MATRIX_SIZE) stage.matrices = createMatrices(boneCount);
  const sequence = shownSequence();
  if (sequence) activePreview().write(sequence, playheadTime(), stage.matrices);
  const source = poseSource();
  const { along, laps } = sourcePlayhead.getState();
  const duration = source?.timing?.duration ?? 0;
  source?.write(stage.matrices, along * duration, (laps + along) * duration);
}
