import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { compress, tar, zip } from '../../../e2e/support/archives';
import { folderOf } from '../../../e2e/support/scratch-files';

const MIB = 2 ** 20;
const REPEATED = Buffer.alloc(8 * MIB, 'a\n');
const REPORT_MEMORY = 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** Runs the command line under caps that unpacking any of these files would pass many times. */
function diagnose(file: string, input?: string) {
  const hook = path.join(folderOf({ 'hook.cjs': REPORT_MEMORY }), 'hook.cjs');
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ['--max-old-space-size=512', '-r', hook, 'out/node/cli.js', 'diagnose', file],
    { encoding: 'utf8', timeout: 90_000, input },
  );
  expect(status).toBe(2);
  expect(Number(/(\d+)\s*$/.exec(stderr)?.[1]) / 1024).toBeLessThan(768);
  return (stdout + stderr).replace(/\s+/g, ' ');
}

function fileOf(bomb: Buffer | string) {
  return path.join(folderOf({ bomb }), 'bomb');
}

it.each(['gzip', 'xz', 'bzip2', 'zstd'])('refuses 8 GiB packed by %s @slow', (program) => {
  // bzip2 is slow on short repeats, but not on runs of one byte.
  const piece = compress(program, program === 'bzip2' ? Buffer.alloc(8 * MIB, 'a') : REPEATED);
  const twice = compress('gzip', Buffer.concat(Array(1024).fill(piece)));
  expect(diagnose(fileOf(twice))).toMatch(/bomb.* more than the limit of/);
});

it('counts the archives inside a zip together @slow', async () => {
  const copies = (content: Buffer) =>
    zip(Object.fromEntries(Array.from({ length: 8 }, (_, name) => [name, content])));
  const bomb = await copies(await copies(await copies(REPEATED)));
  expect(diagnose(fileOf(bomb))).toContain('limit of 500 times its size');
});

it('refuses a zstd frame that asks for a window of 1 GiB', () => {
  expect(diagnose(fileOf(Buffer.from('28b52ffd00a0090000610a', 'hex')))).toContain('128 MiB');
});

it('refuses endless nesting', async () => {
  let bomb = await tar({ a: 'a' });
  for (let level = 0; level < 50; level++) bomb = await tar({ a: bomb });
  expect(diagnose(fileOf(bomb))).toContain('limit of 6 levels');
});

it('refuses too many entries @slow', async () => {
  const entry = (await tar({ a: { type: 'directory' } })).subarray(0, 512);
  expect(diagnose(fileOf(Buffer.concat(Array(200_001).fill(entry))))).toContain('200000 entries');
});

it.each([
  [17 * 1024, 'larger than the limit of 16 GiB'],
  [400, 'line longer than the limit of 16 MiB'],
])('refuses a file of %i MiB without reading it', (size, problem) => {
  const file = fileOf('a'.repeat(8192));
  truncateSync(file, size * MIB);
  expect(diagnose(file)).toContain(problem);
});

it('holds standard input to the same limits', () => {
  expect(diagnose('-', 'a'.repeat(17 * MIB))).toMatch(/stdin.* line longer than the limit/);
});
