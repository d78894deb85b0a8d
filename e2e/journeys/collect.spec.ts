import { appendFileSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { type LiveCluster, startCluster } from '../cluster/replay-over-ssh';
import { connectTo, screenOf, typeLine } from '../cluster/sshd-journey';
import { type App, expect, fixture, test as base } from '../support/app';

/** A collection waits between its two looks, and logs in to every node. */
const SLOW = { timeout: 90_000 };

const test = base.extend<{ connected: (scenario: string) => Promise<LiveCluster & { app: App }> }>({
  async connected({ launch }, use) {
    let live: LiveCluster | undefined;
    await use(async (scenario) => {
      live = await startCluster(fixture(scenario));
      const app = await launch({ args: ['-F', live.ssh.config] });
      await connectTo(app.page, live.ssh.host);
      return { ...live, app };
    });
    await live?.stop();
  },
});

const findings = (page: Page) => page.getByRole('region', { name: 'Findings' });

async function openPlan(page: Page) {
  await page.getByRole('banner').getByRole('button', { name: 'Collect', exact: true }).click();
  return page.getByRole('dialog', { name: 'Collect', exact: true });
}

test('connect, type, collect, see the phantom jobs, and watch a log line arrive', async ({
  connected,
}) => {
  const { app, cluster } = await connected('phantom-jobs');
  const { page } = app;
  await typeLine(page, 'echo $((6 * 7)) on $(hostname)');
  await expect(screenOf(page)).toContainText('42 on head01');

  const plan = await openPlan(page);
  await expect(plan.getByRole('region', { name: 'Commands to be run' })).toContainText(
    'pbsnodes -av',
  );
  expect(cluster.ran()).toEqual([]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: /^Collecting/ })).toBeVisible();
  await expect(findings(page)).toContainText('Phantom jobs', SLOW);

  await app.runAction("Follow the server's and scheduler's logs");
  const logs = page.getByRole('tabpanel', { name: 'Logs' });
  await expect(logs).toContainText('Following server');
  const log = cluster.log('head01', 'server_logs');
  const stamp = readFileSync(log, 'utf8').trimEnd().split('\n').at(-1)!.split(';')[0];
  appendFileSync(log, `${stamp};0002;Server@head01;Node;node03;a line written just now\n`);
  await expect(logs).toContainText('a line written just now');
});

test('a mistyped range is caught, and what failed is listed with its reason @slow', async ({
  connected,
}) => {
  const { app, cluster } = await connected('healthy');
  const { page } = app;
  cluster.breakNode('node02', 'dead');
  cluster.answer('node03', 'dmesg -T', { exit: 1, stderr: 'dmesg: Operation not permitted\n' });

  const plan = await openPlan(page);
  await plan.getByLabel('Also visit these nodes').fill('node[4-1]');
  await page.keyboard.press('Tab');
  await expect(plan.getByRole('alert')).toContainText('is not a range');
  await plan.getByLabel('Also visit these nodes').fill('node[03-04]');
  await page.keyboard.press('Tab');
  await plan.getByRole('button', { name: 'Collect' }).click();

  await page.getByRole('button', { name: '2 problems in the last collection' }).click(SLOW);
  const outcome = page.getByRole('dialog', { name: 'The last collection' });
  await expect(outcome.getByRole('row', { name: /node02.*No route to host/ })).toBeVisible();
  await expect(outcome.getByRole('row', { name: /node03 dmesg -T.*not permitted/ })).toBeVisible();
  await expect(outcome.getByRole('row', { name: 'node04 Asked for' })).toBeVisible();
});

