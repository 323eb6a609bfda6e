import type { ReactNode } from 'react';

/** A caption and its controls, on one line. The controls carry their own accessible names. */
export function Field({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span className="muted truncate">{label}</span>
      <div className="row">{children}</div>
    </div>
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
