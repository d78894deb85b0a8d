import { execFileSync, spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import type { SshSite } from '../../../../e2e/cluster/sshd';
import {
  Admin,
  agentForTest,
  connectForTest,
  envForTest,
  runOn,
  siteForTest,
  SOON,
} from '../../../../e2e/cluster/sshd-client';
import { startKdc } from '../../../../e2e/cluster/sshd-kerberos';
import { generateKey } from '../../../../e2e/cluster/sshd-server';
import { planConnection } from '../connect';
import { resolveRoute } from '../route';
import { unsharedLogins } from './unshared';

function planFor(site: SshSite) {
  return planConnection(site.host, { configFile: site.config });
}

/** Signs a key with a new authority, and returns the authority's public key. */
function certify(site: SshSite, key: string, ...options: string[]): string {
  const authority = generateKey(site.file('ca'));
  execFileSync('ssh-keygen', ['-q', '-s', site.file('ca'), '-I', 'test', ...options, `${key}.pub`]);
  return authority;
}

test.each(['beside the key', 'in the agent'])('a certificate %s logs in', async (where) => {
  const site = await siteForTest();
  certify(site, site.identity, '-n', 'admin');
  site.head.settings.unshift('AuthorizedKeysFile none', `TrustedUserCAKeys ${site.file('ca.pub')}`);
  if (where === 'in the agent') {
    const agent = await agentForTest(site, site.identity);
    site.configure(`IdentityAgent ${agent}`, 'IdentityFile /nonexistent');
  }

  const connection = await connectForTest(site);
  expect(connection.plan).toMatchObject({
    transport: 'openssh',
    reason: 'head01 uses a certificate.',
  });
  expect(site.head.log).toMatch(/Accepted publickey .*ED25519-CERT/);
  await expect(connectForTest(site, 'ssh2')).rejects.toThrow(/was denied/);
});

test('a host certificate is trusted by its authority', async () => {
  const site = await siteForTest();
  const hostKey = `${site.head.folder}/host_key`;
  const authority = certify(site, hostKey, '-h', '-n', '127.0.0.1');
  site.head.settings.push(`HostCertificate ${hostKey}-cert.pub`);
  writeFileSync(site.knownHosts, `${site.jump.knownHostsLine}\n@cert-authority * ${authority}\n`);
  expect((await connectForTest(site)).plan.reason).toBe('head01 uses a host certificate.');
});

test('a Kerberos ticket logs in by GSSAPI', async () => {
  const site = await siteForTest({
    settings: [
      'AuthenticationMethods gssapi-with-mic',
      'GSSAPIAuthentication yes',
      'GSSAPIStrictAcceptorCheck no',
    ],
  });
  const kdc = await startKdc(site.file('kdc'));
  onTestFinished(kdc.stop);
  Object.assign(site.head.env, kdc.env);
  envForTest(kdc.env);
  site.configure('GSSAPIAuthentication yes');

  expect((await planFor(site)).transport).toBe('ssh2');
  await expect(connectForTest(site)).rejects.toThrow(/^head01 .*accepts: gssapi-with-mic/);

  await kdc.kinit();
  const connection = await connectForTest(site);
  expect(connection.plan).toMatchObject({ transport: 'openssh', reason: 'head01 uses Kerberos.' });
  expect((await runOn(connection, 'echo in')).stdout).toBe('in\n');
  expect(site.head.log).toContain('Accepted gssapi-with-mic for admin');
});

test("the admin's own ControlMaster is reused, left running, and missed when it ends", async () => {
  const site = await siteForTest();
  site.configure(`ControlPath ${site.folder}/%r@%n`);
  expect((await planFor(site)).transport).toBe('ssh2');
  const master = spawn('ssh', ['-F', site.config, '-M', '-N', 'head01']);
  onTestFinished(() => void master.kill());
  await expect.poll(() => existsSync(site.file('admin@head01')), SOON).toBe(true);

  await (await connectForTest(site)).close();
  const connection = await connectForTest(site);
  expect(connection.plan.reason).toContain('ControlMaster');
  expect((await runOn(connection, 'echo in')).stdout).toBe('in\n');
  expect(site.head.logins).toBe(1);

  master.kill();
  expect(await connection.ended).toMatch(/^head01 .*ControlMaster that held the login has ended/);
});

test('OpenSSH takes over when ssh2 shares no algorithm with the server', async () => {
  const site = await siteForTest({
    settings: ['KexAlgorithms sntrup761x25519-sha512@openssh.com'],
  });
  expect((await connectForTest(site)).plan).toMatchObject({
    transport: 'openssh',
    reason: expect.stringContaining('no matching key exchange'),
  });
});

test('a wrong password is not tried again on the other transport', async () => {
  const site = await siteForTest({ login: 'password' });
  const admin = new Admin(['a', 'b', 'c', 'd']);
  await expect(connectForTest(site, undefined, admin)).rejects.toThrow(/was denied/);
  expect(admin.asked).toHaveLength(3);
});

test('a hardware key calls for OpenSSH', async () => {
  const site = await siteForTest();
  writeFileSync(`${site.identity}.pub`, 'sk-ssh-ed25519@openssh.com AAAA\n');
  expect((await planFor(site)).reason).toBe('head01 uses a hardware key.');
});

test('with no master, as on Windows, a login is tried first and a dead link is named', async () => {
  const site = await siteForTest();
  const logins = await unsharedLogins('ssh', await resolveRoute(site.host, site.config));
  expect(await logins.isAlive()).toBe(true);
  await site.jump.stop();
  expect(await logins.isAlive()).toBe(false);
  expect(await logins.ended).toMatch(/^Jump host gateway .*refused/);
});
