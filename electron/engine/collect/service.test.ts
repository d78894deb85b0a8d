import { expect, test } from 'vitest';
import { collectOptions } from '@shared/api/collect';
import { liveClusterForTest, scenario } from '../../../e2e/cluster/replay-client';
import { SOON } from '../../../e2e/cluster/sshd-client';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';

async function connectedEngine(paths: string[] = []) {
  useNewDataFolder();
  const { cluster, ssh } = await liveClusterForTest('phantom-jobs');
  const engine = await startEngine({ paths, sshConfig: ssh.config });
  await engine.bench.ssh.connect({ target: ssh.host });
  return { ...engine, cluster };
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
});
