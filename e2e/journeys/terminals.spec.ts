import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { type SshSite, startSshd } from '../cluster/sshd';
import { connectTo, screenOf, terminalOn, typeLine } from '../cluster/sshd-journey';
import { expect, fixture, test } from '../support/app';

let site: SshSite;
test.beforeEach(async () => (site = await startSshd()));
test.afterEach(() => site.stop());

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('Control+Shift+V');
}

function clipboard(page: Page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Clicks the link that starts a line, once the evidence has made it one. */
async function clickLink(page: Page, line: RegExp) {
  const row = screenOf(page).locator('> div').filter({ hasText: line }).last();
  await expect(async () => {
    const { x, y, height } = (await row.boundingBox())!;
    await page.mouse.move(x + 3, y - height);
    await page.mouse.move(x + 3, y + height / 2);
    await expect(terminalOn(page).locator('.xterm-cursor-pointer')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await page.mouse.down();
  await page.mouse.up();
}

for (const client of ['ssh2', 'OpenSSH']) {
  const mark = client === 'OpenSSH' ? ' @slow' : '';

  test(`${client}: vim, top and Unicode work, and Ctrl-C stops a flood${mark}`, async ({
    launch,
  }) => {
    const { page } = await launch({ args: ['-F', site.config] });
    await connectTo(page, 'head01', client);
    const screen = screenOf(page);

    await typeLine(page, 'vim -u NONE -N -n notes');
    await expect(screen).toContainText('[New]');
    await page.keyboard.type('inœud 节点');
    await page.keyboard.press('Escape');
    await expect(screen).toContainText('nœud 节点');
    await typeLine(page, ':wq');
    await expect(screen).toContainText('admin@head01$');
    expect(readFileSync(path.join(site.home, 'notes'), 'utf8')).toBe('nœud 节点\n');

    await typeLine(page, 'top; echo top ended with $?');
    await expect(screen).toContainText(/load average.*PID\s+USER/);
    await page.keyboard.press('q');
    await expect(screen).toContainText('top ended with 0');

    await typeLine(page, 'yes flood');
    await expect(screen).toContainText('flood'.repeat(8));
    await page.keyboard.press('Control+C');
    await expect(screen).toContainText(/admin@head01\$\s*$/);
    await typeLine(page, 'echo status $?');
    await expect(screen).toContainText('status 130');
  });
}

test('a paste of several lines asks first, and the remote side has no clipboard @host', async ({
  launch,
}) => {
  const { page } = await launch({ args: ['-F', site.config] });
  await connectTo(page, 'head01');
  const question = page.getByRole('dialog', { name: 'Paste 2 lines into head01?' });

  await paste(page, 'touch refused\ntouch refused\n');
  await expect(question).toContainText('touch refused');
  await page.keyboard.press('Enter');
  await expect(question).toBeHidden();
  await paste(page, 'touch accepted\necho two $((1 + 1))');
  await question.getByRole('button', { name: 'Paste' }).click();
  await page.keyboard.press('Enter');
  await expect(screenOf(page)).toContainText('two 2');
  const made = ['refused', 'accepted'].filter((name) => existsSync(path.join(site.home, name)));
  expect(made).toEqual(['accepted']);

  const osc52 = String.raw`printf '\e]52;c;c3RvbGVu\a\e]52;c;?\a'; read -t 1 -n 1 x; echo "got <$x>"`;
  await paste(page, osc52);
  await expect(screenOf(page)).toContainText('got <$x>');
  await page.keyboard.press('Enter');
  await expect(screenOf(page)).toContainText('got <>');
  expect(await clipboard(page)).toBe(osc52);
});

test('terminals split, follow their size, search, copy and outlive a reload @host', async ({
  launch,
}) => {
  const { page } = await launch({ args: ['-F', site.config] });
  await connectTo(page, 'head01');
  const first = terminalOn(page).first();
  const columns = async (label: string) => {
    await typeLine(page, `echo ${label} $(tput cols) wide`);
    await expect(first).toContainText(new RegExp(`${label} \\d+ wide`));
    return Number(new RegExp(`${label} (\\d+)`).exec(await first.innerText())![1]);
  };
  const whole = await columns('whole');
  await expect(page.getByText('Outside the read-only lock')).toBeVisible();

  await page.keyboard.press('Control+Shift+D');
  await expect(terminalOn(page)).toHaveCount(2);
  await expect(screenOf(page)).toContainText('admin@head01$');
  await typeLine(page, 'echo needle$((1 + 1)); seq 500');
  await expect(screenOf(page)).toContainText('499500');
  await page.keyboard.press('Control+Shift+F');
  await page.keyboard.type('needle2');
  await expect(page.getByRole('search', { name: 'Terminal' })).toContainText('1 of 1');
  await expect(screenOf(page)).toContainText('needle2');
  await page.keyboard.press('Control+Shift+C');
  await expect.poll(() => clipboard(page)).toBe('needle2');
  await page.keyboard.press('Escape');

  await page.keyboard.press('Control+Shift+Space');
  expect(await columns('half')).toBeLessThan(whole / 2);
  await page.keyboard.press('Control+Shift+X');
  await expect(terminalOn(page)).toHaveCount(1);

  await page.reload();
  await expect(screenOf(page)).toContainText('499500');
  await expect.poll(() => site.head.logins).toBe(1);
});

test('selected output becomes evidence, and its names become links', async ({ launch }) => {
  const app = await launch({ args: ['-F', site.config] });
  const { page } = app;
  await connectTo(page, 'head01');
  const commands = fixture('phantom-jobs/head01/commands');
  await typeLine(page, `clear; cat ${commands}/pbsnodes_-a.txt; echo node01 $((1 + 1))`);
  await expect(screenOf(page)).toContainText('node01 2');
  await terminalOn(page).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Select all' }).click();
  await page.keyboard.press('Control+Shift+E');
  await expect(page.getByText('Added to the evidence, as output from head01.')).toBeVisible();

  await terminalOn(page).click();
  await clickLink(page, /^node01 2/);
  await expect(page.getByRole('heading', { name: 'node01' })).toBeVisible();

  await app.runAction('Open a shell on this node');
  await expect(screenOf(page, 'node01')).toContainText('$');
  await expect.poll(() => [site.jump.logins, site.head.logins]).toEqual([1, 2]);
});

test('a job id is a link', async ({ launch }) => {
  const { page } = await launch({ args: ['-F', site.config, fixture('phantom-jobs')] });
  await connectTo(page, 'head01');
  const listing = fixture('phantom-jobs/head01/commands/qstat.txt');
  const id = /^\d+/m.exec(readFileSync(listing, 'utf8'))![0];
  await typeLine(page, `clear; head -3 ${listing}`);

  await clickLink(page, new RegExp(`^${id}\\.head01`));
  await expect(page.getByRole('heading', { name: new RegExp(`\\b${id}\\b`) })).toBeVisible();
});
