import { cleanup, configure, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { Tooltip } from 'radix-ui';
import { Suspense } from 'react';
import { onTestFinished } from 'vitest';
import { ALL_FEATURES } from '../../renderer/app/allFeatures.ts';
import { Dialogs } from '../../renderer/app/Dialogs.tsx';
import { Notices } from '../../renderer/app/Notices.tsx';
import { startEditor } from '../../renderer/app/start.ts';
import type { Command } from '../../renderer/editor/command.ts';
import { findCommand, isEnabled, runCommand } from '../../renderer/editor/commands/table.ts';
import { resetStores } from '../../renderer/editor/createStore.ts';
import { currentProject, replaceProject, useDocument } from '../../renderer/editor/document.ts';
import { contributions } from '../../renderer/editor/features.ts';
import { useNotices } from '../../renderer/editor/notices.ts';
import { pause, setPoseSource } from '../../renderer/editor/playback.ts';
import { activeSequence } from '../../renderer/editor/selection.ts';
import { discardTyping } from '../../renderer/ui/typing.ts';
import { addSequences } from '../../shared/edit/project.ts';
import { EMPTY_PROJECT, type Project } from '../../shared/model/project/project.ts';
import type { Sequence } from '../../shared/model/sequence/sequence.ts';
import { displayFrames } from './displayFrames.ts';
import { testHost } from './testHost.ts';

const FRAME_MS = 10;

// The first use of a lazy component has to compile it.
configure({ asyncUtilTimeout: 30_000 });
startEditor(ALL_FEATURES);

function close(): void {
  discardTyping();
  cleanup();
  setPoseSource(null);
  pause();
  replaceProject(EMPTY_PROJECT);
  resetStores();
  Object.assign(testHost, { answers: {}, calls: [] });
}

function command(id: string): Command {
  const found = findCommand(id);
  if (!found) throw new Error(`There is no command "${id}".`);
  return found;
}

class TestEditor {
  /** Mouse and keyboard, for what `show` has put on the page. */
  readonly user = userEvent.setup({ pointerEventsCheck: 0 });
  readonly host = testHost;
  readonly project = currentProject;

  sequence(): Sequence {
    return activeSequence() as Sequence;
  }

  undoLabel(): string | undefined {
    return useDocument.getState().history.past?.label;
  }

  notices(): string[] {
    return useNotices.getState().notices.map(({ text }) => text);
  }

  isEnabled(id: string): boolean {
    return isEnabled(command(id));
  }

  /** Fails if the command is off. One that asks a question ends only once that is answered. */
  run(id: string): Promise<void> {
    if (!this.isEnabled(id)) throw new Error(`The command "${id}" is off.`);
    return runCommand(id);
  }

  /** Lets time pass for whatever is playing. */
  advance(ms: number): void {
    displayFrames.show(0);
    for (let left = ms; left > 0; left -= FRAME_MS) displayFrames.show(Math.min(left, FRAME_MS));
  }

  /** Renders these panels, the dialogs and the notices. Find things in them with Testing Library's `screen`. */
  show(...panelIds: string[]): void {
    const panels = contributions((feature) => feature.panels).filter(({ id }) => panelIds.includes(id));
    if (panels.length < panelIds.length) throw new Error(`Not all of ${panelIds.join(', ')} are panels.`);
    render(
      <Tooltip.Provider>
        {panels.map(({ id, Component }) => (
          <Suspense key={id}>
            <Component />
          </Suspense>
        ))}
        <Notices />
        <Dialogs />
      </Tooltip.Provider>,
    );
    // Stores change outside React here, as they do in the app.
    Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: false });
  }

  field(label: string): Promise<HTMLInputElement> {
    return screen.findByLabelText(label, { selector: 'input' });
  }

  /** Types over a field's text, in user-event's notation: "12{Enter}". */
  async type(label: string, keys: string): Promise<void> {
    (await this.field(label)).focus();
    await this.user.keyboard(`{Control>}a{/Control}${keys}`);
  }

  /** Clicks the button with this text. */
  async click(text: string): Promise<void> {
    await this.user.click(await screen.findByText(text, { selector: 'button' }));
  }
}

/**
 * The real editor, with every feature and fresh stores, but no window, viewport or workers. It is for files named
 * `*.editor.test.ts`, and closes when the test ends. The editor's own functions, such as `seek`, act on it.
 *
 * @example
 * const editor = openTestEditor([walk]);
 * await editor.run('tools.reverse');
 * expect(editor.sequence().speed).toBe(-walk.speed);
 */
export function openTestEditor(contents: Project | readonly Sequence[] = []): TestEditor {
  close();
  onTestFinished(close);
  replaceProject('sequences' in contents ? contents : addSequences(EMPTY_PROJECT, contents));
  return new TestEditor();
}
