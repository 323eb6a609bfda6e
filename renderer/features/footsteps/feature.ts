import { InputError } from '@manikin/shared/base/errors';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { footstepsOf, setFootsteps, withFootstepEvents } from '@manikin/shared/tools/footsteps/footsteps';
import { lazy } from 'react';
import { commandGroup } from '../../editor/commands/group.ts';
import { openDialog } from '../../editor/dialogs.ts';
import type { Feature } from '../../editor/features.ts';
import { editActive } from '../../editor/selection.ts';
import { addSpanRows, type FrameSpan, type SpanRow } from '../../editor/spanRows.ts';
import { measuredSequence } from '../feet/index.ts';

const FootstepsDialog = lazy(() => import('./FootstepsDialog.tsx'));

function refuseEdit(): never {
  throw new InputError('Footsteps follow the feet. Move the contact, or make the footsteps plain events.');
}

const ROW: SpanRow = {
  id: 'footsteps',
  label: 'Footsteps',
  noun: 'footstep',
  colour: 'warning',
  spans(sequence): FrameSpan[] {
    const measured = measuredSequence();
    const steps = measured?.frameCount === sequence.frameCount ? footstepsOf(measured) : [];
    return steps.map(({ frame, name }) => ({ start: frame, end: frame, label: name }));
  },
  added: refuseEdit,
  moved: refuseEdit,
  removed: refuseEdit,
  menu: ['footsteps.edit', 'footsteps.plain', 'footsteps.remove'],
};

const WITH_FOOTSTEPS = { submenu: 'Clean up', enabled: (sequence: Sequence) => sequence.footsteps !== undefined };

export const feature: Feature = {
  start: () => addSpanRows(({ footsteps }) => (footsteps ? [ROW] : [])),
  commands: commandGroup(
    'Sequence',
    15,
    {
      edit: {
        title: 'Footsteps…',
        submenu: 'Clean up',
        enabled: ({ rig }) => legsOf(rig).length > 0,
        run: () => openDialog(FootstepsDialog),
      },
      plain: {
        ...WITH_FOOTSTEPS,
        title: 'Make the footsteps plain events',
        run: () => editActive('Make footsteps plain events', withFootstepEvents),
      },
      remove: {
        ...WITH_FOOTSTEPS,
        title: 'Remove the footsteps',
        run: () => editActive('Remove footsteps', (sequence) => setFootsteps(sequence, null)),
      },
    },
    'footsteps',
  ),
};
