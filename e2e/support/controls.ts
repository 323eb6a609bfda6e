import type { Locator, Page } from '@playwright/test';

export function field(within: Page | Locator, name: string): Locator {
  return within.getByRole('textbox', { name, exact: true });
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Picks an option of a `Select`, whose list opens outside of whatever holds it. */
export async function choose(within: Page | Locator, label: string, option: string): Promise<void> {
  const select = within.getByRole('combobox', { name: label, exact: true });
  await select.click();
  await select.page().getByRole('option', { name: option, exact: true }).click();
}

export function undoLabel(page: Page): Promise<string | undefined> {
  return page.evaluate(() => window.manikin.undoLabel());
}

export function shownFrame(page: Page): Promise<number> {
  return page.evaluate(() => window.manikin.frame());
}
