import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startCluster } from '../../../e2e/cluster/replay-over-ssh';
import { folderOf } from '../../../e2e/support/scratch-files';
import { localCluster, logLine, startWatch } from '../../../e2e/support/watching';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';
import { Incident } from '../incident/incident';
import { keepWithinBudget, sizeOf } from './disk-budget';

const [SICK, WELL] = ['e2e/fixtures/phantom-jobs', 'e2e/fixtures/phantom-jobs-fixed'];
const PHANTOMS = [/^CRITICAL Phantom jobs/, /^WARNING Counters/].map((line) =>
  expect.stringMatching(line),
);
const READ_ONLY =
  /^(qstat|pbsnodes -a|qmgr -c (list|print)|pbs_rstat|pbs_rmget|ssh|df|dmesg|setpriv .* qstat -B)/;

let data: string;
beforeEach(() => void (data = useNewDataFolder()));
afterEach(() => vi.restoreAllMocks());

function passMinutes(minutes: number): void {
  const now = Date.now();
  vi.spyOn(Date, 'now').mockReturnValue(now + minutes * 60_000);
}

test('a night over SSH: a fault is captured and told once, through a lost link and a restart @slow', async () => {
  const { cluster, ssh, stop } = await startCluster(WELL);
  onTestFinished(stop);
  const target = { host: 'direct', configFile: ssh.config };
  const evening = await startWatch(target);
  await expect(startWatch(target)).rejects.toThrow('already being watched');
  expect(await evening.poll()).toEqual([]);
  expect(fs.existsSync(path.join(data, 'incidents'))).toBe(false);

  cluster.switchTo(SICK);
  expect(await evening.poll()).toEqual(PHANTOMS);
  ssh.cut();
  expect(await evening.poll()).toEqual([]);
  await evening.stop();

  const night = await startWatch(target);
  expect(await night.poll()).toEqual([]);
  const config = fs.readFileSync(ssh.config);
  ssh.configure('ProxyCommand false');
  ssh.cut();
  expect(await night.poll(2)).toEqual([]);
  expect(await night.poll(2)).toEqual([expect.stringMatching(/^UNKNOWN The cluster cannot be/)]);
  fs.writeFileSync(ssh.config, config);
  cluster.switchTo(WELL);
  expect(await night.poll(2)).toEqual([
    expect.stringMatching(/^OK The cluster can be checked again/),
    expect.stringMatching(/^OK Ended: Phantom jobs/),
    expect.stringMatching(/^OK Ended: Counters/),
  ]);
  expect(cluster.ran().filter(({ command }) => !READ_ONLY.test(command))).toEqual([]);

  // In the morning the window shows the fault, though the cluster is well again.
  const { call } = await startEngine();
  const [{ incident }, ...others] = (await call('incident.search', { text: '', limit: 10 })).hits;
  expect(others).toEqual([]);
  expect(incident).toMatchObject({ folder: evening.alerts[0].incident });
  expect(incident.title).toContain('Phantom jobs');
  expect(fs.statSync(incident.folder).mode & 0o777).toBe(0o700);
  await call('incident.open', { paths: [incident.folder] });
  expect((await call('model.diagnosis', {})).findings[0].pattern).toBe('phantom-jobs');
  const sources = await call('model.sources', {});
  expect(sources.some((source) => source.path.includes('mom_logs'))).toBe(true);
  const journal = await call('incident.journal', {});
  expect(journal.map(({ type }) => type).join(' ')).toBe('alert alert capture capture alert alert');
});

test('a dismissal in the window holds until its fault has gone, and no longer @slow', async () => {
  const cluster = localCluster('phantom-jobs');
  const { call } = await startEngine({ paths: [path.resolve(SICK)] });
  for (const { id } of (await call('model.diagnosis', {})).findings) {
    await call('incident.record', { event: { type: 'dismissal', finding: id, reason: 'Known' } });
  }

  const watch = await startWatch({}, { budgetBytes: 500_000 });
  expect(await watch.poll()).toEqual([]);
  cluster.switchTo(WELL);
  expect(await watch.poll()).toEqual([]);
  cluster.switchTo(SICK);
  expect(await watch.poll()).toEqual(PHANTOMS);
  // The poll fits the budget. The full capture does not, and that costs no alert.
  expect(watch.alerts[0].notes.join()).toMatch(/full capture alone needs 1 MB, which is over/);
  expect(fs.readdirSync(path.join(watch.alerts[0].incident!, 'captures'))).toHaveLength(1);
});

