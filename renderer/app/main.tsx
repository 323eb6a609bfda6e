import '@fontsource-variable/inter/wght.css';
import '../ui/tokens.css';
import '../ui/controls.css';
import '../ui/overlays.css';
import { FINISH_COLOURS } from '@manikin/shared/model/rig/mannequin';
import { createRoot } from 'react-dom/client';
import { showPanelsAtTheLatest } from '../editor/launch.ts';
import { App } from './App.tsx';
import { ALL_FEATURES } from './allFeatures.ts';
import { probe } from './probe.ts';
import { startEditor } from './start.ts';

for (const side of ['left', 'right'] as const)
  document.documentElement.style.setProperty(`--${side}`, FINISH_COLOURS[side]);
startEditor(ALL_FEATURES);
showPanelsAtTheLatest();
Object.assign(window, { manikin: probe });
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
