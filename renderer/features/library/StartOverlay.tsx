import { lazy, type ReactNode, useEffect, useState } from 'react';
import { useLibrary } from './state.ts';

const StartScreen = lazy(() => import('./StartScreen.tsx'));

/** The figure is seen first, and a file given at launch opens with no start screen flashing by. */
const LAUNCH_DELAY_MS = 700;

export function StartOverlay(): ReactNode {
  const isWanted = useLibrary((library) => library.startScreenShown);
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), LAUNCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return isWanted && isDue && <StartScreen />;
}
