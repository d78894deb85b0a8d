import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { entriesOf, openReminders } from '@shared/api/journal';
import {
  FIXTURES,
  logInAs,
  ran,
  startPhantomCluster,
} from '../../../e2e/support/checklist-cluster';
import { scratchFolder, startEngine, useNewDataFolder } from '../../../e2e/support/workbench';

const RESTART = /^(qterm|pbs_server)/;
const subject = { finding: 'phantom-jobs' };
const restart = { subject, step: 'restart-server' };

async function connected(evidence = path.join(FIXTURES, 'phantom-jobs')) {
  useNewDataFolder();
  const live = await startPhantomCluster();
  onTestFinished(() => live.stop());
  const engine = await startEngine({ paths: [evidence], sshConfig: live.ssh.config });
  await engine.bench.ssh.connect({ target: live.ssh.host });
  return { live, ...engine };
}

async function unlocked(evidence?: string) {
  const setting = await connected(evidence);
  await setting.call('checklist.setLock', { locked: false });
  const change = async (target = restart) => {
    const { token } = await setting.call('checklist.prepare', target);
    return setting.call('checklist.confirm', { token });
  };
  return { ...setting, change };
}

/** The phantom jobs' capture, with every text file edited. */
function editedCapture(edit: (text: string) => string) {
  const folder = path.join(scratchFolder(), 'capture');
  cpSync(path.join(FIXTURES, 'phantom-jobs'), folder, { recursive: true });
  const commands = path.join(folder, 'head01/commands');
  for (const file of readdirSync(commands).map((name) => path.join(commands, name))) {
    writeFileSync(file, edit(readFileSync(file, 'utf8')));
  }
  return folder;
}

describe('the lock', () => {
  test('is on at first, and no call gets a change past it', async () => {
    const { call, live } = await connected();
    await expect(call('checklist.prepare', restart)).rejects.toThrow('read-only');
    await expect(call('checklist.run', restart)).rejects.toThrow('only once it is confirmed');
    const forged = { event: { type: 'lock', locked: false } };
    await expect(call('incident.record', forged as never)).rejects.toThrow('Bad input');

    await call('checklist.setLock', { locked: false });
    await expect(call('checklist.run', restart)).rejects.toThrow('only once it is confirmed');
    await expect(call('checklist.confirm', { token: 'any' })).rejects.toThrow('lapsed');
    const { token } = await call('checklist.prepare', restart);
    await call('checklist.setLock', { locked: true });
    await call('checklist.setLock', { locked: false });
    await expect(call('checklist.confirm', { token })).rejects.toThrow('lapsed');
    expect(ran(live, RESTART)).toEqual([]);
  });

  test('is on again when the incident is reopened', async () => {
    const { call, folder } = await unlocked();
    const paths = [folder()];
    await call('incident.close', {});
    await call('incident.open', { paths });
    expect(await call('checklist.status', {})).toEqual({ locked: true, connected: true });
  });
});

