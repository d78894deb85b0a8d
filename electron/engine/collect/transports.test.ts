import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { TRANSPORTS } from '@shared/api/ssh';
import {
  clusterForTest,
  collectFrom,
  coverageIn,
  findingsIn,
  liveClusterForTest,
  scenario,
  textIn,
} from '../../../e2e/cluster/replay-client';
import { qtriage, run, savedScript, unpacked } from '../../../e2e/cluster/collectors';
import { readRows } from '../../../e2e/cluster/replay-scenario';
import { connectForTest } from '../../../e2e/cluster/sshd-client';
import { folderOf } from '../../../e2e/support/scratch-files';

test.each([
  ['phantom-jobs', ['ssh2', 'local', 'dash']],
  ['t61-phantom-jobs', ['openssh', 'bash']],
])('%s gives the same findings through %j @slow', async (name, chosen) => {
  const { cluster, ssh } = await liveClusterForTest(name);
  const folder = folderOf();
  const script = await savedScript();
  const { env } = cluster;
  const ways = {
    ssh2: (file) => qtriage([ssh.host, '-F', ssh.config, '--transport', 'ssh2', '-o', file]),
    openssh: (file) => qtriage([ssh.host, '-F', ssh.config, '--transport', 'openssh', '-o', file]),
    local: (file) => qtriage(['--local', '-o', file], env),
    dash: (file) => run('dash', [script, '-o', file], { env }),
    bash: (file) => run('bash', [script, '-o', file], { env }),
  };
  const expected = await findingsIn(scenario(name));
  expect(expected[0]).toMatchObject({ pattern: 'phantom-jobs', confidence: 'confirmed' });

  await Promise.all(chosen.map((way) => ways[way](path.join(folder, way))));
  expect(readdirSync(folder).sort()).toEqual([...chosen].sort());
  for (const way of chosen) {
    const bundle = path.join(folder, way);
    expect(await findingsIn(bundle), way).toEqual(expected);
    expect(statSync(bundle).mode & 0o777, way).toBe(0o600);
    const capture = await unpacked(bundle);
    expect(textIn(capture), way).not.toContain('PBS_O_HOME');
    expect(coverageIn(capture).coverage, way).toEqual({ purpose: 'collection', missedHosts: [] });
  }
});

describe.each(TRANSPORTS)('over %s', (transport) => {
  test('tcsh, a banner and a noisy login script change nothing @slow', async () => {
    const { cluster, ssh } = await liveClusterForTest('phantom-jobs', {
      shell: 'tcsh',
      banner: 'Authorised use only\n',
      loginScript: 'echo "Job Id: 1.noise"; echo -n "no newline"',
      env: { REPLAY_SHELL: 'tcsh' },
    });
    cluster.setBanner('node03', 'Welcome, with no newline');
    const fanOut = transport === 'ssh2' ? 'pdsh' : 'clush';
    const { folder, problems } = await collectFrom(await connectForTest(ssh, transport), {
      fanOut,
    });

    expect(problems).toEqual([]);
    expect(textIn(folder)).not.toMatch(/noise|newline/);
    expect(await findingsIn(folder)).toEqual(await findingsIn(scenario('phantom-jobs')));
  });

  test('a link cut in mid-collection keeps all that had arrived', async () => {
    const { cluster, ssh } = await liveClusterForTest('phantom-jobs');
    cluster.hang('head01', "qmgr -c 'list hook'");
    const onProgress = ({ detail = '' }) => detail.includes('list hook') && ssh.cut();
    const outcome = await collectFrom(await connectForTest(ssh, transport), {}, { onProgress });

    expect(outcome.interrupted).toBe('The connection was lost.');
    expect(coverageIn(outcome.folder).coverage.partial).toBe('The connection was lost.');
    expect(readRows(outcome.folder).at(-1)?.command).toBe("qmgr -c 'print resource'");
    expect(await findingsIn(outcome.folder)).toMatchObject([
      { pattern: 'phantom-jobs' },
      { pattern: 'assigned-resources-mismatch' },
    ]);
  });
});

describe('the stand-alone script', () => {
  test('passes shellcheck', async () => {
    await expect(run('shellcheck', ['-s', 'sh', await savedScript()])).resolves.toMatchObject({
      stdout: '',
    });
  });

  test('takes nodes, and gets past dead, hung and hostile ones @slow', async () => {
    const { cluster } = clusterForTest('healthy');
    for (const host of ['extra08', 'extra09', 'extra10']) cluster.cloneHost('node01', host);
    cluster.breakNode('node01', 'dead');
    cluster.timeOut('node02', 'dmesg -T');
    const bundle = path.join(folderOf(), 'a bundle.tar.gz');
    const args = [await savedScript('-n', 'extra08'), '-o', bundle, '-n', 'extra[09-10],-oPort=1'];
    const { stderr } = await run('dash', args, { env: cluster.env });

    const rows = readRows(await unpacked(bundle));
    const hosts = [...new Set(rows.map(({ host }) => host))].sort().join(' ');
    expect(hosts).toBe('extra08 extra09 extra10 head01 node02 node03 node04');
    expect(rows.filter(({ exit }) => exit === '124')).toMatchObject([
      { host: 'node02', command: 'dmesg -T' },
    ]);
    expect(stderr).toContain('node01: ssh: connect to host node01 port 22: No route');
    expect(stderr).toContain('-oPort=1: not a host name');
  });

  test('refuses a bad window, and never overwrites a file', async () => {
    const { env } = clusterForTest('healthy').cluster;
    const script = await savedScript();
    await expect(run('dash', [script, '-w', '2d'], { env })).rejects.toThrow(
      'whole number of hours',
    );
    await expect(run('dash', [script, '-o', script], { env })).rejects.toThrow('already exists');
    await expect(run('dash', [script, '-f', '-o', script], { env })).rejects.toThrow(
      'is this script',
    );
  });
});

test.each([
  [[], 'Give one of HOST, --local and --script'],
  [['--local'], 'with -o FILE'],
  [['--local', '-o', '/nonexistent/x.tar.gz'], 'There is no folder /nonexistent'],
  [['--local', '-o', 'package.json'], 'already exists'],
  [['--local', '-w', '0'], 'whole number from 1'],
  [['--local', '-n', 'node[9-1]'], 'is not a range'],
  [['--local', '-j', '$(id)'], 'is not a job id'],
])('qtriage collect %j is refused before the cluster is asked anything', async (args, message) => {
  const { cluster } = clusterForTest('healthy');
  await expect(qtriage(args, cluster.env)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(cluster.ran()).toEqual([]);
});

test('--dry-run prints the commands and runs none', async () => {
  const { cluster } = clusterForTest('healthy');
  const bundle = path.join(folderOf(), 'bundle');
  const { stdout } = await qtriage(['--local', '--dry-run', '-o', bundle], cluster.env);
  expect(stdout).toContain('pbsnodes -av\nqstat -tf');
  expect([cluster.ran(), existsSync(bundle)]).toEqual([[], false]);
});
