import { createMatrices, originOf, transformPoint } from '@manikin/shared/math/matrix';
import { range } from '@manikin/shared/math/scalar';
import type { Vec3 } from '@manikin/shared/math/vector';
import { mannequinPieces } from '@manikin/shared/rig/mannequin';
import { standingHeight } from '@manikin/shared/rig/shape';
import type { Sequence } from '@manikin/shared/sequence/sequence';
import { Box3, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { VIEWS, viewCamera } from '../viewport/camera.ts';
import { showsWeapon } from '../viewport/settings.ts';
import { activePreview } from '../viewport/stage.ts';
import type { CaptureOptions } from './options.ts';

export type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** In degrees. */
const FIELD_OF_VIEW = 25;
/** Clear space around the figure, in its heights. Where only bones are known, it must hold the flesh too. */
const MARGIN = { mannequin: 0.05, other: 0.14 };
const MOST_POSES = 48;

/** Points that the figure reaches at these times. */
function reachedPoints(sequence: Sequence, times: readonly number[]): Vector3[] {
  const { rig } = sequence;
  const matrices = createMatrices(rig.bones.length);
  const pieces = rig.look.kind === 'mannequin' ? mannequinPieces() : [];
  // Pieces run from end to end, so a few corners spread through each give its extent.
  const corners = pieces
    .filter(({ finish }) => finish !== 'weapon' || showsWeapon())
    .flatMap(({ bone, positions }) =>
      range(Math.ceil(positions.length / 33)).map((index) => ({
        bone,
        point: new Vector3().fromArray(positions, 33 * index).toArray() as Vec3,
      })),
    );
  return times
    .filter((_, index) => index % Math.ceil(times.length / MOST_POSES) === 0)
    .flatMap((time) => {
      activePreview().write(sequence, time, matrices);
      return [
        ...rig.bones.map((_, bone) => originOf(matrices, bone)),
        ...corners.map(({ bone, point }) => transformPoint(matrices, bone, point)),
      ];
    })
    .map((point) => new Vector3(...point));
}

function squareViewportCamera(): ViewCamera {
  const camera = viewCamera().clone();
  if (camera instanceof PerspectiveCamera) camera.aspect = 1;
  else Object.assign(camera, { left: camera.bottom, right: camera.top });
  return camera;
}

function fittedCamera(view: keyof typeof VIEWS, sequence: Sequence, times: readonly number[]): ViewCamera {
  const height = standingHeight(sequence.rig);
  const margin = height * (sequence.rig.look.kind === 'mannequin' ? MARGIN.mannequin : MARGIN.other);
  // The straight views are orthographic, as sprites want.
  const camera = view === 'home' ? new PerspectiveCamera(FIELD_OF_VIEW) : new OrthographicCamera();
  camera.lookAt(new Vector3(...VIEWS[view]).negate());
  const intoView = camera.quaternion.clone().invert();
  const points = reachedPoints(sequence, times).map((point) => point.applyQuaternion(intoView));
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
  const offsets = points.map((point) => point.sub(centre));
  const across = ({ x, y }: Vector3): number => Math.max(Math.abs(x), Math.abs(y)) + margin;
  const spread = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  const distance = offsets.reduce((most, offset) => Math.max(most, offset.z + across(offset) / spread), 0);
  const half = offsets.reduce((most, offset) => Math.max(most, across(offset)), 0);
  if (camera instanceof OrthographicCamera)
    Object.assign(camera, { left: -half, right: half, top: half, bottom: -half });
  camera.position.set(centre.x, centre.y, centre.z + distance).applyQuaternion(camera.quaternion);
  return Object.assign(camera, { near: distance / 50, far: distance * 50 });
}

/** A square view that holds still: the viewport's own, or one that keeps the figure whole at all these times. */
export function cameraFor(view: CaptureOptions['view'], sequence: Sequence, times: readonly number[]): ViewCamera {
  const camera = view === 'viewport' ? squareViewportCamera() : fittedCamera(view, sequence, times);
  camera.updateProjectionMatrix();
  return camera;
}
