import { invert, multiply, type Quat, rotate } from '../../base/math/quaternion.ts';
import { add, distance, length, mix, scale, subtract, type Vec3 } from '../../base/math/vector.ts';
import { endPoint, hasEndBone, isDetached } from '../../model/rig/limb.ts';
import type { ChannelValues, ContactPoint, Limb, PoseValues, Rig } from '../../model/rig/rig.ts';
import { channelsOfKind, pickValues } from '../../model/rig/structure.ts';
import { aimChain, type Bending, bendChain, presentHinge } from './chain.ts';
import { limbShape } from './limbShape.ts';
import { Poser } from './poser.ts';

/** Where a hand or foot should be, in stage space. */
export interface LimbGoal extends Bending {
  readonly position: Vec3;
  /** The end bone's rotation. Without it, the wrist or ankle keeps its angles. A limb with no end bone mostly cannot take it. */
  readonly rotation?: Quat;
  /** The point of the hand or foot to put at `position`, if not the wrist or ankle. */
  readonly point?: ContactPoint;
  /**
   * The last share of the limb's reach, such as 0.03, over which it falls behind the goal instead of snapping straight.
   * A limb that is straighter than that already is eased only beyond its present length.
   */
  readonly softness?: number;
}

/** In metres. */
const CLOSE_ENOUGH = 2e-5;
const MAX_PASSES = 8;
/** The share of its length by which a leg of one bone slides at the hip, in place of bending a knee. */
const MAX_SLIDE = 0.5;

function slides({ bones, kind }: Limb): boolean {
  return bones.length === 1 && kind === 'leg';
}

/** `wanted` up to `start`, and from there on a curve that nears `reach` without a kink. */
function softened(wanted: number, start: number, reach: number): number {
  const room = reach - start;
  return wanted <= start || room <= 0 ? wanted : reach - room * Math.exp((start - wanted) / room);
}

/** Runs `change`, and takes `bones` along as if `leader` carried them. */
export function carrying(poser: Poser, leader: number, bones: readonly number[], change: () => void): void {
  if (bones.length === 0) {
    change();
    return;
  }
  const [origin, rotation] = [poser.origin(leader), poser.rotation(leader)];
  const before = bones.map((bone) => ({ bone, at: poser.origin(bone), turned: poser.rotation(bone) }));
  change();
  const turn = multiply(poser.rotation(leader), invert(rotation));
  for (const { bone, at, turned } of before) {
    poser.move(bone, subtract(add(poser.origin(leader), rotate(turn, subtract(at, origin))), poser.origin(bone)));
    poser.orient(bone, multiply(turn, turned), [0, 1, 0]);
  }
}

/** Puts a foot or hand that hangs elsewhere in the hierarchy on its chain's tip. Call it after turning the chain's bones. */
export function joinEnd(poser: Poser, limb: Limb): void {
  if (isDetached(limb)) poser.move(limb.end, subtract(poser.point(limb.tip), poser.origin(limb.end)));
}

/** Points a limb's two halves along two directions, bent about `hinge`: see `LimbShape.hinge`. */
export function aimLimb(poser: Poser, limb: Limb, upper: Vec3, lower: Vec3, hinge: Vec3): void {
  carrying(poser, limb.tip.bone, isDetached(limb) ? [limb.end] : [], () =>
    aimChain(poser, limb, upper, lower, hinge, presentHinge(poser, limb, true)),
  );
  joinEnd(poser, limb);
}

