import { addSequences } from '@manikin/shared/edit/project';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { createSequence } from '@manikin/shared/model/sequence/create';
import { beforeEach, expect, test, vi } from 'vitest';
import { committedProject, redoEdit, replaceProject, undoEdit } from '../../editor/document.ts';
import { activeSequence, addAndSelect } from '../../editor/selection.ts';
import * as actions from './actions.ts';
import { chosenSequences, resetCursor, shownRows, showSequence, useLibrary } from './state.ts';

vi.mock('../../editor/layout.ts', () => ({ showPanel() {} }));
actions.followActiveSequence();

const blank = (name) => createSequence(CLASSIC_RIG, { name, type: 'cycle', frameCount: 2, duration: 100 });
const names = () => committedProject().sequences.map(({ name }) => name);
const rows = () =>
  shownRows().map((row) => `${row.folder === null ? '' : `${row.folder}/`}${row.sequence?.name ?? ''}`);
const filterBy = (filter) => useLibrary.setState({ filter });

function putWalksInFolder() {
  filterBy('walk');
  actions.pickAllShown();
  actions.newFolder(true);
  actions.finishRenamingFolder('New folder', ' Ground ');
}

beforeEach(() => {
  replaceProject(addSequences(EMPTY_PROJECT, ['Walk', 'Jump', 'Walk left', 'Wave'].map(blank)));
  showSequence('s1');
});

test('Delete removes no sequence that the filter hides, however often it is pressed', () => {
  filterBy('jump');
  expect(chosenSequences()).toEqual([]);
  filterBy('walk');
  for (let press = 0; press < 4; press++) actions.deleteChosen();
  expect(names()).toEqual(['Jump', 'Wave']);
});

test('nor one that was selected before the filter or a collapsed folder hid it', () => {
  putWalksInFolder();
  actions.pickAllShown();
  actions.setFolderOpen('Ground', false);
  actions.deleteChosen();
  expect(names()).toEqual(['Walk', 'Walk left']);
});

test('folders are made, filled, renamed and deleted, each as an undo step', () => {
  const start = committedProject();
  putWalksInFolder();
  expect(rows()).toEqual(['Ground/', 'Ground/Walk', 'Ground/Walk left', 'Jump', 'Wave']);
  showSequence('s2');
  actions.pickUpTo('s4');
  actions.moveChosenTo('Ground');
  showSequence('s1');
  actions.moveChosenTo(null);
  expect(rows()).toEqual(['Ground/', 'Ground/Jump', 'Ground/Walk left', 'Ground/Wave', 'Walk']);
  resetCursor('Ground');
  actions.deleteChosen();
  expect(rows()).toEqual(['Walk', 'Jump', 'Walk left', 'Wave']);
  for (let step = 0; step < 5; step++) undoEdit();
  expect(committedProject()).toEqual(start);
});

test('collapsing is saved but is no undo step, and the filter looks inside', () => {
  putWalksInFolder();
  showSequence('s3');
  actions.deleteChosen();
  undoEdit();
  actions.setFolderOpen('Ground', false);
  redoEdit();
  replaceProject(readProject(writeProject(committedProject()), ''));
  expect(rows()).toEqual(['Ground/', 'Jump', 'Wave']);
  filterBy('ground');
  expect(rows()).toEqual(['Ground/', 'Ground/Walk']);
  filterBy('jump');
  expect(rows()).toEqual(['Jump']);
});

test('the cursor goes through folders and sequences, and a new sequence is never hidden', () => {
  putWalksInFolder();
  actions.moveCursor(1, false);
  actions.moveCursor(1, true);
  expect(chosenSequences().map(({ name }) => name)).toEqual(['Walk', 'Walk left']);
  filterBy('walk');
  addAndSelect('Add', [blank('Idle')]);
  expect(chosenSequences()).toEqual([activeSequence()]);
});

test('two folders cannot have one name', () => {
  putWalksInFolder();
  actions.newFolder(false);
  actions.finishRenamingFolder('New folder', 'ground');
  expect(committedProject().folders.map(({ name }) => name)).toEqual(['Ground', 'New folder']);
});
