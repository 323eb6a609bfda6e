import { messageOf } from '@manikin/shared/base/errors';
import { Component, type ReactNode, Suspense } from 'react';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Layout.tsx';

interface BoundaryProps {
  readonly children: ReactNode;
  /** Called instead of showing the fault in place. */
  readonly onFault?: (error: unknown) => void;
}

/** Keeps a fault in one panel from taking the window, and the unsaved work in it, along. */
export class Boundary extends Component<BoundaryProps, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    (this.props.onFault ?? reportError)(error);
  }

  override render(): ReactNode {
    if (this.state.fault === null) return <Suspense>{this.props.children}</Suspense>;
    if (this.props.onFault) return null;
    return (
      <Empty text={`This panel stopped: ${this.state.fault} Your work is safe.`}>
        <Button onClick={() => this.setState({ fault: null })}>Try again</Button>
      </Empty>
    );
  }
}
