import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ReplayCluster } from '../../../e2e/cluster/replay';
import { FIXTURES } from '../../../e2e/support/checklist-cluster';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';
import { stepFromSite } from './site-steps';

const subject = { finding: 'phantom-jobs' };

function printed(capture: string, host: string, name: string) {
  return readFileSync(path.join(FIXTURES, capture, host, 'commands', `${name}.txt`), 'utf8');
}

function session(capture: string) {
  const listings = ['pbsnodes -av', 'qstat -xtf'].map(
    (command) =>
      `[root@head01 ~]# ${command}\n${printed(capture, 'head01', command.replace(' ', '_'))}`,
  );
  return listings.join('');
}

async function withPaste() {
  useNewDataFolder();
  const engine = await startEngine();
  await engine.call('incident.paste', { text: session('phantom-jobs') });
  const steps = async () => (await engine.call('checklist.get', { subject }))!.steps;
  const states = async () =>
    Object.fromEntries((await steps()).map(({ id, state }) => [id, state]));
  return { ...engine, steps, states };
}

test('pasted output answers a step, and a step can be ticked and unticked', async () => {
  const { call, states } = await withPaste();
  expect(await states()).toMatchObject({ gone: 'answered', processes: 'open', save: 'open' });

  const text = printed('phantom-jobs', 'node03', 'ps_-eo_pid_user_stat_etime_args');
  await call('checklist.paste', { subject, step: 'processes', run: 0, text });
  await call('checklist.tick', { subject, step: 'save', done: true });
  expect(await states()).toMatchObject({ processes: 'answered', save: 'ticked' });
  await call('checklist.tick', { subject, step: 'save', done: false });
  expect(await states()).toMatchObject({ save: 'open' });
  await expect(call('checklist.run', { subject, step: 'save' })).rejects.toThrow('Connect');
});

test('the block of what is still needed runs in sh, and its reply answers the steps', async () => {
  const { call, states } = await withPaste();
  const block = await call('checklist.stillNeeded', {});
  expect(block).not.toMatch(/qterm|qstat -xtf '5/);

  const cluster = new ReplayCluster(path.join(FIXTURES, 'phantom-jobs'));
  onTestFinished(() => cluster.remove());
  const env = { ...cluster.env, PATH: cluster.adminPath };
  const text = execFileSync('sh', { input: `exec 2>&1\n${block}\ntrue`, env, encoding: 'utf8' });
  await call('checklist.pasteReply', { text });
  expect(await states()).toMatchObject({ processes: 'answered', save: 'answered' });
});

test('verifying needs evidence from after the fix', async () => {
  const { call } = await withPaste();
  expect((await call('checklist.verify', subject)).outcome).toBe('cannot-tell');
  await call('checklist.pasteAfterFix', { text: session('phantom-jobs') });
  expect((await call('checklist.verify', subject)).outcome).toBe('still-there');
  await call('checklist.pasteAfterFix', { text: session('phantom-jobs-fixed') });
  expect((await call('checklist.verify', subject)).outcome).toBe('fixed');
  expect(await call('checklist.get', { subject })).toMatchObject({
    isPast: true,
    verification: { outcome: 'fixed' },
  });

  await call('checklist.pasteAfterFix', { text: session('phantom-jobs') });
  expect((await call('checklist.get', { subject }))!.verification).toBeUndefined();
});

test('a checklist started by hand has the selected names, and changes nothing', async () => {
  useNewDataFolder();
  const { call } = await startEngine();
  const view = await call('checklist.get', { subject: { pattern: 'phantom-jobs', node: 'gpu7' } });
  expect(view!.steps.find(({ id }) => id === 'processes')!.commands).toMatchObject([
    { host: 'gpu7' },
  ]);
  expect(view!.steps.filter(({ risk }) => risk !== 'read-only')).toMatchObject([
    { copyOnly: true },
  ]);
});

const OWN = {
  pattern: 'phantom-jobs',
  phase: 'save',
  title: 'Tell',
  why: '',
  on: 'server',
  risk: 'read-only',
} as const;

test('the site’s own step ends its phase, with the names filled in', async () => {
  const { call, steps } = await withPaste();
  const profile = { steps: [{ ...OWN, command: 'tell ${USER} {nodes} {jobs}' }] };
  await call('incident.saveSiteProfile', { profile });
  expect((await steps()).filter(({ phase }) => phase === 'save').at(-1)!.commands).toMatchObject([
    { host: 'head01', command: "tell ${USER} node03 '5[1]' '5[2]' '5[3]' '5[4]'" },
  ]);
});

test.each([[['-rf']], [['a\nb']], [[]]])(
  'the site’s own step is withheld for the nodes %j',
  (nodes) => {
    const step = stepFromSite({ ...OWN, command: 'tell {nodes}' }, { nodes, jobs: [] });
    expect(step).toMatchObject({ runs: [], withheld: expect.stringContaining('No command') });
  },
);
