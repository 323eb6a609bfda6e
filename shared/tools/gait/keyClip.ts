import { moveBetween } from '../../base/math/placement.ts';
import { fromAxisAngle } from '../../base/math/quaternion.ts';
import { clamp, range } from '../../base/math/scalar.ts';
import { UP } from '../../base/math/vector.ts';
import { withPath } from '../../edit/path.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { placementAt } from '../../evaluate/path.ts';
import { endPoint } from '../../model/rig/limb.ts';
import type { Limb } from '../../model/rig/rig.ts';
import { createSequence } from '../../model/sequence/create.ts';
import type { Hold } from '../../model/sequence/hold.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { withHolds } from '../../model/sequence/trackLayout.ts';
import { USUAL_FOOTSTEPS } from '../footsteps/footsteps.ts';
import { cached, keyLimb, keyTrunk } from './keyMotion.ts';
import type { Poses } from './perform.ts';
import type { Physique } from './physique.ts';
import type { Plan } from './plan.ts';

/** In metres at size 1: how closely keys follow the hips, a sole on the floor, and anything in the air. */
const TOLERANCE = { hips: 0.0012, onFloor: 0.0016, inAir: 0.008 };

/** The pose at any beat, on a smooth curve through those of whole beats. */
function between(poses: Poses, beat: number): Float64Array {
  const whole = Math.floor(beat);
  const t = beat - whole;
  if (t === 0) return poses(whole);
  const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => poses(whole + offset));
  // Catmull and Rom's spline.
  return b.map(
    (value, at) =>
      value +
      0.5 *
        t *
        (c[at] - a[at] + t * (2 * a[at] - 5 * value + 4 * c[at] - d[at] + t * (3 * (value - c[at]) + d[at] - a[at]))),
  );
}

/** The most that a planted sole is raised, in metres at size 1. */
const MAX_RAISE = 0.003;

/**
 * An engine joins a clip's frames with straight lines, which dips a foot whose leg moves quickly. This is half of the
 * worst dip between two beats, in metres. A foot that is planted so much higher is as far over the floor as under it.
 */
function halfDip({ rig, size }: Physique, { clock }: Plan, poses: Poses, leg: Limb, from: number, to: number): number {
  const poser = new Poser(rig);
  const ankleIn = (pose: Float64Array): number => poser.load(pose).point(endPoint(leg))[1];
  const dips = range(clock.split > 1 ? 0 : to - from).map((index) => {
    const [before, after] = [poses(from + index), poses(from + index + 1)];
    return (ankleIn(before) + ankleIn(after)) / 2 - ankleIn(before.map((value, at) => (value + after[at]) / 2));
  });
  return Math.min(Math.max(0, ...dips) / 2, MAX_RAISE * size);
}

/** A hold for each plant that lies in the clip. */
function footholds(body: Physique, plan: Plan, poses: Poses, sequence: Sequence): Hold[] {
  const { beats, loops, clock } = plan;
  const origin = plan.path(0);
  return body.legs.flatMap(({ limb }, leg) =>
    plan.plants[leg].flatMap(({ land, leave, print }, index, plants): Hold[] => {
      const stays = land < 0 && leave > beats;
      if (loops ? !stays && (land < 0 || land >= beats) : leave < 0 || land > beats) return [];
      const [start, end] = loops && !stays ? [land, leave] : [Math.max(land, 0), Math.min(leave, beats)];
      const anchor = Math.round(start + 0.35 * (end - start));
      const { x, z, heading } = moveBetween(
        placementAt(sequence, (1000 * anchor) / clock.rate),
        moveBetween(origin, print),
      );
      const ease = (span: number): number => clock.split * clamp(span, 0, beats);
      return [
        {
          limb: body.rig.limbs.indexOf(limb),
          joint: 'end',
          target: { kind: 'ground' },
          anchor: {
            position: [x, halfDip(body, plan, poses, limb, start, end), z],
            rotation: fromAxisAngle(UP, heading),
          },
          start: clock.split * start,
          end: clock.split * end,
          anchorFrame: clock.split * anchor,
          easeIn: start === land ? ease(land - (plants[index - 1]?.leave ?? land)) : 0,
          easeOut: end === leave ? ease((plants[index + 1]?.land ?? leave) - leave) : 0,
          lift: 0,
          keepsSwing: true,
        },
      ];
    }),
  );
}

/** A performed plan as a sequence: sparse keys, its path, and a hold for each step. */
export function keyClip(body: Physique, plan: Plan, poses: Poses, name: string): Sequence {
  const { rig, size } = body;
  const { beats, loops, clock } = plan;
  const frames = beats * clock.split;
  const blank = createSequence(rig, {
    name,
    type: loops ? 'cycle' : 'once',
    frameCount: loops ? frames : frames + 1,
    duration: (1000 * beats) / clock.rate,
    footsteps: USUAL_FOOTSTEPS,
  });
  const path = range(frames + 1).map((frame) => moveBetween(plan.path(0), plan.path(frame / clock.split)));
  const motion = { poseAt: cached((frame) => between(poses, frame / clock.split)), grid: clock.split };
  const [hips, onFloor, inAir] = [TOLERANCE.hips, TOLERANCE.onFloor, TOLERANCE.inAir].map((each) => each * size);
  const quarters = range(4).map((quarter) => clock.split * Math.round((quarter * beats) / 4));

  let sequence = keyTrunk(withPath(blank, path), { ...motion, keyFrames: quarters, tolerance: hips });
  for (const limb of rig.limbs) {
    const plants = plan.plants[body.legs.findIndex((leg) => leg.limb === limb)];
    const edges = plants?.flatMap(({ land, leave }) => [land, leave]).filter((beat) => beat > 0 && beat < beats);
    const keyFrames = edges?.length ? edges.map((beat) => clock.split * beat) : quarters;
    sequence = keyLimb(sequence, limb, { ...motion, keyFrames, tolerance: [plants ? onFloor : inAir, inAir] });
  }
  return withHolds(
    sequence,
    footholds(body, plan, poses, sequence).map((item) => ({ item, tracks: [] })),
  );
}
