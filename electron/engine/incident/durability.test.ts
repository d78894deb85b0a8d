import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, test } from 'vitest';
import { entriesOf } from '@shared/api/journal';
import { useNewDataFolder } from '../../../e2e/support/workbench';
import { Incident } from './incident';

const WRITER = [process.execPath, '--import', 'tsx', 'e2e/support/incident-writer.ts'];

beforeEach(() => void useNewDataFolder());

function startWriter(args: string[], blocks = 'unlimited') {
  const script = `ulimit -f ${blocks}; exec "$@"`;
  const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
  const child = spawn('sh', ['-c', script, 'sh', ...WRITER, ...args], { env });
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (printed += chunk));
  const saved = once(child, 'close').then(() => printed.split('\n').slice(0, -1));
  return { child, saved, errors: text(child.stderr) };
}

/** Every note and paste that the incident has when it is opened afresh. */
async function keptIn(folder: string) {
  const incident = await Incident.read(folder);
  const { roots, losses } = await incident.evidence();
  expect(losses.filter(({ name }) => !name.endsWith('journal.jsonl'))).toEqual([]);
  const notes = entriesOf(incident.journal.entries, 'note').map((note) => note.text);
  return [...notes, ...roots.map((root) => readFileSync(root.path, 'utf8'))];
}

test('a kill at any moment loses nothing that was shown as saved @slow', async () => {
  const { folder } = await Incident.create('Killed');
  const saved: string[] = [];
  for (const delay of [0, 1, 3, 7, 13, 29, 53, 97]) {
    const writer = startWriter([folder, `after-${delay}`]);
    await once(writer.child.stdout, 'data');
    await sleep(delay);
    writer.child.kill('SIGKILL');
    saved.push(...(await writer.saved));
    expect(await keptIn(folder)).toEqual(expect.arrayContaining(saved));
  }
  expect(saved.length).toBeGreaterThanOrEqual(8);
});

test('a journal cut at any byte keeps its whole entries, and takes new ones', async () => {
  const incident = await Incident.create('Cut');
  const file = path.join(incident.folder, 'journal.jsonl');
  await incident.journal.append({ type: 'note', text: 'first' });
  const firstEnd = readFileSync(file).length;
  await incident.journal.append({ type: 'note', text: 'zweite Notiz, größer' });
  const whole = readFileSync(file);

  for (let length = firstEnd; length < whole.length - 1; length++) {
    writeFileSync(file, whole);
    truncateSync(file, length);
    await (await Incident.read(incident.folder)).journal.append({ type: 'note', text: 'third' });
    expect(await keptIn(incident.folder)).toEqual(['first', 'third']);
    const reported = (await Incident.read(incident.folder)).journal.losses();
    const damage = { name: file, problem: expect.stringContaining('damaged in line 2,') };
    expect(reported).toEqual(length === firstEnd ? [] : [damage]);
  }
});

test('a disk that takes no more gives an error, and the incident carries on later', async () => {
  const { folder } = await Incident.create('Full');
  // The limit on a file's size makes the kernel cut a write short, as a full disk does.
  const writer = startWriter([folder, 'filling'], '16');
  const saved = await writer.saved;
  expect(await writer.errors).toMatch(/no space left|too large/);
  expect(saved.length).toBeGreaterThan(5);
  expect(readFileSync(path.join(folder, 'journal.jsonl'), 'utf8')).not.toMatch(/\n$/);

  await (await Incident.read(folder)).journal.append({ type: 'note', text: 'room again' });
  expect((await keptIn(folder)).sort()).toEqual([...saved, 'room again'].sort());
});

test('two processes that write at once lose nothing of either @slow', async () => {
  const { folder } = await Incident.create('Shared');
  const writers = ['left', 'right'].map((name) => startWriter([folder, name, '90']));
  const saved = (await Promise.all(writers.map((writer) => writer.saved))).flat();
  expect(saved).toHaveLength(180);
  expect((await keptIn(folder)).sort()).toEqual(saved.sort());
});
