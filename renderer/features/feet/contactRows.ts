import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { contactsOf, setContacts } from '@manikin/shared/tools/feet/contacts';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import type { FrameSpan, SpanRow } from '../../editor/spanRows.ts';
import { measuredSequence } from './measured.ts';

function shownContacts(sequence: Sequence): ReturnType<typeof contactsOf> {
  const measured = measuredSequence();
  return sequence.contacts ?? (measured?.frameCount === sequence.frameCount ? contactsOf(measured) : []);
}

/** A row of contact bars for each leg. */
export function contactRows({ rig }: Sequence): SpanRow[] {
  return legsOf(rig).map((leg) => {
    const limb = rig.limbs.indexOf(leg);
    const spans = (sequence: Sequence): FrameSpan[] => shownContacts(sequence).filter((each) => each.limb === limb);
    return {
      id: `contact${limb}`,
      label: `${leg.name.replace(/ leg$/, '')} contact`,
      noun: 'contact',
      colour: leg.side,
      spans,
      added: (sequence, span) => setContacts(sequence, limb, [...spans(sequence), span]),
      moved: (sequence, index, span) => setContacts(sequence, limb, spans(sequence).with(index, span)),
      removed: (sequence, index) => setContacts(sequence, limb, spans(sequence).toSpliced(index, 1)),
      menu: ['feet.findContacts', 'feet.lock'],
    };
  });
}
