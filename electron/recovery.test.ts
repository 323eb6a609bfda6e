import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratchFolder.ts';
import { Grants } from './grants.ts';
import { createRecovery } from './recovery.ts';

const update = (added, parts, handles = []) => ({ added, parts, handles, index: parts.join() });

test('a later run is offered the last copy, with only its parts and with its handles', async () => {
  const root = scratchFolder();
  const grants = new Grants();
  const { handle } = await grants.grant(join(root, 'A.ROT'));
  const first = createRecovery(root, grants).calls;
  await first.updateRecovery(update({ a: Uint8Array.of(1), b: Uint8Array.of(2) }, ['a', 'b']));
  await first.updateRecovery(update({ c: Uint8Array.of(3) }, ['a', 'c'], [handle]));
  expect(await first.recoveryCopies()).toEqual([]);

  const laterGrants = new Grants();
  const later = createRecovery(root, laterGrants).calls;
  await later.clearRecovery();
  const [{ id, index }] = await later.recoveryCopies();
  expect(index).toBe('a,c');
  expect(fs.readdirSync(join(root, id))).toEqual(['a', 'c', 'manifest.json']);
  expect(await later.readRecovery(id)).toEqual({ a: Uint8Array.of(1), c: Uint8Array.of(3) });
  expect(laterGrants.pathOf(handle)).toBe(join(root, 'A.ROT'));
  await later.discardRecovery(id);
  expect(fs.readdirSync(root)).toEqual([]);
});

test('an update that lacks a part fails, and leaves the last whole copy', async () => {
  const recovery = createRecovery(scratchFolder(), new Grants());
  await recovery.calls.updateRecovery(update({ a: Uint8Array.of(1) }, ['a']));
  await expect(recovery.calls.updateRecovery(update({}, ['b']))).rejects.toThrow('removed');
  recovery.startNewCopy();
  expect(await recovery.calls.recoveryCopies()).toMatchObject([{ index: 'a' }]);
});
