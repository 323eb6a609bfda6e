import type { SequenceEdit } from '@manikin/shared/edit/project';
import { setType } from '@manikin/shared/edit/properties';
import { subdivide } from '@manikin/shared/edit/resample';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { ask } from './ask.tsx';
import { editActive } from './selection.ts';

/** Makes an edit that needs two equal halves. An odd frame count is doubled in the same step, if the user agrees. */
export async function editEvenCycle({ frameCount }: Sequence, label: string, edit: SequenceEdit): Promise<void> {
  const isOdd = frameCount % 2 === 1;
  const agreed =
    !isOdd ||
    (await ask({
      title: 'A split cycle needs an even number of frames',
      message: `This sequence has ${frameCount}. Adding a frame between each two gives ${2 * frameCount}, with the same motion and duration.`,
      choices: [
        { label: 'Cancel', value: false },
        { label: `Use ${2 * frameCount} frames`, value: true, variant: 'primary' },
      ],
    }));
  if (!agreed) return;
  editActive(label, (sequence) =>
    edit(isOdd ? subdivide(loops(sequence) ? sequence : setType(sequence, 'cycle'), 2) : sequence),
  );
}
