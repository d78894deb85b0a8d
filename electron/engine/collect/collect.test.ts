import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  clusterForTest,
  collectFrom,
  collectUntil,
  filesIn,
  findingsIn,
  scenario,
  textIn,
} from '../../../e2e/cluster/replay-client';
import { readRows } from '../../../e2e/cluster/replay-scenario';
import { changesCluster } from '@shared/cluster/command-line';
import { localRemote } from './local-remote';
import { planOf } from './plan';
import { collectionOrder, isStage } from './stages';
import { INPUTS } from '@shared/patterns/inputs';
import { collectOptions } from '@shared/api/collect';

const commandsOn = (folder: string, host: string) =>
  readRows(folder)
    .filter((row) => row.host === host)
    .map(({ command }) => command);

const recorded = (name: string, file: string) =>
  readFileSync(path.join(scenario(name), 'head01/commands', file), 'utf8');

test('a mismatch is asked about by id, looked at twice, and its node is visited first', async () => {
  const { cluster, remote } = clusterForTest('phantom-jobs');
  const outcome = await collectFrom(remote, {}, { secondLookSeconds: undefined });

  const look = ['pbsnodes -av', 'qstat -tf', "qstat -xtf '5[1]' '5[2]' '5[3]' '5[4]'"];
  const asked = commandsOn(outcome.folder, 'head01').filter((each) => /^(qstat|pbsn)/.test(each));
  expect(asked).toEqual(['qstat -Bf', ...look, 'qstat -Qf', ...look]);
  const [first, second] = readRows(outcome.folder).filter(({ command }) => command === look[0]);
  expect(second.epoch - first.epoch).toBeGreaterThanOrEqual(4);
  expect(outcome).toMatchObject({ secondLook: true, problems: [], interrupted: undefined });
  expect(outcome.visits[0]).toEqual({ host: 'node03', reason: 'Phantom jobs' });
  expect(await findingsIn(outcome.folder)).toEqual(await findingsIn(scenario('phantom-jobs')));
  expect(cluster.ran().filter(({ command }) => changesCluster(command))).toEqual([]);

  const modes = filesIn(outcome.folder).map(
    (name) => statSync(path.join(outcome.folder, name)).mode,
  );
  expect(new Set(modes.map((mode) => mode & 0o777))).toEqual(new Set([0o600]));
});

test.each(['healthy', 't25-healthy'])(
  '%s has no findings, and ran only what was shown',
  async (name) => {
    const { remote } = clusterForTest(name);
    const taken: string[] = [];
    const onProgress = ({ fraction, detail }) => fraction && taken.push(detail);
    const { folder, site, secondLook } = await collectFrom(remote, {}, { onProgress });

    expect(secondLook).toBe(false);
    expect(await findingsIn(folder)).toEqual(await findingsIn(scenario(name)));
    const opening = (command: string) => /^(checknode|\S+ \S+|\S+)/.exec(command)![0];
    const plan = planOf(site, collectOptions.parse({}), []);
    const shown = plan.flatMap(({ commands }) => commands.map(opening));
    expect(shown).toEqual(
      expect.arrayContaining(readRows(folder).map(({ command }) => opening(command))),
    );
    const titles = plan.map(({ title }) => title);
    expect(taken).toEqual(titles.filter((title) => taken.includes(title)));
    expect(taken).toContain('Visit nodes');
  },
);

test("a node's own clock is recorded against the head node's", async () => {
  const { remote } = clusterForTest('clock-skew');
  const skews = (folder: string) =>
    new Map(
      readRows(folder)
        .filter(({ command }) => command === 'date +%s')
        .map(({ host, epoch, stdout }) => [host, Number(readFileSync(stdout, 'utf8')) - epoch]),
    );
  const found = skews((await collectFrom(remote)).folder);

  const staged = skews(scenario('clock-skew'));
  expect(Math.max(...[...staged.values()].map(Math.abs))).toBeGreaterThan(60);
  for (const [host, skew] of staged) expect(Math.abs(found.get(host)! - skew)).toBeLessThan(4);
});

test.each([
  [6000, 'qstat -f'],
  [80_000, 'qstat -a'],
])('a server with %d live jobs is asked %s', async (count, listing) => {
  const { cluster, remote } = clusterForTest('healthy');
  const stdout = recorded('healthy', 'qstat_-Bf.txt').replace(/Queued:\d+/, `Queued:${count}`);
  cluster.answer('head01', 'qstat -Bf', { stdout });
  const commands = commandsOn((await collectUntil('Read settings', remote)).folder, 'head01');

  expect(commands).toContain(listing);
  expect(commands).not.toContain('qstat -tf');
});

