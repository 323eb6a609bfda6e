import type { Page } from '@playwright/test';
import { goToFrame, typeNumber } from './posing.ts';

/** The table in docs/feet.md, in degrees: heel down, passing, toe off, swinging. */
const POSES = [
  { frame: 0, thigh: 22, shin: -4, foot: -4, 'upper arm': -20 },
  { frame: 2, thigh: 4, shin: -10, foot: 6, 'upper arm': 0 },
  { frame: 4, thigh: -14, shin: -12, foot: 10, 'upper arm': 20 },
  { frame: 6, thigh: 22, shin: -62, foot: 18, 'upper arm': 0 },
];

/** Types its four poses into a new split cycle, and stays on the last. */
export async function poseTutorialWalk(page: Page): Promise<void> {
  for (const { frame, ...angles } of POSES) {
    await goToFrame(page, frame);
    for (const [part, degrees] of Object.entries(angles)) await typeNumber(page, `Right ${part}: Rotate X`, degrees);
  }
}
