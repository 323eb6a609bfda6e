import { plural } from '@manikin/shared/base/text';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { addTransition } from '@manikin/shared/tools/transitions/edit';
import { formatFrames } from '@manikin/shared/tools/transitions/frameList';
import { type Suggestion, unconnectedPairs } from '@manikin/shared/tools/transitions/suggest';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { currentProject, edit } from '../../editor/document.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field, Progress } from '../../ui/Layout.tsx';
import { graphSequences } from './state.ts';
import { suggest } from './suggest.ts';
import './graph.css';

/** With more sequences than this, every pair is too many to read. */
const MAX_FOR_ALL_PAIRS = 8;

type Pair = readonly [from: Sequence, to: Sequence];

/** One pair at a time, so that closing the dialog ends the work. The result has an entry for each pair that is done. */
function useSuggestions(pairs: readonly Pair[]): readonly Suggestion[][] {
  const [done, setDone] = useState<readonly Suggestion[][]>([]);
  useEffect(() => {
    if (done.length === pairs.length) return;
    let isWanted = true;
    suggest(...pairs[done.length]).then((found) => isWanted && setDone([...done, found]), notifyFailure);
    return () => {
      isWanted = false;
    };
  }, [pairs, done]);
  return done;
}

interface ScopedProps extends DialogProps {
  readonly pairs: readonly Pair[];
  readonly children: ReactNode;
}

function ScopedDialog({ pairs, children, onClose }: ScopedProps): ReactNode {
  const done = useSuggestions(pairs);
  const [unwanted, setUnwanted] = useState<readonly Suggestion[]>([]);
  const chosen = done.flat().filter((suggestion) => !unwanted.includes(suggestion));
  const isWorking = done.length < pairs.length;
  const add = (): void => {
    edit('Add suggested transitions', (project) =>
      chosen.map((each) => each.transition).reduce(addTransition, project),
    );
    onClose();
  };
  const actions = (
    <>
      {isWorking ? (
        <Progress label="Comparing poses" fraction={done.length / pairs.length} />
      ) : (
        <Button
          variant="quiet"
          disabled={pairs.length === 0}
          onClick={() => setUnwanted(chosen.length > 0 ? done.flat() : [])}
        >
          {chosen.length > 0 ? 'Choose none' : 'Choose all'}
        </Button>
      )}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={isWorking || chosen.length === 0} onClick={add}>
        Add {plural(chosen.length, 'transition')}
      </Button>
    </>
  );
  const rows = done.flatMap((suggestions, index) =>
    suggestions.map((suggestion) => {
      const { transition, pop, slip } = suggestion;
      const name = `${pairs[index][0].name} to ${pairs[index][1].name}`;
      const choose = (on: boolean): void =>
        setUnwanted(on ? unwanted.filter((other) => other !== suggestion) : [...unwanted, suggestion]);
      return (
        <tr key={`${name} ${transition.exits}`}>
          <td>
            <Toggle label={name} checked={!unwanted.includes(suggestion)} onChange={choose} />
          </td>
          <td className="truncate">{formatFrames(transition.exits)}</td>
          <td>{transition.entry}</td>
          <td>{transition.blend} ms</td>
          <td>{Math.round(pop)} mm</td>
          <td>{Math.round(slip)} mm</td>
        </tr>
      );
    }),
  );
  return (
    <Dialog title="Suggest transitions" width={620} onClose={onClose} actions={actions}>
      {children}
      <p className="muted">
        {pairs.length === 0
          ? 'These are all connected already. Delete a transition to have it suggested again.'
          : 'Pop is the furthest that a joint must move to meet the other pose. Slip is how far a planted foot slides.'}
      </p>
      {pairs.length > 0 && (
        <div className="graph-suggestions">
          <table className="numeric">
            <thead>
              <tr className="muted">
                {['Transition', 'Exits', 'Entry', 'Blend', 'Pop', 'Slip'].map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>{rows}</tbody>
          </table>
        </div>
      )}
    </Dialog>
  );
}

export default function SuggestDialog({ onClose }: DialogProps): ReactNode {
  const [sequences] = useState(graphSequences);
  const isSmall = sequences.length <= MAX_FOR_ALL_PAIRS;
  const [only, setOnly] = useState(isSmall ? undefined : activeSequence());
  const pairs = useMemo(() => unconnectedPairs(currentProject(), sequences, only), [sequences, only]);
  const options = [
    { value: undefined, label: 'Every pair of sequences', disabled: !isSmall },
    ...sequences.map((value) => ({ value, label: `To and from ${value.name}` })),
  ];
  return (
    <ScopedDialog key={only?.id} pairs={pairs} onClose={onClose}>
      <Field label="Connect">
        <Select label="Connect" value={only} options={options} onChange={setOnly} />
      </Field>
    </ScopedDialog>
  );
}
