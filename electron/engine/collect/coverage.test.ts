import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { qtriage, run, savedScript, unpacked } from '../../../e2e/cluster/collectors';
import type { ReplayCluster } from '../../../e2e/cluster/replay';
import { clusterForTest, coverageIn, scenario, textIn } from '../../../e2e/cluster/replay-client';
import { SOON } from '../../../e2e/cluster/sshd-client';
import { folderOf } from '../../../e2e/support/scratch-files';

const PS = 'ps -eo pid,user,stat,etime,args';

/** Each starts a collector, and gives its process. */
const COLLECTORS = {
  '--local': async (env: Record<string, string>, ...args: string[]) => ({
    running: qtriage(['--local', ...args.map((arg) => (arg === '-f' ? '--force' : arg))], env),
  }),
  'the script': async (env: Record<string, string>, ...args: string[]) => ({
    running: run('dash', [await savedScript(), ...args], { env }),
  }),
};

function put(cluster: ReplayCluster, host: string, file: string, content: string | Buffer) {
  fs.mkdirSync(path.dirname(cluster.file(host, file)), { recursive: true });
  fs.writeFileSync(cluster.file(host, file), content);
}

function lines(line: string, megabytes: number): string {
  return `${line}\n`.repeat((megabytes * 1e6) / line.length);
}

function daysBefore(day: string, count: number): string {
  const date = new Date(`${day.replace(/(....)(..)(..)/, '$1-$2-$3')}T00:00:00Z`);
  return new Date(date.getTime() - count * 86_400_000)
    .toISOString()
    .slice(0, 10)
    .replaceAll('-', '');
}

describe.each(Object.entries(COLLECTORS))('%s', (_, start) => {
  test('stores what it did not get, takes the newest first, and keeps no secret @slow', async () => {
    const { cluster } = clusterForTest('healthy');
    const log = cluster.log('node01', 'mom_logs');
    const today = path.basename(log);
    const stamp = fs.readFileSync(log, 'utf8').slice(0, 19);
    const logs = 'var/spool/pbs/mom_logs';
    const [yesterday, before] = [daysBefore(today, 1), daysBefore(today, 2)];

    // node01's log is too long, and node02's kernel spoke before much chatter.
    fs.appendFileSync(log, lines(`${stamp};0002;pbs_mom;Svr;pbs_mom;${'chatter '.repeat(50)}`, 9));
    const sudo = 'Mar  1 10:00:01 pbs02 sudo: al : COMMAND=/opt/pbs/bin/tool -p FAKE-sudo\n';
    const kill = 'Mar  1 10:00:00 pbs02 kernel: Out of memory: Killed process 9\n';
    const chatter = lines(`Mar  1 10:00:02 pbs02 systemd[1]: ${'chatter '.repeat(50)}`, 6);
    put(cluster, 'node02', 'var/log/messages', kill + sudo + chatter);
    // node03 is lost as it reads its oldest day, after one that is packed.
    put(cluster, 'node03', `${logs}/${yesterday}.gz`, gzipSync('packed\n'));
    put(cluster, 'node03', `${logs}/${before}`, 'oldest\n');
    cluster.loseAt('node03', `wc -c /${logs}/${before}`);
    cluster.breakNode('node04', 'dead');

    const recorded = (file: string) =>
      fs.readFileSync(path.join(scenario('healthy'), file), 'utf8');
    const processes = recorded(`node01/commands/${PS.replace(/[ ,]/g, '_')}.txt`);
    cluster.answer('node01', PS, { stdout: `${processes}77 root S 10:00 lab --key FAKE-ps\n` });
    const jobs = recorded('head01/commands/qstat_-f.txt');
    const stdout = jobs.replace(/^ {4}queue = /m, '    argument_list = FAKE-job\n$&');
    cluster.answer('head01', 'qstat -tf', { stdout });
    const config = cluster.file('node01', 'var/spool/pbs/mom_priv/config');
    fs.appendFileSync(config, '$action terminate 30 !/bin/tell FAKE-mom\n');
    fs.symlinkSync('../usr/share/zoneinfo/Etc/UTC', cluster.file('node01', 'etc/localtime'));

    const bundle = path.join(folderOf(), 'bundle');
    const { stderr } = await (await start(cluster.env, '-w', '72', '-o', bundle)).running;
    const capture = await unpacked(bundle);
    const { coverage, logs: extents } = coverageIn(capture);
    const day = (host: string, name: string) => host + cluster.file(host, `${logs}/${name}`);

    expect(coverage.partial).toBeUndefined();
    expect(coverage.missedHosts.sort((a, b) => a.host.localeCompare(b.host))).toMatchObject([
      { host: 'node03', how: 'given-up' },
      { host: 'node04', how: 'given-up', why: expect.stringContaining('No route') },
    ]);
    expect(extents.get(day('node01', today))).toMatchObject({ cut: true });
    expect(stderr).toContain('only its end was read');
    const whole = extents.get(day('node02', today))!;
    expect(whole.cut).toBe(false);
    expect((whole.readAt - whole.from!) / 3600).toBeCloseTo(72, 1);
    expect(extents.get('node02/var/log/messages')).toMatchObject({ cut: false, filtered: true });
    expect(textIn(capture, /node02.*messages/)).toBe(
      kill + sudo.replace('-p FAKE-sudo', '[left out]'),
    );
    expect([...extents.keys()].filter((name) => name.startsWith('node03'))).toEqual([
      day('node03', today),
      day('node03', yesterday),
    ]);
    expect(textIn(capture, new RegExp(`node03.*${yesterday}`))).toBe('packed\n');
    expect(textIn(capture, /node01.*readlink/)).toContain('zoneinfo/Etc/UTC');

    const text = textIn(capture);
    expect(text).not.toContain('FAKE-');
    for (const kept of ['lab', 'argument_list =', '!/bin/tell']) {
      expect(text.includes(`${kept} [left out]`), kept).toBe(true);
    }
  });

  test.each(['SIGINT', 'SIGTERM'] as const)(
    'at %s keeps what it had as partial, replaces nothing, and leaves nothing behind',
    async (signal) => {
      const { cluster } = clusterForTest('healthy');
      const [folder, temporary] = [folderOf({ bundle: 'the outage' }), folderOf()];
      cluster.hang('head01', 'qstat -Qf');
      const env = { ...cluster.env, TMPDIR: temporary };
      const { running } = await start(env, '-f', '-o', path.join(folder, 'bundle'));
      await expect.poll(() => cluster.ran().at(-1)?.command, SOON).toBe('qstat -Qf');
      running.child.kill(signal);

      await expect(running).rejects.toMatchObject({
        code: 2,
        stderr: expect.stringContaining('The bundle is partial. It was cancelled.'),
      });
      const [earlier, partial, ...others] = fs.readdirSync(folder).sort();
      expect(fs.readFileSync(path.join(folder, earlier), 'utf8')).toBe('the outage');
      const capture = await unpacked(path.join(folder, partial));
      expect(coverageIn(capture).coverage.partial).toBe('It was cancelled.');
      expect(textIn(capture, /pbsnodes/)).toContain('node01');
      expect([...others, ...fs.readdirSync(temporary)]).toEqual([]);
      // Sooner than the hung query's own limit.
      await expect.poll(() => cluster.processes(), { timeout: 10_000 }).toEqual([]);
    },
  );
});
