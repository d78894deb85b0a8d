import { appendFileSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startCluster } from '../../../../e2e/cluster/replay-over-ssh';
import { SOON } from '../../../../e2e/cluster/sshd-client';
import { momLine, serverLine } from '../../../../e2e/support/log-files';
import { scratchFolder, startEngine, useNewDataFolder } from '../../../../e2e/support/workbench';
import { localRemote } from '../../collect/local-remote';
import { followedLogs, LogCopy } from './log-copy';
import { LogFollower } from './log-follower';
import { RemoteFiles } from './remote-files';
import { Switchboard } from './switchboard';

const CAPTURE = path.resolve('e2e/fixtures/phantom-jobs');

const said = (text: string, time = '23:00:00') => `${serverLine(time, '', `new ${text}`)}\n`;

async function startFollowing(options?: Parameters<typeof startCluster>[1]) {
  useNewDataFolder();
  const live = await startCluster(CAPTURE, options);
  onTestFinished(() => live.stop());
  const engine = await startEngine({ paths: [CAPTURE], sshConfig: live.ssh.config });
  const connect = () => engine.bench.ssh.connect({ target: live.ssh.host });
  const page = (text: string) => {
    const filter = { expression: { text, regex: true } };
    return engine.call('logs.page', {
      filter,
      merged: true,
      at: { row: 0 },
      before: 0,
      after: 500,
    });
  };
  const expectNew = (expected: string[]) =>
    vi.waitFor(async () => {
      const { rows } = await page(';new ');
      expect(rows.map(({ lines }) => lines[0]!.message.slice(4))).toEqual(expected);
    }, SOON);
  const expectStates = (expected: object[]) =>
    vi.waitFor(
      async () => expect(await engine.call('logs.following', {})).toMatchObject(expected),
      SOON,
    );
  await connect();
  await engine.call('logs.follow', {});
  await expectStates([{ state: 'following' }]);
  return { ...live, ...engine, connect, page, expectNew, expectStates };
}

it('loses and doubles no line, across midnight, truncation and a cut link', async () => {
  const { cluster, ssh, connect, page, expectNew, expectStates } = await startFollowing({
    shell: 'tcsh',
    loginScript: 'echo Welcome',
  });
  const today = cluster.log('head01', 'server_logs');
  const collected = readFileSync(today, 'utf8').match(/Job Queued/g)!.length;
  appendFileSync(today, said('a') + said('b').slice(0, 30));
  await expectNew(['a']);

  const tomorrow = path.join(path.dirname(today), '20261226');
  appendFileSync(today, said('b').slice(30));
  writeFileSync(tomorrow, said('c', '12/26/2026 00:00:01'));
  await expectNew(['a', 'b', 'c']);

  writeFileSync(tomorrow, said('d, which is longer', '12/26/2026 00:00:02'));
  await expectNew(['a', 'b', 'c', 'd, which is longer']);

  ssh.cut();
  await expectStates([{ state: 'interrupted' }]);
  appendFileSync(tomorrow, said('e', '12/26/2026 00:00:03'));
  writeFileSync(path.join(path.dirname(today), '20261227'), said('f', '12/27/2026 00:00:00'));
  await connect();
  await expectNew(['a', 'b', 'c', 'd, which is longer', 'e', 'f']);
  expect((await page('Server@head01.*Job Queued')).lineCount).toBe(collected);
});

it("follows a node past a dead one, and keeps no hook's environment", async () => {
  const { cluster, call, folder, expectNew, expectStates } = await startFollowing();
  cluster.breakNode('node01', 'dead');
  await call('logs.follow', { node: 'node01' });
  await call('logs.follow', { node: 'node04[0]' });
  await expect(call('logs.follow', { node: '-oProxyCommand=true' })).rejects.toThrow(
    'not a host name',
  );
  await expectStates([
    {},
    { state: 'interrupted', problem: expect.stringContaining('node01') },
    { state: 'following' },
  ]);

  const log = cluster.log('node04', 'mom_logs');
  appendFileSync(log, `${momLine('23:00:00', '', "new env orig: {'PBS_JOBCOOKIE': 'hunter1',")}\n`);
  await expectNew([expect.stringContaining('env orig:')]);
  appendFileSync(log, `'TOKEN': 'hunter2'}\n${momLine('23:00:01', '', 'new x')}\n`);
  await expectNew([expect.any(String), 'x']);
  const kept = (await followedLogs(folder())).find(({ host }) => host === 'node04')!.file;
  expect(readFileSync(kept, 'utf8')).not.toContain('hunter');
  expect(statSync(kept).mode & 0o777).toBe(0o600);
});

it('reads to the end of a log that Maui has renamed, however much that is', async () => {
  const [incident, log] = [scratchFolder(), path.join(scratchFolder(), "it's maui.log")];
  const board = await Switchboard.open(
    localRemote(process.env),
    [undefined],
    new AbortController().signal,
  );
  onTestFinished(() => board.close());
  const files = new RemoteFiles((command) => board.ask(undefined, command));
  const follower = new LogFollower(
    { path: log, daily: false },
    new LogCopy(incident, 'head01', 'maui', () => {}),
  );
  const lines = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, n) => `12/25 10:00:00 INFO:     line ${from + n}\n`).join(
      '',
    );

  writeFileSync(log, lines(0, 10));
  await follower.poll(files);
  appendFileSync(log, lines(10, 100_000));
  renameSync(log, `${log}.1`);
  writeFileSync(log, lines(100_000, 100_050));
  await follower.poll(files);
  const copies = (await followedLogs(incident)).map(({ file }) => readFileSync(file, 'utf8'));
  expect(copies.join('') === lines(0, 100_050)).toBe(true);
});
