import { MATRIX_SIZE, originOf, pointInside } from '../../base/math/matrix.ts';
import { add, cross, LEFT, mix, normalize, subtract, type Vec3 } from '../../base/math/vector.ts';
import { allocateModelMatrices, composeModelMatrices } from '../clip/modelMatrices.ts';
import { requireBone, type Skeleton } from '../clip/skeleton.ts';
import type { GraphFigure } from './figure.ts';

/** The numbers in a reading of a foot: the x, z and heading of its footprint, and the height of its sole. */
export const READING_SIZE = 4;

/** A footprint's place is this share of the way from the heel to the tip: the ball, about which a foot pivots. */
const BALL = 0.75;
/** In metres at size 1. Points within this of the lowest share the weight, so that none takes over with a jerk. */
const PIVOT_BLUR = 0.004;

/** A leg on one skeleton. Points and directions are in the space of the bone that carries them. */
export interface Leg {
  readonly top: number;
  /** −1 for a leg of one bone. */
  readonly knee: number;
  readonly shin: number;
  readonly foot: number;
  /** Whether bending the leg moves the foot, and whether lowering the hips does. */
  readonly carriesFoot: boolean;
  readonly isUnderHips: boolean;
  /** The ankle in the shin, the foot's left in the foot, and the knee's axis in the thigh. */
  readonly ankle: Float64Array;
  readonly across: Float64Array;
  readonly hinge: Float64Array;
  readonly soleBones: Int32Array;
  /** Five numbers a point: where it is in its bone, and the x and z from it to the ball at rest. */
  readonly sole: Float64Array;
  /** On the stage at rest: the ball's x and z, and the distances from it back to the heel and on to the tip. */
  readonly home: Float64Array;
}

/** A figure's legs on a skeleton, and their places in one pose at a time. */
export class Legs {
  readonly legs: readonly Leg[];
  readonly size: number;
  readonly hips: number;
  readonly parents: Int32Array;
  /** The stage's matrix, and then for each bone its matrix on the stage. Only those of the legs and above are kept. */
  readonly matrices: Float32Array;
  readonly #bones: Int32Array;
  readonly #places: Float64Array;

  /** @throws InputError if the skeleton lacks one of the figure's bones. */
  constructor(figure: GraphFigure, skeleton: Skeleton) {
    const { parents, subtreeEnds } = skeleton;
    this.size = figure.size;
    this.parents = parents;
    this.hips = requireBone(skeleton, figure.hips);
    this.matrices = allocateModelMatrices(skeleton.boneCount);
    this.matrices.set(figure.stage);
    composeModelMatrices(skeleton.rest, parents, this.matrices);
    const rest = Float64Array.from(this.matrices.subarray(MATRIX_SIZE));
    const isUnder = (bone: number, above: number): boolean => bone >= above && bone < subtreeEnds[above];
    const wayIn = (bone: number, way: Vec3): Float64Array =>
      Float64Array.from(normalize(pointInside(rest, bone, add(originOf(rest, bone), way))));
    this.legs = figure.legs.map(({ bones, foot: footName, ankle, bend, sole }): Leg => {
      const [foot, top, knee = -1] = [footName, ...bones].map((name) => requireBone(skeleton, name));
      const shin = requireBone(skeleton, bones[bones.length - 1]);
      const soleBones = Int32Array.from(sole, ({ bone }) => requireBone(skeleton, bone));
      const [heel, tip] = [sole[0].point, sole[sole.length - 1].point];
      const [x, , z] = mix(heel, tip, BALL);
      const length = Math.hypot(tip[0] - heel[0], tip[2] - heel[2]);
      return {
        top,
        knee,
        shin,
        foot,
        carriesFoot: isUnder(foot, shin),
        isUnderHips: isUnder(foot, this.hips),
        ankle: Float64Array.from(pointInside(rest, shin, ankle)),
        across: wayIn(foot, LEFT),
        hinge: wayIn(top, cross(bend, subtract(ankle, originOf(rest, top)))),
        soleBones,
        sole: Float64Array.from(
          sole.flatMap(({ point }, at) => [...pointInside(rest, soleBones[at], point), x - point[0], z - point[2]]),
        ),
        home: Float64Array.of(x, z, BALL * length, (1 - BALL) * length),
      };
    });
    const ends = this.legs.flatMap(({ shin, foot, soleBones }) => [shin, foot, ...soleBones]);
    this.#bones = Int32Array.from([...parents.keys()].filter((bone) => ends.some((end) => isUnder(end, bone))));
    this.#places = new Float64Array(3 * Math.max(...this.legs.map(({ soleBones }) => soleBones.length)));
  }

  /** Works out `matrices` for a pose. */
  place(locals: Float32Array): void {
    composeModelMatrices(locals, this.parents, this.matrices, this.#bones);
  }

  /** Writes a reading of a foot in the pose that was last placed. A foot that rolls without sliding keeps its footprint. */
  read({ foot, across, soleBones, sole }: Leg, out: Float64Array | Float32Array, at: number): void {
    const { matrices: m } = this;
    const places = this.#places;
    let lowest = Infinity;
    for (let point = 0; point < soleBones.length; point++) {
      const bone = (soleBones[point] + 1) * MATRIX_SIZE;
      const x = sole[5 * point];
      const y = sole[5 * point + 1];
      const z = sole[5 * point + 2];
      for (let axis = 0; axis < 3; axis++)
        places[3 * point + axis] =
          m[bone + axis] * x + m[bone + 4 + axis] * y + m[bone + 8 + axis] * z + m[bone + 12 + axis];
      lowest = Math.min(lowest, places[3 * point + 1]);
    }
    const own = (foot + 1) * MATRIX_SIZE;
    const leftX = m[own] * across[0] + m[own + 4] * across[1] + m[own + 8] * across[2];
    const leftZ = m[own + 2] * across[0] + m[own + 6] * across[1] + m[own + 10] * across[2];
    const length = Math.sqrt(leftX * leftX + leftZ * leftZ) || 1;
    const cosine = leftX / length;
    const sine = -leftZ / length;
    // biome-ignore format: the running sums
    let total = 0, x = 0, z = 0;
    for (let point = 0; point < soleBones.length; point++) {
      const share = 1 - (places[3 * point + 1] - lowest) / (PIVOT_BLUR * this.size);
      if (share <= 0) continue;
      total += share;
      x += share * (places[3 * point] + sole[5 * point + 3] * cosine + sole[5 * point + 4] * sine);
      z += share * (places[3 * point + 2] + sole[5 * point + 4] * cosine - sole[5 * point + 3] * sine);
    }
    out[at] = x / total;
    out[at + 1] = z / total;
    out[at + 2] = Math.atan2(sine, cosine);
    out[at + 3] = lowest;
  }
}
