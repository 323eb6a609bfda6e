import { execFileSync } from 'node:child_process';
import { ROOT } from './electron.ts';

/** Set MANIKIN_SKIP_BUILD to test what is in dist/ already. */
export default function buildEditor(): void {
  if (process.env.MANIKIN_SKIP_BUILD) return;
  execFileSync(process.execPath, ['build/build.js', 'renderer', 'electron'], { cwd: ROOT, stdio: 'inherit' });
}
