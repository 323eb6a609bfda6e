import { formatCount } from '@manikin/shared/base/text';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import type { Problem } from '@manikin/shared/tools/checks/problem';
import { REMEDIES } from '@manikin/shared/tools/checks/remedies';
import type { ReactNode } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { showPanel } from '../../editor/layout.ts';
import { pause, seek } from '../../editor/playback.ts';
import { activeSequence, editActive, selectSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { askToMeasure, waitsToBeAsked } from '../feet/index.ts';
import { goToProblem, useChecks, useGraphProblems } from './listed.ts';
import './problems.css';

const MAX_SHOWN = 100;

const KIND_NAMES: Readonly<Record<Problem['kind'], string>> = {
  speed: 'Wrong speed',
  slip: 'Slip',
  floor: 'Through the floor',
  hover: 'Hovering',
  inside: 'Inside the body',
  pop: 'Pop',
  seam: 'Loop seam',
  link: 'Broken link',
  jitter: 'Jitter in MANEDIT',
};

/** A problem that was found before the latest edit may be gone, or elsewhere, so its remedy waits. */
function Remedy({ problem, isCurrent }: { readonly problem: Problem; readonly isCurrent: boolean }): ReactNode {
  if (problem.remedy === 'lockFeet') return <CommandButton id="feet.lock" label />;
  if (problem.remedy === 'fitSpeed') return <CommandButton id="feet.fitSpeed" label />;
  if (!problem.remedy) return problem.kind === 'seam' && <CommandButton id="rigging.loop" label />;
  const { title, apply } = REMEDIES[problem.remedy];
  const cure = (): boolean => editActive(title, (sequence) => apply(sequence, problem, skinOf(sequence.rig)));
  return (
    <Button disabled={!isCurrent} onClick={cure}>
      {title}
    </Button>
  );
}

interface RowProps {
  readonly heading: string;
  readonly message: string;
  readonly onGo: () => void;
  readonly children?: ReactNode;
}

function Row({ heading, message, onGo, children }: RowProps): ReactNode {
  return (
    <li className="problem">
      <button type="button" className="problem-text" onClick={onGo}>
        <span className="problem-heading numeric">{heading}</span> {message}
      </button>
      {children}
    </li>
  );
}

function goToTransitions(sequenceId: string, frame: number): void {
  selectSequence(sequenceId);
  pause();
  seek(frame);
  showPanel('graph');
}

export default function ProblemsPanel(): ReactNode {
  const name = useEditor(() => activeSequence()?.name);
  const checked = useChecks();
  const problems = checked?.problems;
  const isCurrent = useEditor(() => checked?.sequence === activeSequence());
  const waits = useEditor(waitsToBeAsked);
  const graphProblems = useGraphProblems();
  if (name === undefined) return <Empty text="Open or make a sequence, and its problems show here." />;
  if (waits) {
    return (
      <Empty text="This sequence is so long that checking it takes a while.">
        <Button onClick={askToMeasure}>Check it</Button>
      </Empty>
    );
  }
  if (!problems) return <Empty text="Checking…" />;
  if (problems.length + graphProblems.length === 0) {
    return (
      <Empty
        text={`No problems in "${name}". Feet, floor, hands, pops, seams and timing are checked after each edit.`}
      />
    );
  }
  // One remedy often cures many, so its button stands by the first of them alone.
  const offersRemedy = (problem: Problem): boolean =>
    problem.remedy !== 'lockFeet' || problems.find(({ remedy }) => remedy === 'lockFeet') === problem;
  return (
    <ul className="problems" aria-label="Problems">
      {[...problems.slice(0, MAX_SHOWN).entries()].map(([position, problem]) => (
        <Row
          key={position}
          heading={`${KIND_NAMES[problem.kind]}, frame ${problem.frame}`}
          message={problem.message}
          onGo={() => goToProblem(problem)}
        >
          {offersRemedy(problem) && <Remedy problem={problem} isCurrent={isCurrent} />}
        </Row>
      ))}
      {problems.length > MAX_SHOWN && (
        <li className="muted padded">And {formatCount(problems.length - MAX_SHOWN)} more, later in the sequence.</li>
      )}
      {graphProblems.slice(0, MAX_SHOWN).map(({ message, sequenceId, frame }) => (
        <Row key={message} heading="Transitions" message={message} onGo={() => goToTransitions(sequenceId, frame)} />
      ))}
    </ul>
  );
}