test('a server that keeps no history is asked by id without -x', async () => {
  const { cluster, remote } = clusterForTest('phantom-jobs');
  const stdout = recorded('phantom-jobs', 'qstat_-Bf.txt').replace(/.*job_history_enable.*\n/, '');
  cluster.answer('head01', 'qstat -Bf', { stdout });
  const { folder, problems } = await collectUntil('Read settings', remote);

  expect(commandsOn(folder, 'head01')).toContain("qstat -tf '5[1]' '5[2]' '5[3]' '5[4]'");
  expect(problems).toEqual([]);
  expect((await findingsIn(folder))[0]).toMatchObject({ confidence: 'confirmed' });
});

test("a further scheduler's settings are read, and the usage only under fair share", async () => {
  const { cluster, remote } = clusterForTest('healthy');
  const config = (folder: string) => cluster.file('head01', `var/spool/pbs/${folder}/sched_config`);
  mkdirSync(path.dirname(config('sched_priv_gpu')));
  writeFileSync(config('sched_priv_gpu'), 'strict_ordering: true ALL\n');
  appendFileSync(config('sched_priv'), 'fair_share: True ALL\n');
  cluster.answer('head01', 'pbsfs', { stdout: 'Fairshare usage units are in: cput\n' });
  const { folder } = await collectUntil('Visit nodes', remote);

  expect(textIn(folder, /sched_priv_gpu/)).toBe('strict_ordering: true ALL\n');
  expect(textIn(folder, /pbsfs/)).toContain('usage units');
});

test('every input that a pattern can need is collected', () => {
  const stages = collectionOrder(collectOptions.parse({}), []).filter(isStage);
  const inputs = stages.flatMap(({ steps }) => steps.flatMap(({ input }) => input ?? []));
  expect(new Set(inputs)).toEqual(new Set(Object.keys(INPUTS)));
});

test('a server that leaves the first query unanswered is asked nothing more', async () => {
  const { cluster, remote } = clusterForTest('healthy');
  cluster.timeOut('head01', 'qstat -Bf');
  const { folder, problems } = await collectFrom(remote);

  expect(cluster.ran().filter(({ command }) => /^(q|pbs)/.test(command))).toHaveLength(1);
  expect(problems[0]).toEqual({
    host: 'head01',
    what: 'qstat -Bf',
    why: 'It hung, and was stopped.',
  });
  expect(textIn(folder, /server_logs/)).toContain('Server@head01');
  expect(await findingsIn(folder)).toMatchObject([{ pattern: 'server-unreachable' }]);
});

test('a dead node, a hung mount and a missing right each cost only their own part', async () => {
  const { cluster, remote } = clusterForTest('healthy');
  cluster.breakNode('node01', 'dead');
  cluster.timeOut('node02', 'df -k /var/spool/pbs');
  cluster.answer('node03', 'dmesg -T', { exit: 1, stderr: 'dmesg: Operation not permitted\n' });
  cluster.setBanner('node04', 'Authorised use only\nnode03: not really\n');
  const { folder, problems } = await collectFrom(remote);

  expect(problems).toContainEqual({ host: 'node01', why: expect.stringContaining('No route') });
  expect(problems).toContainEqual({
    host: 'node03',
    what: 'dmesg -T',
    why: 'dmesg: Operation not permitted',
  });
  expect(problems.filter(({ host }) => host === 'node04')).toEqual([]);
  const touched = cluster
    .ran()
    .filter(({ host, command }) => host === 'node02' && /^df/.test(command));
  expect(touched).toHaveLength(1);
  expect(textIn(folder, /node02.*ps_/)).toContain('pbs_mom');
  expect(textIn(folder, /node03.*mom_logs/)).toContain('pbs_mom');
  expect(await findingsIn(folder)).toMatchObject([
    { pattern: 'shared-filesystem-hang', nodes: ['node02'] },
  ]);
});

test('the short process listing is not the full one, and a stuck df is not repeated @slow', async () => {
  const { cluster, remote } = clusterForTest('healthy');
  const stdout = 'PID USER STAT WCHAN ELAPSED COMMAND\n9 stranger S do_wait 10:00 solver\n';
  cluster.answer('node01', 'ps -eo pid,user,stat,wchan:32,etime,comm', { stdout });
  cluster.answer('node02', 'ps -eo args', {
    stdout: `df -k ${cluster.file('node02', 'var/spool/pbs')}\n`,
  });
  const { folder, problems } = await collectFrom(remote);

  expect(textIn(folder, /wchan/)).toContain('stranger');
  expect(await findingsIn(folder)).toEqual(await findingsIn(scenario('healthy')));
  expect(
    cluster.ran().filter(({ host, command }) => host === 'node02' && /^df/.test(command)),
  ).toEqual([]);
  expect(problems[0]).toMatchObject({
    host: 'node02',
    why: expect.stringContaining('still running'),
  });
});

