import { fromAxisAngle, type Quat, rotate } from '../../base/math/quaternion.ts';
import { rounded, spreadFrames } from '../../base/math/scalar.ts';
import {
  cross,
  distance,
  dot,
  FORWARD,
  length,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from '../../base/math/vector.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { turnFromRest } from '../../evaluate/kinematics/turn.ts';
import { placementAt, placementAtFrame } from '../../evaluate/path.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { endPoint, hasEndBone } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, timeToFrame } from '../../model/sequence/time.ts';
import { figureOf } from './figure.ts';
import { halvesOf, lineOf, pointsAlike, swingOf } from './limbs.ts';
import { type LimbPair, type Match, matchRigs, mismatchOf } from './match.ts';
import { neckOf, trunkOf, trunkTurn } from './trunk.ts';

/** The worst that one part of a retargeted sequence differs from its source. */
export interface LimbError {
  readonly limb: string;
  /** In the direction of any of its bones, its hand or foot included. */
  readonly degrees: number;
  /** In where it ends, from its own root and at the target's size. */
  readonly millimetres: number;
  /** The target has no such limb. The figures are then how far the source's moves. */
  readonly isLeftOut: boolean;
}

const MEASURED_FRAMES = 600;
/** In metres: how far from its joint a head's error is measured. */
const HEAD_REACH = 0.15;

/** A part's directions, and the way from its root to its end in units of its own length. */
interface Shape {
  readonly directions: readonly Vec3[];
  readonly span: Vec3;
}

/** A part, and how to see its shape in the source and in the result. */
interface Gauge extends Pick<LimbError, 'limb' | 'isLeftOut'> {
  /** Its length on the target, in metres. */
  readonly size: number;
  readonly shapes: (source: Poser, target: Poser) => readonly [wanted: Shape, actual: Shape];
}

function turnedShape(turn: Quat, axes: readonly Vec3[]): Shape {
  const directions = axes.map((axis) => rotate(turn, axis));
  return { directions, span: directions[0] };
}

function pointedShape(poser: Poser, limb: Limb, hasEnd: boolean): Shape {
  const along = limb.kind === 'leg' ? FORWARD : halvesOf(figureOf(poser.rig).rest, limb)[1];
  const line = subtract(poser.point(endPoint(limb)), poser.origin(limb.bones[0]));
  return {
    directions: [...halvesOf(poser, limb), ...(hasEnd ? [rotate(turnFromRest(poser, limb.end), along)] : [])],
    span: scale(line, 1 / limbShape(poser.rig, limb).reach),
  };
}

function limbGauge(match: Match, pair: LimbPair): Gauge {
  const { from, to } = pair;
  const part = { limb: to.name, isLeftOut: false };
  if (pointsAlike(match, pair)) {
    const hasEnd = hasEndBone(from) && hasEndBone(to);
    const size = limbShape(match.to.rig, to).reach;
    return {
      ...part,
      size,
      shapes: (source, target) => [pointedShape(source, from, hasEnd), pointedShape(target, to, hasEnd)],
    };
  }
  const line = lineOf(match.to.rest, to);
  const swung = (poser: Poser, limb: Limb): Shape => turnedShape(swingOf(poser, limb), [normalize(line)]);
  return { ...part, size: length(line), shapes: (source, target) => [swung(source, from), swung(target, to)] };
}

/** Compares a limb that the target lacks with how it lies at rest on the bone that carries it. */
function leftOutGauge({ from, size }: Match, limb: Limb): Gauge {
  const line = lineOf(from.rest, limb);
  const axes = [normalize(line)];
  const { parent } = from.rig.bones[limb.root];
  return {
    limb: limb.name,
    isLeftOut: true,
    size: size * length(line),
    shapes: (source) => [turnedShape(swingOf(source, limb), axes), turnedShape(turnFromRest(source, parent), axes)],
  };
}

function gaugesOf(match: Match): Gauge[] {
  const { from, to, pairs } = match;
  const trunk = trunkOf(to.rest);
  const trunkShape = (poser: Poser): Shape =>
    turnedShape(trunkTurn(poser), [length(trunk) > 0 ? normalize(trunk) : UP]);
  const headShape = (poser: Poser): Shape =>
    turnedShape(turnFromRest(poser, neckOf(figureOf(poser.rig)).at(-1) ?? -1), [UP, FORWARD]);
  return [
    ...pairs.toSorted((a, b) => a.to.kind.localeCompare(b.to.kind)).map((pair) => limbGauge(match, pair)),
    { limb: 'Trunk', isLeftOut: false, size: length(trunk), shapes: (a, b) => [trunkShape(a), trunkShape(b)] },
    { limb: 'Head', isLeftOut: false, size: HEAD_REACH, shapes: (a, b) => [headShape(a), headShape(b)] },
    ...from.rig.limbs
      .filter((limb) => !pairs.some((pair) => pair.from === limb))
      .map((limb) => leftOutGauge(match, limb)),
  ];
}

/** For each limb, the trunk and the head, over the result's frames. Empty for two imports of a skeleton with no legs. */
export function retargetErrors(source: Sequence, result: Sequence): LimbError[] {
  if (mismatchOf(source.rig, result.rig)) return [];
  const gauges = gaugesOf(matchRigs(source.rig, result.rig));
  const errors = gauges.map(({ limb, isLeftOut }) => ({ limb, degrees: 0, millimetres: 0, isLeftOut }));
  const [from, to] = [new Poser(source.rig), new Poser(result.rig)];
  for (const frame of spreadFrames(result.frameCount - 1, MEASURED_FRAMES)) {
    const time = (frameToTime(result, frame) * source.duration) / (result.duration || 1);
    from.load(sampleFrame(source, timeToFrame(source, time)));
    to.load(sampleFrame(result, frame));
    // Turning may have gone from the body into the path.
    const rerouting = placementAtFrame(result, frame).heading - placementAt(source, time).heading;
    for (const [part, { shapes, size, isLeftOut }] of gauges.entries()) {
      const [wanted, actual] = shapes(from, to);
      const seen = (way: Vec3): Vec3 => rotate(fromAxisAngle(UP, isLeftOut ? 0 : rerouting), way);
      const error = errors[part];
      error.millimetres = Math.max(error.millimetres, 1000 * size * distance(seen(actual.span), wanted.span));
      for (const [index, b] of wanted.directions.entries()) {
        const a = seen(actual.directions[index]);
        error.degrees = Math.max(error.degrees, (Math.atan2(length(cross(a, b)), dot(a, b)) * 180) / Math.PI);
      }
    }
  }
  return errors;
}

/** "Right arm 2.5° (14 mm)". */
export function describeError({ limb, degrees, millimetres, isLeftOut }: LimbError): string {
  return isLeftOut ? `${limb} left out` : `${limb} ${rounded(degrees, 1)}° (${rounded(millimetres, 0)} mm)`;
}

export interface WorstError extends LimbError {
  /** The name of the sequence in which the direction is furthest out. */
  readonly sequence: string;
}

/** For each part, the worst over several sequences that went from one rig to another. */
export function worstErrors(
  all: readonly { readonly name: string; readonly errors: readonly LimbError[] }[],
): WorstError[] {
  return (all[0]?.errors ?? []).map((_, part) => {
    const { name, errors } = all.reduce((a, b) => (b.errors[part].degrees > a.errors[part].degrees ? b : a));
    const millimetres = all.reduce((most, each) => Math.max(most, each.errors[part].millimetres), 0);
    return { ...errors[part], millimetres, sequence: name };
  });
}
