import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { TRANSPORTS } from '@shared/api/ssh';
import { Admin, connectForTest, runOn, siteForTest, SOON } from '../../../e2e/cluster/sshd-client';
import { MOST_SESSIONS } from './sessions';

describe.each(TRANSPORTS)('commands over %s', (transport) => {
  test('give their output, errors and status, through the jump host', async () => {
    const site = await siteForTest({ env: { PBS_CONF_FILE: '/opt/a b.conf' } });
    const connection = await connectForTest(site, transport);

    expect(await runOn(connection, 'echo $PBS_CONF_FILE; cat; echo no >&2; exit 3', 'é')).toEqual({
      stdout: '/opt/a b.conf\né',
      stderr: 'no\n',
      exit: 3,
    });
    expect(await runOn(connection, 'exit 255')).toEqual({ stdout: '', stderr: '', exit: 255 });
    expect([site.jump.logins, site.head.logins]).toEqual([1, 1]);
  });

  test('carry megabytes of binary data both ways, while the keys are renewed', async () => {
    const site = await siteForTest({ settings: ['RekeyLimit 1M'] });
    const connection = await connectForTest(site, transport);
    const data = randomBytes(8 << 20);
    const process = await connection.exec('cat');
    const hash = createHash('sha256');
    process.stdin.end(data);
    for await (const chunk of process.stdout) hash.update(chunk);
    expect(hash.digest('hex')).toBe(createHash('sha256').update(data).digest('hex'));
  });

  test('run under tcsh, with a banner and a noisy login script', async () => {
    const site = await siteForTest({
      shell: 'tcsh',
      loginScript: 'echo -n noise',
      banner: 'Authorised use only\n',
    });
    const admin = new Admin();
    const connection = await connectForTest(site, transport, admin);

    expect((await runOn(connection, 'echo $?tcsh')).stdout).toBe('noise1\n');
    expect(admin.told.join('')).toContain('Authorised use only');
  });

  test('share one login, and never ask for more sessions than sshd allows by default', async () => {
    const site = await siteForTest({ settings: ['LogLevel VERBOSE'] });
    const connection = await connectForTest(site, transport);
    const running = await Promise.all(
      Array.from({ length: MOST_SESSIONS }, () => connection.exec('cat')),
    );
    const waiting = runOn(connection, 'echo last');
    const impatient = connection.exec('true', AbortSignal.timeout(300));

    await expect(impatient).rejects.toThrow(/abort/);
    expect(site.head.log.match(/Starting session/g)).toHaveLength(MOST_SESSIONS);
    running[0].stdin.end();
    expect((await waiting).stdout).toBe('last\n');
    expect(site.head.log).not.toContain('no more sessions');
    expect(site.head.logins).toBe(1);
  });

  test('wait their turn where the server allows only two', async () => {
    const site = await siteForTest({ settings: ['MaxSessions 2'] });
    const connection = await connectForTest(site, transport);
    const inputs = Array.from({ length: 12 }, (_, index) => `input ${index}`);

    const results = await Promise.all(inputs.map((input) => runOn(connection, 'cat', input)));
    expect(results).toEqual(inputs.map((stdout) => ({ stdout, stderr: '', exit: 0 })));
    expect(site.head.log).toContain('no more sessions');
    expect(site.head.logins).toBe(1);
  });

  test('can be given up while they hang', async () => {
    const connection = await connectForTest(await siteForTest(), transport);
    const abort = new AbortController();
    const hung = await connection.exec('sleep 600', abort.signal);
    abort.abort();

    expect(await hung.exit).toBeNull();
    expect(await text(hung.stdout)).toBe('');
    expect((await runOn(connection, 'echo next')).stdout).toBe('next\n');
  });

  test('can be given up behind a login script that hangs, or on a silent link', async () => {
    const site = await siteForTest({ loginScript: 'sleep 600' });
    const connection = await connectForTest(site, transport);
    const giveUp = async () => (await connection.exec('true', AbortSignal.timeout(300))).exit;

    expect(await giveUp().catch(() => null)).toBeNull();
    site.head.freeze();
    await expect(giveUp()).rejects.toThrow(/abort/);
  });

  test('end with no status when the link is cut, and keep what had arrived', async () => {
    const site = await siteForTest();
    const connection = await connectForTest(site, transport);
    const process = await connection.exec('echo so far; cat');
    await once(process.stdout, 'readable');
    site.cut();

    expect(await process.exit).toBeNull();
    expect(await text(process.stdout)).toBe('so far\n');
    expect(await connection.ended).toMatch(/^head01 .*closed the connection/);
    await expect(connection.exec('true')).rejects.toThrow(/closed the connection/);
  });

  test('notice a link that falls silent', async () => {
    const site = await siteForTest();
    site.configure('Host head01', 'ServerAliveInterval 1', 'ServerAliveCountMax 2');
    const connection = await connectForTest(site, transport);
    site.head.freeze();
    expect(await connection.ended).toMatch(/^head01 .*stopped answering/);
  });

  test('leave no connection behind', async () => {
    const site = await siteForTest();
    const connection = await connectForTest(site, transport);
    await connection.exec('cat');
    await connection.close();
    await expect.poll(() => site.head.connections + site.jump.connections, SOON).toBe(0);
  });
});