function solve(poser: Poser, limb: Limb, goal: LimbGoal): void {
  // An arm without a twist axis can only turn its elbow over by bending it backward, so a clear bend is believed.
  const { position, point = endPoint(limb), pole, softness = 0, keepsBend = limb.kind === 'arm' } = goal;
  const { lengthwise, reach } = limbShape(poser.rig, limb);
  const [top] = limb.bones;
  // A stiff leg that is touched up keeps its tilt and slides, since swinging it would dip another corner of its sole.
  const onlySlides = slides(limb) && !hasEndBone(limb) && goal.keepsBend === true && goal.rotation !== undefined;
  const rotation = hasEndBone(limb) || onlySlides ? goal.rotation : undefined;
  const before = pickValues(poser.values, channelsOfKind(poser.rig, limb.end, 'rotate'));
  const hold = (): void => {
    if (!rotation) return;
    for (const [channel, value] of before) poser.set(channel, value);
    poser.orient(limb.end, rotation, lengthwise, true);
  };
  const hip = poser.origin(top);
  const softStart = Math.max((1 - softness) * reach, distance(hip, poser.point(limb.tip)));
  // An animator may pull an IK foot off its leg. Touching up leaves it that much room.
  const slack = goal.keepsBend ? distance(poser.point(limb.tip), poser.point(endPoint(limb))) : 0;
  const miss = (): Vec3 => subtract(position, poser.point(point));
  hold();

  // An ankle with two axes rolls with its shin, which moves a point of the sole, so that takes several passes.
  let last: Vec3 | undefined;
  for (let pass = 0; pass < MAX_PASSES && !onlySlides; pass++) {
    const target = add(poser.point(endPoint(limb)), miss());
    const isDone = distance(last ?? poser.point(limb.tip), target) <= CLOSE_ENOUGH;
    if (isDone && (last || !pole)) break;
    const span = distance(hip, target);
    const eased = span > softStart ? mix(hip, target, softened(span, softStart, reach) / span) : target;
    bendChain(poser, limb, eased, { pole, keepsBend });
    joinEnd(poser, limb);
    hold();
    last = target;
  }
  if (slides(limb)) {
    const short = subtract(add(poser.point(endPoint(limb)), miss()), poser.point(limb.tip));
    poser.move(top, scale(short, Math.min(1, (MAX_SLIDE * reach) / (length(short) || 1))));
  }
  if (isDetached(limb)) {
    joinEnd(poser, limb);
    poser.move(limb.end, scale(miss(), Math.min(1, slack / (length(miss()) || 1))));
  }
}

/**
 * Poses a limb of any build to meet a goal, or to stretch toward one that is out of reach.
 * @returns What is left of the way to the goal, in stage space: how far the body would have to move.
 */
export function reachFor(poser: Poser, limb: Limb, goal: LimbGoal): Vec3 {
  carrying(poser, limb.end, limb.followers, () => solve(poser, limb, goal));
  return subtract(goal.position, poser.point(goal.point ?? endPoint(limb)));
}

/** The channels that inverse kinematics may change. Those that move the end come first. */
export function reachChannels(rig: Rig, limb: Limb): number[] {
  const of = (bones: readonly number[], kind: 'move' | 'rotate'): number[] =>
    bones.flatMap((bone) => channelsOfKind(rig, bone, kind));
  const chain = [...of(slides(limb) ? limb.bones : [], 'move'), ...of(limb.bones, 'rotate')];
  const end = of(hasEndBone(limb) ? [limb.end] : [], 'rotate');
  const followers = [...of(limb.followers, 'move'), ...of(limb.followers, 'rotate')];
  return isDetached(limb)
    ? [...of([limb.end], 'move'), ...end, ...chain, ...followers]
    : [...chain, ...end, ...followers];
}

/** Where a limb's hand or foot is: the goal that pins it while the body moves. */
export function presentGoal(rig: Rig, limb: Limb, pose: PoseValues): Required<Pick<LimbGoal, 'position' | 'rotation'>> {
  const poser = new Poser(rig, pose);
  return { position: poser.point(endPoint(limb)), rotation: poser.rotation(limb.end) };
}

/**
 * Limb inverse kinematics, in the joints' own channels. During a drag, pass the pose that the drag began with.
 * @example setChangedValues(sequence, frame, solveLimb(rig, limb, sampleFrame(sequence, frame), { position }))
 */
export function solveLimb(rig: Rig, limb: Limb, pose: PoseValues, goal: LimbGoal): ChannelValues {
  const poser = new Poser(rig, pose);
  reachFor(poser, limb, goal);
  return pickValues(poser.values, reachChannels(rig, limb));
}
