import { InputError } from '@manikin/shared/base/errors';
import { BuildError } from '@manikin/shared/builder/refusal';
import { expose, proxy } from 'comlink';
import { expect, it, vi } from 'vitest';
import { inOwnWorker, keptWorker } from './worker.ts';

const jobs = {
  double: (value) => 2 * value,
  hang: () => new Promise(() => {}),
  build() {
    throw new BuildError('limit', 'the clip', 'it is too long.');
  },
  callBack: (callback) => callback(),
  crash: () => null.field,
  refuse() {
    throw new InputError('No legs.');
  },
};

/** A worker whose far side is in this thread. */
function localWorker() {
  const { port1, port2 } = new MessageChannel();
  expose(jobs, port2);
  return Object.assign(port1, { terminate: vi.fn(() => port1.close()) });
}

it("gives a worker's refusal back as an InputError, and ends the worker", async () => {
  const worker = localWorker();
  await expect(inOwnWorker(worker, (remote) => remote.refuse())).rejects.toStrictEqual(new InputError('No legs.'));
  expect(worker.terminate).toHaveBeenCalled();
});

it('gives any error back with its class and its fields, from either side', async () => {
  const failureOf = (work) => inOwnWorker(localWorker(), work).catch((error) => error);
  const built = await failureOf((remote) => remote.build());
  expect(built).toBeInstanceOf(BuildError);
  expect(built).toMatchObject({ name: 'BuildError', reason: 'limit', item: 'the clip' });
  expect(built.message).toBe('Cannot build the clip: it is too long.');
  expect(await failureOf((remote) => remote.callBack(proxy(jobs.refuse)))).toBeInstanceOf(InputError);
  expect(await failureOf((remote) => remote.crash())).toBeInstanceOf(TypeError);
});

it('stops work that is aborted', async () => {
  const [worker, controller] = [localWorker(), new AbortController()];
  const work = inOwnWorker(worker, (remote) => remote.hang(), controller.signal);
  controller.abort();
  await expect(work).rejects.toBe(controller.signal.reason);
  expect(worker.terminate).toHaveBeenCalled();
});

it('keeps a worker until it fails, which ends the wait for it', async () => {
  const start = vi.fn(localWorker);
  const run = keptWorker(start);
  expect(await run((remote) => remote.double(2))).toBe(4);
  const hung = run((remote) => remote.hang());
  expect(start).toHaveBeenCalledTimes(1);
  start.mock.results[0].value.dispatchEvent(new Event('error'));
  await expect(hung).rejects.toThrow('stopped unexpectedly');
  expect(await run((remote) => remote.double(3))).toBe(6);
  start.mock.results[1].value.terminate();
});
