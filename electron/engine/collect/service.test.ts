import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collectOptions } from '@shared/api/collect';
import { coverageIn, liveClusterForTest, scenario } from '../../../e2e/cluster/replay-client';
import { SOON } from '../../../e2e/cluster/sshd-client';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';

async function connectedEngine(paths: string[] = [], name = 'phantom-jobs') {
  useNewDataFolder();
  const { cluster, ssh } = await liveClusterForTest(name);
  const engine = await startEngine({ paths, sshConfig: ssh.config });
  await engine.bench.ssh.connect({ target: ssh.host });
  return { ...engine, cluster, ssh };
}

test("fetching a job's records adds its logs, and leaves the present findings", async () => {
  const { call } = await connectedEngine([scenario('phantom-jobs')]);
  const before = await call('model.summary', {});
  const { visits } = await call('collect.job', { job: '5[1]' });

  expect(visits).toEqual([{ host: 'node03', reason: 'Job 5[1] ran here' }]);
  expect((await call('model.summary', {})).currentLook).toBe(before.currentLook);
  expect(await call('model.sources', {})).toContainEqual(
    expect.objectContaining({
      command: expect.stringMatching(/^grep .*accounting/),
      format: expect.stringContaining('accounting'),
    }),
  );
});

test('a collection that is cancelled keeps what it had', async () => {
  const { call, cluster } = await connectedEngine();
  cluster.hang('head01', 'qstat -Qf');
  const collecting = call('collect.start', collectOptions.parse({}));
  const detail = async () => (await call('collect.status', {})).running?.detail;
  await expect.poll(detail, SOON).toBe('head01: qstat -Qf');
  await call('collect.cancel', {});

  expect((await collecting).interrupted).toBe('It was cancelled.');
  expect((await call('model.diagnosis', {})).findings[0].pattern).toBe('phantom-jobs');
  expect((await call('collect.status', {})).running).toBeUndefined();
  expect(coverageIn((await collecting).folder).coverage.partial).toBe('It was cancelled.');
});

/** As often as the watch allows, which is oftener than the window offers. */
function startWatching({ bench }: Awaited<ReturnType<typeof connectedEngine>>) {
  return bench.collect.handlers['watch.start']({ seconds: 0, options: collectOptions.parse({}) });
}

test('a lost link ends no finding, is journalled, and its capture is taken again @slow', async () => {
  const engine = await connectedEngine();
  const { call, cluster, ssh } = engine;
  const status = () => call('collect.status', {});
  cluster.hang('head01', "qmgr -c 'list hook'");
  await startWatching(engine);
  await expect.poll(async () => (await status()).running?.detail, SOON).toContain('list hook');
  ssh.cut();
  await expect.poll(async () => (await status()).last?.interrupted, SOON).toMatch(/lost/);
  expect((await call('model.diagnosis', {})).findings[0].pattern).toBe('phantom-jobs');

  cluster.answer('head01', "qmgr -c 'list hook'", {});
  await call('ssh.reconnect', {});
  const isWhole = async () => (await status()).last!.interrupted === undefined;
  await expect.poll(isWhole, { timeout: 100_000 }).toBe(true);
  expect((await call('watch.status', {})).changes.flatMap(({ went }) => went)).toEqual([]);

  await call('watch.stop', {});
  const journalled = async () =>
    (await call('incident.journal', {})).flatMap((entry) =>
      'state' in entry ? `${entry.type} ${entry.state}` : [],
    );
  await expect
    .poll(journalled, SOON)
    .toEqual(['watch started', 'link lost', 'link restored', 'watch stopped']);
});

test("nothing of the connected cluster goes into another cluster's incident", async () => {
  const engine = await connectedEngine([scenario('t25-healthy')]);
  const { call, cluster, folder, ssh } = engine;
  const options = collectOptions.parse({});
  await call('model.summary', {});
  const request = { probe: 'clock', hosts: ['node01'], seconds: 20, options } as const;
  await expect(call('fleet.probe', request)).rejects.toThrow('you are connected to head01');
  await expect(call('collect.job', { job: '5' })).rejects.toThrow('you are connected to head01');

  cluster.hang('head01', "qmgr -c 'print server'");
  await startWatching(engine);
  const status = () => call('collect.status', {});
  await expect.poll(async () => (await status()).running?.detail, SOON).toContain('print server');
  ssh.cut();
  await expect.poll(async () => (await status()).last, SOON).toBeDefined();
  await call('watch.stop', {});

  expect((await status()).last!.folder).not.toContain(folder());
  expect(readdirSync(folder())).not.toContain('captures');
  expect((await call('incident.journal', {})).map(({ type }) => type)).toEqual(['evidence']);
});

test("a probe's answers are evidence, and end none of the findings", async () => {
  const { call, cluster } = await connectedEngine([scenario('phantom-jobs')]);
  const stdout =
    'Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/sda1 900000 900000 0 100% /var/spool/pbs\n';
  cluster.answer('node02', 'df -k /var/spool/pbs', { stdout });
  const options = collectOptions.parse({});
  await call('fleet.probe', { probe: 'spool', hosts: ['node01', 'node02'], seconds: 30, options });

  const { findings } = await call('model.diagnosis', {});
  expect(findings).toContainEqual(expect.objectContaining({ pattern: 'phantom-jobs' }));
  expect(findings).toContainEqual(
    expect.objectContaining({ pattern: 'spool-full', nodes: ['node02'] }),
  );
});
