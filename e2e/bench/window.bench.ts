// How the window answers at 10,000 nodes and 100,000 jobs, against a tenth of that size.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { App } from '../support/app';
import { HOST } from '../support/hosts';
import { writeLargeSite } from '../support/large-site';

const FRAME = 'A frame while scrolling the jobs (median)';
const POINT = 'A frame while pointing across the map (median)';
/** Only what is on screen is drawn, so these must not grow with the site. */
const MOST_GROWTH: Record<string, number> = { [FRAME]: 2, [POINT]: 2 };

async function timed(act: () => Promise<unknown>, done: Locator) {
  const started = performance.now();
  await act();
  await done.waitFor({ timeout: 300_000 });
  return performance.now() - started;
}

async function medianFrame(element: Locator, act: 'scroll' | 'point') {
  const times = await element.evaluate(async (target, how) => {
    const { left, top } = target.getBoundingClientRect();
    const lengths = [];
    for (let frame = 0; frame < 120; frame++) {
      const started = performance.now();
      const place = { clientX: left + frame * 5, clientY: top + frame, bubbles: true };
      if (how === 'scroll') target.scrollTop += 120;
      else target.dispatchEvent(new PointerEvent('pointermove', place));
      await new Promise(requestAnimationFrame);
      lengths.push(performance.now() - started);
    }
    return lengths;
  }, act);
  return times.sort((a, b) => a - b)[times.length / 2]!;
}

async function measure(page: Page, app: App, site: string): Promise<Record<string, number>> {
  const map = page.getByRole('button', { name: 'Node map' });
  const jobs = page.getByRole('grid', { name: 'Jobs' });
  const firstRow = (text: string) => jobs.locator('[aria-rowindex="2"]', { hasText: text });
  const filter = page.getByRole('searchbox', { name: 'Filter jobs' });
  return {
    'From opening to the map': await timed(() => app.openPaths([site]), map),
    [POINT]: await medianFrame(map, 'point'),
    'Showing the job table': await timed(() => app.runAction('Show all jobs'), firstRow('run0')),
    [FRAME]: await medianFrame(jobs, 'scroll'),
    'The first sort by owner': await timed(
      () => jobs.getByRole('button', { name: 'Owner' }).dblclick(),
      firstRow('user299'),
    ),
    'The first text filter': await timed(() => filter.fill('node00500'), firstRow('node00500')),
    'A later text filter': await timed(() => filter.fill('node00600'), firstRow('node00600')),
  };
}

async function measureSite(nodes: number) {
  const scratch = mkdtempSync(path.join(tmpdir(), 'qt-'));
  const app = new App(scratch, {});
  try {
    await app.start({});
    return await measure(
      app.page,
      app,
      writeLargeSite(path.join(scratch, 'site'), nodes, nodes * 10),
    );
  } finally {
    await app.quit();
    rmSync(scratch, { recursive: true });
  }
}

async function main() {
  const small = await measureSite(1000);
  const large = await measureSite(10_000);
  console.log(`| The window (${HOST}) | 10,000 jobs | 100,000 jobs | Ratio | Must reach |`);
  console.log('|---|--:|--:|--:|--:|');
  for (const [work, time] of Object.entries(large)) {
    const [base, most] = [small[work]!, MOST_GROWTH[work] ?? 12];
    const times = [base, time].map((each) => `${Math.round(each)} ms`).join(' | ');
    console.log(`| ${work} | ${times} | ${(time / base).toFixed(1)}× | ${most}× at most |`);
    if (time / base > most) process.exitCode = 1;
  }
}

void main();