describe('a confirmed restart', () => {
  test('runs what was shown, once, and is then verified as fixed', async () => {
    const { call, live } = await unlocked();
    expect((await call('checklist.verify', subject)).outcome).toBe('still-there');

    const { token, commands } = await call('checklist.prepare', restart);
    expect(commands).toMatchObject([{ host: 'head01', gist: 'qterm -t quick && pbs_server' }]);
    expect(ran(live, RESTART)).toEqual([]);
    expect(await call('checklist.confirm', { token })).toMatchObject({ outcome: 'done' });
    await expect(call('checklist.confirm', { token })).rejects.toThrow('has been used');
    expect(ran(live, RESTART)).toEqual(['qterm -t quick', 'pbs_server']);

    expect(await call('checklist.verify', subject)).toMatchObject({
      outcome: 'fixed',
      before: { nodes: ['node03'] },
      after: undefined,
    });
    const view = await call('checklist.get', { subject });
    expect(view!.steps.find(({ id }) => id === restart.step)!.state).toBe('ran');
  });

  test('is not run once the fault has gone', async () => {
    const { change, live } = await unlocked();
    live.cluster.switchTo(path.join(FIXTURES, 'phantom-jobs-fixed'));
    expect(await change()).toMatchObject({
      outcome: 'stopped',
      says: expect.stringContaining('does not show the fault'),
    });
    expect(ran(live, RESTART)).toEqual([]);
  });

  test.each([
    ['the task of its fresh look', ({ title }) => title === 'Collecting'],
    ['its own task', ({ title }) => title.startsWith('Restart')],
    ['the dialog', undefined],
  ])('is not sent once it is cancelled from %s', async (_, isTheTask) => {
    const { call, change, live, bench } = await unlocked();
    live.cluster.hang('head01', 'qstat -Qf');
    const changing = change();
    await expect.poll(() => ran(live, /^qstat -Qf/), { timeout: 60_000 }).toHaveLength(1);
    if (isTheTask) await call('tasks.cancel', (await call('tasks.list', {})).find(isTheTask)!);
    else await call('checklist.cancel', {});
    const says = expect.stringMatching(/It was cancelled\. Nothing was sent\.$/);
    expect(await changing).toEqual({ outcome: 'stopped', says });
    expect(entriesOf(bench.incident.entries(), 'change-stopped')).toMatchObject([{ says }]);
    expect(ran(live, RESTART)).toEqual([]);
  });

  test.each([
    ['pbsnodes -av', 'The fault cannot be seen now'],
    ['qstat -tf', 'The fault cannot be seen now'],
    ['qmgr -c print node @default', 'The configuration could not be saved'],
  ])('is not run while %s fails @slow', async (command, reason) => {
    const { change, live } = await unlocked();
    live.cluster.answer('head01', command, { stderr: 'Connection refused\n', exit: 1 });
    expect(await change()).toMatchObject({
      outcome: 'stopped',
      says: expect.stringContaining(reason),
    });
    expect(ran(live, RESTART)).toEqual([]);
  });

  test('shows what else it changed, and can put that back @slow', async () => {
    const { call, change, live, bench } = await unlocked();
    const commented = editedCapture((text) =>
      text.replace(/^node02\n/m, '$&     comment = PSU swap RT-88\n'),
    );
    live.cluster.switchTo(commented);
    const server = 'qterm -t quick && pbs_server';
    const profile = {
      clusters: [{ name: 'head01', servers: ['head01'], restartCommands: { server } }],
    };
    await call('incident.saveSiteProfile', { profile });
    const { cost } = await call('checklist.prepare', restart);
    expect(cost.unknown).toContain('cannot tell');

    const says = 'node02 is now without the comment "PSU swap RT-88".';
    expect((await change()).audit.differences).toContainEqual({ says, isExpected: false });
    expect(openReminders(bench.incident.entries())).toMatchObject([
      { undo: [{ command: `qmgr -c 'set node node02 comment = "PSU swap RT-88"'` }] },
    ]);
  });

  test('is still run when the fault is only hidden by an offline node @slow', async () => {
    const { call, change, live } = await unlocked();
    const listing = path.join(FIXTURES, 'phantom-jobs/head01/commands/pbsnodes_-av.txt');
    const stdout = readFileSync(listing, 'utf8')
      .replace(/^ +jobs = 5\[1\].*\n/m, '')
      .replace(/^(node03\n[^]*?state = ).*/m, '$1offline');
    live.cluster.answer('head01', 'pbsnodes -av', { stdout });
    live.cluster.answer('head01', 'qmgr', {});
    live.cluster.answer('head01', 'qmgr -c list server', {});
    // The restart must now keep that node offline, which is more than was confirmed.
    const { confirmation } = await change();
    expect(confirmation.commands[0].command).toContain('state += offline');
    const { token } = confirmation;
    expect((await call('checklist.confirm', { token })).outcome).toBe('done');
  });

  test('asks again if the site has gained a failover pair meanwhile @slow', async () => {
    const { call, live } = await unlocked();
    const { token } = await call('checklist.prepare', restart);
    const conf = live.cluster.file('head01', 'etc/pbs.conf');
    appendFileSync(conf, 'PBS_PRIMARY=head01\nPBS_SECONDARY=node04\n');
    expect(await call('checklist.confirm', { token })).toMatchObject({
      outcome: 'changed',
      confirmation: { commands: [{ gist: 'qterm -i -t quick && pbs_server' }] },
    });
    expect(ran(live, RESTART)).toEqual([]);
  });

  test('does not stop a server that this user could not start again', async () => {
    const { change, live } = await unlocked();
    logInAs(live, 1000);
    expect(await change()).toMatchObject({
      outcome: 'stopped',
      says: expect.stringContaining('only root can start'),
    });
    expect(ran(live, RESTART)).toEqual([]);
  });

  test('finishes when the link drops half-way, and says that its result is unknown', async () => {
    const { call, change, live } = await unlocked();
    const gate = path.join(scratchFolder(), 'gate');
    const server = `qterm -t quick; until [ -e ${gate} ]; do sleep 0.1; done; pbs_server`;
    await call('incident.saveSiteProfile', {
      profile: { clusters: [{ name: 'head01', servers: ['head01'], restartCommands: { server } }] },
    });
    const changing = change();
    await expect.poll(() => ran(live, RESTART), { timeout: 90_000 }).toEqual(['qterm -t quick']);
    await expect(call('incident.close', {})).rejects.toThrow('still running');
    live.ssh.cut();
    expect((await changing).outcome).toBe('stopped');
    writeFileSync(gate, '');
    await expect.poll(() => ran(live, /^pbs_server/), { timeout: 30_000 }).toHaveLength(1);
    const view = await call('checklist.get', { subject });
    expect(view!.steps.find(({ id }) => id === restart.step)!.state).toBe('interrupted');
  });
});

