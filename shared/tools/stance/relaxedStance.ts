import { setChangedOwnValues } from '../../edit/layerPose.ts';
import { restoreLinks } from '../../edit/link.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { limbsOfKind } from '../../model/rig/limb.ts';
import type { ChannelValues, Rig } from '../../model/rig/rig.ts';
import { allChannels, pickValues } from '../../model/rig/structure.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { HAND_SHAPES, handsOf, shapedHand } from './handShapes.ts';
import { type ArmPose, placeArm } from './placeArm.ts';

const HANGING_ARM: ArmPose = { forward: -3, outward: 11, elbow: 16, inward: 10 };

/** Standing at ease, whatever pose the rig was modelled in: the arms hang, and fingers curl a little. */
export function relaxedStance(rig: Rig): ChannelValues {
  const poser = new Poser(rig);
  // The mannequin's arms hang at rest, and its numbers start from 0 as they do in MANEDIT.
  if (rig.look.kind !== 'mannequin') for (const arm of limbsOfKind(rig, 'arm')) placeArm(poser, arm, HANGING_ARM);
  const fingers = handsOf(rig).flatMap((arm) => [...shapedHand(rig, arm, HAND_SHAPES.Relaxed)]);
  return new Map([...pickValues(poser.values, allChannels(rig)), ...fingers]);
}

/** Puts a sequence from `newSequence` in the relaxed stance. */
export function inRelaxedStance(sequence: Sequence): Sequence {
  const target = { layer: null, frame: 0, whole: true };
  return restoreLinks(sequence, setChangedOwnValues(sequence, target, relaxedStance(sequence.rig)));
}
