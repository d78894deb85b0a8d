import { expect, type Locator, type Page } from '@playwright/test';

export function terminalOn(page: Page, host = 'head01'): Locator {
  return page.getByRole('group', { name: `Terminal on ${host}` });
}

/** The visible lines of the last terminal on a host. */
export function screenOf(page: Page, host?: string): Locator {
  return terminalOn(page, host).last().locator('.xterm-rows');
}

export async function startConnecting(page: Page, host: string, client = 'Automatic') {
  await page.getByRole('group', { name: 'Connection' }).getByRole('button').first().click();
  const dialog = page.getByRole('dialog', { name: 'Connect to a cluster' });
  await dialog.getByRole('button', { name: client, exact: true }).click();
  await dialog.getByRole('combobox', { name: 'Head node' }).fill(host);
  await page.keyboard.press('Enter');
}

/** Connects, and waits for the prompt in the terminal that then opens. */
export async function connectTo(page: Page, host: string, client?: string) {
  await startConnecting(page, host, client);
  await expect(screenOf(page, host)).toContainText('admin@head01$');
}

/** Types into whichever terminal has the focus. */
export async function typeLine(page: Page, line: string) {
  await page.keyboard.type(line);
  await page.keyboard.press('Enter');
}