test.each(['clush', 'pdsh', 'ssh'] as const)(
  'hostile node names reach neither a shell nor %s @slow',
  async (fanOut) => {
    const { cluster, remote } = clusterForTest('healthy');
    const trace = path.join(cluster.root, 'was-run');
    const names = {
      node01: `n1;touch\${IFS}${trace}`,
      node02: '-oProxyCommand=false',
      node03: '@all',
    };
    const stdout = recorded('healthy', 'pbsnodes_-av.txt').replace(
      /node0[123]/g,
      (name) => names[name],
    );
    cluster.answer('head01', 'pbsnodes -av', { stdout });
    const { problems } = await collectFrom(remote, { fanOut });

    expect(existsSync(trace)).toBe(false);
    expect(cluster.ran().filter(({ command }) => command.startsWith('ssh'))).toEqual([
      { host: 'head01', command: 'ssh node04' },
    ]);
    expect(problems.filter(({ why }) => why.includes('not a host name'))).toHaveLength(3);
  },
);

test('environments are left out unless asked for, and logs keep to the window', async () => {
  const { cluster, remote } = clusterForTest('healthy');
  const log = cluster.log('head01', 'server_logs');
  const stamp = readFileSync(log, 'utf8').slice(0, 19);
  const old = `${stamp.slice(0, 11)}00:00:01;0002;pbs_mom;Svr;pbs_mom;long ago\n`;
  writeFileSync(log, old + readFileSync(log, 'utf8'));
  appendFileSync(log, `${stamp};0100;pbs_python;Hook;pbs_cgroups;env orig: TOKEN=hunter2\n`);

  const plain = textIn((await collectUntil('Visit nodes', remote, { hours: 1 })).folder);
  expect(plain).toContain('env orig: [left out]');
  expect(plain).not.toMatch(/hunter2|PBS_O_HOME|long ago/);

  const kept = textIn(
    (await collectUntil('Visit nodes', remote, { keepEnvironments: true })).folder,
  );
  for (const text of ['hunter2', 'PBS_O_HOME', 'long ago']) expect(kept).toContain(text);
});

test("Maui's own host is found in its configuration, and its log is read there", async () => {
  const { cluster, remote } = clusterForTest('t25-healthy');
  const config = cluster.file('pbs01', 'var/spool/maui/maui.cfg');
  writeFileSync(
    config,
    readFileSync(config, 'utf8').replace(/^SERVERHOST.*/m, 'SERVERHOST maui01'),
  );
  cluster.cloneHost('pbs01', 'maui01');
  const { site, folder } = await collectUntil('Visit nodes', remote);

  expect(site).toMatchObject({ server: 'pbs01', scheduler: 'maui', schedulerHost: 'maui01' });
  expect(textIn(folder, /^maui01.*maui\.log/)).toContain('INFO:');
});

test('sudo is used only when asked for, and a refusal is explained @slow', async () => {
  const { cluster, remote } = clusterForTest('healthy');
  const sudoCount = () => cluster.ran().filter(({ command }) => command.startsWith('sudo')).length;
  await collectUntil('Visit nodes', remote);
  expect(sudoCount()).toBe(0);

  expect((await collectFrom(remote, { sudo: true })).problems).toEqual([]);
  expect(sudoCount()).toBeGreaterThan(1);

  cluster.answer('head01', 'sudo -n sh -s', { exit: 1, stderr: 'sudo: a password is required\n' });
  await expect(collectFrom(remote, { sudo: true })).rejects.toThrow('a password is required');

  const stderr = 'sudo: sorry, you must have a tty to run sudo\n';
  cluster.answer('head01', 'sudo -n sh -s', { exit: 1, stderr });
  await expect(collectFrom(remote, { sudo: true })).rejects.toThrow('!requiretty');
});

test('a host with no batch system is told apart from a failure', async () => {
  const { cluster } = clusterForTest('healthy');
  const remote = localRemote({
    ...cluster.env,
    PBS_CONF_FILE: '/nonexistent',
    PBS_SERVER_HOME: '/nonexistent',
  });
  await expect(collectFrom(remote)).rejects.toThrow('Found no PBS or Torque on head01');
});
