import { transformPoint } from '@manikin/shared/base/math/matrix';
import { range } from '@manikin/shared/base/math/scalar';
import { mix, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { boneShapes } from '@manikin/shared/evaluate/boneShapes';
import type { InstancedMesh } from 'three';
import { toScreen, toWorld, viewCamera } from '../editor/camera.ts';
import { allCommands, isEnabled } from '../editor/commands/table.ts';
import { isDialogOpen } from '../editor/dialogs.ts';
import { currentProject, useDocument } from '../editor/document.ts';
import { pendingWork } from '../editor/pendingWork.ts';
import { isTimelinePlaying, playhead } from '../editor/playback.ts';
import { activeSequence, selectedBone } from '../editor/selection.ts';
import { stage } from '../editor/stage.ts';
import { areKeysBuffered } from '../ui/typeAhead.ts';

/** A bone's origin, or a point along its rod. */
function pointOf(name: string, along: number): Vec3 {
  const bone = stage.rig?.bones.findIndex((each) => each.name === name) ?? -1;
  if (!stage.rig || bone < 0) throw new Error(`The figure shown has no bone called "${name}".`);
  const shape = boneShapes(stage.rig).find((each) => each.bone === bone);
  return transformPoint(stage.matrices, bone, shape && along > 0 ? mix(shape.from, shape.to, along) : ZERO);
}

/** `window.manikin`: a read-only view of what canvases hide, for the end-to-end tests and the benchmarks. */
export const probe = {
  project: currentProject,
  sequence: activeSequence,
  selectedBone,
  frame: (): number => playhead.getState().frame,
  playing: isTimelinePlaying,
  undoLabel: (): string | undefined => useDocument.getState().history.past?.label,
  /** Whether something that has begun will end by itself. A command may be waiting for the answer to its dialog. */
  isBusy: (): boolean =>
    areKeysBuffered() || pendingWork.workerCalls > 0 || (pendingWork.commands > 0 && !isDialogOpen()),
  enabledCommands: (): string[] =>
    allCommands()
      .filter(isEnabled)
      .map(({ id }) => id),
  /** On the canvas that is in the page now. A replaced one's renderer is torn down a little after it has left. */
  framesDrawn(): number {
    const renderer = stage.three?.().gl;
    return renderer?.domElement.isConnected ? renderer.info.render.frame : 0;
  },
  cameraMatrices: (): number[] => [...viewCamera().matrixWorld.elements, ...viewCamera().projectionMatrix.elements],
  /** In metres, as last drawn, travel included. */
  bonePosition: (name: string): Vec3 => toWorld(pointOf(name, 0)),
  /** X and Z of each print in the scene, as last drawn, the latest first. */
  footprints(): number[][] {
    const mesh = stage.three?.().scene.getObjectByName('footprints') as InstancedMesh | undefined;
    return range(mesh?.count ?? 0).map((print) =>
      [12, 14].map((at) => mesh?.instanceMatrix.array[16 * print + at] ?? 0),
    );
  },
  /** Where to click a bone, in the page's px. */
  boneOnScreen(name: string): { x: number; y: number } {
    const { left = 0, top = 0 } = stage.three?.().gl.domElement.getBoundingClientRect() ?? {};
    const [x, y] = toScreen(pointOf(name, 0.75));
    return { x: left + x, y: top + y };
  },
};

export type Probe = typeof probe;
