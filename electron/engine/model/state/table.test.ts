import { expect, test } from 'vitest';
import { plainReason } from './job-table';
import { Table } from './table';

const CPUS: Record<string, number> = { node2: 8, node10: 64 };
const ALL = { text: '', where: {}, offset: 0, limit: 10 };

function nodes(reads: string[] = []) {
  return new Table<{ name: string; cpus?: number }>(
    ['node10', 'gpu1', 'node2'],
    { name: (key) => key, cpus: (key) => (reads.push(key), CPUS[key]) },
    ['name'],
  );
}

test.each([
  ['name', false, ['gpu1', 'node2', 'node10']],
  ['cpus', false, ['node2', 'node10', 'gpu1']],
  ['cpus', true, ['node10', 'node2', 'gpu1']],
] as const)('sorts by %s (descending: %s), with blanks last', (by, descending, names) => {
  const { rows } = nodes().page({ ...ALL, sort: { by, descending } });
  expect(rows.map(({ name }) => name)).toEqual(names);
});

test('a page reads only its own rows, and locates one among those that pass', () => {
  const reads: string[] = [];
  const page = nodes(reads).page({ ...ALL, text: 'NODE', limit: 1, locate: 'node2' });
  expect(page).toMatchObject({ total: 2, unfiltered: 3, located: 1 });
  expect(reads).toEqual(['node10']);
});

test.each([
  [
    'Not Running: Insufficient amount of resource: ncpus (R: 8 A: 2 T: 32)',
    'Insufficient amount of resource: ncpus',
  ],
  [
    'Can Never Run: Insufficient amount of resource: host (n9 != n1,n2)',
    'Can Never Run: Insufficient amount of resource: host',
  ],
  ['Job held by alice on Mon Mar  3 10:00:00 2025', 'Job held by alice'],
])('jobs share the reason in "%s"', (comment, reason) => {
  expect(plainReason(comment)).toBe(reason);
});
