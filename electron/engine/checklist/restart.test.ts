import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { siteProfile } from '@shared/api/site-profile';
import { scratchFolder } from '../../../e2e/support/workbench';
import { restartFor } from './restart';
import { detached } from './detached';
import { restartGuard } from './restart-guard';

const BY_HAND = 'qterm -t quick && pbs_server';
const LONE = { dialect: 'pbs', server: 'head01', systemdUnits: [], pacemaker: false };
const PAIR = { primary: 'head01', secondary: 'head02' };

function restart(site, { daemon = 'server', action = 'restart', profile = {}, nodes = [] } = {}) {
  const setUp = {
    site: site && { ...LONE, ...site },
    profile: siteProfile.parse(profile),
    executionHosts: nodes,
  };
  return restartFor({ daemon, action }, BY_HAND, setUp);
}

describe('a restart', () => {
  test.each([
    ['a lone server', {}, BY_HAND],
    [
      'an active primary',
      { failover: { ...PAIR, active: 'head01' } },
      'qterm -i -t quick && pbs_server',
    ],
    ['PBS under systemd', { systemdUnits: ['pbs.service'] }, 'systemctl restart pbs.service'],
    [
      'Torque under systemd',
      { dialect: 'torque', systemdUnits: ['pbs_mom.service', 'pbs_server.service'] },
      'systemctl restart pbs_server.service',
    ],
  ])('of %s can be run', (_, site, command) => {
    expect(restart(site)).toMatchObject({ by: expect.any(String), command });
  });

  test.each([
    ['no connection', undefined, {}],
    ['Pacemaker', { pacemaker: true, systemdUnits: ['pbs.service'] }, {}],
    ['an active secondary', { failover: { ...PAIR, active: 'head02' } }, {}],
    ['a pair of which neither answers', { failover: PAIR }, {}],
    [
      'a pair under systemd',
      { failover: { ...PAIR, active: 'head01' }, systemdUnits: ['pbs.service'] },
      {},
    ],
    ['Moab', { dialect: 'torque', scheduler: 'moab' }, { daemon: 'maui' }],
    ['a Torque pair', { dialect: 'torque', failover: { ...PAIR, active: 'head01' } }, {}],
    ['a MoM under systemd', { systemdUnits: ['pbs.service'] }, { daemon: 'mom' }],
    ['a unit that also runs jobs', { systemdUnits: ['pbs.service'] }, { nodes: ['head01'] }],
    [
      'a daemon with no unit',
      { dialect: 'torque', systemdUnits: ['pbs_server.service'] },
      { daemon: 'maui' },
    ],
  ])('is copy-only with %s', (_, site, options) => {
    expect(restart(site, options).by).toBeUndefined();
  });

  test('is the site’s own command, whatever the set-up', () => {
    const profile = { restartCommands: { server: 'pcs resource restart pbs' } };
    expect(restart({ pacemaker: true }, { profile })).toMatchObject({
      by: 'profile',
      command: 'pcs resource restart pbs',
    });
  });
});

describe('the guard before a restart', () => {
  const BY_UNIT = { by: 'systemd', unit: 'pbs.service' };
  const HEALTHY = {
    id: '0',
    ps: '/opt/pbs/sbin/pbs_server.bin',
    systemctl: 'inactive',
    pbs_server: '',
  };

  test.each([
    [{ by: 'hand' }, {}, ''],
    [{ by: 'hand' }, { id: '1000' }, 'only root'],
    [{ by: 'hand' }, { ps: '/usr/sbin/pacemakerd -f' }, 'Pacemaker'],
    [{ by: 'hand' }, { systemctl: 'active' }, 'systemd runs'],
    [{ by: 'hand' }, { pbs_server: undefined }, 'not on the PATH'],
    [BY_UNIT, { systemctl: 'active' }, ''],
    [BY_UNIT, {}, 'not active'],
    [BY_UNIT, { systemctl: 'active', ps: '/opt/pbs/sbin/pbs_mom' }, 'would kill'],
  ])('%j on a host that answers %j says "%s"', (how, answers, reason) => {
    const bin = scratchFolder();
    for (const [name, answer] of Object.entries({ ...HEALTHY, ...answers })) {
      if (answer === undefined) continue;
      writeFileSync(`${bin}/${name}`, `#!/bin/sh\necho '${answer}'\n`, { mode: 0o755 });
    }
    const guard = restartGuard({ restarts: { daemon: 'server', action: 'restart' }, restart: how });
    const env = { PATH: `${bin}:/usr/bin:/bin` };
    const { status, stdout } = spawnSync('sh', ['-c', guard!], { env, encoding: 'utf8' });
    expect([status, stdout]).toEqual([reason ? 1 : 0, expect.stringContaining(reason)]);
  });
});

describe('a detached command', () => {
  test('gives its output and status, and does not wait for the daemon that it starts', () => {
    const folder = scratchFolder();
    const command = `echo "it's up"; (while [ -d ${folder} ]; do sleep 0.1; done) & echo oh >&2; exit 3`;
    const result = spawnSync('sh', ['-c', detached(command)], { encoding: 'utf8' });
    expect(result).toMatchObject({ status: 3, stdout: "it's up\noh\n" });
  });

  test('finishes when its session is killed and its pipes are closed', async () => {
    const folder = scratchFolder();
    const command =
      'touch stopped; until [ -e cut ]; do sleep 0.05; done; echo starting; touch started';
    const session = spawn('sh', ['-c', detached(command)], { cwd: folder, detached: true });
    await expect.poll(() => existsSync(`${folder}/stopped`), { timeout: 20_000 }).toBe(true);
    process.kill(-session.pid!, 'SIGKILL');
    await once(session, 'close');
    spawnSync('touch', [`${folder}/cut`]);
    await expect.poll(() => existsSync(`${folder}/started`), { timeout: 20_000 }).toBe(true);
  });
});
