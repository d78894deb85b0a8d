import { expect, test } from '../support/app';

test('a pasted error is explained and leads to its line, and the palette explains a code', async ({
  launch,
}) => {
  const app = await launch();
  await app.page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, '$ qsub run.sh\nqsub: Project chem has no hours left\n');
  await app.page.getByRole('button', { name: 'Add as evidence' }).click();
  await expect(app.page.getByRole('tabpanel', { name: 'Overview' })).toContainText('submit filter');
  await app.pickFinding('no hours left');

  const view = app.page.getByRole('tabpanel', { name: 'Finding' });
  await expect(view).toContainText('queuejob hook or submit filter');
  await view.getByRole('list', { name: 'Proof' }).getByRole('button').first().click();
  await expect(
    app.page.getByRole('group', { name: 'Lines' }).locator('[aria-current]'),
  ).toContainText('no hours left');

  await app.page.getByRole('button', { name: /^Commands/ }).click();
  await app.page.getByRole('dialog').getByRole('combobox').fill('15041');
  await app.page.getByRole('option', { name: 'Error 15041 in PBS' }).click();
  await expect(app.page.getByRole('dialog')).toContainText('refused to start it');
});
