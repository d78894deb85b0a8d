import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from '@playwright/test';
import { startCluster } from '../cluster/replay-over-ssh';
import { connectTo } from '../cluster/sshd-journey';
import { lines, logged } from '../pattern-cases/case';
import { expect, fixture, test } from '../support/app';
import { momSays } from '../support/job-records';

const QRUN = fixture('qrun-preemption-suspend-failed');

const cell = (pane: Locator, text: string | RegExp) =>
  pane.getByRole('gridcell').filter({ hasText: text });
const rowWith = (pane: Locator, text: string) => pane.getByRole('row').filter({ hasText: text });
const lanes = (pane: Locator) => pane.getByRole('columnheader').getByRole('button');

async function narrow(pane: Locator, name: string) {
  await pane.getByLabel('Filter by job or node').fill(name);
  await pane.getByLabel('Filter by job or node').press('Enter');
}

async function expectInLane(pane: Locator, text: string | RegExp, lane: string) {
  const column = await pane.getByRole('columnheader', { name: lane }).getAttribute('aria-colindex');
  await expect(cell(pane, text).first()).toHaveAttribute('aria-colindex', column!);
}

async function rowNumber(pane: Locator, text: string) {
  return Number(await rowWith(pane, text).first().getAttribute('aria-rowindex'));
}

test('a finding opens the lanes at its moment, and its job stands across them', async ({
  launch,
}) => {
  const app = await launch({ args: [QRUN] });
  await app.pickFinding(/qrun/i);
  const pane = await app.showTab('Logs');
  await expect(pane.getByRole('gridcell', { selected: true })).toBeInViewport();
  await expect(lanes(pane).filter({ hasText: 'MoM' })).toHaveText(['node02 MoM']);
  await expect(pane.getByRole('region', { name: 'Current line' })).toContainText(/17:50:[35].*◆/s);

  await narrow(pane, '6');
  await expect(lanes(pane)).toHaveText([
    'head01 scheduler',
    'head01 server',
    'node02 MoM',
    'head01 accounting',
  ]);
  await expectInLane(pane, 'Received qrun request', 'head01 scheduler');
  await expectInLane(pane, /suspend failed for job \(15016\).*wrong job state/, 'head01 server');
  await expectInLane(pane, /suspend failed, job substate = 41.*not yet running/, 'node02 MoM');
  await expectInLane(pane, 'Job preempted by requeuing', 'head01 scheduler');
  await expect(rowWith(pane, 'suspend job by Scheduler')).toContainText('signal job with suspend');

  const life = pane.getByRole('list', { name: 'Life of job 6' });
  await expect(life).toContainText(/Queued.*qrun.*Sent to node02.*Failed to suspend.*Requeued/s);
  await life.getByRole('button', { name: 'Requeued' }).click();
  await expect(pane.getByRole('region', { name: 'Current line' })).toContainText('Job Rerun');
});

for (const [scenario, offset, written] of [
  ['healthy-other-timezone', '+8 h', /01:51:0\d/],
  ['clock-skew', '+1 min 30 s', /17:53:2\d/],
] as const) {
  test(`${scenario} lines up, with the time as written`, async ({ launch }) => {
    const pane = await (await launch({ args: [fixture(scenario)] })).showTab('Logs');
    await narrow(pane, '1');
    await expect(pane.getByRole('columnheader', { name: 'node02 MoM' })).toContainText(offset);
    await expect(cell(pane, 'Started, pid')).toHaveCount(1);
    await expect(cell(pane, 'Started, pid')).toContainText(written);
    await expect(pane.getByText(/ later$/)).toHaveCount(0);
    expect(await rowNumber(pane, 'Started, pid')).toBeLessThan(
      await rowNumber(pane, 'Obit received'),
    );

    await pane.getByRole('button', { name: 'Clocks' }).click();
    await pane.getByLabel('Seconds that node02 is ahead').fill('0');
    await pane.getByLabel('Seconds that node02 is ahead').press('Enter');
    await expect(pane.getByRole('row', { name: /node02.*Set by you/ })).toBeVisible();
    await expect(pane.getByText(/ later/)).toHaveCount(1);
  });
}

