import type { SequenceType } from '@manikin/shared/model/sequence/sequence';
import type { Option } from '../ui/Choice.tsx';

export const TYPE_LABELS: Readonly<Record<SequenceType, string>> = { once: 'Once', cycle: 'Cycle', split: 'Split' };

export const TYPE_OPTIONS: readonly Option<SequenceType>[] = [
  { value: 'once', label: TYPE_LABELS.once, hint: 'Plays once and holds its last frame' },
  { value: 'cycle', label: TYPE_LABELS.cycle, hint: 'Loops: the last frame leads back to the first' },
  { value: 'split', label: TYPE_LABELS.split, hint: 'Split cycle: a loop whose left limbs can follow the right ones' },
];
