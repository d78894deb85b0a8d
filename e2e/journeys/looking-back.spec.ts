import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { writeAccounting } from '../support/accounting';
import { expect, fixture, test } from '../support/app';

test('from the phantom jobs to the moment at which they leaked', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  await app.pickFinding('Phantom jobs');
  await app.page.getByRole('button', { name: 'Go to when the books went wrong' }).click();

  const history = app.page.getByRole('tabpanel', { name: 'History' });
  const moment = history.getByRole('textbox', { name: 'Moment' });
  const jobs = history.getByRole('table', { name: 'Jobs, rebuilt from logs' });
  await expect(moment).toHaveValue('2026-12-25 17:49:11');
  await expect(history.getByText('Rebuilt from logs', { exact: true })).toBeVisible();
  await expect(history.getByRole('button', { name: /^node03: idle, leaked 5\[1\]/ })).toBeVisible();
  await expect(jobs).not.toContainText('5[1]');

  await history.getByRole('slider', { name: 'Time' }).press('ArrowLeft');
  await expect(moment).toHaveValue('2026-12-25 17:49:10');
  await expect(jobs.getByRole('row', { name: /5\[1\].*node03/ })).toBeVisible();

  await history.getByRole('button', { name: 'Next change' }).click();
  await history.getByRole('button', { name: 'The server ended job 5[1] without' }).click();
  await expect(app.page.getByRole('tabpanel', { name: 'Evidence' })).toContainText(
    '5[1].head01;deleting instead of rerunning',
  );
});

test('the log lanes follow the moment', async ({ launch }) => {
  const app = await launch({ args: [fixture('qrun-preemption-suspend-failed')] });
  const history = await app.showTab('History');
  await history.getByRole('textbox', { name: 'Moment' }).fill('17:50:35');
  await app.page.keyboard.press('Enter');
  await history.getByRole('button', { name: 'Logs at this moment' }).click();
  await expect(app.page.getByRole('tabpanel', { name: 'Logs' })).toContainText(/17:50:35/);
});

test("a job's view tells of its attempts, and of the nodes that it waits for", async ({
  launch,
}) => {
  const app = await launch({ args: [fixture('qrun-preemption-suspend-failed')] });
  const history = await app.showTab('History');
  await history.getByRole('table').getByRole('button', { name: '6', exact: true }).click();

  const job = app.page.getByRole('region', { name: 'Job 6' });
  await expect(job.getByRole('group', { name: 'Where it stands' })).toContainText(
    'Waiting its turn',
  );
  await expect(job.getByRole('row', { name: /1 full.*ncpus 24 8 32/ })).toBeVisible();
  await expect(job.getByRole('group', { name: 'Attempts' })).toContainText('was preempted');
  await expect(job.getByRole('group', { name: 'A reply for its owner' })).toContainText(
    'Hello alice',
  );
});

test('from accounting alone to the bad node, and to how one victim ended', async ({ launch }) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'qtriage-accounting-'));
  try {
    const badNode = { name: 'node0012', fromDay: 2, toDay: 3 };
    writeAccounting(folder, { seed: 1, days: 5, jobsPerDay: 600, nodes: 60, badNode });
    const app = await launch({ args: [folder] });
    await app.runAction('What do the failed jobs share?');

    const history = app.page.getByRole('tabpanel', { name: 'History' });
    const apart = history.getByRole('group', { name: 'What sets them apart' });
    await expect(apart).toContainText(
      /failed jobs touched node0012, against [\d.]+% of the others/,
    );
    await expect(history.getByRole('group', { name: 'Victims on node0012' })).toBeVisible();

    await history.getByRole('textbox', { name: 'To', exact: true }).fill('2025-01-02');
    await app.page.keyboard.press('Enter');
    await expect(apart).toContainText('Nothing sets');

    await history.getByRole('button', { name: 'All', exact: true }).click();
    await apart
      .getByRole('button', { name: /^4\d{6}$/ })
      .first()
      .click();
    await expect(app.page.getByRole('group', { name: 'Attempts' })).toContainText('node0012');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
