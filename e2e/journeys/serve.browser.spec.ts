import { expect, test } from '../support/app';

test('the page says so when qtriage serve has ended', async ({ launch }) => {
  const app = await launch();
  await app.host.killEngine();
  const dialog = app.page.getByRole('dialog', { name: 'The engine cannot be reached' });
  await dialog.getByRole('button', { name: 'Reconnect' }).click();
  await expect(dialog.getByRole('alert')).toHaveText('It still does not answer.');
});
