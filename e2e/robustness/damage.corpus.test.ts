import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { jobStates, nodeStates } from '@shared/cluster/state';
import { Source } from '@shared/evidence/output';
import { splitSession } from '@shared/evidence/split-session';
import { withAnalysis } from '../../electron/engine/model/with-analysis';
import { compress, tar, zip } from '../support/archives';
import { corpus, scenarios } from '../support/corpus';
import { asSession, DAMAGES } from '../support/damage';
import { folderOf } from '../support/scratch-files';

const DAMAGE_NAMES = Object.keys(DAMAGES) as (keyof typeof DAMAGES)[];

/** Each scenario gets every fifth damage, in turn. QTRIAGE_DAMAGE_STEP=1 tries every pair. */
const STEP = Number(process.env.QTRIAGE_DAMAGE_STEP ?? 5);

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => statSync(path.join(folder, name)).isFile() && !/truth\.json$|README/.test(name),
  );
}

/** What must not change: the findings, and each node and job as the tools describe it. */
function verdictOn(content: string | Buffer) {
  const bytes = typeof content === 'string' ? Buffer.from(content, 'latin1') : content;
  return verdictAt(path.join(folderOf({ evidence: bytes }), 'evidence'));
}

function verdictAt(place: string) {
  return withAnalysis([place], async (analysis) => {
    const { findings } = await analysis.diagnosis();
    const cluster = analysis.cluster();
    return [
      ...findings.map((each) => `${each.pattern} ${each.severity} ${each.nodes} ${each.jobs}`),
      ...nodeStates(cluster).map(
        (each) => `${each.name} ${each.state} ${each.cpusInUse} ${each.jobs}`,
      ),
      ...jobStates(cluster).map(
        (each) => `${each.id} ${each.state} ${each.mauiState} ${each.nodes}`,
      ),
    ].sort();
  });
}

async function expectSameVerdict(clean: string, names: (keyof typeof DAMAGES)[]) {
  const verdict = await verdictOn(clean);
  for (const name of names)
    expect.soft(await verdictOn(DAMAGES[name](clean)), name).toEqual(verdict);
}

it('leaves every clean file as it is', () => {
  const changed = [corpus('captures'), corpus('public-samples')]
    .flatMap((root) => filesIn(root).map((name) => path.join(root, name)))
    .filter((file) => {
      if (file.endsWith('.tgz')) return false;
      // Two of the public samples were saved on Windows.
      const text = readFileSync(file, 'latin1').replaceAll('\r\n', '\n');
      const { outputs, warnings } = splitSession(new Source(file, text), {});
      return outputs.length !== 1 || outputs[0]!.text !== text || warnings.length > 0;
    });
  expect(changed).toEqual([]);
});

describe('a damaged paste gives the same verdict', () => {
  it.each(scenarios().map((name, index) => [name, index] as const))('%s', (name, index) =>
    expectSameVerdict(
      asSession(corpus('captures', name)),
      DAMAGE_NAMES.filter((_, each) => (each + index) % STEP === 0),
    ),
  );

  // The threads were already grepped, wrapped and archived on their way to us.
  const further = DAMAGE_NAMES.filter((name) => !/terminal|mailer|archive|grep/.test(name));
  it.each(readdirSync(corpus('threads')).filter((name) => name.endsWith('.txt')))('%s', (name) =>
    expectSameVerdict(readFileSync(corpus('threads', name), 'latin1'), further),
  );
});

describe.each(['openpbs/phantom-jobs-negative', 'torque/t25-2009-zero-ncpus'])('%s', (name) => {
  const folder = corpus('captures', name);
  const each = (change: (name: string, bytes: Buffer) => [string, Buffer]) =>
    Object.fromEntries(
      filesIn(folder).map((file) => change(file, readFileSync(path.join(folder, file)))),
    );
  const inTopFolder = () => each((file, bytes) => [`top/${file}`, bytes]);

  it.each(['xz', 'bzip2', 'zstd'])('gives the same verdict packed by %s', async (program) => {
    const packed = compress(program, await tar(inTopFolder()));
    expect(await verdictOn(packed)).toEqual(await verdictAt(folder));
  });

  it('gives the same verdict zipped on a Mac', async () => {
    const extras = each((file) => [`__MACOSX/top/._${file}`, Buffer.alloc(80)]);
    const packed = await zip({ ...inTopFolder(), ...extras });
    expect(await verdictOn(packed)).toEqual(await verdictAt(folder));
  });

  it('gives the same verdict with its logs rotated', async () => {
    const rotated = each((file, bytes) =>
      /_logs\/|\.log$/.test(file) ? [`${file}.1.gz`, compress('gzip', bytes)] : [file, bytes],
    );
    expect(await verdictAt(folderOf(rotated))).toEqual(await verdictAt(folder));
  });

  it('gives the same verdict saved as Unicode on Windows', async () => {
    const saved = each((file, bytes) => [
      file,
      Buffer.from(`\ufeff${bytes.toString().replaceAll('\n', '\r\n')}`, 'utf16le'),
    ]);
    expect(await verdictAt(folderOf(saved))).toEqual(await verdictAt(folder));
  });
});
