import { InputError } from '@manikin/shared/base/errors';
import { moveBetween, moved, type Placement } from '@manikin/shared/base/math/placement';
import { placementAt } from '@manikin/shared/evaluate/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { timeToFrame } from '@manikin/shared/model/sequence/time';
import { bodyTravel } from '@manikin/shared/tools/path/bodyTravel';
import { Matrix4, WebGLRenderer } from 'three';
import { playhead, playheadTime } from '../../editor/playback.ts';
import { FRAME_ORDER, stage } from '../../editor/stage.ts';
import { colour } from '../../ui/colours.ts';
import { cameraFor, skinPoints } from './framing.ts';
import type { CaptureOptions } from './options.ts';
import { type StudioFloor, studioFloor } from './studioFloor.ts';

/** Draws the viewport's scene at a time in ms. The picture lasts until the next call, or the next await. */
type Shoot = (time: number) => HTMLCanvasElement;

const MAX_FRAMED_POSES = 48;

/**
 * The place on the floor that the pictures are centred on, at a time in ms. It goes with the figure. Where the pictures
 * wrap it turns with it too, so that the last leads into the first.
 */
function pictureOrigin(sequence: Sequence, wraps: boolean, start: number): (time: number) => Placement {
  if (wraps) return (time) => placementAt(sequence, time);
  const inBody = bodyTravel(sequence);
  const figureAt = (time: number): Placement => moved(placementAt(sequence, time), inBody(timeToFrame(sequence, time)));
  const { heading } = figureAt(start);
  return (time) => ({ ...figureAt(time), heading });
}

/** Lends a renderer of the pictures' own size, which draws the figure without the editor's handles. */
export async function inStudio<Result>(
  sequence: Sequence,
  times: readonly number[],
  wraps: boolean,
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
  const hidden = [
    'sceneObjects',
    'grid',
    ...(floor ? [] : ['floor']),
    ...(sequence.rig.look.kind === 'model' ? ['figure'] : []),
  ];

  const originAt = pictureOrigin(sequence, wraps, times[0]);
  const standing = (time: number): Matrix4 => {
    const { x, z, heading } = moveBetween(originAt(time), placementAt(sequence, time));
    return new Matrix4().makeRotationY(heading).setPosition(x, 0, z);
  };
  const fromViewport = standing(playheadTime()).multiply(stage.placement.clone().invert());

  const posed = <Seen>(time: number, look: () => Seen): Seen => {
    playhead.setState({ frame: timeToFrame(sequence, time), laps: 0 });
    // This poses the scene as a frame of the viewport would, without the cost of drawing that too.
    for (const { ref, priority } of viewport.internal.subscribers) {
      if (priority > FRAME_ORDER.place) stage.placement.copy(standing(time));
      ref.current(viewport, 0);
    }
    const objects = hidden.flatMap((name) => scene.getObjectsByProperty('name', name)).filter(({ visible }) => visible);
    for (const object of objects) object.visible = false;
    const seen = look();
    for (const object of objects) object.visible = true;
    return seen;
  };
  const { frame } = playhead.getState();
  viewport.setFrameloop('never');
  let ground: StudioFloor | undefined;
  try {
    const framedTimes = times.filter((_, index) => index % Math.ceil(times.length / MAX_FRAMED_POSES) === 0);
    const camera = cameraFor(view, () => framedTimes.flatMap((time) => posed(time, () => skinPoints(figure))));
    if (view === 'viewport') camera.applyMatrix4(fromViewport);
    ground = studioFloor(sequence, wraps, camera);
    if (floor) scene.add(ground.mesh);
    return await work((time) =>
      posed(time, () => {
        ground?.moveTo(originAt(time), time);
        renderer.render(scene, camera);
        return renderer.domElement;
      }),
    );
  } finally {
    ground?.mesh.removeFromParent();
    ground?.dispose();
    viewport.setFrameloop('demand');
    playhead.setState({ frame });
    renderer.dispose();
    renderer.forceContextLoss();
  }
}
