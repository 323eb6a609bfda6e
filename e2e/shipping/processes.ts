import { execFile, spawn } from 'node:child_process';
import { promisify } from 'node:util';
import { chromium, type Page } from '@playwright/test';
import { test as base, expect } from '../support/fixtures.ts';

export { expect };

interface Place {
  readonly cwd: string;
  /** Added to the environment. Undefined removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
}

/** As in a user's shell: without what npm and Playwright set for their own children. */
function environment({ env }: Place): NodeJS.ProcessEnv {
  const own = /^(npm_(package|lifecycle|command|config_local_prefix)|INIT_CWD$|FORCE_COLOR$)/;
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name))), ...env };
}

/** Gives the standard output, or fails with all that the command said. */
export async function run(command: string, args: string[], place: Place): Promise<string> {
  const options = { cwd: place.cwd, env: environment(place) };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

interface Running {
  /** Waits for the output to match, and gives the first group. */
  says(pattern: RegExp): Promise<string>;
  output(): string;
}

export const test = base.extend<{ start: (command: string, args: string[], place: Place) => Running }>({
  /** Starts a program that runs until the test ends. */
  async start({ scratch: _scratch, userData: _userData }, use) {
    const groups: number[] = [];
    await use((command, args, place) => {
      const child = spawn(command, args, { cwd: place.cwd, env: environment(place), detached: true });
      groups.push(child.pid!);
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
      return {
        output: () => output,
        async says(pattern) {
          await expect.poll(() => child.exitCode !== null || pattern.test(output), { timeout: 200_000 }).toBe(true);
          expect(output).toMatch(pattern);
          return pattern.exec(output)![1];
        },
      };
    });
    for (const group of groups) {
      try {
        process.kill(-group, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
    }
  },
});

/** Makes Electron say where it can be driven. Playwright's own launcher needs Node's inspector, which a fuse removes. */
export const DEBUGGING = '--remote-debugging-port=0';

export async function editorPage(editor: Running): Promise<Page> {
  const browser = await chromium.connectOverCDP(await editor.says(/DevTools listening on (ws:\S+)/));
  const [context] = browser.contexts();
  return context.pages()[0] ?? context.waitForEvent('page');
}

/** Waits until the editor has drawn the figure, with this sequence chosen. */
export async function expectShowing(page: Page, name: string): Promise<void> {
  const shown = () => page.evaluate(() => window.manikin?.framesDrawn() > 0 && window.manikin.sequence()?.name);
  await expect.poll(() => shown().catch(String), { timeout: 60_000 }).toBe(name);
}
