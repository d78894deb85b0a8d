import { expect, test } from '../support/app';

test('the palette, shortcuts and Back move between views', async ({ launch }) => {
  const app = await launch();
  const selected = app.page
    .getByRole('tablist', { name: 'Views' })
    .getByRole('tab', { selected: true });

  await app.runAction('Go to Evidence');
  await expect(selected).toHaveText('Evidence');
  await app.page.keyboard.press('ControlOrMeta+3');
  await expect(selected).toHaveText('State');
  await app.page.keyboard.press('Alt+ArrowLeft');
  await expect(selected).toHaveText('Evidence');

  const terminals = app.page.getByRole('region', { name: 'Terminals' });
  await expect(terminals).toBeHidden();
  await app.page.keyboard.press('Control+`');
  await expect(terminals).toBeVisible();
});
