import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Segmented } from '../../ui/Choice.tsx';
import { channelsInScope, type PoseScope } from './state.ts';

function useIsEmpty(scope: PoseScope): boolean {
  return useEditor(() => {
    const rig = activeSequence()?.rig;
    return !rig || channelsInScope(rig, scope).length === 0;
  });
}

export function ScopeChoice(props: {
  readonly value: PoseScope;
  readonly onChange: (scope: PoseScope) => void;
}): ReactNode {
  const options = [
    { value: 'pose', label: 'Whole pose' },
    { value: 'limb', label: 'Limb', hint: "The selected joint's limb", disabled: useIsEmpty('limb') },
    { value: 'joint', label: 'Joint', hint: 'The selected joint', disabled: useIsEmpty('joint') },
  ] as const;
  return <Segmented<PoseScope> label="Apply to" options={options} {...props} />;
}
