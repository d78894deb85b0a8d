import { startSshd } from '../cluster/sshd';
import { connectTo, screenOf, terminalOn, typeLine } from '../cluster/sshd-journey';
import { expect, fixture, test } from '../support/app';

test('at 1366×768 the keys follow the eye, and Logs has room beside a terminal', async ({
  launch,
}, info) => {
  const site = await startSshd();
  try {
    const app = await launch({ args: ['-F', site.config, fixture('phantom-jobs')] });
    const { page } = app;
    const picture = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });
    await page.setViewportSize({ width: 1366, height: 768 });
    await connectTo(page, 'head01');
    await expect(page.locator('.tiles .finding').first()).toBeVisible();
    await picture('overview');

    await page.keyboard.press('Control+4');
    const grid = page.getByRole('grid', { name: 'Log lines' });
    await expect(grid.getByRole('gridcell').first()).toBeVisible();
    await page.keyboard.type('/obit');
    const search = page.getByRole('searchbox', { name: 'Search the logs' });
    await expect(search).toHaveValue('obit');
    await expect(screenOf(page)).not.toContainText('obit');
    await page.keyboard.press('Escape');
    await expect(search).toHaveValue('');
    await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('region', { name: 'Current line' })).toBeVisible();
    await picture('logs');
    const [header, row] = [28, 18];
    expect(((await grid.boundingBox())!.height - header) / row).toBeGreaterThanOrEqual(15);

    await page.keyboard.press('Control+K');
    await typeLine(page, 'node01');
    await expect(page.getByRole('heading', { name: 'node01' })).toBeVisible();

    await page.keyboard.press('Control+Shift+Space');
    await page.keyboard.press('Control+Shift+L');
    await expect(page.getByRole('tablist', { name: 'Views' })).toBeHidden();
    await app.runAction('Use the dark theme');
    await app.runAction('Larger font size');
    await app.runAction('Split the terminal onto another host');
    await typeLine(page, 'node01');
    await expect(screenOf(page, 'node01')).toContainText('$');
    // Every login to the test server prompts as head01, and qtriage goes by the prompt.
    await typeLine(page, `PS1='admin@node01$ '`);
    await app.runAction('Rename the terminal’s tab');
    await typeLine(page, 'pair');
    await expect(page.getByRole('list', { name: 'Open terminals' })).toContainText('pair · head01');
    await page.reload();
    await expect(page.getByRole('list', { name: 'Open terminals' })).toHaveText(
      /pair · head01 \| node01/,
    );
    await expect(screenOf(page, 'node01')).toContainText('admin@node01$');
    await page.keyboard.press('Control+Shift+K');
    await expect(terminalOn(page, 'head01')).toBeHidden();
    await page.keyboard.press('Control+Shift+K');
    await page.keyboard.press('Control+Shift+L');
    await expect(terminalOn(page, 'head01')).toBeVisible();
    await app.runAction('Type into all terminals');
    await expect(page.getByText('Typing into 2 terminals')).toBeVisible();
    await typeLine(page, 'echo both $((1 + 1)); sleep 60');
    for (const host of ['head01', 'node01'])
      await expect(screenOf(page, host)).toContainText('both 2');
    await picture('terminals');

    await page.keyboard.press('Control+Shift+X');
    await expect(page.getByRole('dialog')).toContainText('running on node01');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.keyboard.press('Control+C');
    await expect(screenOf(page, 'node01')).toContainText(/\$\s*$/);
    await page.keyboard.press('Control+Shift+X');
    await expect(terminalOn(page, 'node01')).toBeHidden();
    await typeLine(page, 'exit');
    await page.getByRole('button', { name: 'Start a new shell' }).click();
    await expect(screenOf(page)).toContainText('a new shell on head01');

    await page.keyboard.press('Control+1');
    await page.getByRole('button', { name: 'New terminal' }).click();
    const tabs = page.getByRole('list', { name: 'Open terminals' }).getByRole('listitem');
    await tabs.nth(1).dragTo(tabs.first());
    await expect(tabs.nth(1)).toContainText('pair');
    const handle = page.getByRole('separator', { name: 'Resize Terminals' });
    const before = Number(await handle.getAttribute('aria-valuenow'));
    await handle.press('ArrowUp');
    await page.reload();
    await expect(handle).toHaveAttribute('aria-valuenow', String(before + 24));
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  } finally {
    await site.stop();
  }
});
