import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { rememberedStore } from '../createStore.ts';

const useFolds = rememberedStore<Record<string, boolean | undefined>>('sections', {});

export function unfoldSection(title: string): void {
  useFolds.setState({ [title]: true });
}

interface SectionProps {
  readonly title: string;
  readonly children: ReactNode;
  readonly startsOpen?: boolean;
}

/** Folds, and remembers that it did. Its children are mounted only while it is open. */
export function Section({ title, children, startsOpen = true }: SectionProps): ReactNode {
  const open = useFolds((folds) => folds[title] ?? startsOpen);
  return (
    <section className="section" aria-label={title}>
      <button
        type="button"
        className="section-title"
        aria-expanded={open}
        onClick={() => useFolds.setState({ [title]: !open })}
      >
        <ChevronRight aria-hidden />
        {title}
      </button>
      {open && <div className="section-body stack">{children}</div>}
    </section>
  );
}
