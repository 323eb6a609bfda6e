import { InputError } from '@manikin/shared/base/errors';
import { range } from '@manikin/shared/base/math/scalar';
import { movePass, removePass } from '@manikin/shared/edit/props';
import { carrierOf, carryStart } from '@manikin/shared/model/sequence/prop';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { selectProp } from '../../editor/selectedProp.ts';
import type { FrameSpan, SpanRow } from '../../editor/spanRows.ts';
import { carrierName } from './state.ts';

function carries({ rig, props, frameCount }: Sequence, index: number): FrameSpan[] {
  const prop = props[index];
  return range(prop.passes.length + 1).map((carry) => {
    const start = Math.min(carry === 0 ? 0 : Math.floor(carryStart(prop, carry)) + 1, frameCount - 1);
    const end = Math.max(Math.floor(prop.passes[carry]?.frame ?? frameCount - 1), start);
    return { start, end, label: carrierName(rig, carrierOf(prop, carry)) };
  });
}

function carryRow(name: string, index: number): SpanRow {
  return {
    id: `carry-${index}`,
    label: `${name} carrier`,
    noun: 'pass',
    colour: 'good',
    spans: (sequence) => carries(sequence, index),
    added(): never {
      throw new InputError('To pass a prop on, move the playhead and choose "Pass to" in the inspector.');
    },
    moved(sequence, carry, { start, end }): Sequence {
      const before = carries(sequence, index)[carry];
      const isLast = carry === sequence.props[index].passes.length;
      const taken = carry > 0 && start !== before.start ? movePass(sequence, index, carry - 1, start - 1) : sequence;
      return !isLast && end !== before.end ? movePass(taken, index, carry, end) : taken;
    },
    removed: (sequence, carry) => removePass(sequence, index, Math.max(carry - 1, 0)),
    picked: () => selectProp(index),
  };
}

/** For each prop that changes hands, a bar for each carrier. */
export function carryRows({ props }: Sequence): SpanRow[] {
  return props.flatMap(({ name, passes }, index) => (passes.length > 0 ? carryRow(name, index) : []));
}
