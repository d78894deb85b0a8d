import type { Page } from '@playwright/test';
import axe, { type AxeResults } from 'axe-core';
import { EXAMPLE, expect, test } from '../support/app';

const OF_COLOUR = ['color-contrast', 'link-in-text-block'];

/** The parts that change from one view to the next. */
const VIEW = '[role=tabpanel]';
const DIALOG = '[role=dialog], dialog';

async function expectAccessible(page: Page, name: string, part = 'html') {
  await expect(page.getByRole('list', { name: 'Running tasks' }).getByRole('listitem')).toHaveCount(
    0,
  );
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    // The themes differ only in their colours.
    const runOnly = colorScheme === 'dark' ? OF_COLOUR : undefined;
    const options = JSON.stringify({ runOnly, resultTypes: ['violations'] });
    const { violations, passes } = await page.evaluate<AxeResults>(
      `axe.run('${part}', ${options})`,
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(
        ({ id, nodes: [first] }) => `${id}: ${first?.html.slice(0, 200)} ${first?.failureSummary}`,
      );
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
    expect(
      passes.map(({ id }) => id),
      `${name}, ${colorScheme}`,
    ).toContain('color-contrast');
  }
}

test('axe finds nothing serious in either theme @slow', async ({ launch }) => {
  test.slow();
  const app = await launch();
  const { page } = app;
  await page.evaluate(axe.source);
  await expect(page.getByRole('button', { name: 'Try an example' })).toBeVisible();
  await expectAccessible(page, 'Welcome');

  await app.openPaths([EXAMPLE]);
  await app.pickFinding('Phantom jobs');
  await page.getByRole('button', { name: 'Terminals pane' }).click();
  await expectAccessible(page, 'The window');
  const tabs = page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { selected: false });
  for (const name of await tabs.allInnerTexts()) {
    await expect(await app.showTab(name)).not.toBeEmpty();
    await expectAccessible(page, name, VIEW);
  }

  await app.runAction('node03');
  await page.getByRole('button', { name: '36 of 32' }).waitFor();
  await expectAccessible(page, 'A node', VIEW);
  await page.getByRole('button', { name: '36 of 32' }).click();
  await expectAccessible(page, 'A source', VIEW);
  await app.runAction('6');
  await expectAccessible(page, 'A job', VIEW);

  for (const action of ['Paste evidence', 'Catalogue of failures', 'Keyboard shortcuts']) {
    await app.runAction(action);
    await page.getByRole('dialog', { name: action }).waitFor();
    await expectAccessible(page, action, DIALOG);
    await page.keyboard.press('Escape');
  }
  await page.keyboard.press('ControlOrMeta+K');
  await expectAccessible(page, 'Command palette', DIALOG);
});
