import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { note } from '../terminal.ts';
import { appArmorAdvice } from './appArmor.ts';

/** In ms. An Electron that fails sooner than this never showed a window. */
const START_UP_TIME = 5000;
/** In ms. Only a download takes longer than this to find Electron. */
const PATIENCE = 3000;

/** The `electron` package downloads its binary at first use, and is noisy if it cannot, so a child process asks it. */
async function findElectron(packageRoot: string): Promise<string | null> {
  const notice = setTimeout(() => process.stderr.isTTY && note('Downloading Electron, just this once…'), PATIENCE);
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require("electron")'], { cwd: packageRoot });
    const path = stdout.trim().split('\n').at(-1) ?? '';
    return existsSync(path) ? path : null;
  } catch {
    return null;
  } finally {
    clearTimeout(notice);
  }
}

function switches(): string[] {
  // Chromium's sandbox refuses to start as root.
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** Runs the editor in its own window until it is closed. Gives the reason if it cannot be opened, else null. */
export async function runDesktopEditor(packageRoot: string, paths: readonly string[]): Promise<string | null> {
  // Terminals inside other Electron programs may set this, which would make ours a plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) return 'There is no display';
  const electron = await findElectron(packageRoot);
  if (!electron) return 'Electron could not be downloaded';

  const started = performance.now();
  const child = spawn(electron, [...switches(), packageRoot, ...paths], { env, stdio: 'inherit' });
  const pass = (signal: NodeJS.Signals): boolean => child.kill(signal);
  process.on('SIGINT', pass).on('SIGTERM', pass);
  const [code] = await once(child, 'exit').catch(() => [1]);
  process.off('SIGINT', pass).off('SIGTERM', pass);
  if (code === 0 || child.killed) return null;
  if (performance.now() - started < START_UP_TIME) {
    for (const line of switches().length === 0 ? await appArmorAdvice(electron) : []) note(line);
    return 'Electron could not start';
  }
  process.exitCode = 1;
  return null;
}
