import { InputError } from '@manikin/shared/base/errors';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { timeToFrame } from '@manikin/shared/model/sequence/time';
import { WebGLRenderer } from 'three';
import { playhead } from '../../editor/playback.ts';
import { stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { cameraFor, skinPoints } from './framing.ts';
import type { CaptureOptions } from './options.ts';

/** Draws the viewport's scene at a time in ms. The picture lasts until the next call, or the next await. */
type Shoot = (time: number) => HTMLCanvasElement;

const MOST_FRAMED_POSES = 48;

/** Lends a renderer of the pictures' own size, which draws the figure without the editor's handles. */
export async function inStudio<Result>(
  sequence: Sequence,
  times: readonly number[],
  { view, size, background, floor }: CaptureOptions,
  work: (shoot: Shoot) => Promise<Result>,
): Promise<Result> {
  const viewport = stage.three?.();
  const figure = viewport?.scene.getObjectByName('figure')?.parent;
  if (!viewport || !figure) throw new InputError('The 3D view is not ready yet.');
  const { scene, gl } = viewport;
  const renderer = new WebGLRenderer({ antialias: true, alpha: true, stencil: true });
  renderer.setSize(size, size, false);
  renderer.toneMapping = gl.toneMapping;
  Object.assign(renderer.shadowMap, { enabled: gl.shadowMap.enabled, type: gl.shadowMap.type });
  renderer.setClearColor(colour(background === 'light' ? 'text' : 'stage'), background === 'none' ? 0 : 1);
  // Over a model, "figure" is its bones.
  const hidden = ['layers', ...(floor ? [] : ['floor']), ...(sequence.rig.look.kind === 'model' ? ['figure'] : [])];

  const posed = <Seen>(time: number, look: () => Seen): Seen => {
    playhead.setState({ frame: timeToFrame(sequence, time), laps: 0 });
    // This poses the scene as a frame of the viewport would, without the cost of drawing that too.
    for (const { ref } of viewport.internal.subscribers) ref.current(viewport, 0);
    const objects = hidden.flatMap((name) => scene.getObjectsByProperty('name', name)).filter(({ visible }) => visible);
    for (const object of objects) object.visible = false;
    const seen = look();
    for (const object of objects) object.visible = true;
    return seen;
  };
  const { frame } = playhead.getState();
  viewport.setFrameloop('never');
  try {
    const framedTimes = times.filter((_, index) => index % Math.ceil(times.length / MOST_FRAMED_POSES) === 0);
    const camera = cameraFor(view, () => framedTimes.flatMap((time) => posed(time, () => skinPoints(figure))));
    return await work((time) =>
      posed(time, () => {
        const following = camera.clone();
        if (view !== 'viewport') following.applyMatrix4(stage.placement);
        renderer.render(scene, following);
        return renderer.domElement;
      }),
    );
  } finally {
    viewport.setFrameloop('demand');
    playhead.setState({ frame });
    renderer.dispose();
    renderer.forceContextLoss();
  }
}
