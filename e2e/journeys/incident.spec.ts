import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { type App, expect, fixture, test } from '../support/app';

async function addNote(app: App, text: string) {
  const journal = await app.showTab('Journal');
  await journal.getByRole('textbox', { name: 'Note', exact: true }).fill(text);
  await app.page.keyboard.press('Enter');
  await expect(journal.getByRole('listitem').filter({ hasText: text })).toBeVisible();
  return journal;
}

function reopen(page: Page, title: RegExp) {
  const recent = page.getByRole('region', { name: 'Recent incidents' });
  return recent.getByRole('button', { name: title }).click();
}

async function exportBundle(app: App) {
  await app.page.getByRole('button', { name: 'Export bundle' }).click();
  const save = app.page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true });
  return app.exportFile(() => save.click());
}

/** The phantom jobs of node03 again, captured twelve days after the fixture's. */
function secondOutage({ dataDir }: App) {
  const folder = path.join(dataDir, '..', 'second-outage');
  cpSync(fixture('incident-v1/captures/20261225T203804Z'), folder, { recursive: true });
  const list = path.join(folder, 'commands.tsv');
  const later = (epoch: string) => String(Number(epoch) + 12 * 86_400);
  writeFileSync(list, readFileSync(list, 'utf8').replace(/\b\d{10}\b/g, later));
  return folder;
}

test('a fault that is met for the second time is shown the first', async ({ launch }) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  const { page } = app;
  const bar = page.getByRole('group', { name: 'Incident' });
  await expect(bar).toContainText('head01: Phantom jobs (node03)');
  await addNote(app, 'A quick restart of the server cleared it');
  await app.openPaths([fixture('phantom-jobs-fixed')]);
  await expect(page.getByRole('region', { name: 'Where things stand' })).toContainText(
    /Phantom jobs \(node03\)\s+Fixed/,
  );
  await app.runAction('Close incident and start a new one');
  await expect(page.getByRole('region', { name: 'Recent incidents' })).toContainText(
    'head01 · Phantom jobs',
  );

  await app.openPaths([secondOutage(app)]);
  await app.pickFinding('Phantom jobs');
  const seenBefore = page.getByRole('group', { name: 'Seen before' });
  await expect(seenBefore).toContainText('That did not hold: it was back 12 days later.');
  await expect(seenBefore).toContainText('A quick restart');
  await app.runAction('node03');
  await expect(seenBefore).toContainText(/Fault\s*Phantom jobs \(node03\)/);

  await app.runAction('restart of the server cleared');
  await page.getByRole('dialog').getByRole('button', { name: 'Open this incident' }).click();
  await expect(await app.showTab('Journal')).toContainText('A quick restart');
});

test('an incident is handed to another admin, and comes back with their note @host', async ({
  launch,
}) => {
  const ours = await launch({ args: [fixture('phantom-jobs')] });
  await addNote(ours, 'Between us');
  await ours.page.getByRole('button', { name: 'Keep the note out of exports' }).click();
  const ourJournal = await addNote(ours, 'Seen since Monday');
  await ourJournal.getByRole('button', { name: 'Pin the note' }).first().click();
  await ourJournal.getByRole('button', { name: 'Edit the note' }).first().click();
  await ourJournal.getByLabel('Text of the note').fill('Seen since <b>Tuesday</b>');
  await ours.page.keyboard.press('Enter');
  await expect(ourJournal).toContainText('Edited');
  await ours.runAction('Rename incident…');
  await ours.page.getByRole('textbox', { name: 'Title' }).fill('GPU node outage');
  await ours.page.keyboard.press('Enter');

  const theirs = await launch({ args: [await exportBundle(ours)] });
  await expect(theirs.page.getByRole('group', { name: 'Incident' })).toContainText(
    'GPU node outage',
  );
  await expect(theirs.page.getByRole('region', { name: 'Where things stand' })).toContainText(
    /Seen since <b>Tuesday<\/b>.*Open findings\s*Phantom jobs/s,
  );
  await theirs.page.getByTitle('Change the name on your entries').click();
  await theirs.page.getByLabel('Your name').fill('night shift');
  await expect(await addNote(theirs, 'Taking over')).not.toContainText(/Between us|Monday/);

  await ours.openPaths([await exportBundle(theirs)]);
  await expect(ourJournal).toContainText(/Added 1 note.*Taking over.*night shift.*Between us/s);
});

test('two windows on one incident show each other’s notes', async ({ launch }) => {
  const first = await launch({ args: [fixture('phantom-jobs')] });
  const journal = await addNote(first, 'From the first');
  const second = await launch({ dataDir: first.dataDir });
  await reopen(second.page, /^head01: Phantom jobs/);
  await expect(await addNote(second, 'From the second')).toContainText('From the first');
  await expect(journal).toContainText('From the second');
});

test('a known fault stays quiet in the next incident of its cluster only @slow', async ({
  launch,
}) => {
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

  await app.openPaths([fixture('t61-phantom-jobs')]);
  await app.page.getByRole('button', { name: 'Open in a new incident' }).click();
  const findings = app.page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('wn0');
  await expect(findings).not.toContainText('Known faults');
});

test('another cluster is held back, can be removed, and starts with a fresh view', async ({
  launch,
}) => {
  const app = await launch({ args: [fixture('phantom-jobs')] });
  const { page } = app;
  const offer = page.getByRole('dialog', { name: 'This is from another cluster' });
  const filter = (await app.showTab('State')).getByRole('searchbox');
  await filter.fill('node03');

  await app.openPaths([fixture('t25-healthy')]);
  await expect(offer).toContainText(/head01 \(PBS.*pbs01.*Torque/s);
  await offer.getByRole('button', { name: 'Add it here anyway' }).click();
  await page.getByRole('button', { name: '2 clusters' }).click();
  const sources = page.getByRole('dialog', { name: 'Remove evidence' });
  await sources.getByRole('button', { name: 'Remove t25-healthy' }).click();
  await sources.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(sources.getByRole('listitem')).toHaveText([/phantom-jobs/]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: '2 clusters' })).toBeHidden();
  await expect(filter).toHaveValue('node03');

  await app.openPaths([fixture('t25-healthy')]);
  await offer.getByRole('button', { name: 'Open in a new incident' }).click();
  await expect(page.getByRole('group', { name: 'Incident' })).toContainText('t25-healthy');
  await expect(await app.showTab('State')).toContainText('wn01');
  await expect(filter).toHaveValue('');
});
