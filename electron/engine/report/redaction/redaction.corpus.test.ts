import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Diagnosis } from '@shared/patterns/finding';
import { renderMarkdown } from '@shared/report/markdown';
import type { Key } from '@shared/report/redaction/key';
import { corpus, scenarios } from '../../../../e2e/support/corpus';
import { scratchFolder } from '../../../../e2e/support/workbench';
import { withAnalysis } from '../../model/with-analysis';
import { withCaseFile } from '../case-file';
import { RedactedCopy } from './redacted-copy';

/** The test clusters' names, from their READMEs and staging and not from the redactor. */
const NAMES = new RegExp(
  [
    /head0|pbs0\d|node0\d|wn0\d|cluster\.(?:te|ex)|example\.com/,
    /(?<![a-z])(?:alice|bob|carol|dana|erik|farah|physics|chem|bio|hpc|proj42)(?![a-z])/,
    /train_|md_equ|mesh_gen|blast|cryoem|wrf_con|qchem|a_very_l|0123456789|300K_a|hp_search|cfd_wing|R&D|dept 7|genomics|y_z-1/,
    /(?<![\d.])(?:10|172|192)(?:\.\d+){3}|macaddr=(?!02:00:00)|PBS_O_(?:HOME|PATH|WORKDIR)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(path.join(folder, name)).isFile(),
  );
}

function leaksIn(name: string, text: string): string[] {
  const lines = [name, ...text.replaceAll('\n\t', '').split('\n')];
  return lines.flatMap((line) => {
    const at = line.search(NAMES);
    return at === -1 ? [] : [`${name}: ${line.slice(Math.max(0, at - 40), at + 40)}`];
  });
}

/** What a diagnosis says, with stand-ins turned back by the key alone. */
function verdicts({ findings, history, notChecked }: Diagnosis, key?: Key) {
  const originals = new Map(key?.all().map(({ standIn, original }) => [standIn, original]));
  const back = (text: string) =>
    text.replace(/site\d+\.example|[a-z]+\d+/g, (word) => originals.get(word) ?? word);
  const told = [...findings, ...history].map((finding) => ({
    id: back(finding.id),
    severity: finding.severity,
    confidence: finding.confidence,
    causedBy: back(finding.causedBy ?? ''),
    nodes: finding.nodes.map(back),
    jobs: finding.jobs,
    names: back(JSON.stringify(finding.names)),
  }));
  return { told, notChecked: notChecked.map(({ pattern }) => pattern) };
}

const places = [
  ...scenarios().map((name) => `captures/${name}`),
  ...readdirSync(corpus('captures/openpbs/snapshot/pbs_snapshot')).map(
    (name) => `captures/openpbs/snapshot/pbs_snapshot/${name}`,
  ),
];

describe.each(places)('%s', (place) => {
  test('redacted, gives the same findings and holds none of its names', async () => {
    const scratch = scratchFolder();
    const bundle = path.join(scratch, 'redacted.tar.gz');
    const keyFile = path.join(scratch, 'key.tsv');
    const { key, leaks } = await withCaseFile([corpus(place)], async (caseFile, spool) => {
      const copy = await RedactedCopy.make(caseFile, { spool, keyFile });
      await copy.pack(caseFile, bundle);
      const report = renderMarkdown(await copy.report(caseFile)).replaceAll('\\', '');
      const inFiles = filesUnder(copy.folder).flatMap((name) =>
        leaksIn(name, readFileSync(path.join(copy.folder, name), 'latin1')),
      );
      return { key: copy.key, leaks: [...leaksIn('report', report), ...inFiles] };
    });

    const read = (paths: string[], through?: Key) =>
      withAnalysis(paths, async (analysis) => ({
        ...verdicts(await analysis.diagnosis(), through),
        nodes: analysis.cluster().nodes.size,
        jobs: [...analysis.cluster().jobs.keys()],
        logs: analysis.logs.length,
        unreadLines: analysis
          .sources()
          .filter(({ format }) => format)
          .reduce((sum, each) => sum + each.unreadLines, 0),
      }));
    expect.soft(leaks.slice(0, 5)).toEqual([]);
    expect(await read([bundle], key)).toEqual(await read([corpus(place)]));
  });
});
