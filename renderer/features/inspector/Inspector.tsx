import { type ReactNode, Suspense } from 'react';
import { Section } from '../../editor/controls/Section.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { contributions, type InspectorSection, inOrder } from '../../editor/features.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Empty } from '../../ui/Layout.tsx';

function ShownSection({ title, Component, startsOpen, shows }: InspectorSection): ReactNode {
  const isShown = useEditor(() => {
    const sequence = activeSequence();
    return sequence !== undefined && (shows?.(sequence) ?? true);
  });
  return (
    isShown && (
      <Section title={title} startsOpen={startsOpen}>
        <Suspense>
          <Component />
        </Suspense>
      </Section>
    )
  );
}

export function Inspector(): ReactNode {
  const isEmpty = useEditor(() => activeSequence() === undefined);
  if (isEmpty) return <Empty text="Open or start a sequence to see its numbers here." />;
  return inOrder(contributions((feature) => feature.inspectorSections)).map((section) => (
    <ShownSection key={section.title} {...section} />
  ));
}
