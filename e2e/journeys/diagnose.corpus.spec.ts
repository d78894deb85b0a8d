import { readFileSync } from 'node:fs';
import { expect, test } from '../support/app';
import { corpus } from '../support/corpus';

test('a forum post leads to the line with its negative count', async ({ launch }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Paste output' }).click();
  const post = readFileSync(corpus('threads/negative-resources.txt'), 'utf8');
  await app.page.getByRole('textbox', { name: 'Text' }).fill(post);
  await app.page.getByRole('button', { name: 'Add as evidence' }).click();

  await app.pickFinding('Negative free resources');
  const finding = app.page.getByRole('tabpanel', { name: 'Finding' });
  await expect(finding.getByRole('row', { name: /The tools disagree CPUs/ })).toContainText(
    '24 of 20',
  );
  await finding.getByRole('button', { name: '-4/20' }).first().click();
  const line = app.page.getByRole('group', { name: 'Lines' }).locator('[aria-current]');
  await expect(line).toContainText('-4/20');
  await expect(line).toBeInViewport();
});
