import { Poser } from '@manikin/shared/evaluate/kinematics/poser';
import { HUMAN_RIG } from '@manikin/shared/model/rig/human';
import { limbsOfKind } from '@manikin/shared/model/rig/limb';
import { subtree } from '@manikin/shared/model/rig/structure';
import { createSequence } from '@manikin/shared/model/sequence/create';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { Curve, EMPTY_TRACK } from '@manikin/shared/model/sequence/track';
import { trackFromKeys } from '@manikin/shared/model/sequence/trackEdits';
import { HAND_SHAPES, shapedHand } from '@manikin/shared/tools/stance/handShapes';
import { type ArmPose, placeArm } from '@manikin/shared/tools/stance/placeArm';
import { relaxedStance } from '@manikin/shared/tools/stance/relaxedStance';

const FRAMES = 60;

function raised(elbow: number): ArmPose {
  return { forward: 18, outward: 66, elbow, inward: -72 };
}

/** The right arm by frame. Before and after these, it hangs. */
const ARM: readonly (readonly [frame: number, pose: ArmPose])[] = [
  [7, { forward: 14, outward: 30, elbow: 84, inward: -20 }],
  [15, raised(112)],
  [22, raised(72)],
  [29, raised(114)],
  [36, raised(72)],
  [43, raised(108)],
  [52, { forward: 10, outward: 26, elbow: 62, inward: -14 }],
];

/** A greeting with the right arm alone, to play over anything else. */
export function waveSample(): Sequence {
  const rig = HUMAN_RIG;
  const [arm] = limbsOfKind(rig, 'arm').filter(({ side }) => side === 'right');
  const poser = new Poser(rig);
  for (const [channel, value] of relaxedStance(rig)) poser.set(channel, value);
  const standing = poser.values.slice();
  for (const [channel, value] of shapedHand(rig, arm, HAND_SHAPES.Open)) poser.set(channel, value);
  const waving = ARM.map(([frame, pose]) => {
    placeArm(poser, arm, pose);
    return { frame, values: poser.values.slice() };
  });
  const poses = [{ frame: 0, values: standing }, ...waving, { frame: FRAMES, values: standing }];
  const tracks = rig.channels.map((_, channel) => {
    const keys = poses.map(({ frame, values }) => ({ frame, value: Math.round(values[channel]), curve: Curve.smooth }));
    if (keys.some(({ value }) => value !== keys[0].value)) return trackFromKeys(keys);
    return keys[0].value === 0 ? EMPTY_TRACK : trackFromKeys([keys[0]]);
  });
  const timing = { type: 'once', frameCount: FRAMES + 1, duration: (1000 * FRAMES) / 30 } as const;
  return createSequence(rig, { name: 'Wave', ...timing, tracks, priority: -1, parts: subtree(rig, arm.root) });
}