test('nothing runs for evidence from another cluster', async () => {
  const { call, live } = await unlocked(editedCapture((text) => text.replaceAll('head01', 'far9')));
  const refusal = 'from the cluster of far9, but you are connected to that of head01';
  await expect(call('checklist.prepare', restart)).rejects.toThrow(refusal);
  await expect(call('checklist.run', { subject, step: 'processes' })).rejects.toThrow(refusal);
  await expect(call('checklist.verify', subject)).rejects.toThrow(refusal);
  expect(ran(live, /^(ssh|qterm)/)).toEqual([]);
});

test('a check’s output becomes evidence, and answers its step', async () => {
  const commands = path.join(FIXTURES, 'phantom-jobs/head01');
  const { call, bench } = await connected(commands);
  const target = { subject, step: 'processes' };
  const step = async () =>
    (await call('checklist.get', { subject }))!.steps.find(({ id }) => id === target.step)!;
  expect((await step()).state).toBe('open');

  await call('checklist.run', target);
  const { state, answer, outputs } = await step();
  expect([state, answer?.says]).toEqual(['answered', 'None of their scripts is running.']);
  expect(await call('model.sources', {})).toContainEqual(
    expect.objectContaining({ path: outputs[0], host: 'node03', exit: 0 }),
  );
  expect(entriesOf(bench.incident.entries(), 'command')).toMatchObject([
    { host: 'node03', changesCluster: false },
  ]);
});

test('saving the configuration has failed if qmgr does', async () => {
  const { call, live } = await connected();
  live.cluster.answer('head01', 'qmgr -c print node @default', {
    stderr: 'qmgr: cannot connect to server\n',
    exit: 1,
  });
  await call('checklist.run', { subject, step: 'save' });
  const { steps } = (await call('checklist.get', { subject }))!;
  expect(steps.find(({ id }) => id === 'save')!.state).toBe('failed');
});

test('a reminder is undone here, but never from an imported journal @slow', async () => {
  const { call, bench, live } = await unlocked();
  const undo = [{ on: 'server' as const, command: "qmgr -c 'set server scheduling = true'" }];
  const about = { finding: 'phantom-jobs', step: 'pause', title: 'Resume', server: 'head01', undo };
  await bench.incident.record({ type: 'reminder', id: 'first', ...about });
  await bench.incident.record({ type: 'reminder', id: 'second', ...about });

  const { token } = await call('checklist.prepareUndo', { reminder: 'first' });
  expect((await call('checklist.confirm', { token })).outcome).toBe('done');
  expect(openReminders(bench.incident.entries())).toMatchObject([{ id: 'second' }]);

  const bundle = path.join(scratchFolder(), 'bundle.tar.gz');
  await call('incident.export', { path: bundle });
  useNewDataFolder();
  await call('incident.open', { paths: [bundle] });
  expect((await call('checklist.status', {})).locked).toBe(true);
  await call('checklist.setLock', { locked: false });
  await expect(call('checklist.prepareUndo', { reminder: 'second' })).rejects.toThrow(
    'this machine',
  );
  expect(ran(live, /^qmgr -c set/)).toEqual(['qmgr -c set server scheduling = true']);
});
