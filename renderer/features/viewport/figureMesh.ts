import { axisOf, MATRIX_SIZE, type Matrices } from '@manikin/shared/base/math/matrix';
import { length } from '@manikin/shared/base/math/vector';
import { type BoneShape, boneShapes, spindle } from '@manikin/shared/evaluate/boneShapes';
import { restMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { FINISH_COLOURS, type MannequinPiece, mannequinPieces } from '@manikin/shared/model/rig/mannequin';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { jointOf, sideOf } from '@manikin/shared/model/rig/structure';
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

/** The mannequin, or any other rig's bones, as one mesh whose corners are posed on the CPU: one draw call for any rig. */
export class FigureMesh extends Mesh<BufferGeometry, Material> {
  readonly #rig: Rig;
  readonly #pieces: readonly MannequinPiece[];
  readonly #positions: BufferAttribute;
  readonly #colours: BufferAttribute;

  constructor(rig: Rig, material: Material) {
    super(new BufferGeometry(), material);
    this.#rig = rig;
    this.#pieces =
      rig.look.kind === 'mannequin' ? mannequinPieces() : boneShapes(rig).map((shape) => bonePiece(rig, shape));
    const size = this.#pieces.reduce((sum, { positions }) => sum + positions.length, 0);
    this.#positions = new BufferAttribute(new Float32Array(size), 3).setUsage(DynamicDrawUsage);
    this.#colours = new BufferAttribute(new Float32Array(size), 3);
    this.geometry.setAttribute('position', this.#positions).setAttribute('color', this.#colours);
    // Boundless, so that three.js never measures it.
    this.geometry.boundingSphere = new Sphere(undefined, Number.POSITIVE_INFINITY);
    this.frustumCulled = false;
    this.highlight(-1, -1);
  }

  pose(matrices: Matrices, withWeapon: boolean): void {
    const out = this.#positions.array;
    const hidden = withWeapon || this.#rig.look.kind !== 'mannequin' ? -1 : figureBone('weapon');
    let at = 0;
    for (const { bone, positions } of this.#pieces) {
      if (bone === hidden) out.fill(0, at, at + positions.length);
      const m = bone * MATRIX_SIZE;
      for (let corner = 0; corner < positions.length && bone !== hidden; corner += 3) {
        for (let row = 0; row < 3; row++) {
          out[at + corner + row] =
            matrices[m + row] * positions[corner] +
            matrices[m + 4 + row] * positions[corner + 1] +
            matrices[m + 8 + row] * positions[corner + 2] +
            matrices[m + 12 + row];
        }
      }
      at += positions.length;
    }
    this.#positions.needsUpdate = true;
  }

  /** Tints the parts that two joints move. Either may be −1. */
  highlight(selected: number, hovered: number): void {
    // Over a model of any colour, only white is sure to stand out.
    const selectedToken = this.#rig.look.kind === 'model' ? 'text' : 'accent';
    let at = 0;
    for (const { bone, finish, positions } of this.#pieces) {
      const tint = new Color(FINISH_COLOURS[finish]);
      const joint = finish === 'visor' ? Number.NaN : jointOf(this.#rig, bone);
      if (joint >= 0 && joint === selected) tint.lerp(new Color(colour(selectedToken)), 0.85);
      else if (joint >= 0 && joint === hovered) tint.lerp(new Color(colour('text')), 0.3);
      for (const end = at + positions.length; at < end; at += 3) tint.toArray(this.#colours.array, at);
    }
    this.#colours.needsUpdate = true;
  }

  /** The nearest bone along a ray in the figure's own space, or −1. */
  boneAlong(caster: Raycaster): number {
    const [hit] = caster.intersectObject(new Mesh(this.geometry, this.material));
    let remaining = (hit?.faceIndex ?? Infinity) * 9;
    for (const { bone, positions } of this.#pieces) {
      remaining -= positions.length;
      if (remaining < 0) return bone;
    }
    return -1;
  }
}
