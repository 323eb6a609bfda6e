import { originOf } from '@manikin/shared/base/math/matrix';
import { range } from '@manikin/shared/base/math/scalar';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { subtree } from '@manikin/shared/model/rig/structure';
import { Box3, MOUSE, OrthographicCamera, PerspectiveCamera, Raycaster, Sphere, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { fleetingStore } from './createStore.ts';
import { redraw, stage } from './stage.ts';

const FIELD_OF_VIEW = 30;
/** Half the height of the view, for each metre from the camera. */
const SPREAD = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);

/** From the target toward the camera. The side view is of the figure's right, so that it walks to the right. */
export const VIEWS = {
  home: [-0.8, 0.2, 0.62],
  front: [0, 0, 1],
  side: [-1, 0, 0],
  top: [0, 1, 1e-4],
} as const satisfies Record<string, Vec3>;

export const useProjection = fleetingStore({ orthographic: false });

/** The controls always move this one. The orthographic camera copies its view. */
const perspective = new PerspectiveCamera(FIELD_OF_VIEW);
const orthographic = new OrthographicCamera();
export const orbit = new OrbitControls(perspective);
orbit.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.ROTATE, RIGHT: MOUSE.PAN };
orbit.minDistance = 0.01;
orbit.maxDistance = 5000;
orbit.addEventListener('change', redraw);
perspective.position.set(...VIEWS.home);

/** The canvas's size, in CSS px. */
export const viewSize = new Vector2(1, 1);

export function viewCamera(): PerspectiveCamera | OrthographicCamera {
  return useProjection.getState().orthographic ? orthographic : perspective;
}

/** Brings both cameras up to date with the controls and the canvas. */
export function updateCameras(): void {
  const distance = orbit.getDistance();
  const aspect = viewSize.x / viewSize.y;
  const half = distance * SPREAD;
  Object.assign(perspective, { aspect, near: distance / 50, far: distance * 100 });
  Object.assign(orthographic, { left: -half * aspect, right: half * aspect, top: half, bottom: -half });
  Object.assign(orthographic, { near: -distance * 20, far: distance * 20 });
  orthographic.position.copy(perspective.position);
  orthographic.quaternion.copy(perspective.quaternion);
  viewCamera().updateProjectionMatrix();
  viewCamera().updateMatrixWorld();
}

function place(target: Vector3, direction: Vector3, distance: number): void {
  orbit.target.copy(target);
  perspective.position.copy(target).addScaledVector(direction.normalize(), distance);
  orbit.update();
  redraw();
}

function towardCamera(): Vector3 {
  return perspective.position.clone().sub(orbit.target).normalize();
}

export function lookFrom(view: keyof typeof VIEWS): void {
  place(orbit.target.clone(), new Vector3(...VIEWS[view]), orbit.getDistance());
}

/** Multiplies the camera's distance. */
export function dolly(factor: number): void {
  place(orbit.target.clone(), towardCamera(), orbit.getDistance() * factor);
}

/** Moves the camera, without turning it, so that all these world points are in view. `margin` is in metres. */
export function framePoints(points: readonly Vec3[], margin: number): void {
  const box = new Box3().setFromPoints(points.map((point) => new Vector3(...point)));
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const distance = (radius + margin) / (SPREAD * Math.min(1, viewSize.x / viewSize.y));
  if (points.length > 0 && Number.isFinite(distance)) place(center, towardCamera(), distance);
}

/** A point of the figure, where its travel has taken it. */
export function toWorld(point: Vec3): Vec3 {
  return new Vector3(...point).applyMatrix4(stage.placement).toArray();
}

/** Frames a bone and all below it, or the whole figure for −1. */
export function frameBones(root: number): void {
  const { rig, matrices } = stage;
  if (!rig || rig.bones.length === 0) return;
  const height = standingHeight(rig);
  const isWhole = root < 0 || root === rig.body;
  const points = (isWhole ? range(rig.bones.length) : subtree(rig, root)).map((bone) =>
    toWorld(originOf(matrices, bone)),
  );
  if (!isWhole) {
    framePoints(points, 0.18 * height);
    return;
  }
  const { x, z } = new Box3().setFromPoints(points.map((point) => new Vector3(...point))).getCenter(new Vector3());
  framePoints([...points, [x, 0, z], [x, height, z]], 0.09 * height);
}

const scratch = new Vector3();

/** A point of the figure, in px from the canvas's upper left. */
export function toScreen(point: Vec3): [x: number, y: number] {
  scratch
    .set(...point)
    .applyMatrix4(stage.placement)
    .project(viewCamera());
  return [((scratch.x + 1) / 2) * viewSize.x, ((1 - scratch.y) / 2) * viewSize.y];
}

/** The unit vector toward the viewer, in the figure's space. */
export function towardViewer(): Vec3 {
  return towardCamera().transformDirection(stage.placement.clone().invert()).toArray();
}

/** The size of one px at a point of the figure. */
export function metresPerPixel(point: Vec3): number {
  const depth = useProjection.getState().orthographic
    ? orbit.getDistance()
    : -scratch
        .set(...point)
        .applyMatrix4(stage.placement)
        .applyMatrix4(perspective.matrixWorldInverse).z;
  return (2 * Math.abs(depth) * SPREAD) / viewSize.y;
}

/** The line of sight through a pointer, in the figure's space. */
export function pointerRay({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Raycaster {
  const { left = 0, top = 0 } = stage.three?.().gl.domElement.getBoundingClientRect() ?? {};
  const caster = new Raycaster();
  caster.setFromCamera(
    new Vector2((2 * (clientX - left)) / viewSize.x - 1, 1 - (2 * (clientY - top)) / viewSize.y),
    viewCamera(),
  );
  caster.ray.applyMatrix4(stage.placement.clone().invert());
  return caster;
}
