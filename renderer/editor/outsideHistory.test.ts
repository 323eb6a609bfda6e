import { newSequence } from '@manikin/shared/edit/newSequence';
import { rememberExport } from '@manikin/shared/edit/outsideHistory';
import { addSequences, removeSequence, removeTransitions } from '@manikin/shared/edit/project';
import { removePose, savePose } from '@manikin/shared/edit/savedPoses';
import { readProject } from '@manikin/shared/formats/project/read';
import { writeProject } from '@manikin/shared/formats/project/write';
import { chosenSequences, DEFAULT_EXPORT_SETTINGS, settingsFor } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT } from '@manikin/shared/model/project/project';
import { CLASSIC_RIG } from '@manikin/shared/model/rig/classic';
import { addLayer, setMix } from '@manikin/shared/tools/mixer/settings';
import { addTransition } from '@manikin/shared/tools/transitions/edit';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import {
  committedProject,
  edit,
  editOutsideHistory,
  onProjectReplaced,
  projectToStore,
  redoEdit,
  replaceProject,
  undoEdit,
} from './document.ts';

const named = (name) => newSequence(CLASSIC_RIG, { name, type: 'cycle', frameCount: 8, duration: 800 });
const start = addSequences(EMPTY_PROJECT, [named('Walk'), named('Wave')]);
const reopen = () => replaceProject(readProject(writeProject(projectToStore()), 'a.manikin'));
const exportAs = (fields) =>
  editOutsideHistory((project) => rememberExport(project, { ...DEFAULT_EXPORT_SETTINGS, ...fields }));

beforeEach(() => replaceProject(start));

describe.each([
  { kind: 'sequence', add: (p) => addSequences(p, [named('Die')]), list: (p) => p.sequences, remove: removeSequence },
  { kind: 'pose', add: (p) => savePose(p, p.sequences[0], 0), list: (p) => p.poses, remove: removePose },
  {
    kind: 'layer',
    add: (p) => addLayer(p, p.sequences[0]),
    list: (p) => p.mixer.layers,
    remove: (p) => setMix(p, { layers: [] }),
  },
  {
    kind: 'transition',
    add: (p) => addTransition(p, { from: 's1', to: 's2', exits: [0], entry: 0, blend: 100, movement: null }),
    list: (p) => p.graph.transitions,
    remove: (p, id) => removeTransitions(p, [id]),
  },
])('the id of a $kind', ({ add, list, remove }) => {
  it('is not given out again after deleting, undoing or reopening', () => {
    const ids = [];
    const drop = () => edit('Delete', (project) => remove(project, ids.at(-1)));
    for (const steps of [[drop], [undoEdit], [drop, reopen], [undoEdit, reopen], []]) {
      edit('Add', add);
      ids.push(list(committedProject()).at(-1).id);
      for (const step of steps) step();
    }
    expect(new Set(ids).size).toBe(5);
  });
});

describe('export settings', () => {
  it('choose no newcomer in place of a deleted sequence, and the old one again after undo', () => {
    const chosen = () =>
      chosenSequences(committedProject().sequences, committedProject().exports[0]).map((s) => s.name);
    exportAs({ sequences: ['s1', 's2'] });
    edit('Delete', (project) => removeSequence(project, 's2'));
    edit('Open', (project) => addSequences(project, [named('Die')]));
    expect(chosen()).toEqual(['Walk']);
    undoEdit();
    undoEdit();
    expect(chosen()).toEqual(['Walk', 'Wave']);
  });

  it('are no undo step, keep Redo, and are no new document', () => {
    const replaced = vi.fn();
    onProjectReplaced(replaced);
    exportAs({ format: 'bvh' });
    edit('Delete', (project) => removeSequence(project, 's2'));
    undoEdit();
    exportAs({ format: 'glb' });
    redoEdit();
    expect(committedProject().sequences).toHaveLength(1);
    undoEdit();
    undoEdit();
    expect(committedProject().exports.map(({ format }) => format)).toEqual(['bvh', 'glb']);
    expect(replaced).not.toHaveBeenCalled();
  });

  it('are kept apart for each format, in the file too', () => {
    exportAs({ format: 'clip', compress: true });
    exportAs({ format: 'bvh', rate: 24 });
    reopen();
    const { exports } = committedProject();
    expect(settingsFor(exports, 'clip')).toMatchObject({ rate: null, compress: true });
    expect(settingsFor(exports, 'bvh')).toMatchObject({ rate: 24, compress: false });
  });
});
