import { wrap } from '@manikin/shared/base/math/scalar';
import {
  addHold,
  changeHold,
  type HeldJoint,
  heldJointName,
  removeHolds,
  slideHold,
  targetName,
  usualSpan,
  usualTarget,
} from '@manikin/shared/edit/holds';
import { type Hold, isFoothold } from '@manikin/shared/model/sequence/hold';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { selectHold } from '../../editor/selectedHold.ts';
import type { FrameSpan, SpanRow } from '../../editor/spanRows.ts';

function spanOf({ rig, frameCount, props }: Sequence, hold: Hold): FrameSpan {
  const { target, easeIn, easeOut } = hold;
  const start = Math.round(hold.start);
  const end = Math.min(Math.round(hold.end), start + frameCount - 1);
  const name = target.kind === 'prop' ? props[target.prop].name : targetName(rig, target);
  return {
    start: wrap(start, frameCount),
    end: wrap(end, frameCount),
    label: isFoothold(rig, hold) ? undefined : `to ${name}`,
    eases: [easeIn, easeOut],
  };
}

/** A hold's frames need not be whole, so it is changed by as much as its bar was. */
function withBarAt(sequence: Sequence, index: number, to: FrameSpan): Sequence {
  const { frameCount, holds } = sequence;
  const from = spanOf(sequence, holds[index]);
  const grown = wrap(to.end - to.start, frameCount) - wrap(from.end - from.start, frameCount);
  if (grown === 0) return slideHold(sequence, index, to.start - from.start);
  const { start, end } = holds[index];
  const earlier = to.end === from.end ? grown : from.start - to.start;
  return changeHold(sequence, index, { start: start - earlier, end: end - earlier + grown });
}

function holdRow({ rig }: Sequence, { limb, joint }: HeldJoint): SpanRow {
  const indicesIn = ({ holds }: Sequence): number[] =>
    [...holds.keys()].filter((index) => holds[index].limb === limb && holds[index].joint === joint);
  return {
    id: `hold-${limb}-${joint}`,
    label: `${heldJointName(rig, { limb, joint })} hold`,
    noun: 'hold',
    colour: rig.limbs[limb].side,
    spans: (sequence) => indicesIn(sequence).map((index) => spanOf(sequence, sequence.holds[index])),
    added: (sequence, { start }) =>
      addHold(sequence, { limb, joint, target: usualTarget(rig, { limb, joint }), ...usualSpan(sequence, start) }),
    moved: (sequence, bar, span) => withBarAt(sequence, indicesIn(sequence)[bar], span),
    removed(sequence, bar): Sequence {
      const unwanted = indicesIn(sequence)[bar];
      return removeHolds(sequence, (_, index) => index === unwanted);
    },
    picked: (sequence, bar) => selectHold(indicesIn(sequence)[bar]),
    menu: ['holds.edit', 'holds.key', 'holds.retake'],
  };
}

/** A row of bars for each joint that has holds. */
export function holdRows(sequence: Sequence): SpanRow[] {
  return [...sequence.rig.limbs.keys()]
    .flatMap((limb) => (['end', 'middle'] as const).map((joint) => ({ limb, joint })))
    .filter(({ limb, joint }) => sequence.holds.some((hold) => hold.limb === limb && hold.joint === joint))
    .map((held) => holdRow(sequence, held));
}
