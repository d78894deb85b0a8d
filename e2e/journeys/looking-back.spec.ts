import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startCluster } from '../cluster/replay-over-ssh';
import { connectTo } from '../cluster/sshd-journey';
import { writeAccounting } from '../support/accounting';
import { expect, fixture, test } from '../support/app';
import { momSays, recordsOf } from '../support/job-records';

test('from the phantom jobs to the moment at which they leaked', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  await app.pickFinding('Phantom jobs');
  await app.page.getByRole('button', { name: 'Go to when this began' }).click();

  const history = app.page.getByRole('tabpanel', { name: 'History' });
  const moment = history.getByRole('textbox', { name: 'Moment' });
  const jobs = history.getByRole('table', { name: 'Jobs, rebuilt from logs' });
  await expect(moment).toHaveValue('2026-12-25 17:49:11');
  await expect(history.getByText('Rebuilt from logs', { exact: true })).toBeVisible();
  await expect(history.getByTitle(/^node03: idle, leaked 5\[1\]/)).toBeVisible();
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

test("a job's view tells of its attempts and its wait, and the lanes follow the moment", async ({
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

  await app.showTab('History');
  await history.getByRole('textbox', { name: 'Moment' }).fill('17:50:35');
  await app.page.keyboard.press('Enter');
  await history.getByRole('button', { name: 'Logs at this moment' }).click();
  await expect(app.page.getByRole('region', { name: 'Current line' })).toContainText('17:50:35');
});

test('connected, the id of a job that the server has forgotten is enough @slow', async ({
  launch,
}) => {
  const live = await startCluster(fixture('healthy'));
  try {
    const job = recordsOf('700', { node: 'node02' });
    const write = (host: string, folder: string, ...lines: string[]) => {
      const file = path.join(path.dirname(live.cluster.log(host, folder)), '20260302');
      writeFileSync(file, `${lines.join('\n')}\n`);
    };
    write(
      'head01',
      'server_priv/accounting',
      job.started('10:00:00'),
      job.ended('10:00:00', '10:10:00', 271),
    );
    write(
      'node02',
      'mom_logs',
      momSays('10:09:59', '700', 'mem 5242880kb exceeded limit 4194304kb'),
    );

    const app = await launch({ args: ['-F', live.ssh.config, fixture('healthy')] });
    await connectTo(app.page, live.ssh.host);
    await app.page.keyboard.press('Escape');
    await app.runAction('700');
    const view = app.page.getByRole('region', { name: 'Job 700' });
    await expect(view).toContainText('Nothing in the evidence mentions job 700.');
    await view.getByRole('button', { name: 'Fetch its records' }).click();
    await expect(view).toContainText('over its mem limit: it used 5gb of 4gb', { timeout: 90_000 });
    await expect(view).not.toContainText('There are no job records');
  } finally {
    await live.stop();
  }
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
