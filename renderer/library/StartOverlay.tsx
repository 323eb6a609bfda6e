import { lazy, type ReactNode } from 'react';
import { useLibrary } from './state.ts';

const StartScreen = lazy(() => import('./StartScreen.tsx'));

export function StartOverlay(): ReactNode {
  return useLibrary((library) => library.startScreenShown) && <StartScreen />;
}
