import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../e2e/support/workbench';

/** An hour before New Year, so that every log has two daily files. */
const START = Date.UTC(2026, 11, 31, 23) / 1000;
/** In the order in which lines of one instant are printed. */
const WRITERS = [
  { host: 'head01', folder: 'sched_logs', daemon: 'pbs_sched' },
  { host: 'head01', folder: 'server_logs', daemon: 'Server@head01' },
  { host: 'node1', folder: 'mom_logs', daemon: 'pbs_mom' },
  { host: 'node12', folder: 'mom_logs', daemon: 'pbs_mom' },
];
const JOBS = ['1', '12', '112', '120', '12[3]', '12[4]', '3[12]'];

const second = fc.integer({ min: 0, max: 12 }).map((step) => START + step * 600);
const record = fc.record({
  writer: fc.constantFrom(...WRITERS),
  time: second,
  job: fc.constantFrom(...JOBS),
  waitsFor: fc.option(fc.constantFrom(...JOBS), { freq: 2 }),
  node: fc.constantFrom('node1', 'node12', 'none'),
  word: fc.constantFrom('alpha', 'beta', 'Gamma', 'a note\n  with beta below'),
});
const often = { nil: undefined, freq: 2 };
const filter = fc.record({
  job: fc.option(fc.constantFrom('1', '12', '112', '12[3]'), often),
  node: fc.option(fc.constantFrom('node1', 'node12'), often),
  grep: fc.option(fc.constantFrom('beta', 'al.ha|Gamma', 'gamma|a$'), often),
  since: fc.option(second, often),
  until: fc.option(second, often),
});

type Generated<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
type Entry = Generated<typeof record>;

const iso = (time: number) => new Date(time * 1000).toISOString().slice(0, 19);

function textOf({ writer, time, job, waitsFor, node, word }: Entry): string {
  const stamp = iso(time).replace(/(\d+)-(\d+)-(\d+)T/, '$2/$3/$1 ');
  const after = waitsFor ? ` after ${waitsFor}.head01` : '';
  return `${stamp};0008;${writer.daemon};Job;${job}.head01;on (${node}:ncpus=12)${after} ${word}`;
}

function writeLogs(entries: Entry[]): string {
  const folder = scratchFolder();
  const files = new Map<string, string>();
  for (const entry of entries) {
    const { host, folder: logs } = entry.writer;
    const day = iso(entry.time).slice(0, 10).replaceAll('-', '');
    const file = path.join(folder, host, 'var/spool/pbs', logs, day);
    files.set(file, `${files.get(file) ?? ''}${textOf(entry)}\n`);
  }
  for (const [file, text] of files) {
    mkdirSync(path.dirname(file), { recursive: true });
    if (file.endsWith('1231')) writeFileSync(`${file}.gz`, gzipSync(text));
    else writeFileSync(file, text);
  }
  return folder;
}

function meets(entry: Entry, { job, node, grep, since, until }: Generated<typeof filter>): boolean {
  const isJob = (id: string | null) => id === job || id?.split('[')[0] === job;
  return (
    (job === undefined || isJob(entry.job) || (entry.waitsFor !== null && isJob(entry.waitsFor))) &&
    (node === undefined || entry.node === node || entry.writer.host === node) &&
    (grep === undefined || new RegExp(grep, 'm').test(textOf(entry))) &&
    entry.time >= (since ?? 0) &&
    entry.time <= (until ?? Infinity)
  );
}

function qtriageLogs(args: string[], input?: string) {
  const cli = path.join(BUNDLE_FOLDER, 'cli.js');
  return spawnSync(process.execPath, [cli, 'logs', ...args], { encoding: 'utf8', input });
}

it('agrees with a plain filter and sort @slow', () => {
  fc.assert(
    fc.property(
      fc.array(record, { minLength: 150, maxLength: 300 }),
      filter,
      (unsorted, wanted) => {
        const entries = unsorted.sort(
          (a, b) => a.time - b.time || WRITERS.indexOf(a.writer) - WRITERS.indexOf(b.writer),
        );
        const options = Object.entries(wanted).flatMap(([name, value]) =>
          value === undefined ? [] : [`--${name}`, typeof value === 'number' ? iso(value) : value],
        );
        const { status, stdout } = qtriageLogs([writeLogs(entries), ...options]);
        expect(status).toBe(0);
        expect(
          stdout
            .split('\n')
            .slice(0, -1)
            .map((line) => line.split('\t')[2]),
        ).toEqual(
          entries
            .filter((entry) => meets(entry, wanted))
            .map((entry) => textOf(entry).replaceAll('\n', '\\n')),
        );
      },
    ),
    { numRuns: 25, endOnFailure: true },
  );
}, 300_000);

it.each([
  ['clock-skew', /^2026-12-25 17:51:5\d\tnode02 MoM\t12\/25\/2026 17:53:2\d/],
  ['healthy-other-timezone', /^2026-12-25 17:51:0\d\tnode02 MoM\t12\/26\/2026 01:51:0\d/],
])("puts node02's lines of %s between the server's", (scenario, started) => {
  const args = [
    `e2e/fixtures/${scenario}`,
    '--job',
    '1',
    '--grep',
    'Job Run|Started|Obit received',
  ];
  expect(qtriageLogs(args).stdout.trim().split('\n')).toEqual([
    expect.stringContaining('Job Run'),
    expect.stringMatching(started),
    expect.stringContaining('Obit received'),
  ]);
});

it('reads standard input, and spells out control codes', () => {
  const line = '12/25/2026 10:00:00;0008;Server@head01;Job;6.head01;job name = ';
  expect(qtriageLogs(['-', '--raw'], `${line}\x1b[2J\n`).stdout).toBe(`${line}\\u001b[2J\n`);
});

it.each([
  [['--job', 'twelve'], 'A job id is like'],
  [['--since', 'noon'], 'is not a time'],
  [['--grep', '(a'], 'unclosed group'],
])('refuses %j', (options, complaint) => {
  const { status, stderr } = qtriageLogs(['e2e/fixtures/clock-skew', ...options]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(complaint)]);
});

it("refuses a time with a zone where the server's is not known", () => {
  const line = '03/09/2026 19:05:00;0008;Server@head01;Job;6.head01;Job Queued\n';
  const { status, stdout, stderr } = qtriageLogs(['-', '--since', '2026-03-09T19:00Z'], line);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain("The server's zone is not known");
});

it('keeps every record of a log that was saved on Windows, with a blank line in it', () => {
  const lines = ['/bin/cp: cannot create regular file', '>>> end error output'].map(
    (text) => `12/25/2026 17:49:19;0100;pbs_mom;Job;5.head01;${text}`,
  );
  const { stdout } = qtriageLogs(['-', '--raw'], `${lines.join('\r\n\r\n')}\r\n`);
  expect(stdout).toBe(`${lines.join('\n')}\n`);
});
