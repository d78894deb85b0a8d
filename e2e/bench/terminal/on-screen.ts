// The terminal of the running app, timed from a key going down until its effect is in the page.
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { screenOf, typeLine } from '../../cluster/sshd-journey';
import type { App } from '../../support/app';
import { openFolder } from '../open-folder';

/** A quick typist's pace. */
const KEY_GAP_MS = 30;
const LINE = 40;

/** Keeps in `window.shown` the time from the last key until the screen matches `window.awaited`. */
const STOPWATCH = `{
  const rows = document.querySelector('.xterm-rows');
  let pressedAt;
  addEventListener('keydown', (event) => (pressedAt = event.timeStamp), true);
  new MutationObserver(() => {
    if (window.awaited?.test(rows.textContent)) window.finish(performance.now() - pressedAt);
  }).observe(rows, { childList: true, subtree: true, characterData: true });
  window.expect = (pattern) => {
    window.awaited = new RegExp(pattern);
    window.shown = new Promise((resolve) => (window.finish = resolve));
  };
}`;

export async function startStopwatch(page: Page) {
  await page.evaluate(STOPWATCH);
}

async function timeKey(page: Page, key: string, pattern: string) {
  await page.evaluate(`window.expect(${JSON.stringify(pattern)})`);
  await page.keyboard.press(key);
  return page.evaluate<number>('window.shown');
}

const AT_PROMPT = String.raw`head01\$\s*$`;

export async function timeCommand(page: Page, command: string) {
  await page.keyboard.type(command);
  await screenOf(page).getByText(command.slice(-8)).last().waitFor();
  return timeKey(page, 'Enter', AT_PROMPT);
}

export async function timeInterrupt(page: Page) {
  await typeLine(page, 'yes');
  await page.waitForTimeout(2000);
  return timeKey(page, 'Control+c', AT_PROMPT);
}

export async function echoTimes(page: Page, isDone: (count: number) => boolean) {
  const times = [];
  while (!isDone(times.length)) {
    const column = (times.length % LINE) + 1;
    times.push(await timeKey(page, 'x', String.raw`\$ x{${column}}\s*$`));
    if (column === LINE) await timeKey(page, 'Control+u', AT_PROMPT);
    await page.waitForTimeout(KEY_GAP_MS);
  }
  if (times.length % LINE > 0) await timeKey(page, 'Control+u', AT_PROMPT);
  return times;
}

/** Types for as long as the app shows that it is indexing, with the logs in view. */
async function echoTimesOfOneOpening({ host, page }: App, folder: string) {
  // Looking up a role is slow, and would take its time from the page that is being timed.
  const task = page.locator('[role=progressbar][aria-label="Indexing logs"]');
  await openFolder(host, folder);
  await task.waitFor();
  await page.getByRole('tab', { name: 'Logs' }).click();
  await page.locator('.xterm-helper-textarea').focus();

  let isIndexed = false;
  const indexed = task.waitFor({ state: 'detached', timeout: 0 }).then(() => (isIndexed = true));
  const times = await echoTimes(page, () => isIndexed);
  await indexed;
  return times;
}

/** One opening is over too soon for a 95th percentile, so the logs are opened again and again. */
export async function echoTimesWhileIndexing(app: App, folder: string, keys: number) {
  const times = [];
  while (times.length < keys) {
    times.push(...(await echoTimesOfOneOpening(app, folder)));
    await app.page.getByRole('progressbar').first().waitFor({ state: 'detached' });
    await app.runAction('Close incident');
    await app.page.locator('[data-row]').first().waitFor({ state: 'detached' });
    // Each incident holds a copy of the gigabyte.
    rmSync(path.join(app.dataDir, 'incidents'), { recursive: true });
  }
  return times;
}
