import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, fixture, test } from '../support/app';

test('a report is edited, kept, and exported in three formats @host', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs'), fixture('phantom-jobs-fixed')] });
  const pane = await app.showTab('Report');
  const preview = pane.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('root@head01 requeued jobs');

  await pane.getByRole('checkbox', { name: 'Cluster and versions' }).uncheck();
  await expect(preview.getByRole('heading', { name: 'Cluster and versions' })).toBeHidden();
  await pane.getByRole('textbox', { name: 'Title' }).fill('GPUs lost <b>again</b>');
  // The field is never left, and an emptied one does not fill again while it is written in.
  const impact = pane.getByRole('textbox', { name: 'Impact' });
  await impact.fill('');
  await impact.pressSequentially('Two hours');
  await expect(preview).toContainText('Two hours');
  await expect(preview.getByRole('img', { name: /Cores in use: up to \d+/ })).toBeVisible();

  await pane.getByRole('textbox', { name: 'Author' }).fill('Kim');
  await pane.getByRole('textbox', { name: 'Ticket' }).fill('RT-7');
  await pane.getByRole('combobox', { name: 'Status' }).selectOption('Being watched');
  const setTime = async (name: string, time: string) => {
    await pane.getByRole('textbox', { name }).fill(time);
    await app.page.keyboard.press('Enter');
  };
  await setTime('Began', '17:49');
  await setTime('Ended', '17:30');
  await expect(pane.getByRole('alert')).toContainText('cannot end before it began');
  await setTime('Ended', '17:50');
  await pane.getByRole('button', { name: 'Add an action' }).click();
  await app.page.keyboard.type('Upgrade the server');
  await pane
    .getByRole('textbox', { name: /^Owner of/ })
    .last()
    .fill('Ops');
  await pane
    .getByLabel(/^Due date of/)
    .last()
    .fill('2027-01-15');
  await expect(
    preview.getByRole('row', { name: 'Upgrade the server Ops 15 Jan 2027' }),
  ).toBeVisible();
  await app.page.reload();
  await app.showTab('Report');
  await expect(impact).toHaveValue('Two hours');
  await expect(pane.getByRole('textbox', { name: 'Began' })).toHaveValue('2026-12-25 17:49:00');
  await expect(preview).toContainText(/Written by Kim · Ticket: RT-7.*Being watched.*Upgrade the/s);

  const exported = async (name: string) => {
    const button = pane.getByRole('button', { name, exact: true });
    return readFileSync(await app.exportFile(() => button.click()), 'latin1');
  };
  expect(await exported('Markdown')).toMatch(/^# GPUs lost \\<b>again/);
  expect(await exported('HTML')).toContain('<h1>GPUs lost &#x3C;b>again');
  expect(await exported('PDF')).toMatch(/^%PDF-/);

  await pane.getByRole('button', { name: 'Notices to users' }).click();
  await pane.getByRole('button', { name: /^alice/ }).click();
  await expect(pane.getByRole('region', { name: 'Notice' })).toContainText(/5\[4\] +hp_search/);
  const csv = await app.exportFile(() => pane.getByRole('button', { name: 'Jobs as CSV' }).click());
  expect(path.basename(csv)).toBe('head01-phantom-jobs-node03-jobs.csv');
  expect(readFileSync(csv, 'utf8')).toContain('"5[1]","hp_search","alice","deleted"');
  await pane.getByRole('button', { name: 'Report', exact: true }).click();

  await preview
    .getByRole('button', { name: /server_logs/ })
    .first()
    .click();
  const evidence = app.page.getByRole('tabpanel', { name: 'Evidence' });
  await expect(evidence).toContainText('deleting instead of rerunning');

  await app.relaunch();
  await app.page
    .getByRole('region', { name: 'Recent incidents' })
    .getByRole('button', { name: /^head01: Phantom/ })
    .click();
  await expect(await app.showTab('Report')).toContainText('GPUs lost <b>again</b>');
});

test('redaction is previewed, and another admin opens the redacted bundle @slow', async ({
  launch,
}) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  const pane = await app.showTab('Report');
  const preview = pane.getByRole('region', { name: 'Preview' });
  await pane.getByRole('button', { name: 'Redact' }).click();
  await expect(preview).toContainText('host04 still lists');
  await expect(preview).not.toContainText(/node03|head01|alice/);

  await pane.getByRole('button', { name: 'Stand-ins…' }).click();
  const dialog = app.page.getByRole('dialog', { name: 'Redaction' });
  await expect(dialog.getByRole('row', { name: 'node03 host04' })).toBeVisible();
  await dialog.getByRole('textbox', { name: 'Also hide' }).fill('gpuq');
  await app.page.keyboard.press('Enter');
  await expect(dialog.getByRole('row', { name: 'gpuq hidden01' })).toBeVisible();
  const bundle = await app.exportFile(() =>
    dialog.getByRole('button', { name: 'Export the bundle…' }).click(),
  );
  await dialog.getByRole('textbox', { name: 'Also hide' }).fill('workq');
  await app.page.keyboard.press('Enter');
  await expect(dialog.getByRole('row', { name: /^(Your.*)?(gpuq|workq) hidden0/ })).toHaveCount(2);
  await dialog.getByRole('button', { name: 'Stop hiding workq' }).click();
  await expect(dialog.getByRole('row', { name: 'workq hidden02' })).toBeHidden();
  await dialog.getByRole('button', { name: 'Close' }).last().click();
  await expect(preview).toContainText('hidden01');

  const vendor = await launch({ args: [bundle] });
  await vendor.pickFinding('Phantom jobs');
  await expect(vendor.page.getByRole('tabpanel', { name: 'Finding' })).toContainText('host04');
});
