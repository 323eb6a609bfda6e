import { rotate } from '@manikin/shared/base/math/quaternion';
import { tilted, yawBy } from '@manikin/shared/base/math/stageTurns';
import { add } from '@manikin/shared/base/math/vector';
import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { sampleFrame } from '@manikin/shared/evaluate/sample';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { figureBone } from '@manikin/shared/model/rig/figure';
import { limbsOfKind, outward } from '@manikin/shared/model/rig/limb';
import type { Side } from '@manikin/shared/model/rig/rig';
import { createSequence, type SequenceFields } from '@manikin/shared/model/sequence/create';
import { periodOf, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { curveThrough } from '@manikin/shared/tools/gait/curveThrough';
import { Foot } from '@manikin/shared/tools/gait/foot';
import { cached, keyLimb, keyTrunk } from '@manikin/shared/tools/gait/keyMotion';
import { placeArm } from '@manikin/shared/tools/stance/placeArm';

/** How the figure stands at the start of every sample but the gaits, so that they join. Metres and degrees. */
const STANDING = {
  body: { hipHeight: 0.963, lean: 1, roll: 0, yaw: 0 },
  arm: { forward: -2, outward: 6, elbow: 14, inward: 12 },
  /** `x` and `yaw` are outward, for either foot. */
  foot: { x: 0.105, z: 0, lift: 0, yaw: 8, pitch: 0 },
};

/** For each quantity, its values by frame. It starts as it is in STANDING, and eases from each value to the next. */
type Lines<Part extends keyof typeof STANDING> = {
  readonly [Name in keyof (typeof STANDING)[Part]]?: Readonly<Record<number, number>>;
};

/** A motion of the classic figure, written as an animator thinks of it: the hips, the arms and the footprints. */
export interface Score extends SequenceFields {
  readonly body: Lines<'body'>;
  readonly arms: Readonly<Record<Side, Lines<'arm'>>>;
  readonly feet?: Readonly<Record<Side, Lines<'foot'>>>;
}

interface Played<Values> {
  readonly at: (frame: number) => Values;
  readonly keyFrames: number[];
}

function play<Values extends Record<string, number>>(
  standing: Values,
  lines: Partial<Record<keyof Values, Readonly<Record<number, number>>>>,
  period: number,
): Played<Values> {
  const curves = Object.entries(standing).map(([name, value]) => {
    const points = Object.entries({ 0: value, ...lines[name] }).map(([frame, each]) => [Number(frame), each] as const);
    return { name, points, curve: curveThrough(points, period) };
  });
  return {
    at: (frame) => Object.fromEntries(curves.map(({ name, curve }) => [name, curve(frame)])) as Values,
    keyFrames: curves.flatMap(({ points }) => points.map(([frame]) => frame)),
  };
}

/** Turns a score into ordinary keys, with the legs solved so that the feet stay on their footprints. */
export function perform({ body, arms, feet, ...fields }: Score): Sequence {
  const rig = CLASSIC_RIG;
  const blank = createSequence(rig, fields);
  const period = periodOf(blank);
  const trunk = play(STANDING.body, body, period);
  const gestures = limbsOfKind(rig, 'arm').map((arm) => ({
    arm,
    ...play(STANDING.arm, arms[arm.side === 'left' ? 'left' : 'right'], period),
  }));
  const poseAt = cached((frame) => {
    const poser = new Poser(rig);
    const { hipHeight, lean, roll, yaw } = trunk.at(frame);
    poser.turn(rig.body, tilted(lean, roll, yaw));
    poser.move(rig.body, [0, hipHeight - poser.origin(figureBone('pelvis'))[1], 0]);
    for (const { arm, at } of gestures) placeArm(poser, arm, at(frame));
    return poser.values;
  });

  let sequence = keyTrunk(blank, { poseAt, keyFrames: trunk.keyFrames, tolerance: Infinity });
  for (const { arm, keyFrames } of gestures)
    sequence = keyLimb(sequence, arm, { poseAt, keyFrames, tolerance: [0.01, 0.01] });
  for (const leg of legsOf(rig)) {
    const { at, keyFrames } = play(STANDING.foot, feet?.[leg.side === 'left' ? 'left' : 'right'] ?? {}, period);
    const [foot, keyed] = [new Foot(rig, leg), sequence];
    // The leg is solved under the body as that is keyed, so that the body's small errors do not reach the floor.
    const standingOn = (frame: number): Float64Array => {
      const { x, z, lift, pitch, yaw: toeOut } = at(frame);
      const [yaw, poser] = [outward(leg) * toeOut, new Poser(rig, sampleFrame(keyed, frame))];
      const rolled = rotate(yawBy(yaw), [0, foot.heightAt(pitch, 0), foot.rolledAt(pitch)]);
      foot.place(poser, { ankle: add([outward(leg) * x, lift, z], rolled), yaw, pitch, flex: 0 });
      return poser.values;
    };
    sequence = keyLimb(keyed, leg, { poseAt: standingOn, keyFrames, tolerance: [0.0004, 0.01] });
  }
  return sequence;
}
