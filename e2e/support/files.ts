import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { nullIfMissing } from '../../files/failure.ts';
import { madeUpRot } from '../../testing/madeUpRot.ts';
import { typeNumber } from './posing.ts';

/** A made-up sequence of two frames, in the layout of MANEDIT's saver. */
export function rotText(speed = 0): string {
  return madeUpRot(`HC 2 1000 ${speed}`);
}

export function writeIn(folder: string, name: string, contents: string | Uint8Array = rotText()): string {
  const path = join(folder, name);
  writeFileSync(path, contents);
  return path;
}

/** Null if there is no such file. */
export function textOf(path: string): string | null {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    return nullIfMissing(error);
  }
}

/** An edit whose effect on a file is plain to see. */
export function setSpeed(page: Page, speed: number): Promise<void> {
  return typeNumber(page, 'Speed', speed);
}

export function speeds(page: Page): Promise<Record<string, number>> {
  return page.evaluate(() => Object.fromEntries(window.manikin.project().sequences.map((s) => [s.name, s.speed])));
}

/** Presses a button of the dialog that holds this text. */
export async function answer(page: Page, text: string | RegExp, button: string): Promise<void> {
  const dialog = page.getByRole('dialog').filter({ hasText: text });
  await dialog.getByRole('button', { name: button, exact: true }).click();
  await expect(dialog).toBeHidden();
}

/** Drops real files and folders on the window, as a file manager would. */
export async function dropFiles(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 200, data });
  }
}

/** The contents of each whole recovery copy, as text. */
export function recoveryCopies(userData: string): string[] {
  const root = join(userData, 'recovery');
  return (existsSync(root) ? readdirSync(root) : []).flatMap((id) => {
    const manifest = textOf(join(root, id, 'manifest.json'));
    const parts: string[] | null = manifest && JSON.parse(manifest).parts;
    return parts?.map((part) => textOf(join(root, id, part))).join() ?? [];
  });
}
