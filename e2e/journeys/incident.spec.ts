import type { Page } from '@playwright/test';
import { type App, expect, fixture, test } from '../support/app';

async function addNote(app: App, text: string) {
  const journal = await app.showTab('Journal');
  await journal.getByRole('textbox', { name: 'Note' }).fill(text);
  await app.page.keyboard.press('Enter');
  await expect(journal.getByRole('listitem').filter({ hasText: text })).toBeVisible();
  return journal;
}

function reopen(page: Page, title: RegExp) {
  const recent = page.getByRole('region', { name: 'Recent incidents' });
  return recent.getByRole('button', { name: title }).click();
}

test('an incident is renamed, exported, and carried on by another admin', async ({ launch }) => {
  const ours = await launch({ args: [fixture('phantom-jobs')] });
  await addNote(ours, 'Seen since <b>Tuesday</b>');
  await ours.runAction('Rename incident…');
  await ours.page.getByRole('textbox', { name: 'Title' }).fill('GPU node outage');
  await ours.page.keyboard.press('Enter');
  await ours.page.getByRole('button', { name: 'Export bundle' }).click();
  const save = ours.page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true });
  const bundle = await ours.exportFile(() => save.click());

  const theirs = await launch({ args: [bundle] });
  await expect(theirs.page.getByRole('group', { name: 'Incident' })).toContainText(
    'GPU node outage',
  );
  await theirs.pickFinding('Phantom jobs');
  const journal = await addNote(theirs, 'Taking over');
  await expect(journal).toContainText(/Taking over.*history only.*Seen since <b>Tuesday<\/b>/s);
});

test('two windows on one incident show each other’s notes', async ({ launch }) => {
  const first = await launch({ args: [fixture('phantom-jobs')] });
  const journal = await addNote(first, 'From the first');
  const second = await launch({ dataDir: first.dataDir });
  await reopen(second.page, /^phantom-jobs/);
  await expect(await addNote(second, 'From the second')).toContainText('From the first');
  await expect(journal).toContainText('From the second');
});

test('a known fault stays quiet in the next incident', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  await app.pickFinding('Phantom jobs');
  await app.page.getByRole('button', { name: 'Mark as a known fault…' }).click();
  const profile = app.page.getByRole('dialog', { name: 'Site profile' });
  await expect(profile.getByRole('textbox', { name: 'Nodes' })).toHaveValue('node03');
  await profile.getByRole('textbox', { name: 'Ticket' }).fill('RT-4411');
  await profile.getByRole('button', { name: 'Save' }).click();
  await expect(profile).toBeHidden();

  await app.relaunch({ args: [fixture('phantom-jobs')] });
  await expect(app.page.getByRole('region', { name: 'Findings' })).toContainText('Known faults');
});
