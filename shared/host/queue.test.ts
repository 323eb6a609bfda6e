import { expect, test, vi } from 'vitest';
import { createQueue } from './queue.ts';

test('work takes turns, outlasts a failure, and is not handed the result before it', async () => {
  const queue = createQueue();
  const failed = queue(() => Promise.reject(new Error('no')));
  const slow = queue(() => new Promise((resolve) => setTimeout(resolve, 0, 'slow')));
  const last = vi.fn(async () => Promise.race([slow, 'too early']));
  await expect(failed).rejects.toThrow('no');
  expect(await queue(last)).toBe('slow');
  expect(last).toHaveBeenCalledWith();
});
