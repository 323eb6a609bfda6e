import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addSequences } from '@manikin/shared/edit/project';
import { writeProject } from '@manikin/shared/formats/project/write';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime, intervalCount } from '@manikin/shared/model/sequence/time';
import { expect, type Page } from '@playwright/test';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The room on either side of a sequence that is shown whole, in px. */
const MARGIN = 30;

/** Heights on the canvas of what has no row in the list, in px. */
const FIXED_ROWS: Record<string, number> = { Ruler: 9, Durations: 25, 'All keys': 42 };

/** Where a frame is on a row, by its name, or on "Ruler" or "Durations". The timeline must not be zoomed. */
export async function pointAt(page: Page, row: string, frame: number): Promise<Point> {
  const canvas = (await page.getByRole('img', { name: 'Keys over time' }).boundingBox())!;
  const timing = await page.evaluate(() => {
    const { type, frameCount, duration, frameDurations } = window.manikin.sequence()!;
    return { type, frameCount, duration, frameDurations };
  });
  const fraction = intervalCount(timing) === 0 ? 0 : frameToTime(timing, frame) / timing.duration;
  const x = canvas.x + MARGIN + fraction * (canvas.width - 2 * MARGIN);
  if (row in FIXED_ROWS) return { x, y: canvas.y + FIXED_ROWS[row] };
  const label = page.getByRole('treeitem', { name: row, exact: true });
  await label.evaluate((element) => element.scrollIntoView({ block: 'nearest' }));
  // The canvas follows the list's scroll event, which comes with the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { y, height } = (await label.boundingBox())!;
  return { x, y: y + height / 2 };
}

export async function clickAt(page: Page, row: string, frame: number, options?: Parameters<Page['mouse']['click']>[2]) {
  const { x, y } = await pointAt(page, row, frame);
  await page.mouse.click(x, y, options);
}

/** `beforeRelease` runs with the button still down. */
export async function dragBetween(page: Page, from: Point, to: Point, beforeRelease?: () => Promise<unknown>) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await beforeRelease?.();
  await page.mouse.up();
}

/** Writes a project into a folder, and gives its path. */
export async function projectFile(
  folder: string,
  sequences: readonly Sequence[],
  change = (project: Project) => project,
) {
  const path = join(folder, 'Test.manikin');
  await writeFile(path, writeProject(change(addSequences(EMPTY_PROJECT, sequences))));
  return path;
}

/** Waits for a sequence to be opened, and stops on its first frame. */
export async function showsSequence(page: Page, name: string) {
  await expect.poll(() => page.evaluate(() => window.manikin?.sequence()?.name), { timeout: 60_000 }).toBe(name);
  await page.keyboard.press('Home');
}

/** A channel's key values by frame, in the active sequence. */
export function keysOn(page: Page, channel: number): Promise<Record<number, number>> {
  return page.evaluate((index) => {
    const { chunks } = window.manikin.sequence()!.tracks[index];
    return Object.fromEntries(
      chunks.flatMap(({ frames, values }) => Array.from(frames, (frame, at) => [frame, values[at]])),
    );
  }, channel);
}

/** The active sequence, without its rig and its keys. */
export function sequenceFacts(page: Page) {
  return page.evaluate(() => {
    const { rig: _, tracks, ...facts } = window.manikin.sequence()!;
    return { ...facts, keyCount: tracks.reduce((sum, track) => sum + track.keyCount, 0) };
  });
}
