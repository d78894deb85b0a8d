import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CODE, type SshSite, startSshd } from '../cluster/sshd';
import {
  connectTo,
  screenOf,
  startConnecting,
  terminalOn,
  typeLine,
} from '../cluster/sshd-journey';
import { expect, test } from '../support/app';

let site: SshSite;
test.afterEach(() => site.stop());

for (const client of ['ssh2', 'OpenSSH']) {
  const mark = client === 'OpenSSH' ? ' @slow' : '';

  test(`${client}: a first login trusts a key, gives a code, and lands in a shell`, async ({
    launch,
  }) => {
    site = await startSshd({ login: 'key and code', banner: 'Authorised use <b>only</b>\n' });
    writeFileSync(site.knownHosts, `${site.jump.knownHostsLine}\n`);
    const { page, dataDir } = await launch({ args: ['-F', site.config] });
    await startConnecting(page, 'head01', client);

    const trust = page.getByRole('dialog', { name: 'Trust this host?' });
    await expect(trust).toContainText(/head01 .* ED25519 key is:\s*SHA256:/s);
    await trust.getByRole('button', { name: 'Trust and connect' }).click();
    const login = page.getByRole('dialog', { name: 'Log in' });
    await expect(login).toContainText('Authorised use <b>only</b>');
    await typeLine(page, CODE);

    await expect(screenOf(page)).toContainText('admin@head01$');
    await typeLine(page, 'echo $((6 * 7))');
    await expect(screenOf(page)).toContainText('42');
    await expect(page.getByRole('group', { name: 'Connection' })).toHaveText(
      new RegExp(`head01\\s+connected\\s+${client}`),
    );
    await expect.poll(() => [site.jump.logins, site.head.logins]).toEqual([1, 1]);

    const written = readdirSync(path.dirname(dataDir), { recursive: true })
      .map((name) => path.join(path.dirname(dataDir), String(name)))
      .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
    expect(written.filter((file) => readFileSync(file).includes(CODE))).toEqual([]);
  });

  test(`${client}: a dropped link is shown and remade, and the login ends with the engine${mark}`, async ({
    launch,
  }) => {
    site = await startSshd();
    const { page, host } = await launch({ args: ['-F', site.config] });
    await connectTo(page, 'head01', client);
    await typeLine(page, 'echo before $((1 + 1)); vim -u NONE -n');
    await expect(screenOf(page)).toContainText('~');
    site.cut();

    const bar = page.getByRole('group', { name: 'Connection' });
    await expect(bar).toContainText('link lost');
    await expect(terminalOn(page)).toContainText(/head01 .*closed the connection/);
    await bar.getByRole('button', { name: 'Reconnect' }).click();
    await expect(screenOf(page)).toContainText(/before 2.*admin@head01\$/);
    await typeLine(page, 'echo after $((2 + 2))');
    await expect(screenOf(page)).toContainText(/before 2.*after 4/);

    expect(site.head.connections).toBe(1);
    await host.killEngine();
    await expect.poll(() => site.head.connections + site.jump.connections).toBe(0);
  });
}

test('hosts are offered by keyboard, and a changed key is refused by name', async ({ launch }) => {
  site = await startSshd();
  site.jump.changeHostKey();
  const { page } = await launch({ args: ['-F', site.config] });
  await page.keyboard.press('Control+Shift+H');

  const dialog = page.getByRole('dialog', { name: 'Connect to a cluster' });
  await expect(dialog.getByRole('option')).toHaveText([/head01/, /direct/, /gateway/]);
  await page.keyboard.press('ArrowDown');
  await expect(dialog).toContainText(`:${site.jump.port} → admin@127.0.0.1:${site.head.port}`);
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText(/Jump host gateway .*key has changed/);
  expect(site.jump.logins).toBe(0);
});
