import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gatherEvidence } from '../../electron/engine/intake/gather';
import { compress, tar, zip } from '../support/archives';
import { mutated } from '../support/mutations';
import { folderOf } from '../support/scratch-files';

const FILES = {
  'commands.tsv': 'host\tepoch\texit\tcommand\tstdout\tstderr\nh1\t1\t0\tqstat\th1/a\t-\n',
  'h1/a': 'Job Id: 1.h1\n    job_state = R\n'.repeat(40),
};

it.each(['tar', 'zip', 'gzip', 'xz', 'bzip2', 'zstd'])(
  'names or reads every damaged %s file',
  async (kind) => {
    const plain = await (kind === 'zip' ? zip(FILES) : tar(FILES));
    const packed = kind === 'zip' || kind === 'tar' ? plain : compress(kind, plain);
    const isListed = async (bytes: string) => {
      const folder = folderOf({ file: Buffer.from(bytes, 'latin1') });
      const files = await gatherEvidence({ path: path.join(folder, 'file') }, { spool: folder });
      expect(files).not.toEqual([]);
      expect(files.filter(({ file, problem }) => !file && !problem)).toEqual([]);
    };
    const damaged = mutated([packed.toString('latin1')]);
    await fc.assert(fc.asyncProperty(damaged, isListed), { seed: 20_261_225, numRuns: 150 });
  },
);
