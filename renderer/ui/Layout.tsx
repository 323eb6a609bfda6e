import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { rememberedStore } from '../editor/createStore.ts';

/** A caption and its controls, on one line. The controls carry their own accessible names. */
export function Field({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span className="muted truncate">{label}</span>
      <div className="row">{children}</div>
    </div>
  );
}

const useFolds = rememberedStore<Record<string, boolean | undefined>>('sections', {});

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

/** Fills a panel that has nothing to show, and says what to do next. */
export function Empty({ text, children }: { readonly text: string; readonly children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p className="muted">{text}</p>
      {children}
    </div>
  );
}

export function Progress({ label, fraction }: { readonly label: string; readonly fraction: number }): ReactNode {
  return <progress className="progress" aria-label={label} value={fraction} />;
}
