import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, fixture, test } from '../support/app';
import { writeLargeSite } from '../support/large-site';

test('the map and tables of a large site lead to any node and job @slow', async ({
  launch,
}, info) => {
  const app = await launch({ args: [writeLargeSite(info.outputPath('site'), 1000, 11_000)] });
  const { page } = app;
  await page.getByRole('button', { name: 'Node map' }).focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('region', { name: 'node00002' })).toBeVisible();

  const overview = await app.showTab('Overview');
  await overview.getByRole('button', { name: 'Down 10' }).click();
  await expect(page.getByText('10 of 1,000 nodes')).toBeVisible();

  await app.showTab('Overview');
  await overview.getByRole('button', { name: 'Insufficient amount of resource: ngpus' }).click();
  await expect(page.getByText('10,010 of 11,000 jobs')).toBeVisible();
  await page.getByRole('button', { name: 'Clear the filter' }).click();

  const jobs = page.getByRole('grid', { name: 'Jobs' });
  await jobs.press('End');
  await expect(jobs.getByRole('row', { name: /^11000 Queued/ })).toBeInViewport();
  expect(await jobs.getByRole('row').count()).toBeLessThan(80);

  await jobs.getByRole('button', { name: 'Owner' }).click();
  await jobs.getByRole('button', { name: 'Owner' }).click();
  await expect(jobs.getByRole('row').nth(1)).toContainText('user299');
  await page.getByRole('searchbox', { name: 'Filter jobs' }).fill('node00500');
  await expect(page.getByText('1 of 11,000 jobs')).toBeVisible();
});

test('two captures are compared, and either can be shown', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs'), fixture('phantom-jobs-fixed')] });
  const findings = app.page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('No open findings');
  await app.runAction('Compare two captures');
  await expect(app.page.getByRole('table', { name: 'Changes' })).toContainText(
    'resources_assigned.ncpus',
  );

  await app.page.getByRole('combobox', { name: 'Capture shown' }).selectOption({ index: 0 });
  await expect(findings.getByRole('button', { name: 'Phantom jobs' })).toBeVisible();
  await expect(
    app.page.getByRole('table', { name: 'Changes' }).getByRole('columnheader'),
  ).toHaveText(['What', 'Change', 'phantom-jobs', 'phantom-jobs-fixed']);
});

test('a paste adds to a capture, and the nodes that nobody visited are named', async ({
  launch,
}, info) => {
  const capture = info.outputPath('capture');
  cpSync(fixture('phantom-jobs'), capture, { recursive: true });
  const rows = readFileSync(`${capture}/commands.tsv`, 'utf8');
  writeFileSync(`${capture}/commands.tsv`, rows.replace(/^node03\t.*\n/gm, ''));
  rmSync(`${capture}/node03`, { recursive: true });
  const app = await launch({ args: [capture] });
  const findings = app.page.getByRole('region', { name: 'Findings' });
  await findings.getByText('Not checked').click();
  await expect(findings).toContainText('Checked on 3 of 4 nodes. Not on node03');

  await app.page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, '[root@head01 ~]# pbsnodes -o node01\n[root@head01 ~]# \n');
  await app.page.getByRole('button', { name: 'Add as evidence' }).click();
  await expect(findings).toContainText('comes from before pbsnodes -o node01 was run');
  await expect(findings.getByRole('button', { name: 'Phantom jobs' })).toBeVisible();
});
