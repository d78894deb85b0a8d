import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { buffer } from 'node:stream/consumers';
import { beforeEach, describe, expect, test } from 'vitest';
import { entriesOf } from '@shared/api/journal';
import { FIXTURES } from '../../../e2e/support/checklist-cluster';
import {
  scratchFolder,
  startEngine,
  type TestEngine,
  useNewDataFolder,
} from '../../../e2e/support/workbench';

let data: string;
beforeEach(() => void (data = useNewDataFolder()));

function copyOf(fixture: string) {
  const folder = path.join(scratchFolder(), fixture);
  fs.cpSync(path.join(FIXTURES, fixture), folder, { recursive: true });
  // A tar file keeps whole seconds only.
  const now = Math.floor(Date.now() / 1000);
  for (const file of filesUnder(folder)) fs.utimesSync(file, now, now);
  return folder;
}

function filesUnder(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return names.map((name) => path.join(folder, name));
}

function contentOf(folder: string) {
  const files = filesUnder(folder).filter((file) => fs.statSync(file).isFile());
  return files.map((file) => `${file}\n${fs.readFileSync(file, 'latin1')}`).join('\n');
}

async function stateOf({ call }: TestEngine) {
  const { findings } = await call('model.diagnosis', {});
  return { findings, sources: (await call('model.sources', {})).map((source) => source.path) };
}

async function exported({ call }: TestEngine, keepsEverything = false) {
  const file = path.join(scratchFolder(), 'bundle.tar.gz');
  await call('incident.export', { path: file, keepsEverything });
  return file;
}

async function listed({ call }: TestEngine) {
  const { hits } = await call('incident.search', { text: '', limit: 9 });
  return hits.map(({ incident }) => incident);
}

function diagnosed(place: string) {
  const command = ['out/node/cli.js', 'diagnose', place, '--json'];
  return JSON.parse(spawnSync(process.execPath, command, { encoding: 'utf8' }).stdout).findings;
}

async function bundleOf(files: Record<string, string>) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  const file = path.join(scratchFolder(), 'made.tar.gz');
  fs.writeFileSync(file, gzipSync(await buffer(archive)));
  return file;
}

test('evidence is loaded once, though the incident hears its own writes', async () => {
  const { call } = await startEngine();
  await call('incident.open', { paths: [copyOf('phantom-jobs')] });
  await call('incident.paste', { text: 'Server: head01\n    scheduling = False\n' });
  await expect.poll(async () => (await call('incident.status', {})).copying).toBe(false);
  expect((await call('model.summary', {})).revision).toBe(2);
});

test('an incident reopens whole, and private, when what was opened is gone', async () => {
  const original = copyOf('phantom-jobs');
  const untouched = contentOf(original);
  const first = await startEngine({ paths: [original] });
  const logs = ['node01', 'node03'].map(
    (host) => `${original}/${host}/var/spool/pbs/mom_logs/20261225`,
  );
  await first.call('incident.open', { paths: logs });
  await first.call('incident.open', { paths: [`${original}/node03`] });
  await first.call('incident.paste', { text: 'a paste' });
  await first.call('incident.rename', { title: 'Tuesday' });
  const before = await stateOf(first);
  expect(before.findings).not.toEqual([]);
  expect(new Set(before.sources).size).toBe(before.sources.length);
  await first.quit();
  expect(contentOf(original)).toBe(untouched);
  fs.rmSync(original, { recursive: true });

  const second = await startEngine();
  const recent = await listed(second);
  expect(recent).toMatchObject([{ title: 'Tuesday' }]);
  await second.call('incident.open', { paths: [recent[0]!.folder] });
  expect(await stateOf(second)).toEqual(before);
  expect(filesUnder(data).filter((file) => fs.statSync(file).mode & 0o077)).toEqual([]);
});

test('a copy that a kill cut short is made when the incident reopens', async () => {
  const first = await startEngine({ paths: [copyOf('phantom-jobs')] });
  await first.quit();
  const slot = path.join(first.folder(), 'evidence/1');
  const deadPid = spawnSync('true').pid;
  fs.renameSync(`${slot}/phantom-jobs`, `${slot}/.partial-${deadPid}-x`);

  const second = await startEngine({ paths: [first.folder()] });
  expect((await stateOf(second)).findings).not.toEqual([]);
  await second.quit();
  expect(fs.readdirSync(slot)).toEqual(['phantom-jobs']);
});

test('a path that does not exist is named, and starts no incident', async () => {
  const { call } = await startEngine({ paths: ['no-such-folder'] });
  expect(await call('incident.status', {})).toMatchObject({
    incident: undefined,
    problems: [expect.stringContaining('no-such-folder')],
  });
});

test('a second window sees what the first adds, and the other way round', async () => {
  const first = await startEngine({ paths: [copyOf('healthy')] });
  const second = await startEngine({ paths: [first.folder()] });
  await first.call('incident.record', { event: { type: 'note', text: 'from the first' } });
  await second.call('incident.paste', { text: 'from the second' });
  const wait = { timeout: 30_000 };
  await expect.poll(async () => (await stateOf(first)).sources, wait).toContain('paste-2.txt');
  expect(await first.call('incident.journal', {})).toEqual(
    await second.call('incident.journal', {}),
  );
});

