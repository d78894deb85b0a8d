import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from '@playwright/test';
import type { LiveCluster } from '../cluster/replay-over-ssh';
import { connectTo } from '../cluster/sshd-journey';
import { type App, expect, fixture, test } from '../support/app';
import { ran, startPhantomCluster } from '../support/checklist-cluster';
import { checklistOf, openStep } from '../support/checklist-page';

const RESTART = 'Restart pbs_server, and nothing else';

async function connectAndCollect(app: App) {
  await connectTo(app.page, 'head01');
  await app.runAction('Collect…');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Collect', exact: true }).click();
}

async function allowChanges({ page }: App, step: Locator) {
  await step.getByRole('button', { name: 'Allow changes…' }).click();
  const unlock = page.getByRole('dialog', { name: 'Allow changes to the cluster?' });
  await expect(unlock).toContainText('Terminals are outside this lock');
  await unlock.getByRole('button', { name: 'Allow changes' }).click();
}

async function restartServer(app: App, live: LiveCluster) {
  const { page } = app;
  const step = await openStep(page, RESTART);
  await allowChanges(app, step);
  await step.getByRole('button', { name: 'Review and run…' }).click();
  const confirmation = page.getByRole('dialog', { name: RESTART });
  await expect(confirmation).toContainText(/head01\$ .*qterm -t quick.* pbs_server/s);
  await expect(confirmation).toContainText('No job is expected to be killed or requeued.');
  await expect(confirmation.getByRole('button', { name: 'Cancel' })).toBeFocused();
  expect(ran(live, /^qterm/)).toEqual([]);
  await confirmation.getByRole('button', { name: 'Run on head01' }).click();
  await expect(confirmation).toBeHidden({ timeout: 90_000 });
  expect(ran(live, /^(qterm|pbs_server)/)).toEqual(['qterm -t quick', 'pbs_server']);
}

