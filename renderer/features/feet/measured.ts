import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { contactsOf } from '@manikin/shared/tools/feet/contacts';
import { footprintsOf } from '@manikin/shared/tools/feet/footprints';
import { fleetingStore, onEditorChange } from '../../editor/createStore.ts';
import { useDocument } from '../../editor/document.ts';
import { shownPanel } from '../../editor/layout.ts';
import { activeSequence } from '../../editor/selection.ts';

/**
 * Up to this many frames, the feet are measured all through a drag. A longer sequence, or one with holds to solve, waits for the pointer to rest, or
 * with the Feet panel hidden for the drag to end.
 */
const LIVE_FRAMES = 500;
/** Past this many, measuring would hold the editor up for a noticeable time, so it waits to be asked. */
const AUTOMATIC_FRAMES = 10_000;
/** In ms. */
const LIVE_DELAY = 60;
const REST_DELAY = 250;

/** `asked` is the id of a very long sequence that is to be measured all the same. */
const useMeasured = fleetingStore<{ sequence?: Sequence; asked?: string }>({});

/** The active sequence as it was a moment ago. Its contacts, slip and footprints are remembered, and so cost nothing. */
export function measuredSequence(): Sequence | undefined {
  const { sequence } = useMeasured.getState();
  const active = activeSequence();
  return sequence?.id === active?.id && sequence?.rig === active?.rig ? sequence : undefined;
}

export function waitsToBeAsked(): boolean {
  const sequence = activeSequence();
  return (
    sequence !== undefined && sequence.frameCount > AUTOMATIC_FRAMES && useMeasured.getState().asked !== sequence.id
  );
}

export function askToMeasure(): void {
  useMeasured.setState({ asked: activeSequence()?.id });
}

export function followActiveSequence(): void {
  let seen: Sequence | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const measure = (): void => {
    timer = undefined;
    if (seen) {
      contactsOf(seen);
      footprintsOf(seen);
    }
    useMeasured.setState({ sequence: seen });
  };
  const follow = (): void => {
    const sequence = waitsToBeAsked() ? undefined : activeSequence();
    const isLive = !sequence || (sequence.frameCount <= LIVE_FRAMES && sequence.holds.length === 0);
    const isUnwatchedDrag = useDocument.getState().draft !== null && shownPanel('right')?.id !== 'feet';
    if (sequence === seen || (isUnwatchedDrag && !isLive)) return;
    seen = sequence;
    if (isLive && timer !== undefined) return;
    clearTimeout(timer);
    timer = setTimeout(measure, isLive ? LIVE_DELAY : REST_DELAY);
  };
  onEditorChange(follow);
  follow();
}
