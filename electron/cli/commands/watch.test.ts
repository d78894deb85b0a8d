import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../../../e2e/support/scratch-files';
import { exampleOf, localCluster, startQtriage } from '../../../e2e/support/watching';
import { useNewDataFolder } from '../../../e2e/support/workbench';
import { newAlert, plainChange } from '../../engine/monitor/alert';
import { runHook } from '../../engine/monitor/run-hook';

const PATIENTLY = { timeout: 100_000 };
const USERS_WORDS = 'Job <!channel> @all [x](y) $(id)\nBcc: x@example.org';

beforeEach(() => void useNewDataFolder());

function alertQuotingAUser() {
  const change = { type: 'appeared', level: 'WARNING', title: USERS_WORDS } as const;
  return newAlert('head01', 'WARNING', [plainChange(change, USERS_WORDS)]);
}

test('an alert that a kill cut short goes out after the restart, and is printed once @slow', async () => {
  localCluster('t61-phantom-jobs');
  const taken = path.join(folderOf(), 'taken');
  const first = startQtriage(['watch', '--local', '--exec', 'kill -s KILL $PPID']);
  const { stdout } = await first.ended;
  expect(stdout).toMatch(/^\S+Z \S+ WARNING Phantom jobs\. /);
  expect(stdout).toContain('The full capture also shows: Orphan processes.');
  expect(stdout).toMatch(/^ {2}The evidence is in \S+incidents/m);

  const second = startQtriage(['watch', '--local', '--json', '--exec', `cat >>${taken}`]);
  await expect.poll(() => fs.existsSync(taken), PATIENTLY).toBe(true);
  second.child.kill('SIGTERM');
  expect(await second.ended).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(fs.readFileSync(taken, 'utf8'))).toMatchObject({
    status: 'WARNING',
    subject: expect.stringContaining('WARNING Phantom jobs'),
    changes: expect.arrayContaining([
      expect.objectContaining({ type: 'appeared', pattern: 'phantom-jobs' }),
    ]),
  });
});

test('--test says whether the command works, and needs no cluster', async () => {
  const send = (command: string) =>
    startQtriage(['watch', '--local', '--test', '--exec', command]).ended;
  expect(await send('grep -q \'"type":"test"\'')).toMatchObject({ status: 0 });
  const failed = { status: 2, stderr: expect.stringContaining('status 127') };
  expect(await send('no-such-program')).toMatchObject(failed);
});

test('the manual’s mail script makes one mail, with no header of a user’s', async () => {
  const folder = folderOf({ mail: exampleOf('# /usr/local/bin/qtriage-mail') });
  fs.writeFileSync(`${folder}/sendmail`, `#!/bin/sh\ncat >${folder}/sent`, { mode: 0o755 });
  const command = `PATH=${folder}:$PATH sh ${folder}/mail`;
  expect(await runHook({ command }, alertQuotingAUser())).toBeUndefined();
  const [head, body] = fs.readFileSync(`${folder}/sent`, 'utf8').split('\n\n');
  expect(head.match(/^[\w-]+(?=:)/gm)).toEqual(['To', 'Subject', 'MIME-Version', 'Content-Type']);
  expect(body).toContain('$(id) Bcc:');
});

test('the manual’s webhook script posts plain text, and fails if the service does', async () => {
  const posted: string[] = [];
  const server = createServer(async (request, response) => {
    posted.push(JSON.parse(await text(request)).text);
    response.writeHead(posted.length === 1 ? 200 : 503).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `url = "http://127.0.0.1:${server.address().port}/hook"\nnoproxy = "*"\n`;
  const folder = folderOf({ url });
  const script = exampleOf('# /usr/local/bin/qtriage-webhook').replace(
    '/etc/qtriage-webhook',
    `${folder}/url`,
  );

  const hook = { command: `exec 2>/dev/null\n${script}` };
  expect(await runHook(hook, alertQuotingAUser())).toBeUndefined();
  expect(posted[0]).toContain('Job &lt;!channel&gt; @\u200ball [x] (y) $(id)');
  expect(await runHook(hook, alertQuotingAUser())).toMatchObject({ hung: false });
});
