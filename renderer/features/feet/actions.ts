import { editSequence } from '@manikin/shared/edit/project';
import { findSequence } from '@manikin/shared/model/project/project';
import { describeTravel } from '@manikin/shared/model/sequence/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, timeToFrame } from '@manikin/shared/model/sequence/time';
import { dropToFloor } from '@manikin/shared/tools/feet/dropToFloor';
import { fitSpeed } from '@manikin/shared/tools/feet/fitSpeed';
import { faultOf, measureSlip } from '@manikin/shared/tools/feet/slip';
import { currentProject, edit } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { playhead, seek } from '../../editor/playback.ts';
import { activeLayer, poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { type FeetFigures, millimetres, useLock } from './state.ts';

export function dropThisFrame(): void {
  editActive('Drop to floor', (sequence) => dropToFloor(sequence, poseTarget()));
}

export function dropEveryFrame(): void {
  editActive('Drop all frames to floor', (sequence) => dropToFloor(sequence, { layer: activeLayer() }));
}

export function fitActiveSpeed(): void {
  const before = activeSequence();
  if (!editActive('Fit speed', fitSpeed)) return;
  const after = activeSequence();
  if (after) notify(`The speed ${after === before ? 'already fits the stride:' : 'is now'} ${describeTravel(after)}.`);
}

function figuresOf(sequence: Sequence): FeetFigures {
  const { slip, sink } = measureSlip(sequence);
  return { slip, sink, holds: sequence.holds.length };
}

function applyLock(sequence: Sequence, locked: Sequence): void {
  const stored = (): Sequence | undefined => findSequence(currentProject(), sequence.id);
  if (stored() !== sequence) {
    notify(`"${sequence.name}" changed while its feet were being locked. Lock them again.`, 'warning');
    return;
  }
  const isShown = activeSequence() === sequence;
  const time = frameToTime(sequence, playhead.getState().frame);
  const before = figuresOf(sequence);
  if (!edit('Lock feet', (project) => editSequence(project, sequence.id, () => locked))) return;
  const result = stored() ?? locked;
  if (isShown) seek(Math.round(timeToFrame(result, time)));
  const after = figuresOf(result);
  useLock.setState({ last: { before, after, result } });
  const summary = `Slip went from ${millimetres(before.slip)} to ${millimetres(after.slip)}.`;
  if (faultOf(result) < 1) notify(`Feet locked. ${summary}`);
  else notify(`${summary} Not every stance could be held: see Problems.`, 'warning');
  if (sequence.link?.leg && !result.link?.leg) {
    notify('The legs are no longer linked, because the body moves differently over each.', 'warning');
  }
}

export async function lockActiveFeet(): Promise<void> {
  const sequence = activeSequence();
  if (!sequence) return;
  useLock.setState({ busy: true });
  try {
    const { solveLock } = await import('./solver.ts');
    const locked = await solveLock(sequence);
    if (locked === sequence) notify('There is no slip or sinking to remove.');
    else applyLock(sequence, locked);
  } finally {
    useLock.setState({ busy: false });
  }
}
