import { axisOf, type Matrices } from '@manikin/shared/base/math/matrix';
import { length } from '@manikin/shared/base/math/vector';
import { type BoneShape, boneShapes, spindle } from '@manikin/shared/evaluate/boneShapes';
import { restMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { builtInSurface } from '@manikin/shared/model/rig/builtIn';
import { FINISH_COLOURS, type MannequinPiece } from '@manikin/shared/model/rig/mannequin';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { skinPoint } from '@manikin/shared/model/rig/skin';
import { jointOf, sideOf } from '@manikin/shared/model/rig/structure';
import { rigidSurface, type Surface } from '@manikin/shared/model/rig/surface';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  type Material,
  Mesh,
  type Raycaster,
  Sphere,
} from 'three';
import { colour } from '../../ui/colours.ts';

/** The usual eight-sided bone, widest near its joint. */
function bonePiece(rig: Rig, { bone, from, to, radius }: BoneShape): MannequinPiece {
  const width = radius / (length(axisOf(restMatrices(rig), bone, 1)) || 1);
  const corners = spindle(from, to, 0.2, width);
  return { bone, finish: sideOf(rig, bone) ?? 'body', positions: new Float32Array(corners.flat()) };
}

/** A built-in figure, or any other rig's bones, as one mesh whose corners are posed on the CPU: one draw call for any rig. */
export class FigureMesh extends Mesh<BufferGeometry, Material> {
  readonly #rig: Rig;
  readonly #surface: Surface;
  /** Three numbers for each vertex of the skin. */
  readonly #posed: Float32Array;
  readonly #positions: BufferAttribute;
  readonly #colours: BufferAttribute;

  constructor(rig: Rig, material: Material) {
    super(new BufferGeometry(), material);
    this.#rig = rig;
    this.#surface = builtInSurface(rig) ?? rigidSurface(boneShapes(rig).map((shape) => bonePiece(rig, shape)));
    this.#posed = new Float32Array(3 * this.#surface.skin.count);
    const size = 9 * this.#surface.facets.length;
    this.#positions = new BufferAttribute(new Float32Array(size), 3).setUsage(DynamicDrawUsage);
    this.#colours = new BufferAttribute(new Float32Array(size), 3);
    this.geometry.setAttribute('position', this.#positions).setAttribute('color', this.#colours);
    // Boundless, so that three.js never measures it.
    this.geometry.boundingSphere = new Sphere(undefined, Number.POSITIVE_INFINITY);
    this.frustumCulled = false;
    this.highlight(-1, -1);
  }

  pose(matrices: Matrices, withWeapon: boolean): void {
    const [{ skin, facets }, posed, out] = [this.#surface, this.#posed, this.#positions.array];
    for (let vertex = 0; vertex < skin.count; vertex++) {
      const point = skinPoint(skin, vertex, matrices);
      for (let axis = 0; axis < 3; axis++) posed[3 * vertex + axis] = point[axis];
    }
    let at = 0;
    for (const { corners, finish } of facets) {
      const isShown = withWeapon || finish !== 'weapon';
      for (const vertex of corners) {
        for (let axis = 0; axis < 3; axis++) out[at++] = isShown ? posed[3 * vertex + axis] : 0;
      }
    }
    this.#positions.needsUpdate = true;
  }

  /** Tints the parts that two joints move. Either may be −1. */
  highlight(selected: number, hovered: number): void {
    // Over a model of any colour, only white is sure to stand out.
    const selectedColour = new Color(colour(this.#rig.look.kind === 'model' ? 'text' : 'accent'));
    const [hoveredColour, tint] = [new Color(colour('text')), new Color()];
    const colours = new Map(Object.entries(FINISH_COLOURS).map(([finish, hex]) => [finish, new Color(hex)]));
    for (const [index, { bone, finish }] of this.#surface.facets.entries()) {
      tint.copy(colours.get(finish) ?? tint);
      const joint = finish === 'visor' ? Number.NaN : jointOf(this.#rig, bone);
      if (joint >= 0 && joint === selected) tint.lerp(selectedColour, 0.85);
      else if (joint >= 0 && joint === hovered) tint.lerp(hoveredColour, 0.3);
      for (let corner = 0; corner < 3; corner++) tint.toArray(this.#colours.array, 9 * index + 3 * corner);
    }
    this.#colours.needsUpdate = true;
  }

  /** The nearest bone along a ray in the figure's own space, or −1. */
  boneAlong(caster: Raycaster): number {
    const [hit] = caster.intersectObject(new Mesh(this.geometry, this.material));
    return this.#surface.facets[hit?.faceIndex ?? -1]?.bone ?? -1;
  }
}
