import { useEffect } from 'react';
import { beginGesture } from './document.ts';

/** Shows the edits that `apply` makes as a draft, afresh after each render, for as long as the component is mounted. */
export function useDraft(apply: () => void): void {
  useEffect(() => {
    const gesture = beginGesture();
    gesture.run(apply);
    return gesture.cancel;
  });
}
