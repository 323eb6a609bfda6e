import { Box3, Mesh, type Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { VIEWS, viewCamera } from '../../editor/camera.ts';
import type { CaptureOptions } from './options.ts';

type ViewCamera = PerspectiveCamera | OrthographicCamera;

/** In degrees. */
const FIELD_OF_VIEW = 25;
/** Clear space around the figure, as a share of its extent. */
const MARGIN = 0.1;
const MAX_POINTS_A_MESH = 1500;

/** Points spread over the meshes of a figure as it is posed now. */
export function skinPoints(figure: Object3D): Vector3[] {
  figure.updateWorldMatrix(true, false);
  figure.updateMatrixWorld(true);
  const points: Vector3[] = [];
  figure.traverseVisible((object) => {
    if (!(object instanceof Mesh)) return;
    const { count } = object.geometry.getAttribute('position');
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MAX_POINTS_A_MESH)) {
      points.push(object.getVertexPosition(vertex, new Vector3()).applyMatrix4(object.matrixWorld));
    }
  });
  return points;
}

function squareViewportCamera(): ViewCamera {
  const camera = viewCamera().clone();
  if (camera instanceof PerspectiveCamera) camera.aspect = 1;
  else Object.assign(camera, { left: camera.bottom, right: camera.top });
  return camera;
}

function fittedCamera(view: keyof typeof VIEWS, reached: Vector3[]): ViewCamera {
  // The straight views are orthographic, as sprites want.
  const camera = view === 'home' ? new PerspectiveCamera(FIELD_OF_VIEW) : new OrthographicCamera();
  camera.lookAt(new Vector3(...VIEWS[view]).negate());
  const intoView = camera.quaternion.clone().invert();
  const points = reached.map((point) => point.applyQuaternion(intoView));
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
  const offsets = points.map((point) => point.sub(centre));
  const across = ({ x, y }: Vector3): number => (1 + MARGIN) * Math.max(Math.abs(x), Math.abs(y));
  const spread = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
  const distance = offsets.reduce((most, offset) => Math.max(most, offset.z + across(offset) / spread), 0);
  const half = offsets.reduce((most, offset) => Math.max(most, across(offset)), 0);
  if (camera instanceof OrthographicCamera)
    Object.assign(camera, { left: -half, right: half, top: half, bottom: -half });
  camera.position.set(centre.x, centre.y, centre.z + distance).applyQuaternion(camera.quaternion);
  return Object.assign(camera, { near: distance / 50, far: distance * 50 });
}

/** A square view that holds still: the viewport's own, or one that takes in all the points that the figure reaches. */
export function cameraFor(view: CaptureOptions['view'], reached: () => Vector3[]): ViewCamera {
  const camera = view === 'viewport' ? squareViewportCamera() : fittedCamera(view, reached());
  camera.updateProjectionMatrix();
  return camera;
}
