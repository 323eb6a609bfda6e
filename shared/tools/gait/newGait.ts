import { InputError } from '../../base/errors.ts';
import { range } from '../../base/math/scalar.ts';
import { distance } from '../../base/math/vector.ts';
import { setLinked } from '../../edit/link.ts';
import { mapTracks } from '../../edit/tracks.ts';
import { shortfall } from '../../evaluate/hipDrop.ts';
import { limbShape } from '../../evaluate/kinematics/limbShape.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { sampleFrame } from '../../evaluate/sample.ts';
import { DEFAULT_FRAME_RATE } from '../../model/project/project.ts';
import { isClassic } from '../../model/rig/classic.ts';
import type { Limb, Rig } from '../../model/rig/rig.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { valueAt } from '../../model/sequence/curve.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { denseTrack } from '../../model/sequence/trackEdits.ts';
import { legsOf, requireLegs, sizeOf } from '../feet/legs.ts';
import { lockFeet } from '../feet/lockFeet.ts';
import { faultOf } from '../feet/slip.ts';
import { Foot, type FootPose } from './foot.ts';
import { cached, keyFoot, keyLimb, keyTrunk } from './keyMotion.ts';
import { feasibleGait, type GaitSettings, isFourLegged } from './settings.ts';
import { dutyOf, footCycle } from './stride.ts';
import { STYLES } from './styles.ts';
import { maneditTiming, timingAtRate } from './timing.ts';
import { armsOf, outward, poseUpperBody } from './upperBody.ts';

/** The share of its length to which a leg is stretched. */
const MOST_STRETCH = 0.997;
/** An animal stands with bent legs, and stretches them only so much further. */
const MOST_PAST_REST = 1.08;
/** In degrees. */
const TOE_OUT = 5;
/** The least frames in a stance, and how closely a planted sole is keyed in metres, for each try. */
const TRIES = [
  [4, 0.0009],
  [14, 0.002],
  [14, 0.0009],
  [22, 0.0006],
  [34, 0.0003],
];

/** A try is good when slip and sinking are under this share of their targets. */
const GOOD_ENOUGH = 0.85;
/** In ms. A longer stance gets frames as close together as one of this length. */
const MAX_STANCE_TIME = 400;

interface Step {
  readonly foot: Foot;
  /** The phase of the cycle at which it lands. */
  readonly landing: number;
  readonly poseAt: (phase: number) => FootPose;
  /** How far the body must come down for the leg to reach, in metres. */
  readonly drop: number;
}

/** Plans one leg's step, with its footprint as far forward or back as lets the body ride highest. */
function planStep(sequence: Sequence, settings: GaitSettings, duty: number, leg: Limb, bodies: readonly Poser[]): Step {
  const { rig, speed, duration } = sequence;
  const rest = new Poser(rig);
  const foot = new Foot(rig, leg);
  const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const centre = [0, 1, 2].map((axis) => mean(legsOf(rig).map(({ bones }) => rest.origin(bones[0])[axis])));
  const isFore = isFourLegged(rig) && rest.origin(leg.bones[0])[2] > centre[2];
  const landing = ((leg.side === 'left' ? 0.5 : 0) + (isFore ? STYLES[settings.style].foreLag : 0)) % 1;
  const cycle = footCycle(rig, settings, (speed * duration) / 1e6, duty);
  const placed =
    (z: number) =>
    (phase: number): FootPose => {
      const pose = cycle(phase - landing);
      const yaw = isFourLegged(rig) ? 0 : outward(leg) * TOE_OUT;
      return { ...pose, x: centre[0] + (outward(leg) * settings.stepWidth) / 2000, z: z + pose.z, yaw };
    };

  const hips = bodies.map((body) => body.origin(leg.bones[0]));
  const ankles = bodies.map((_, index) => foot.ankle(placed(0)(index / bodies.length)));
  const restLength = distance(rest.origin(leg.bones[0]), foot.restAnkle);
  const legLength = Math.min(MOST_STRETCH * limbShape(rig, leg).reach, MOST_PAST_REST * restLength);
  const options = range(61).map((option) => {
    const z = mean(hips.map((hip) => hip[2])) + 0.01 * (option - 30) * sizeOf(rig);
    const drops = ankles.map(([x, y, along], index) => shortfall(hips[index], [x, y, along + z], legLength));
    return { z, drop: Math.max(...drops) };
  });
  const { z, drop } = options.reduce((best, next) => (next.drop < best.drop ? next : best));
  return { foot, landing, poseAt: placed(z), drop };
}