test('qtriage logs uses the clock offsets kept in an incident, unless given others', async () => {
  const { call, folder } = await startEngine({ paths: [copyOf('healthy')] });
  const times = (...options: string[]) => {
    const command = ['out/node/cli.js', 'logs', folder(), ...options];
    return execFileSync(process.execPath, command, { encoding: 'utf8' });
  };
  const [asCaptured, shifted] = [times(), times('--offset', 'node01=600')];
  expect(shifted).not.toBe(asCaptured);

  await call('incident.record', { event: { type: 'clock-offset', host: 'node01', seconds: 600 } });
  expect(times()).toBe(shifted);
  expect(times('--offset', 'node01=0')).toBe(asCaptured);
});

test('only an incident that is not open can be deleted', async () => {
  const { call, folder } = await startEngine({ paths: [copyOf('healthy')] });
  const id = path.basename(folder());
  await expect(call('incident.delete', { id })).rejects.toThrow('Close');
  await call('incident.close', {});
  await expect(call('incident.delete', { id: '..' })).rejects.toThrow('no incident');
  await call('incident.delete', { id });
  expect(await call('incident.status', {})).toMatchObject({ copying: false, problems: [] });
  expect(fs.readdirSync(path.join(data, 'incidents'))).toEqual([]);
});

describe('a bundle', () => {
  test('gives another admin, and qtriage diagnose, the same findings and notes @slow', async () => {
    const ours = await startEngine({ paths: [copyOf('phantom-jobs')] });
    await ours.call('incident.record', { event: { type: 'note', text: 'node03 again' } });
    const bundle = await exported(ours, true);
    const expected = await stateOf(ours);
    expect(diagnosed(bundle)).toMatchObject(
      expected.findings.map(({ id, jobs }) => ({ id, jobs })),
    );
    expect(diagnosed(ours.folder())).toEqual(diagnosed(bundle));

    useNewDataFolder();
    const theirs = await startEngine({ paths: [bundle] });
    expect(await stateOf(theirs)).toEqual(expected);
    await theirs.call('incident.record', { event: { type: 'note', text: 'carrying on' } });
    await theirs.call('incident.close', {});
    await theirs.call('incident.open', { paths: [bundle] });
    const notes = entriesOf(await theirs.call('incident.journal', {}), 'note');
    expect(notes.map(({ text }) => text)).toEqual(['node03 again', 'carrying on']);
  });

  test('leaves out environments and db_password, in archives too, and keeps marks true', async () => {
    const folder = copyOf('phantom-jobs');
    const log = 'node03/var/spool/pbs/mom_logs/20261225';
    const stamp = '12/25/2026 23:00:00;0100;pbs_python;Hook;pbs_python;';
    fs.appendFileSync(
      `${folder}/${log}`,
      `${stamp}env orig: A=hunter2\nB=hunter2\n${stamp}marked\n`,
    );
    fs.writeFileSync(`${folder}/head01/var/spool/pbs/server_priv/db_password`, 'hunter2');
    execFileSync('tar', ['czf', `${folder}.tgz`, '-C', folder, '.']);
    const ours = await startEngine({ paths: [`${folder}.tgz`] });
    const line = fs.readFileSync(`${folder}/${log}`, 'utf8').split('\n').length - 1;
    const proof = { source: log, line, text: `${stamp}marked` };
    await ours.call('incident.record', {
      event: { type: 'mark', marked: true, proof, lane: 'node03', wallTime: 0 },
    });
    const bundle = await exported(ours);

    useNewDataFolder();
    const theirs = await startEngine({ paths: [bundle] });
    const content = contentOf(theirs.folder());
    expect(content.match(/.*(hunter2|PBS_O_HOME|db_password).*/g)).toBeNull();
    expect(content.includes(folder)).toBe(false);
    expect((await stateOf(theirs)).sources).toEqual((await stateOf(ours)).sources);
    const [mark] = entriesOf(await theirs.call('incident.journal', {}), 'mark');
    const page = await theirs.call('model.sourcePage', {
      path: log,
      from: mark!.proof.line!,
      count: 1,
    });
    expect([mark!.proof.line, page.lines]).toEqual([line - 1, [proof.text]]);
  });

  test('cannot point at a file outside itself', async () => {
    const outside = path.join(FIXTURES, 'phantom-jobs');
    const journal = [{ kept: outside }, { kept: 'evidence/1/x', origin: outside }]
      .map((place) => JSON.stringify({ at: 1, type: 'evidence', how: 'opened', ...place }))
      .join('\n');
    const manifest = '{"version":1,"title":"x"}';
    const engine = await startEngine({
      paths: [await bundleOf({ 'incident.json': manifest, 'journal.jsonl': journal })],
    });
    expect((await stateOf(engine)).sources).toEqual([]);

    const escaping = await bundleOf({
      'incident.json': manifest,
      'evidence/../../../escaped': 'x',
    });
    await expect(engine.call('incident.open', { paths: [escaping] })).rejects.toThrow(
      'leads outside',
    );
    expect(fs.readdirSync(data)).toEqual(['incidents']);
  });

  test.each([
    ['{"version":2,"name":"x"}', 'format version 2, and this qtriage reads up to version 1'],
    ['{"version":', 'incident.json is damaged'],
  ])('with the manifest %s is refused, and the open incident stays', async (manifest, message) => {
    const engine = await startEngine({ paths: [copyOf('healthy')] });
    const { call } = engine;
    const paths = [await bundleOf({ 'incident.json': manifest })];
    await expect(call('incident.open', { paths })).rejects.toThrow(message);
    expect(await listed(engine)).toMatchObject([{ title: 'healthy' }]);
    const cli = spawnSync(process.execPath, ['out/node/cli.js', 'diagnose', ...paths], {
      encoding: 'utf8',
    });
    expect([cli.status, cli.stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
