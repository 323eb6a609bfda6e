import {
  addHold,
  frameWithin,
  type HeldJoint,
  heldJointName,
  nearestBone,
  usualSpan,
  usualTarget,
} from '@manikin/shared/edit/holds';
import { hasPinnedFeet, pinFeet, unpinFeet } from '@manikin/shared/edit/pinFeet';
import { nearestProp } from '@manikin/shared/edit/propGrips';
import { kneeOf } from '@manikin/shared/model/rig/limb';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { jointOf, limbOf } from '@manikin/shared/model/rig/structure';
import { type Hold, type HoldTarget, isFoothold } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { notify } from '../../editor/notices.ts';
import { parkedFrame, usePlayback } from '../../editor/playback.ts';
import { selectHold } from '../../editor/selectedHold.ts';
import { activeSequence, editActive, selectedBone } from '../../editor/selection.ts';

/** In metres: a footprint that is further from the floor than this is worth a word. */
const OFF_FLOOR = 0.005;

export type TargetKind = HoldTarget['kind'];

/** The knee or elbow if its bone is selected, and the limb's end for any other of its bones. */
export function selectedJoint(rig: Rig): HeldJoint | undefined {
  const limb = limbOf(rig, selectedBone());
  if (!limb) return undefined;
  const isMiddle = limb.bones.length > 1 && selectedBone() === jointOf(rig, kneeOf(limb)) && kneeOf(limb) !== limb.end;
  return { limb: rig.limbs.indexOf(limb), joint: isMiddle ? 'middle' : 'end' };
}

function isOffFloor(rig: Rig, hold: Hold): boolean {
  return isFoothold(rig, hold) && Math.abs(hold.anchor.position[1]) > OFF_FLOOR;
}

export function targetOfKind(sequence: Sequence, held: HeldJoint, kind: TargetKind, frame: number): HoldTarget {
  if (kind === 'prop') return nearestProp(sequence, held, frame);
  return kind === 'bone' ? nearestBone(sequence, held, frame) : { kind };
}

/** Holds a joint where it is now: over the play range, or else from the playhead on. */
export function holdJoint(sequence: Sequence, held: HeldJoint, kind?: TargetKind): void {
  const { rig } = sequence;
  const span = usePlayback.getState().range ?? usualSpan(sequence, parkedFrame());
  const anchorFrame = frameWithin(sequence, span, parkedFrame());
  const target = kind ? targetOfKind(sequence, held, kind, anchorFrame) : usualTarget(rig, held);
  const name = heldJointName(rig, held);
  if (!editActive(`Hold ${name.toLowerCase()}`, (each) => addHold(each, { ...held, ...span, anchorFrame, target })))
    return;
  selectHold(sequence.holds.length);
  const hold = activeSequence()?.holds[sequence.holds.length];
  if (!hold || !isOffFloor(rig, hold)) return;
  const height = Math.round(1000 * hold.anchor.position[1]);
  notify(
    `${name} is held ${Math.abs(height)} mm ${height > 0 ? 'above' : 'below'} the floor, where it was. Pose ▸ Hold can put it on the floor.`,
  );
}

export function togglePins(sequence: Sequence): void {
  const frame = parkedFrame();
  if (hasPinnedFeet(sequence, frame)) editActive('Unpin feet', (each) => unpinFeet(each, frame));
  else editActive('Pin feet', (each) => pinFeet(each, frame, usePlayback.getState().range ?? undefined));
}
