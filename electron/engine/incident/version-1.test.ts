import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { entriesOf } from '@shared/api/journal';
import { FIXTURES } from '../../../e2e/support/checklist-cluster';
import { startEngine, useNewDataFolder } from '../../../e2e/support/workbench';

// If this fails, mend the reader and leave the fixture: admins have incidents like it on disk.
test('an incident of format version 1 opens with everything in place', async () => {
  useNewDataFolder();
  const stored = path.join(FIXTURES, 'incident-v1');
  const lines = readFileSync(path.join(stored, 'journal.jsonl'), 'utf8');
  const { call } = await startEngine({ paths: [stored] });
  expect(await call('incident.status', {})).toMatchObject({
    incident: { title: 'Phantom jobs on node03' },
    problems: [],
  });

  const journal = await call('incident.journal', {});
  const written = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(journal).toMatchObject([...written, { type: 'import' }]);
  expect(readFileSync(path.join(stored, 'journal.jsonl'), 'utf8')).toBe(lines);

  const { proof } = entriesOf(journal, 'mark')[0]!;
  const page = await call('model.sourcePage', { path: proof.source, from: proof.line!, count: 1 });
  expect(page.lines).toEqual([proof.text]);

  const view = await call('checklist.get', { subject: { finding: 'phantom-jobs' } });
  expect(view).toMatchObject({ isPast: true, verification: { outcome: 'fixed' } });
  expect(Object.fromEntries(view!.steps.map(({ id, state }) => [id, state]))).toMatchObject({
    processes: 'answered',
    save: 'ticked',
    'restart-server': 'ran',
  });
});
