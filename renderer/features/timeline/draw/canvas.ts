import { onEditorChange } from '../../../editor/createStore.ts';
import { currentFrame, isTimelinePlaying, playhead } from '../../../editor/playback.ts';
import { activeSequence } from '../../../editor/selection.ts';
import { isDragging } from '../../../ui/drag.ts';
import { currentSheet } from '../model/sheet.ts';
import { revealFrame, timeAxis, view } from '../model/view.ts';
import { isSamePicture, type Picture, pictureOf } from './picture.ts';
import { drawSheet } from './sheet.ts';

/** Keeps the canvas and the playhead's line up to date until the signal aborts. With no change, nothing runs. */
export function keepDrawn(canvas: HTMLCanvasElement, line: HTMLElement, signal: AbortSignal): void {
  const pen = canvas.getContext('2d', { alpha: false });
  const font = `10px ${getComputedStyle(canvas).fontFamily}`;
  let request = 0;
  let shown: Picture | undefined;
  let wasInSight = true;

  const placeLine = (): void => {
    const sequence = activeSequence();
    if (!sequence) return;
    const x = timeAxis(sequence).x(playhead.getState().frame);
    wasInSight = x >= 0 && x <= view.getState().width;
    line.style.transform = `translateX(${x}px)`;
    const frame = String(currentFrame());
    if (line.dataset.frame !== frame) line.dataset.frame = frame;
  };
  const draw = (): void => {
    request = 0;
    const sheet = currentSheet();
    if (!sheet || !pen || sheet.width === 0) return;
    const picture = pictureOf(sheet);
    if (isSamePicture(picture, shown)) return;
    shown = picture;
    const [width, height] = [sheet.width, sheet.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.font = font;
    drawSheet(pen, sheet);
    placeLine();
  };
  const redraw = (): void => {
    request ||= requestAnimationFrame(draw);
  };

  const followPlayhead = (): void => {
    const sequence = activeSequence();
    // Someone who has scrolled away from the playback is left to work there.
    const follows = !isDragging() && (wasInSight || !isTimelinePlaying());
    if (sequence && follows) revealFrame(sequence, playhead.getState().frame);
    placeLine();
  };
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    view.setState({ width: contentRect.width, height: contentRect.height });
    cancelAnimationFrame(request);
    draw();
  });
  sizes.observe(canvas);
  void document.fonts.ready.then(() => view.setState({}));
  const stops = [onEditorChange(redraw), view.subscribe(redraw), playhead.subscribe(followPlayhead)];
  signal.addEventListener('abort', () => {
    for (const stop of stops) stop();
    sizes.disconnect();
    cancelAnimationFrame(request);
  });
}
