import { InputError } from '../../base/errors.ts';
import { ORIGIN, type Placement, placedPoint } from '../../base/math/placement.ts';
import { fromAxisAngle } from '../../base/math/quaternion.ts';
import { lerp } from '../../base/math/scalar.ts';
import { across, cross, length, normalize, scale, subtract, type Vec3, ZERO } from '../../base/math/vector.ts';
import { correctionBy, correctionFrames, withCorrection, withoutLayersNamed } from '../../edit/correction.ts';
import { restOrigins } from '../../evaluate/kinematics/forward.ts';
import { longestBranches } from '../../evaluate/kinematics/longestBranches.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { rolesOf } from '../../evaluate/kinematics/roles.ts';
import { sampleLayers } from '../../evaluate/layers.ts';
import { placementAtFrame } from '../../evaluate/path.ts';
import type { BonePoint, Rig } from '../../model/rig/rig.ts';
import type { Skin } from '../../model/rig/skin.ts';
import { boneLabel, channelsOfKind, limbOf, lineage, subtree } from '../../model/rig/structure.ts';
import { loops, type Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime, intervalCount } from '../../model/sequence/time.ts';
import { fleshOf } from '../weight/flesh.ts';
import { lagBehind } from './spring.ts';

export interface FollowOptions {
  /** The topmost bone that trails. All below it do too, but for fingers. */
  readonly bone: number;
  /** In ms: how far the tip of the chain runs behind. */
  readonly delay: number;
  /** From 0, which settles at once, to 1, which swings past and back. */
  readonly bounce: number;
  /** The share of the result that is added. */
  readonly amount: number;
}

/** As a share of the damping that just stops a spring from overshooting: with no bounce, and with all of it. */
const DAMPING = [1, 0.35] as const;
/** In radians: the most that the whole chain gives way, and any one joint. */
const MAX_SWING = { chain: 1.6, joint: 0.7 };
/** In metres. */
const MIN_LENGTH = 1e-4;

/** The bones that trail when one is chosen, parents first. */
export function trailingBones(rig: Rig, top: number): number[] {
  const isFinger = (bone: number): boolean => {
    const limb = limbOf(rig, bone);
    const above = lineage(rig, bone).slice(1);
    return limb?.kind === 'arm' && above.includes(limb.end) && lineage(rig, limb.end).includes(top);
  };
  return subtree(rig, top).filter((bone) => channelsOfKind(rig, bone, 'rotate').length > 0 && !isFinger(bone));
}

/** The far end of a bone: the next joint, or else the far side of its flesh. Undefined for a marker that carries nothing. */
function tipOf(rig: Rig, skin: Skin, bone: number): BonePoint | undefined {
  const { next } = longestBranches(rig)[bone];
  // Below a hand are fingers, or something that it holds.
  const isHand = limbOf(rig, bone)?.end === bone && fleshOf(rig, skin).length > 0 && limbOf(rig, bone)?.kind === 'arm';
  const reaches = next >= 0 && length(subtract(restOrigins(rig)[next], restOrigins(rig)[bone])) > MIN_LENGTH;
  if (reaches && !isHand) return { bone, point: rig.bones[next].translation };
  const flesh = fleshOf(rig, skin).find((each) => each.bone === bone);
  return flesh && { bone, point: scale(flesh.centre, 2) };
}

export function followLayerName(rig: Rig, bone: number): string {
  return `Follow-through: ${boneLabel(rig, bone)}`;
}

/**
 * Makes a chain of bones trail what carries it, on a layer that replaces any made before for the same bone. A loop is
 * run until it has settled, so its end meets its start.
 * @throws InputError if the bone cannot trail.
 */
export function followThrough(original: Sequence, skin: Skin, options: FollowOptions): Sequence {
  const { rig } = original;
  const { pelvis } = rolesOf(rig);
  if (options.bone < 0) throw new InputError('Choose the bone at the top of a tail, an ear or an arm.');
  if (lineage(rig, pelvis).includes(options.bone)) {
    throw new InputError(`${boneLabel(rig, options.bone)} carries the whole figure, and has nothing to trail.`);
  }
  const tips = trailingBones(rig, options.bone).flatMap((bone) => tipOf(rig, skin, bone) ?? []);
  if (tips.length === 0) throw new InputError(`${boneLabel(rig, options.bone)} has nothing below it that could swing.`);
  const name = followLayerName(rig, options.bone);
  const sequence = withoutLayersNamed(original, name);
  if (intervalCount(sequence) === 0 || options.delay <= 0) return sequence;

  const frames = correctionFrames(sequence);
  const before = frames.map((frame) => sampleLayers(sequence, frame));
  const poses = before.map((pose) => pose.slice());
  const places = frames.map((frame) => placementAtFrame(sequence, frame));
  const poser = new Poser(rig);
  const hips = poses.map((pose, at) => placedPoint(places[at], poser.load(pose).origin(Math.max(pelvis, 0))));
  const depth = Math.max(
    ...tips.map(({ bone }) => lineage(rig, bone).filter((above) => tips.some((tip) => tip.bone === above)).length),
  );
  const spring = { delay: options.delay, damping: lerp(...DAMPING, options.bounce) };
  const course = {
    times: frames.map((frame) => frameToTime(sequence, frame)),
    carrier: hips,
    lapTurn: loops(sequence) ? places[places.length - 1].heading - places[0].heading : null,
  };
  const maxSwing = Math.min(MAX_SWING.joint, MAX_SWING.chain / depth);
  const unturned = ({ heading }: Placement, move: Vec3): Vec3 => placedPoint({ ...ORIGIN, heading: -heading }, move);

  // Each bone trails the one above as that has just been left, which sends a wave down the chain. It takes
  // only its share of the lag: stiffer springs that each took all of theirs would jerk at every footfall.
  for (const tip of tips) {
    const targets = poses.map((pose, at) => placedPoint(places[at], poser.load(pose).point(tip)));
    for (const [at, lag] of lagBehind(targets, course, spring).entries()) {
      const rod = subtract(poser.load(poses[at]).point(tip), poser.origin(tip.bone));
      const aside = length(rod) > MIN_LENGTH ? across(unturned(places[at], lag), normalize(rod)) : ZERO;
      if (length(aside) === 0) continue;
      const angle = maxSwing * Math.tanh(length(aside) / length(rod) / depth / maxSwing);
      poser.turn(tip.bone, fromAxisAngle(normalize(cross(rod, aside)), angle), rod);
      poses[at].set(poser.values);
    }
  }
  const scaled = (at: number): Float64Array =>
    poses[at].map((value, channel) => lerp(before[at][channel], value, options.amount));
  return withCorrection(
    sequence,
    name,
    correctionBy(sequence, (_, at) => [before[at], scaled(at)]),
  );
}
