import { owner } from '../ui/owner.ts';
import { listenForShortcuts } from './commands/shortcuts.ts';
import { joinGesture } from './document.ts';
import { type Feature, installFeatures } from './features.ts';
import { followEdits } from './followEdits.ts';
import { endNoticesWithTheirCause } from './noticeLifetime.ts';
import { notify } from './notices.ts';

/** Connects the editor's parts, and then starts the features. Called once, before the first render. */
export function startEditor(features: readonly Feature[]): void {
  owner.groupEdits = joinGesture;
  owner.warn = (text) => notify(text, 'warning');
  followEdits();
  endNoticesWithTheirCause();
  listenForShortcuts();
  installFeatures(features);
}
