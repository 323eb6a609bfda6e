import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { decode } from 'fast-png';
import { compressedSquare } from '../../testing/compressedGltf.ts';
import { jsonBytes } from '../../testing/madeUpCharacter.ts';
import { answer, dropFiles } from './files.ts';

/** Drops a model in Draco and KTX2, and finds its texture on the screen. The decoders must run under the page's content security policy. */
export async function showsCompressedSquare(page: Page, scratch: string): Promise<void> {
  const path = join(scratch, 'square.gltf');
  writeFileSync(path, jsonBytes(await compressedSquare()));
  await dropFiles(page, path);
  await answer(page, 'square.gltf', 'Done');
  const greenIsAboveMagenta = async () => {
    const { data, channels } = decode(await page.screenshot());
    const first = (isOn: boolean[]) =>
      data.findIndex(
        (_, at) =>
          at % channels === 0 && isOn.every((on, part) => (on ? data[at + part] > 170 : data[at + part] < 110)),
      );
    const [green, magenta] = [first([false, true, false]), first([true, false, true])];
    return green >= 0 && magenta > green;
  };
  await expect.poll(greenIsAboveMagenta, { timeout: 20_000 }).toBe(true);
}