test('the keyboard searches, marks, copies, merges and hides', async ({ launch }) => {
  const app = await launch({ args: [QRUN] });
  const pane = await app.showTab('Logs');
  const { keyboard } = app.page;
  const current = pane.getByRole('region', { name: 'Current line' });
  await pane.getByRole('grid').press('/');
  await keyboard.type('preemption method');
  await expect(pane.getByRole('status', { name: 'Hits' })).toHaveText('1 of 2');
  await keyboard.press('Enter');
  await expect(current).toContainText('checkpoint failed');

  await pane.getByRole('grid').press('b');
  await expect(cell(pane, 'checkpoint failed').getByRole('img', { name: 'Marked' })).toBeVisible();
  await keyboard.press('Shift+ArrowUp');
  await keyboard.press('Control+c');
  await expect(app.page.getByText('Copied')).toBeVisible();
  const copied = app.host.electron
    ? await app.host.electron.evaluate(({ clipboard }) => clipboard.readText())
    : await app.page.evaluate('navigator.clipboard.readText()');
  expect(copied).toMatch(/^12\/25\/2026 17:50:35;.*\n12\/25\/2026 17:50:35;.*\(15029\)\n$/);

  await keyboard.press('m');
  await expect(pane.getByRole('columnheader')).toHaveText([/2026-12-25/, 'Lane', 'Message']);
  await expect(rowWith(pane, 'checkpoint failed')).toBeInViewport();
  await cell(pane, /Type \d+.* request received/)
    .first()
    .click();
  await keyboard.press('h');
  await expect(cell(pane, /Type \d+.* request received/)).toHaveCount(0);

  await pane.getByRole('button', { name: 'Regular expression' }).click();
  await pane.getByLabel('Search the logs').fill('(15');
  await expect(pane.getByRole('alert')).toContainText('unclosed group');
  await expect(await app.showTab('Journal')).toContainText('checkpoint failed');
});

test('lanes are arranged and reopen so, and a drag chooses a range', async ({ launch }) => {
  const app = await launch({ args: [QRUN] });
  let pane = await app.showTab('Logs');
  const arrange = async (lane: string, item: string) => {
    await lanes(pane).filter({ hasText: lane }).click();
    await app.page.getByRole('menuitem', { name: item }).click();
  };
  await arrange('head01 server', 'Move left');
  await expect(lanes(pane).first()).toHaveText('head01 server');
  await arrange('head01 server', 'Hide this lane');
  await expect(lanes(pane).first()).toHaveText('head01 scheduler');
  await arrange('head01 scheduler', 'Wider');
  await arrange('head01 accounting', 'Move left');
  await expect(lanes(pane).last()).not.toHaveText('head01 accounting');
  const titles = await lanes(pane).allTextContents();
  const { width } = (await lanes(pane).first().boundingBox())!;

  const incidents = path.join(app.dataDir, 'incidents');
  await app.relaunch({ args: [path.join(incidents, readdirSync(incidents)[0])] });
  pane = app.page.getByRole('tabpanel', { name: 'Logs' });
  await expect(lanes(pane)).toHaveText(titles);
  expect((await lanes(pane).first().boundingBox())!.width).toBe(width);

  const plot = pane.getByRole('img', { name: /Drag to choose a range/ });
  const box = (await plot.boundingBox())!;
  const across = (share: number) => ({ x: box.width * share, y: 5 });
  await plot.dragTo(plot, { sourcePosition: across(0.6), targetPosition: across(0.95) });
  await expect(cell(pane, 'Job preempted by requeuing')).toBeVisible();
  await expect(cell(pane, 'Received qrun request')).toHaveCount(0);
});

