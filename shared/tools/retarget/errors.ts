import { fromAxisAngle, rotate } from '../../base/math/quaternion.ts';
import { spreadFrames } from '../../base/math/scalar.ts';
import { cross, distance, dot, FORWARD, length, scale, subtract, UP, type Vec3 } from '../../base/math/vector.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { placementAt, placementAtFrame } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import type { Limb } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, timeToFrame } from '../../model/sequence/time.ts';
import { humanoidOf, isHumanoid } from './humanoid.ts';
import { halvesOf, trunkOf, trunkTurn, turnOf } from './transfer.ts';

/** The worst that one part of a retargeted sequence differs from its source. */
export interface LimbError {
  readonly limb: string;
  /** In the direction of any of its bones, its hand or foot included. */
  readonly degrees: number;
  /** In where it ends, from its own root and at the target's size. */
  readonly millimetres: number;
}

const MEASURED_FRAMES = 2000;
/** In metres: how far from its joint a head's error is measured. */
const HEAD_REACH = 0.15;

/** A part's directions, and the way from its root to its end in units of its own length. */
interface Shape {
  readonly directions: readonly Vec3[];
  readonly span: Vec3;
  readonly size: number;
}

function shapesOf(poser: Poser, heading: number): Shape[] {
  const figure = humanoidOf(poser.rig);
  const shapeOf = (limb: Limb): Shape => {
    const size = limbShape(poser.rig, limb).reach;
    const tip = rotate(turnOf(poser, limb.end), limb.kind === 'leg' ? FORWARD : halvesOf(figure.rest, limb)[1]);
    const span = scale(subtract(poser.point(limb.tip), poser.origin(limb.bones[0])), 1 / size);
    return { directions: [...halvesOf(poser, limb), tip], span, size };
  };
  const [trunk, size] = [rotate(trunkTurn(poser), UP), length(trunkOf(figure.rest, figure))];
  const head = [UP, FORWARD].map((axis) => rotate(turnOf(poser, figure.neck[figure.neck.length - 1]), axis));
  const shapes = [
    ...[...figure.arms, ...figure.legs].map(shapeOf),
    { directions: [trunk], span: trunk, size },
    { directions: head, span: head[0], size: HEAD_REACH },
  ];
  const placed = (way: Vec3): Vec3 => rotate(fromAxisAngle(UP, heading), way);
  return shapes.map((shape) => ({ ...shape, directions: shape.directions.map(placed), span: placed(shape.span) }));
}

/** For each limb, the trunk and the head, over the result's frames. Empty unless both rigs are humanoid. */
export function retargetErrors(source: Sequence, result: Sequence): LimbError[] {
  if (!isHumanoid(source.rig) || !isHumanoid(result.rig)) return [];
  const { arms, legs } = humanoidOf(result.rig);
  const errors = [...[...arms, ...legs].map(({ name }) => name), 'Trunk', 'Head'].map((limb) => ({
    limb,
    degrees: 0,
    millimetres: 0,
  }));
  const [from, to] = [new Poser(source.rig), new Poser(result.rig)];
  for (const frame of spreadFrames(result.frameCount - 1, MEASURED_FRAMES)) {
    const time = (frameToTime(result, frame) * source.duration) / result.duration;
    const wanted = shapesOf(
      from.load(sampleFrame(source, timeToFrame(source, time))),
      placementAt(source, time).heading,
    );
    for (const [part, { directions, span, size }] of shapesOf(
      to.load(sampleFrame(result, frame)),
      placementAtFrame(result, frame).heading,
    ).entries()) {
      const error = errors[part];
      error.millimetres = Math.max(error.millimetres, 1000 * size * distance(span, wanted[part].span));
      for (const [index, a] of directions.entries()) {
        const b = wanted[part].directions[index];
        error.degrees = Math.max(error.degrees, (Math.atan2(length(cross(a, b)), dot(a, b)) * 180) / Math.PI);
      }
    }
  }
  return errors;
}