test('the watch captures a fault when it appears, and tells when it has gone @slow', async ({
  connected,
}) => {
  test.slow();
  const { app, cluster } = await connected('phantom-jobs-fixed');
  const { page } = app;
  await page.getByRole('button', { name: 'Watch', exact: true }).click();
  const watch = page.getByRole('dialog', { name: 'Watch' });
  const changes = watch.getByRole('list', { name: 'Changes' });
  await watch.getByLabel('Poll every').selectOption('10 seconds');
  await watch.getByRole('button', { name: 'Start watching' }).click();
  await expect(watch.getByRole('status')).toContainText('Poll 1 cost 7 commands', SLOW);
  expect(cluster.ran().filter(({ command }) => command.startsWith('ssh'))).toEqual([]);

  cluster.switchTo(fixture('phantom-jobs'));
  await expect(changes.getByRole('listitem').first()).toContainText(/New\s+Phantom jobs/, SLOW);
  await expect(page.getByText(/^Collected \d+ commands/)).toBeAttached(SLOW);
  await expect(findings(page)).toContainText('Phantom jobs');
  expect(cluster.ran()).toContainEqual({ host: 'head01', command: 'ssh node03' });

  cluster.answer('head01', 'pbsnodes -av', {
    exit: 1,
    stderr: 'pbsnodes: Server has no node list\n',
  });
  await expect(watch.getByRole('list', { name: 'Out of sight' })).toContainText(
    'Phantom jobs',
    SLOW,
  );
  await expect(watch).not.toContainText('Gone');

  cluster.forgetAnswers();
  cluster.switchTo(fixture('phantom-jobs-fixed'));
  await expect(changes.getByRole('listitem').first()).toContainText(/Gone\s+Phantom jobs/, SLOW);
  await watch.getByRole('button', { name: 'Stop watching' }).click();
  await expect(watch.getByRole('button', { name: 'Start watching' })).toBeVisible();
});

test('one probe on many nodes finds the one that differs @slow', async ({ connected }) => {
  const { app, cluster } = await connected('healthy');
  for (let number = 1; number <= 32; number++) {
    cluster.cloneHost('node01', `gpu${String(number).padStart(3, '0')}`);
  }
  appendFileSync(cluster.file('gpu017', 'etc/pbs.conf'), 'PBS_MOM_NODE_NAME=gpu016\n');
  cluster.breakNode('gpu030', 'dead');

  const fleet = await app.showTab('Fleet');
  await fleet.getByRole('button', { name: 'Range' }).click();
  await fleet.getByLabel('Range of nodes').fill('gpu[001-032]');
  await expect(fleet).toContainText('32 nodes');
  await fleet.getByLabel('Probe').selectOption('pbs.conf and MoM configuration');
  await fleet.getByRole('button', { name: 'Run probe' }).click();

  await expect(fleet.getByRole('status')).toContainText('1 of 31 nodes differs', SLOW);
  await expect(fleet.getByRole('article')).toHaveText([
    /Differs\s+gpu017.*has\s*PBS_MOM_NODE_NAME=gpu016/s,
    /No answer\s+gpu030.*No route to host/s,
    /Commonest\s+gpu\[001-016,018-029,031-032\]/,
  ]);

  const journal = await app.showTab('Journal');
  await expect(journal).toContainText(/Differs\s+gpu017\s+\+ PBS_MOM_NODE_NAME=gpu016/);
  await expect(journal).toContainText(/No answer\s+gpu030.*No route to host/s);
});

test('nodes are chosen by state, finding and job', async ({ connected }) => {
  const { app } = await connected('phantom-jobs');
  await app.openPaths([fixture('phantom-jobs')]);
  await expect(findings(app.page)).toContainText('Phantom jobs');

  const fleet = await app.showTab('Fleet');
  await expect(fleet).toContainText(/4 nodes\s+node\[01-04\]/);
  await fleet.getByRole('button', { name: 'Job' }).click();
  await fleet.getByLabel('Job id').fill('5');
  await expect(fleet).toContainText(/1 node\s+node03/);
  await fleet.getByRole('button', { name: 'Finding' }).click();
  await fleet.getByRole('button', { name: 'Collect from them' }).click();
  await expect(app.page.getByLabel('Also visit these nodes')).toHaveValue('node03');
});

test('the stand-alone collector is saved with no connection @host', async ({ launch }) => {
  const app = await launch();
  const script = await app.exportFile(() => app.runAction('Save the stand-alone collector'));
  expect(readFileSync(script, 'utf8')).toMatch(/^#!\/bin\/sh\n.*pbsnodes -av/s);
});
