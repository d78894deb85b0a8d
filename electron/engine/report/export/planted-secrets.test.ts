import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { JournalEntry, JournalEvent } from '@shared/api/journal';
import { DAMAGES, LOSSES, MAILS } from '../../../../e2e/support/damage';
import { type Exports, found, withExports } from '../../../../e2e/support/exports';
import {
  PLANTED_JOB,
  plantedCapture,
  plantedSession,
  PRIVATE,
  SECRET,
  withPlantedArguments,
} from '../../../../e2e/support/planted';
import { scratchFolder } from '../../../../e2e/support/workbench';

const PS = withPlantedArguments('PID USER STAT COMMAND\n7 root S /bin/backup\n');
const proof = (text: string) => ({ source: 'ps.txt', line: 2, text });
const step = { finding: 'node-down', step: 'site-1', title: 'Power it on' };

const JOURNAL: JournalEntry[] = (
  [
    { type: 'note', text: `Look:\n\n${PLANTED_JOB['qstat -f']()}and\n\n${PS}` },
    { type: 'report-draft', summary: 'It ran with --password FAKEFAKE.', leftOut: [] },
    {
      type: 'mark',
      marked: true,
      lane: 'a',
      wallTime: 1,
      proof: proof('Dec 25 10:00:00 a sudo: COMMAND=/bin/x FAKEFAKE'),
    },
    {
      type: 'command',
      host: 'zqzqa',
      command: 'ipmitool -P FAKEFAKE on',
      exit: 0,
      changesCluster: true,
      ...step,
    },
    {
      type: 'command',
      host: 'zqzqb',
      command: 'ps -e',
      exit: 0,
      changesCluster: false,
      output: PS,
    },
    {
      type: 'reminder',
      id: '1',
      ...step,
      undo: [{ on: 'node', node: 'zqzqc', command: 'ipmitool -P FAKEFAKE off' }],
    },
    {
      type: 'probe',
      title: 'Processes',
      answers: [{ outcome: 'commonest', hosts: ['zqzqd'], output: PS }],
    },
    {
      type: 'verification',
      finding: 'node-down',
      outcome: 'still-there',
      says: 'It runs.',
      evidence: [proof('7 root S /bin/backup FAKEFAKE')],
    },
  ] satisfies JournalEvent[]
).map((event) => ({ ...event, at: 1_798_221_600 }));

async function expectNoLeak(exports: Exports) {
  const [plain, redacted] = [await exports.plain(), await exports.redacted()];
  expect.soft(found(SECRET, plain.texts), 'plain').toEqual([]);
  expect.soft(found(PRIVATE, redacted.texts), 'redacted').toEqual([]);
  expect.soft(redacted.copy.key.format(), 'key').not.toMatch(SECRET);
  const verdicts = await exports.verdicts();
  expect.soft(await plain.verdicts(), 'plain').toEqual(verdicts);
  expect.soft(await redacted.verdicts(), 'redacted').toEqual(verdicts);
  return { verdicts, redacted };
}

test.each([
  ['phantom-jobs', 'head01', 'var/spool/pbs'],
  ['t61-phantom-jobs', 'pbs01', 'var/spool/torque'],
])('no export of %s holds what was planted in it', (fixture, server, home) =>
  withExports(
    plantedCapture(fixture, server, home),
    async (exports) => {
      const { verdicts, redacted } = await expectNoLeak(exports);
      expect(verdicts.told.map(({ id }) => id)).toContain('phantom-jobs');
      expect(redacted.copy.preview().leftOut.map(({ why }) => why)).toEqual(
        expect.arrayContaining(['in no format that we know', 'a job’s output']),
      );
      expect(redacted.texts.get('left-out.tsv')).toMatch(/undelivered\/9001\.\w+\.OU\ta job/);

      // The same search does find them where the admin asks for everything.
      const whole = await exports.plain(true);
      expect(found(SECRET, whole.texts)).toHaveLength(5);
    },
    JOURNAL,
  ),
);

const SESSION = plantedSession('phantom-jobs', 'head01', 'node03');

test.each(Object.entries({ none: (text: string) => text, ...DAMAGES, ...LOSSES, ...MAILS }))(
  'nor does an export of a paste with this damage: %s @slow',
  (_, damage) => {
    const file = path.join(scratchFolder(), 'paste.txt');
    writeFileSync(file, damage(SESSION), 'latin1');
    return withExports(file, async (exports) => void (await expectNoLeak(exports)));
  },
);
