import { addAfterEffect } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import { redraw } from '../stage.ts';

/** Runs after each frame that the viewport draws, when the stage and the camera are up to date. */
export function useAfterDraw(update: () => void): void {
  useLayoutEffect(() => {
    redraw();
    return addAfterEffect(update);
  }, [update]);
}
