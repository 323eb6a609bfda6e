import { expect, type Page } from '@playwright/test';
import { field, shownFrame } from './controls.ts';

/** Resolves once the viewport has drawn whatever has changed so far. */
export function drawn(page: Page): Promise<void> {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))));
}

/** Stops playback on a frame, with the keyboard. */
export async function goToFrame(page: Page, frame: number): Promise<void> {
  await page.keyboard.press('Home');
  for (let step = 0; step < frame; step++) await page.keyboard.press('ArrowRight');
  await expect.poll(() => shownFrame(page)).toBe(frame);
  await drawn(page);
}

export function bonePosition(page: Page, bone: string): Promise<readonly number[]> {
  return drawn(page).then(() => page.evaluate((name) => window.manikin.bonePosition(name), bone));
}

export async function clickBone(page: Page, bone: string): Promise<void> {
  await expect.poll(() => page.evaluate(() => window.manikin.framesDrawn())).toBeGreaterThan(0);
  await drawn(page);
  const { x, y } = await page.evaluate((name) => window.manikin.boneOnScreen(name), bone);
  await page.mouse.click(x, y);
  await drawn(page);
}

/** Points of a handle's outline, in the page's px, by fractions of its length. They wrap. */
async function pointsOn(page: Page, handle: string, part: string, fractions: readonly number[]) {
  await drawn(page);
  return page.locator(`[data-handle="${handle}"] .${part}`).evaluate((path: SVGPathElement, along) => {
    const { left, top } = path.ownerSVGElement!.getBoundingClientRect();
    return along.map((fraction) => {
      const { x, y } = path.getPointAtLength((((fraction % 1) + 1) % 1) * path.getTotalLength());
      return { x: left + x, y: top + y };
    });
  }, fractions);
}

/** Takes a ring, such as "Rotate X", and follows it around. Leaves the button down if `release` is false. */
export async function dragRing(page: Page, ring: string, turns: number, release = true): Promise<void> {
  const steps = Math.max(3, Math.ceil(Math.abs(turns) * 8));
  const [start, ...rest] = await pointsOn(
    page,
    ring,
    'target',
    Array.from({ length: steps + 1 }, (_, step) => 0.13 + (turns * step) / steps),
  );
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  if (release) await page.mouse.up();
}

/** Drags a grip ("Right leg", "Body") or an arrow ("Height") by so many px. */
export async function dragGrip(page: Page, handle: string, dx: number, dy: number): Promise<void> {
  const [{ x, y }] = await pointsOn(page, handle, 'near', [0.5]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

export async function typeNumber(page: Page, label: string, text: string | number): Promise<void> {
  await field(page, label).click();
  await page.keyboard.type(String(text));
  await page.keyboard.press('Enter');
}
