import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TRANSPORTS } from '@shared/api/ssh';
import { CODE, PASSWORD } from '../../../e2e/cluster/sshd';
import {
  Admin,
  agentForTest,
  connectForTest,
  envForTest,
  runOn,
  siteForTest,
  SOON,
} from '../../../e2e/cluster/sshd-client';
import { generateKey } from '../../../e2e/cluster/sshd-server';
import { connect } from './connect';

describe.each(TRANSPORTS)('logging in over %s', (transport) => {
  test.each(['ed25519', 'ecdsa', 'rsa'])('with a locked %s key @slow', async (type) => {
    const site = await siteForTest();
    const [key, unwanted] = [site.file('locked'), site.file('unwanted')];
    site.authorize(generateKey(key, { type, passphrase: 'sésame 1' }));
    generateKey(unwanted, { passphrase: 'never asked' });
    site.configure(`IdentityFile ${unwanted}`, `IdentityFile ${key}`);
    const admin = new Admin(['wrong', 'sésame 1']);
    await connectForTest(site, transport, admin, 'direct');

    const question = { kind: 'secret', prompt: `Enter passphrase for key '${key}':` };
    expect(admin.asked).toMatchObject([question, question]);
    await expect.poll(() => site.head.logins).toBe(1);
  });

  test('with a locked key that has no .pub beside it', async () => {
    const site = await siteForTest();
    site.authorize(generateKey(site.identity, { passphrase: 'sesame' }));
    rmSync(`${site.identity}.pub`);
    await connectForTest(site, transport, new Admin(['sesame']), 'direct');
    await expect.poll(() => site.head.logins).toBe(1);
  });

  test('with a password, after a slip', async () => {
    const site = await siteForTest({ login: 'password' });
    const admin = new Admin(['slip', PASSWORD]);
    await connectForTest(site, transport, admin);

    const question = {
      host: `head01 (127.0.0.1:${site.head.port})`,
      prompt: expect.stringContaining('password'),
    };
    expect(admin.asked).toMatchObject([question, question]);
    await expect.poll(() => site.head.log).toMatch(/Failed password[^]*Accepted password/);
  });

  test('keeps a password out of files and arguments', async () => {
    const site = await siteForTest({ login: 'password' });
    const runtime = site.file('run');
    mkdirSync(runtime);
    envForTest({ XDG_RUNTIME_DIR: runtime });
    const connection = await connectForTest(site, transport, new Admin([PASSWORD]));
    const readable = (file: string) => {
      try {
        return readFileSync(file, 'latin1');
      } catch {
        return '';
      }
    };

    const files = readdirSync(site.folder, { recursive: true }).map((name) => site.file(`${name}`));
    const ours = readdirSync('/proc')
      .map((pid) => readable(`/proc/${pid}/cmdline`))
      .filter((line) => line.includes(site.folder));
    expect([...files.map(readable), ...ours].filter((text) => text.includes(PASSWORD))).toEqual([]);
    await connection.close();
    expect(readdirSync(runtime)).toEqual([]);
  });

  test.each(['a key file', 'the agent'])('with %s and a second factor, once', async (source) => {
    const site = await siteForTest({ login: 'key and code' });
    if (source === 'the agent') {
      const agent = await agentForTest(site, site.identity);
      site.configure(`IdentityAgent ${agent}`, 'IdentityFile /nonexistent');
    }
    const admin = new Admin([CODE]);
    const connection = await connectForTest(site, transport, admin);
    const runs = await Promise.all([1, 2, 3].map((n) => runOn(connection, `echo ${n}`)));

    expect(runs.map(({ stdout }) => stdout)).toEqual(['1\n', '2\n', '3\n']);
    expect(admin.asked).toHaveLength(1);
    await expect.poll(() => site.head.log).toContain('Accepted keyboard-interactive/pam');
  });

  test('sends nothing more once the admin cancels', async () => {
    const site = await siteForTest({ login: 'password' });
    await expect(connectForTest(site, transport)).rejects.toThrow(/^head01 .*was cancelled/);
    await expect.poll(() => site.head.connections + site.jump.connections, SOON).toBe(0);
    expect(site.head.log).not.toContain('Failed password');
  });

  test('withdraws its question when it is abandoned', async () => {
    const site = await siteForTest({ login: 'password' });
    const abandon = new AbortController();
    let question: AbortSignal | undefined;
    const prompter = {
      tell: () => undefined,
      ask: (_question: unknown, signal: AbortSignal) => {
        question = signal;
        abandon.abort();
        return new Promise<undefined>(() => undefined);
      },
    };
    const options = { configFile: site.config, transport, prompter, signal: abandon.signal };

    await expect(connect('head01', options)).rejects.toThrow(/was cancelled/);
    expect(question?.aborted).toBe(true);
  });

  test('asks nothing in BatchMode', async () => {
    const site = await siteForTest({ login: 'password' });
    site.configure('BatchMode yes');
    const admin = new Admin([PASSWORD]);
    await expect(connectForTest(site, transport, admin)).rejects.toThrow(/accepts: password/);
    expect(admin.asked).toEqual([]);
  });

  test.each([
    { client: 'no', server: 'yes', forwarded: false },
    { client: 'yes', server: 'yes', forwarded: true },
    { client: 'yes', server: 'no', forwarded: false },
  ])('with ForwardAgent $client, AllowAgentForwarding $server', async (setting) => {
    const site = await siteForTest({ settings: [`AllowAgentForwarding ${setting.server}`] });
    const agent = await agentForTest(site, site.identity);
    site.configure(`IdentityAgent ${agent}`, `ForwardAgent ${setting.client}`);
    const connection = await connectForTest(site, transport);

    const runs = await Promise.all([1, 2].map(() => runOn(connection, 'ssh-add -l')));
    expect(runs.map(({ exit }) => exit)).toEqual(setting.forwarded ? [0, 0] : [2, 2]);
  });
});
