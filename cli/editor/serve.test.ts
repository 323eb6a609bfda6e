import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { RECOVERY_HEADER } from '@manikin/shared/host/recoveryServer';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../testing/scratchFolder.ts';
import { servePage } from './serve.ts';

async function serve(recoveryFolder, port = 0) {
  const page = scratchFolder();
  mkdirSync(join(page, 'assets'));
  writeFileSync(join(page, 'index.html'), '<head></head>');
  const { address, server } = await servePage(page, { port, recoveryFolder });
  onTestFinished(() => server.close().closeAllConnections());
  const request = (path, cookie = '', init = {}) =>
    fetch(`${address}recovery/${path}`, { ...init, headers: { [RECOVERY_HEADER]: '1', cookie } });
  return { address, port: server.address().port, request };
}

function update(part) {
  const body = new FormData();
  body.set('update', JSON.stringify({ parts: [part], index: 'work' }));
  body.append('part', new Blob(['keys']), part);
  return { method: 'PUT', body };
}

test('a copy is found on another port, by the same browser alone', async () => {
  const folder = scratchFolder();
  const first = await serve(folder);
  const [cookie] = (await first.request('')).headers.get('set-cookie').split(';');
  await first.request('1-2', cookie, update('0'));

  const second = await serve(folder, first.port);
  expect(second.port).not.toBe(first.port);
  expect(await (await second.request('', cookie)).json()).toMatchObject({ copies: [{ id: '1-2', index: 'work' }] });
  expect(await (await (await second.request('1-2', cookie)).formData()).get('part').text()).toBe('keys');
  expect(await (await second.request('')).json()).toEqual({ copies: [], discarded: {} });

  await second.request('1-2?discard', cookie, { method: 'DELETE' });
  expect(await (await first.request('', cookie)).json()).toEqual({
    copies: [],
    discarded: { '1-2': expect.any(Number) },
  });
});

test("a request that is not the page's own, or has a bad name, is refused", async () => {
  const { address, request } = await serve(scratchFolder());
  expect((await fetch(`${address}recovery/`)).status).toBe(403);
  const headers = { [RECOVERY_HEADER]: '1', host: 'other.example' };
  expect((await new Promise((resolve) => get(`${address}recovery/`, { headers }, resolve))).statusCode).toBe(403);
  expect((await request('a.b', '', update('0'))).status).toBe(400);
  expect((await request('1-2', '', update('manifest.json'))).status).toBe(400);
});
