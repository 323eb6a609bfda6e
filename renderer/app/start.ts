import { listenForShortcuts } from '../editor/commands/shortcuts.ts';
import { joinGesture } from '../editor/document.ts';
import { type Feature, installFeatures } from '../editor/features.ts';
import { followEdits } from '../editor/followEdits.ts';
import { endNoticesWithTheirCause } from '../editor/noticeLifetime.ts';
import { notify } from '../editor/notices.ts';
import { owner } from '../ui/owner.ts';

/** Connects the editor's parts, and then starts the features. Called once, before the first render. */
export function startEditor(features: readonly Feature[]): void {
  owner.groupEdits = joinGesture;
  owner.warn = (text) => notify(text, 'warning');
  followEdits();
  endNoticesWithTheirCause();
  listenForShortcuts();
  installFeatures(features);
}
