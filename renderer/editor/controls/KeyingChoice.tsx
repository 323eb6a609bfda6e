import type { ReactNode } from 'react';
import { Segmented } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { useParkedFrame } from '../playback.ts';

interface KeyingChoiceProps {
  /** What is moved: "target". */
  readonly subject: string;
  readonly keys: boolean;
  readonly onChange: (keys: boolean) => void;
}

/** Whether a move changes every frame, or sets a key at the playhead. */
export function KeyingChoice({ subject, keys, onChange }: KeyingChoiceProps): ReactNode {
  const frame = useParkedFrame();
  const options = [
    { value: false, label: 'All frames', hint: `Moving the ${subject} moves it on every frame` },
    { value: true, label: `Key ${frame}`, hint: `Moving the ${subject} keys it at the playhead` },
  ];
  return (
    <Field label="Move on">
      <Segmented label={`Moving the ${subject} changes`} value={keys} options={options} onChange={onChange} />
    </Field>
  );
}
