import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { EXAMPLE, expect, test } from '../support/app';

const output = (name: string) => readFileSync(path.join(EXAMPLE, 'head01/commands', name), 'utf8');

test('a folder leads to its finding, the disagreement and the line that proves it @host', async ({
  launch,
}) => {
  const app = await launch();
  await app.openPaths([EXAMPLE]);
  await app.pickFinding('Phantom jobs');

  const diff = app.page.getByRole('table', { name: 'What each tool says of node03' });
  const cpus = diff.getByRole('row', { name: /The tools disagree CPUs in use/ });
  await expect(cpus.getByRole('cell')).toContainText(['36 of 32', '32']);
  await expect(diff).toContainText('pbsnodes lists job 5[1] on node03');

  await cpus.getByRole('button', { name: '36 of 32' }).click();
  const line = app.page.getByRole('group', { name: 'Lines' }).locator('[aria-current]');
  await expect(line).toContainText('resources_assigned.ncpus = 36');
  await expect(line).toBeInViewport();

  await app.page.getByRole('button', { name: 'Back', exact: true }).click();
  await expect(diff).toBeVisible();
});

test('a session pasted into the window is diagnosed', async ({ launch }) => {
  const app = await launch();
  const text = [
    `[root@head01 ~]# pbsnodes -av\n${output('pbsnodes_-av.txt')}`,
    `[root@head01 ~]# qstat -t\n${output('qstat_-t.txt')}`,
  ].join('');
  await app.page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
  await app.page.getByRole('button', { name: 'Add as evidence' }).click();
  await app.pickFinding('Phantom jobs');

  const finding = app.page.getByRole('tabpanel', { name: 'Finding' });
  await finding.getByRole('list', { name: 'Proof' }).getByRole('button').first().click();
  await expect(
    app.page.getByRole('group', { name: 'Lines' }).locator('[aria-current]'),
  ).toContainText('5[1].head01/0');
});

test('a dropped folder is opened @host', async ({ launch }) => {
  const app = await launch();
  const browser = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [EXAMPLE], dragOperationsMask: 1 };
  const drag = (type: 'dragEnter' | 'drop', y: number) =>
    browser.send('Input.dispatchDragEvent', { type, x: 400, y, data });
  await drag('dragEnter', 10);
  await expect(app.page.getByText('Drop to open as evidence')).toBeVisible();
  // It is let go as soon as it is over another element.
  await drag('drop', 300);
  await expect(app.page.getByRole('region', { name: 'Findings' })).toContainText('Phantom jobs');
});

test('the example opens, a node is compared with others, and a dismissal can be undone', async ({
  launch,
}) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Try an example' }).click();
  await app.page
    .getByRole('tabpanel', { name: 'Overview' })
    .getByRole('button', { name: 'node03' })
    .click();
  const withPeer = app.page.getByRole('table', { name: 'node03 and node02' });
  await expect(
    withPeer.getByRole('row', { name: 'resources_assigned.ncpus' }).getByRole('cell'),
  ).toHaveText(['36', '0']);
  await expect(withPeer).not.toContainText('pbs_version');

  await app.page.getByRole('textbox', { name: 'Compare with' }).fill('node01');
  await expect(app.page.getByRole('table', { name: 'node03 and node01' })).toBeVisible();

  await app.pickFinding('Phantom jobs');
  const finding = app.page.getByRole('tabpanel', { name: 'Finding' });
  await finding.getByRole('button', { name: 'Dismiss…' }).click();
  await app.page.getByRole('textbox', { name: 'Reason' }).fill('Restart planned for 18:00');
  await app.page.keyboard.press('Enter');

  const list = app.page.getByRole('region', { name: 'Findings' });
  await expect(list).toContainText('Dismissed (1)');
  await expect(list.getByRole('button', { name: 'Phantom jobs' })).toBeHidden();
  await expect(finding).toContainText('Dismissed: Restart planned for 18:00');

  await finding.getByRole('button', { name: 'Restore' }).click();
  await expect(list.getByRole('button', { name: 'Phantom jobs' })).toBeVisible();
});

test('files that are not understood are named, and are no clean bill', async ({ launch }, info) => {
  const folder = info.outputPath('junk');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'empty.txt'), '');
  writeFileSync(path.join(folder, 'shopping.txt'), '<img src=x onerror=alert(1)>\nmilk\n');
  const app = await launch({ args: [folder] });

  const list = app.page.getByRole('region', { name: 'Findings' });
  await expect(list).toContainText('Nothing was recognised');
  await list.getByRole('button', { name: 'See the files' }).click();
  await expect(app.page.getByRole('row', { name: 'empty.txt' })).toContainText(/empty/i);
  await app.page.getByRole('row', { name: 'shopping.txt' }).click();
  await expect(app.page.getByRole('group', { name: 'Lines' })).toContainText('<img src=x onerror');
});

test('a checklist starts from a symptom, with no evidence', async ({ launch }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Start from a symptom' }).click();
  await app.page.getByRole('searchbox').fill('phantom-jobs');
  await app.page.getByRole('button', { name: 'Start its checklist' }).click();
  await expect(app.page.getByRole('region', { name: 'Checklist' })).toContainText('Phantom jobs');
});