function keyGait(rig: Rig, settings: GaitSettings, frameRate: number, [stanceFrames, tolerance]: number[]): Sequence {
  const style = STYLES[settings.style];
  const wanted = 120_000 / settings.cadence;
  const roughDuty = dutyOf(rig, settings, (settings.speed * wanted) / 1e6);
  const longest = Math.min(MAX_STANCE_TIME, roughDuty * wanted) / stanceFrames;
  const timing = (isClassic(rig) ? maneditTiming : timingAtRate)(wanted, longest, frameRate);
  const { frameCount } = timing;
  const duty = Math.round(roughDuty * frameCount) / frameCount;
  const blank = createSequence(rig, { name: style.name, type: 'split', speed: Math.round(settings.speed), ...timing });
  const upperBody = (phase: number, drop: number): Poser => {
    const poser = new Poser(rig);
    poseUpperBody(poser, settings, duty, phase);
    poser.move(rig.body, [0, -drop, 0]);
    return poser;
  };
  const bodies = range(48).map((index) => upperBody(index / 48, 0));
  const steps = legsOf(rig).map((leg) => planStep(blank, settings, duty, leg, bodies));
  // A person modelled with bent knees stands up to walk. An animal's legs are meant to be bent.
  const drop =
    Math.max(isFourLegged(rig) ? 0 : -Infinity, ...steps.map((step) => step.drop)) + style.crouch * sizeOf(rig);

  const evenly = (count: number): number[] => range(count).map((index) => Math.round((index * frameCount) / count));
  const poseAt = cached((frame) => upperBody(frame / frameCount, drop).values);
  const air = 0.016 * sizeOf(rig);
  let gait = keyTrunk(blank, { poseAt, keyFrames: evenly(8) });
  for (const arm of armsOf(rig)) gait = keyLimb(gait, arm, { poseAt, keyFrames: evenly(4), tolerance: [air, air] });
  for (const step of steps) {
    const keyFrames = [step.landing, step.landing + duty].map((phase) => Math.round(phase * frameCount) % frameCount);
    gait = keyFoot(gait, step.foot, (frame) => step.poseAt(frame / frameCount), {
      keyFrames,
      tolerance: [tolerance, air],
    });
  }
  return gait;
}

/** Whether the gait is good as it stands and, on the classic figure, also with the straight lines of a `.ROT` file. */
function holdsFeet(gait: Sequence): boolean {
  const { frameCount } = gait;
  const baked = (): Sequence =>
    mapTracks(gait, (track) => denseTrack(frameCount, (frame) => valueAt(track, frame, frameCount)));
  return faultOf(gait) < GOOD_ENOUGH && (!isClassic(gait.rig) || faultOf(baked()) < GOOD_ENOUGH);
}

/** The keys roll a foot over its heel and its tip. A rounded sole needs holds to roll over all that is between. */
function withHeldSoles(gait: Sequence): Sequence {
  try {
    return lockFeet(gait);
  } catch (error) {
    if (error instanceof InputError) return gait;
    throw error;
  }
}

/** Links the limbs whose two sides are alike enough for one to stand in for the other. */
function linkAlike(gait: Sequence): Sequence {
  const { rig, frameCount } = gait;
  const keepsPose = (linked: Sequence, limbs: readonly Limb[], tolerance: number): boolean =>
    limbs.length > 0 &&
    range(8).every((eighth) => {
      const [a, b] = [gait, linked].map((each) => new Poser(rig, sampleFrame(each, (eighth * frameCount) / 8)));
      return limbs.every(({ end }) => distance(a.origin(end), b.origin(end)) < tolerance * sizeOf(rig));
    });
  return (['arm', 'leg'] as const).reduce((result, kind) => {
    const linked = setLinked(result, kind, true);
    const limbs = rig.limbs.filter((limb) => limb.kind === kind);
    // Feet that slip either way will be keyed again, or held.
    const keepsFeet = (): boolean => faultOf(result) >= 1 || faultOf(linked) < Math.max(GOOD_ENOUGH, faultOf(result));
    const isAlike = keepsPose(linked, limbs, 0.03) && (kind === 'arm' || keepsFeet());
    return isAlike ? linked : result;
  }, gait);
}

/**
 * A walk, run or sneak as ordinary keys, with locked feet. It lasts whole frames at the rate, starts as the right foot lands, and its limbs are linked
 * if the rig's two sides are alike. Settings that the rig cannot do are replaced by those of `feasibleGait`.
 * @throws InputError if the rig has no legs.
 */
export function newGait(rig: Rig, wanted: GaitSettings, frameRate: number = DEFAULT_FRAME_RATE): Sequence {
  requireLegs(rig);
  const settings = feasibleGait(rig, wanted);
  const tryGait = (index: number): Sequence => {
    const keyed = linkAlike(keyGait(rig, settings, frameRate, TRIES[index]));
    const gait = rig.look.kind === 'mannequin' ? keyed : withHeldSoles(keyed);
    return index === TRIES.length - 1 || holdsFeet(gait) ? gait : tryGait(index + 1);
  };
  // The straight lines of a .ROT never hold a foot on so few frames.
  return tryGait(isClassic(rig) ? 1 : 0);
}
