import { InputError } from '@manikin/shared/base/errors';
import { applyEdit, type SequenceEdit } from '@manikin/shared/edit/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { beginGesture, type Gesture } from '../document.ts';
import { activeSequence, editActive } from '../selection.ts';
import { PlayButton } from './PlayButton.tsx';
import '../editor.css';

/** The active sequence as it was when the dialog opened. Its command is off while there is none. */
export function useOriginal(): Sequence {
  const [original] = useState(activeSequence);
  if (!original) throw new InputError('There is no sequence to change.');
  return original;
}

interface EditDialogProps<Options> {
  /** Also the name of the undo step. */
  readonly title: string;
  readonly original: Sequence;
  /** Compared by identity, so keep them in state. */
  readonly options: Options;
  /** May refuse with an InputError, which is shown in the dialog. */
  readonly edit: (sequence: Sequence, options: Options) => Sequence;
  /** A line about the result. */
  readonly describe?: (result: Sequence) => string;
  /** Takes the place of changing the active sequence. */
  readonly apply?: (result: Sequence) => void;
  readonly onApplied?: () => void;
  readonly action?: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

function attempt(original: Sequence, edit: SequenceEdit): Sequence | InputError {
  try {
    return applyEdit(original, edit);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Shows an edit in the viewport and the timeline as its options change. Enter applies it as one undo step. */
export function EditDialog<Options>(props: EditDialogProps<Options>): ReactNode {
  const { title, original, options, onClose } = props;
  const latest = useRef(props);
  latest.current = props;
  const previewed = useDeferredValue(options);
  const result = useMemo(
    () => attempt(original, (each) => latest.current.edit(each, previewed)),
    [original, previewed],
  );
  const gesture = useRef<Gesture>(null);
  useEffect(() => {
    gesture.current = beginGesture();
    return () => gesture.current?.cancel();
  }, []);
  useEffect(() => {
    gesture.current?.run(
      () =>
        result instanceof InputError || editActive(title, () => ({ ...result, id: original.id, name: original.name })),
    );
  }, [title, original, result]);

  const confirm = (): void => {
    const now = latest.current;
    const final = now.options === previewed ? result : attempt(original, (each) => now.edit(each, now.options));
    if (final instanceof InputError) return;
    gesture.current?.cancel();
    if (now.apply) now.apply(final);
    else editActive(title, () => final);
    now.onApplied?.();
    onClose();
  };
  const fields = useRef<HTMLDivElement>(null);
  // A field commits its text as Enter leaves it, and the dialog must render with that before it is applied.
  const onKeyDown = ({ key, target }: KeyboardEvent): void => {
    if (key === 'Enter' && target instanceof HTMLInputElement) setTimeout(confirm);
  };
  const focusFirstField = (element: HTMLDivElement | null): void => {
    if (element && !fields.current)
      element.querySelector<HTMLElement>('input:not(:disabled), button:not(:disabled)')?.focus();
    fields.current ??= element;
  };

  const isRefused = result instanceof InputError;
  const actions = (
    <>
      <span className="grow">
        <PlayButton />
      </span>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={isRefused} onClick={confirm}>
        {props.action ?? 'Apply'}
      </Button>
    </>
  );
  return (
    <Dialog title={title} width={288} beside onClose={onClose} onEnter={confirm} actions={actions}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears Enter from the fields inside it */}
      <div ref={focusFirstField} className="stack edit-fields" onKeyDown={onKeyDown}>
        {props.children}
      </div>
      <output className="edit-outcome" data-refused={isRefused}>
        {isRefused ? result.message : props.describe?.(result)}
      </output>
    </Dialog>
  );
}
