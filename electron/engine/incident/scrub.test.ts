import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { withoutEnvironments } from '@shared/formats/secrets';
import { scrub } from './scrub';

const CHUNK = 2 ** 16 + 1;

test.each([
  't25-healthy/pbs01/commands/qstat_-x.txt',
  'phantom-jobs/head01/commands/qstat_-xtf.txt',
  'phantom-jobs/head01/commands/qstat_-f_-F_json.txt',
])('a large %s is scrubbed in pieces just as it would be whole', async (name) => {
  const listing = readFileSync(`e2e/fixtures/${name}`, 'latin1');
  const whole = listing.repeat(Math.ceil(9e6 / listing.length));
  const chunks = Array.from({ length: Math.ceil(whole.length / CHUNK) }, (_, at) =>
    Buffer.from(whole.slice(at * CHUNK, (at + 1) * CHUNK), 'latin1'),
  );
  const pieces: Buffer[] = await Readable.from(scrub(Readable.from(chunks))).toArray();
  const scrubbed = Buffer.concat(pieces).toString('latin1');
  expect(pieces.length).toBeGreaterThan(1);
  expect(scrubbed.includes('PBS_O_HOME')).toBe(false);
  expect(scrubbed === withoutEnvironments(whole)).toBe(true);
});
