import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { changesCluster } from '@shared/cluster/command-line';
import { corpus, scenarios } from '../../../e2e/support/corpus';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';

const all = scenarios();
const repaired = all.filter((name) => all.includes(`${name}-fixed`));

function syntaxErrors(script: string) {
  return spawnSync('sh', ['-n'], { input: script, encoding: 'utf8' }).stderr;
}

test.each(repaired)('%s has checklists that can be run, and its repair is seen', async (name) => {
  useNewDataFolder();
  const { call } = await startEngine({ paths: [corpus('captures', name)] });
  const { findings } = await call('model.diagnosis', {});
  expect(syntaxErrors(await call('checklist.stillNeeded', {}))).toBe('');

  for (const { id } of findings) {
    const { steps } = (await call('checklist.get', { subject: { finding: id } }))!;
    expect(new Set(steps.map((step) => step.id)).size).toBe(steps.length);
    const commandsOf = (some: typeof steps) =>
      some.flatMap(({ runs }) => runs.map(({ command }) => command));
    expect(syntaxErrors(commandsOf(steps).join('\n'))).toBe('');
    // These run in one click, with the lock on.
    const checks = commandsOf(steps.filter(({ risk }) => risk === 'read-only'));
    expect(checks.filter(changesCluster)).toEqual([]);
  }

  await call('incident.open', { paths: [corpus('captures', `${name}-fixed`)] });
  for (const { id } of findings.filter(({ severity }) => severity !== 'info')) {
    const { outcome, says } = await call('checklist.verify', { finding: id });
    expect(outcome, says).not.toBe('still-there');
  }
});
