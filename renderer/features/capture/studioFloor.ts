import { type Placement, placedPoint } from '@manikin/shared/base/math/placement';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { BufferAttribute, type Camera, Mesh, OrthographicCamera, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import { floorPattern } from './floorPattern.ts';

// Lengths are in heights of the figure.
const CELL = 0.3;
const REACH = 1.6;
const EDGE_DEPTH = 0.025;

/** The pattern is worked out at each vertex, so a curved one needs many. */
const SEGMENTS = 48;

export interface StudioFloor {
  readonly mesh: Mesh;
  /** `origin` is the place in the world that the middle of the picture shows at this time, in ms. */
  moveTo(origin: Placement, time: number): void;
  dispose(): void;
}

function floorMaterial(reach: number, isLanes: boolean, isEdge: boolean): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    defines: { LANES: isLanes, EDGE: isEdge },
    uniforms: { reach: { value: reach } },
    vertexShader: `
      attribute vec2 cells;
      varying vec2 place;
      varying vec2 fromCentre;
      void main() {
        place = cells;
        fromCentre = position.xz;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float reach;
      varying vec2 place;
      varying vec2 fromCentre;
      void main() {
        vec2 perPixel = fwidth(place);
        // 0 along an axis that the pattern does not show: one that is seen end on, or the length of a lane.
        vec2 shown = step(0.05 * max(perPixel.x, perPixel.y), perPixel);
        #ifndef EDGE
          shown = vec2(1.0);
        #endif
        #ifdef LANES
          shown.x = 0.0;
        #endif
        vec2 lines = shown * (1.0 - min(abs(fract(place + 0.5) - 0.5) / max(perPixel, 1e-6), 1.0));
        float chequer = mod(dot(shown, floor(place)), 2.0);
        #ifdef EDGE
          float alpha = 0.25 + 0.2 * chequer;
        #else
          float fade = 1.0 - smoothstep(0.2, 1.0, length(fromCentre) / reach);
          float alpha = (0.1 + 0.05 * chequer + 0.16 * max(lines.x, lines.y)) * fade;
        #endif
        gl_FragColor = vec4(0.5, 0.55, 0.66, alpha);
      }`,
  });
}

/** The pictures' own floor, around a figure at the origin. A camera that would see it edge on gets a strip instead. */
export function studioFloor(sequence: Sequence, wraps: boolean, camera: Camera): StudioFloor {
  const height = standingHeight(sequence.rig);
  const reach = REACH * height;
  const pattern = floorPattern(sequence, wraps, CELL * height, reach);
  const looking = camera.getWorldDirection(new Vector3());
  const isEdge = camera instanceof OrthographicCamera && Math.abs(looking.y) < 0.01;
  const geometry = isEdge
    ? new PlaneGeometry(2 * reach, EDGE_DEPTH * height, SEGMENTS, 1)
        .translate(0, (-EDGE_DEPTH * height) / 2, 0)
        .lookAt(looking.negate())
    : new PlaneGeometry(2 * reach, 2 * reach, SEGMENTS, SEGMENTS).rotateX(-Math.PI / 2);
  const corners = geometry.getAttribute('position');
  const cells = new BufferAttribute(new Float32Array(2 * corners.count), 2);
  const material = floorMaterial(reach, pattern.isLanes, isEdge);
  const mesh = new Mesh(geometry.setAttribute('cells', cells), material);
  mesh.renderOrder = -2;
  return {
    mesh,
    moveTo(origin: Placement, time: number): void {
      for (let corner = 0; corner < corners.count; corner++) {
        const [x, , z] = placedPoint(origin, [corners.getX(corner), 0, corners.getZ(corner)]);
        cells.setXY(corner, ...pattern.cellsAt(x, z, time));
      }
      cells.needsUpdate = true;
    },
    dispose(): void {
      geometry.dispose();
      material.dispose();
    },
  };
}
