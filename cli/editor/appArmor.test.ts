import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../testing/workspace.ts';
import { appArmorAdvice } from './appArmor.ts';

test('advises a profile for this one Electron, and only where AppArmor restricts it', async () => {
  const { folder } = workspace({ on: '1\n', off: '0\n', 'my [app]/electron': '' });
  const advice = (setting) => appArmorAdvice(join(folder, 'my [app]/electron'), join(folder, setting));
  expect([await advice('off'), await advice('absent')]).toEqual([[], []]);
  const text = (await advice('on')).join('\n');
  expect(text).toMatch(/^AppArmor.*my \\\[app\\\].electron" flags=\(unconfined\) \{\s+userns,.*apparmor_parser/s);
  expect(text).not.toContain('--no-sandbox');
});
