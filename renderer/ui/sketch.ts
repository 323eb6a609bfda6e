import { type Matrices, originOf, transformPoint } from '@manikin/shared/base/math/matrix';
import { dot, type Vec3 } from '@manikin/shared/base/math/vector';
import { boneShapes, standingHeight } from '@manikin/shared/evaluate/boneShapes';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { sideOf } from '@manikin/shared/model/rig/structure';
import { colour } from './colours.ts';

/** From the figure's right and a little ahead, so that it faces the picture's right. */
const VIEW_TURN = 0.5;
const ACROSS: Vec3 = [Math.sin(VIEW_TURN), 0, Math.cos(VIEW_TURN)];
const TOWARD: Vec3 = [-Math.cos(VIEW_TURN), 0, Math.sin(VIEW_TURN)];

/** Draws a pose as rounded strokes, filling a canvas. It needs no WebGL, so there can be hundreds. */
export function sketchPose(canvas: HTMLCanvasElement, rig: Rig, matrices: Matrices): void {
  const context = canvas.getContext('2d');
  context?.clearRect(0, 0, canvas.width, canvas.height);
  if (!context || rig.body < 0) return;
  const strokes = boneShapes(rig).map(({ bone, from, to, radius }) => ({
    ends: [transformPoint(matrices, bone, from), transformPoint(matrices, bone, to)],
    radius,
    side: sideOf(rig, bone),
  }));
  const across = strokes.flatMap(({ ends }) => ends.map((end) => dot(end, ACROSS)));
  const [least, most] = [Math.min(...across), Math.max(...across)];
  const pixelsPerMetre = 0.86 * Math.min(canvas.height / standingHeight(rig), canvas.width / (most - least));
  const margin = canvas.width / 2 / pixelsPerMetre - 0.03 * standingHeight(rig);
  // It follows the body, and slides just enough to keep the whole figure in.
  const centre = Math.min(Math.max(dot(originOf(matrices, rig.body), ACROSS), most - margin), least + margin);
  const depth = ({ ends }: (typeof strokes)[number]): number => dot(ends[0], TOWARD) + dot(ends[1], TOWARD);

  context.lineCap = 'round';
  for (const { ends, radius, side } of strokes.sort((a, b) => depth(a) - depth(b))) {
    context.strokeStyle = colour(side ?? 'text');
    context.lineWidth = Math.max(2 * radius * pixelsPerMetre, 1.5);
    context.beginPath();
    for (const end of ends) {
      context.lineTo(
        canvas.width / 2 + (dot(end, ACROSS) - centre) * pixelsPerMetre,
        canvas.height * 0.94 - end[1] * pixelsPerMetre,
      );
    }
    context.stroke();
  }
}