test.describe('over SSH', () => {
  let live: LiveCluster;
  test.beforeEach(async () => void (live = await startPhantomCluster()));
  test.afterEach(() => live.stop());

  test('phantom jobs are fixed by a confirmed restart, reopened and reported', async ({
    launch,
  }) => {
    test.slow();
    const app = await launch({ args: ['-F', live.ssh.config] });
    await connectAndCollect(app);
    await app.pickFinding('Phantom jobs');
    await expect(checklistOf(app.page)).toContainText('5[1], 5[2], 5[3] and 5[4] are not running');

    const check = await openStep(app.page, 'Is anything of theirs still running?');
    await check.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(check).toContainText('Kept as evidence');
    await restartServer(app, live);
    await checklistOf(app.page).getByRole('button', { name: 'Collect and verify' }).click();
    await expect(checklistOf(app.page).getByRole('status')).toContainText(/^\s*Fixed\./, {
      timeout: 90_000,
    });

    const journal = await app.showTab('Journal');
    await journal.getByRole('textbox', { name: 'Note' }).fill('Told bob to resubmit');
    await app.page.keyboard.press('Enter');
    await expect(journal.getByRole('list', { name: 'Journal' })).toContainText(
      'Told bob to resubmit',
    );

    await app.relaunch();
    const recent = app.page.getByRole('region', { name: 'Recent incidents' });
    await recent.getByRole('button', { name: /^head01/ }).click();
    const reopened = app.page.getByRole('tabpanel', { name: 'Journal' });
    await expect(reopened).toContainText(/Told bob.*Fixed: Phantom jobs.*qterm -t quick/s);
    await expect(checklistOf(app.page).getByRole('status')).toContainText('Fixed.');
    await expect(
      checklistOf(app.page).getByRole('article', { name: RESTART }).getByRole('img'),
    ).toHaveAccessibleName('Done');
    await expect(app.page.getByRole('group', { name: 'Incident' })).toContainText('Read-only');

    const report = await app.showTab('Report');
    const exported = async (name: string) => {
      const button = report.getByRole('button', { name, exact: true });
      return readFileSync(await app.exportFile(() => button.click()), 'latin1');
    };
    for (const format of ['HTML', 'Markdown']) {
      const text = await exported(format);
      for (const part of ['Phantom jobs', 'qterm -t quick', 'Fixed', 'Told bob to resubmit']) {
        expect(text, `the ${format} report`).toContain(part);
      }
    }
    expect(await exported('PDF')).toMatch(/^%PDF-/);
  });

  test('a blank is filled in, what a change lost is shown, and the checklist stays listed @slow', async ({
    launch,
  }, testInfo) => {
    test.slow();
    const capture = testInfo.outputPath('capture');
    cpSync(fixture('phantom-jobs'), capture, { recursive: true });
    const listing = path.join(capture, 'head01/commands/pbsnodes_-av.txt');
    const offline = '$1offline\n     comment = PSU swap';
    writeFileSync(
      listing,
      readFileSync(listing, 'utf8').replace(/^(node02\n[^]*?state = ).*/m, offline),
    );
    live.cluster.switchTo(capture);
    // The site's own command does not put the marks of nodes back.
    const restartCommands = { server: 'qterm -t quick && pbs_server' };
    const dataDir = testInfo.outputPath('data');
    mkdirSync(dataDir);
    const clusters = [{ name: 'head01', servers: ['head01'], restartCommands }];
    writeFileSync(path.join(dataDir, 'site.json'), JSON.stringify({ clusters }));
    const app = await launch({ args: ['-F', live.ssh.config], dataDir });
    const { page } = app;
    await connectAndCollect(app);

    await expect(page.getByRole('region', { name: 'Findings' })).toContainText('Node offline', {
      timeout: 90_000,
    });
    await app.pickFinding('Node offline');
    const testJob = await openStep(page, 'Run a test job on each node');
    await allowChanges(app, testJob);
    const review = testJob.getByRole('button', { name: 'Review and run…' });
    await expect(review).toBeDisabled();
    await testJob.getByRole('textbox', { name: 'User' }).fill('root');
    await page.keyboard.press('Enter');
    await expect(testJob.getByRole('alert')).toContainText('other than root');
    await expect(review).toBeDisabled();
    await testJob.getByRole('textbox', { name: 'User' }).fill('bob');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('runuser -u bob -- qsub');
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    await testJob.getByRole('button', { name: 'Mark as done' }).click();

    await app.pickFinding('Phantom jobs');
    await (await openStep(page, RESTART)).getByRole('button', { name: 'Review and run…' }).click();
    const confirmation = page.getByRole('dialog', { name: RESTART });
    await confirmation.getByRole('button', { name: 'Run on head01' }).click();
    await expect(confirmation).toContainText(/did not foretell.*without the comment "PSU swap"/s, {
      timeout: 90_000,
    });
    await confirmation.getByRole('button', { name: 'Put it back…' }).click();
    await expect(page.getByRole('dialog')).toContainText('set node node02 state += offline');
    await page.keyboard.press('Escape');

    const unfinished = page.getByRole('region', { name: 'Unfinished checklists' });
    await unfinished.getByRole('button', { name: 'Node offline', exact: true }).click();
    await unfinished.getByRole('button', { name: 'Phantom jobs', exact: true }).click();
    await expect(checklistOf(page)).toContainText(
      'It had side effects. node02 is no longer offline.',
    );
    await unfinished.getByRole('button', { name: 'Close the checklist of Node offline' }).click();
    await expect(unfinished).toBeHidden();
  });
});

test('offline, a command is copied and its pasted output answers the step @host', async ({
  launch,
}) => {
  const app = await launch({ args: [fixture('phantom-jobs', 'head01')] });
  const { page } = app;
  await app.pickFinding('Phantom jobs');
  await checklistOf(page).getByRole('button', { name: 'Copy everything still needed' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("ssh -n node03 'ps -eo pid,user,stat,etime,args'");

  const step = await openStep(page, 'Is anything of theirs still running?');
  await expect(step.getByRole('button', { name: 'Run', exact: true })).toBeHidden();
  await step.getByRole('button', { name: 'Paste output…' }).click();
  const output = fixture('phantom-jobs/node03/commands/ps_-eo_pid_user_stat_etime_args.txt');
  await page.getByRole('textbox', { name: 'Output' }).fill(readFileSync(output, 'utf8'));
  await page.getByRole('button', { name: 'Add as evidence' }).click();
  await expect(step).toContainText('None of their scripts is running.');

  const restart = await openStep(page, RESTART);
  await restart.getByRole('button', { name: 'Mark as done' }).click();
  await app.openPaths([fixture('phantom-jobs-fixed')]);
  await expect(checklistOf(page)).toContainText('does not show this fault');
  await checklistOf(page).getByRole('button', { name: 'Verify with the newest evidence' }).click();
  await expect(checklistOf(page).getByRole('status')).toContainText('Fixed.');
});
