import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { contactsOf, setContacts } from '@manikin/shared/tools/feet/contacts';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import type { SpanRow } from '../../editor/spanRows.ts';
import { measuredSequence } from './measured.ts';

function shownContacts(sequence: Sequence): ReturnType<typeof contactsOf> {
  const measured = measuredSequence();
  return sequence.contacts ?? (measured?.frameCount === sequence.frameCount ? contactsOf(measured) : []);
}

/** A row of contact bars for each leg. */
export function contactRows({ rig }: Sequence): SpanRow[] {
  return legsOf(rig).map((leg) => {
    const limb = rig.limbs.indexOf(leg);
    return {
      id: `contact${limb}`,
      label: `${leg.name.replace(/ leg$/, '')} contact`,
      noun: 'contact',
      colour: leg.side,
      spans: (sequence) => shownContacts(sequence).filter((contact) => contact.limb === limb),
      withSpans: (sequence, spans) => setContacts(sequence, limb, spans),
      menu: ['feet.findContacts', 'feet.lock'],
    };
  });
}