test('a search finds a hidden lane, repeats fold, and a line explains itself', async ({
  launch,
}) => {
  const says = (second: number, text: string) => momSays(`10:00:${second + 10}`, '7', text);
  const chatter = [1, 2, 3].map((second) =>
    says(second, `Type 1 request received, sock=${second}`),
  );
  const folder = test.info().outputPath('logs');
  for (let node = 10; node < 28; node++) {
    const lines = node === 27 ? [says(9, 'No Password Entry for User dana')] : chatter;
    mkdirSync(path.join(folder, `cn${node}/mom_logs`), { recursive: true });
    writeFileSync(path.join(folder, `cn${node}/mom_logs/20260302`), `${lines.join('\n')}\n`);
  }
  const app = await launch({ args: [folder] });
  const pane = await app.showTab('Logs');
  await expect(pane.getByText('48 lines')).toBeVisible();
  await pane.getByRole('button', { name: 'Fold repeats' }).click();
  await expect(pane.getByText('16 lines')).toBeVisible();
  await expect(cell(pane, '×3').first()).toBeVisible();

  await pane.getByLabel('Search the logs').fill('dana');
  await expect(pane.getByRole('status', { name: 'Hits' })).toHaveText('1 of 1');
  await expectInLane(pane, 'No Password Entry', 'cn27 MoM');
  await expect(pane.getByRole('region', { name: 'Current line' })).toContainText(/account|know/);
});

test('a followed line arrives in its lane', async ({ launch }) => {
  const { cluster, ssh, stop } = await startCluster(fixture('phantom-jobs'));
  try {
    const app = await launch({ args: ['-F', ssh.config, fixture('phantom-jobs')] });
    await connectTo(app.page, ssh.host);
    const pane = await app.showTab('Logs');
    await pane.getByRole('button', { name: 'Follow', exact: true }).click();
    await pane.getByLabel("Follow a node's MoM log").fill('node01');
    await app.page.keyboard.press('Enter');
    await expect(pane.getByRole('group', { name: 'Followed logs' })).toContainText(
      'Following node01',
    );

    const line = '12/25/2026 23:00:00;0008;pbs_mom;Job;99.head01;Fresh from the node\n';
    appendFileSync(cluster.log('node01', 'mom_logs'), line);
    await expect(cell(pane, 'Fresh from the node')).toBeInViewport();
    await expectInLane(pane, 'Fresh from the node', 'node01 MoM');

    // A pane that shrinks has lost sight of the end, but nobody scrolled away from it.
    await app.page.setViewportSize({ width: 1366, height: 700 });
    await expect(cell(pane, 'Fresh from the node')).not.toBeInViewport();
    appendFileSync(cluster.log('node01', 'mom_logs'), line.replace('Fresh', 'Later'));
    await expect(cell(pane, 'Later from the node')).toBeInViewport();
  } finally {
    await stop();
  }
});

test('the load names the hook behind slow submissions, and leads to its lines', async ({
  launch,
}, testInfo) => {
  const folder = testInfo.outputPath('load');
  mkdirSync(path.join(folder, 'server_logs'), { recursive: true });
  const request = (type: number, seconds: number) =>
    logged('Server@head', 'Req;', `Type ${type} request received from ana@login, sock=9`, seconds);
  const log = lines(4, (n) => request(1, 60 * n) + request(3, 60 * n + 5 + n));
  writeFileSync(path.join(folder, 'server_logs/20260302'), log);
  writeFileSync(
    path.join(folder, 'hooks.txt'),
    'Hook quota\n    type = site\n    enabled = true\n    event = queuejob\n',
  );

  const app = await launch({ args: [folder] });
  const pane = await app.showTab('Logs');
  await pane.getByRole('button', { name: 'Load on the scheduler' }).click();
  const summary = pane.getByRole('region', { name: 'Load', exact: true });
  await expect(summary).toContainText('Submissions with hook quota took 7 s on average in 4 of 4');
  await expect(summary.getByRole('row', { name: 'ana@login' })).toContainText('100%');
  await expect(pane.getByRole('region', { name: 'Load over time' })).toContainText('Time in hooks');

  await summary.getByRole('button', { name: 'Show the lines' }).click();
  await expect(pane.getByRole('region', { name: 'Current line' })).toContainText('10:03:00');
});