test('new errors in the logs are told once, and only new lines are fetched', async () => {
  const cluster = localCluster('healthy');
  const log = cluster.log('head01', 'server_logs');
  const watch = await startWatch({}, { budgetBytes: 1 });
  expect(await watch.poll()).toEqual([]);

  // A watch that read the log from its start again would find this.
  const before = fs.readFileSync(log, 'latin1');
  const hidden = 'Broken pipe (32) in old, '.padEnd('Type 71 request received from'.length);
  const at = before.lastIndexOf('Type 71 request received from');
  fs.writeFileSync(log, before.slice(0, at) + hidden + before.slice(at + hidden.length), 'latin1');
  logLine(cluster, log, 'Input/output error (5) in frob_job, password=hunter2 was');
  expect(await watch.poll()).toEqual([]);

  // The line is finished, and the day ends.
  fs.appendFileSync(log, ' refused\n');
  const nextDay = path.join(path.dirname(log), String(Number(path.basename(log)) + 1));
  logLine(cluster, nextDay, 'Stale file handle (116) in twiddle_queue, gave up\n');
  const told = await watch.poll();
  expect(told).toHaveLength(2);
  expect(told.join()).toMatch(/in frob_job, password=\[left out\] was refused/);
  expect(told.join()).toContain('in twiddle_queue');

  await watch.stop();
  fs.writeFileSync(log, before, 'latin1');
  passMinutes(15);
  logLine(cluster, nextDay, 'Stale file handle (116) in twiddle_queue, gave up\n');
  logLine(cluster, cluster.log('head01', 'sched_logs'), 'Bad address (14) in sort_all, lost\n');
  const restarted = await startWatch({}, { budgetBytes: 1 });
  expect(await restarted.poll()).toEqual([expect.stringContaining('in sort_all')]);
});

test('a site’s rules silence an error and raise a finding, as soon as they are saved', async () => {
  const cluster = localCluster('healthy');
  const rules = folderOf();
  vi.stubEnv('QTRIAGE_RULES', rules);
  const watch = await startWatch({}, { budgetBytes: 1 });
  expect(await watch.poll()).toEqual([]);

  const write = (name: string, words: string, rest: string) => {
    const samples = `samples: { match: ${words}, noMatch: other }`;
    fs.writeFileSync(path.join(rules, name), `wordings: ${words}\n${rest}\n${samples}\n`);
  };
  write('usual.yaml', 'in frob_job', 'level: harmless');
  write('ledger.yaml', 'LEDGER_LOST', 'printedBy: server\nfinding: { title: Ledger lost }');
  write('bad.yaml', 'whatever', 'level: dire');
  const log = cluster.log('head01', 'server_logs');
  logLine(cluster, log, 'Input/output error (5) in frob_job, as ever\n');
  logLine(cluster, log, 'LEDGER_LOST\n');
  expect(await watch.poll(2)).toEqual([expect.stringMatching(/^WARNING Ledger lost/)]);
  expect(watch.warnings.filter((warning) => warning.includes('bad.yaml'))).toHaveLength(1);
});

test('a watch that would have to ask says so, and does not start', async () => {
  const { ssh, stop } = await startCluster(WELL, { login: 'password' });
  onTestFinished(stop);
  for (const transport of ['ssh2', 'openssh'] as const) {
    const watch = await startWatch({ host: 'direct', configFile: ssh.config, transport });
    await expect(watch.poll()).rejects.toThrow(/asked .*password.* nobody is there to answer/i);
    await watch.stop();
  }
  fs.writeFileSync(ssh.knownHosts, '');
  const watch = await startWatch({ host: 'direct', configFile: ssh.config });
  await expect(watch.poll()).rejects.toThrow('is not in known_hosts. Log in once');
  expect(fs.readFileSync(ssh.knownHosts, 'utf8')).toBe('');
});

test('the disk budget takes the oldest unopened incidents, and nothing of an admin’s', async () => {
  const make = async (title: string, host = 'head01') => {
    const incident = await Incident.create(title);
    if (host) await incident.journal.append({ type: 'alert', host, text: title });
    fs.writeFileSync(path.join(await incident.newCaptureFolder(), 'log'), Buffer.alloc(100_000, 1));
    return incident;
  };
  await (await make('noted')).journal.append({ type: 'note', text: 'Mine' });
  fs.writeFileSync(path.join((await make('opened')).folder, 'view.json'), '{}');
  fs.writeFileSync(path.join((await make('reported')).folder, 'report.html'), '');
  await make('collected', '');
  await make('of another watch', 'head02');
  const standing = await make('still standing');
  for (const title of ['oldest', 'older']) await make(title);
  const newest = await make('newest');
  // Listing the incidents must not count as work on them.
  await (await startEngine()).call('incident.readUnread', {});

  const budget = 2.5 * (await sizeOf(newest.folder));
  const deleted = await keepWithinBudget('head01', budget, { wanted: [standing.folder] });
  expect(deleted.map(({ title }) => title)).toEqual(['oldest', 'older']);
  await keepWithinBudget('head01', 1, { wanted: [standing.folder], spared: newest.folder });
  expect(fs.readdirSync(path.join(data, 'incidents'))).toHaveLength(6);
  expect(fs.existsSync(standing.folder)).toBe(false);
});
