// qtriage diagnose on the largest sites, beside jq parsing the same jobs as JSON.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../support/hosts';
import { measure } from './logs/measure';
import { PHANTOM_NODE, writeSite } from './site/generate';

const NODES = Number(process.env.QTRIAGE_BENCH_NODES ?? 10_000);
const RUNS = 3;
const CLI = [process.execPath, path.join(ROOT, 'out/node/cli.js')];

function measureSite(folder: string, nodes: number) {
  const { text, json, lastJob } = writeSite(folder, nodes, nodes * 10);
  const diagnose = measure([...CLI, 'diagnose', text, '--json'], RUNS);
  const { findings } = JSON.parse(diagnose.output);
  assert.deepEqual(findings.find(({ pattern }) => pattern === 'phantom-jobs').nodes, [
    PHANTOM_NODE,
  ]);

  const why = measure([...CLI, 'why', lastJob, text, '--json'], 1);
  assert.equal(JSON.parse(why.output).verdict, 'waiting');
  const jq = measure(['jq', '.Jobs | length', json], RUNS);
  assert.equal(Number(jq.output), nodes * 10);
  return { diagnose, why, jq, megabytes: statSync(path.join(text, 'qstat.txt')).size / 1e6 };
}

const folder = mkdtempSync(path.join(tmpdir(), 'qtriage-bench-'));
try {
  const tenth = measureSite(path.join(folder, 'tenth'), NODES / 10);
  const { diagnose, why, jq, megabytes } = measureSite(path.join(folder, 'whole'), NODES);
  const ratio = diagnose.seconds / jq.seconds;
  const growth = diagnose.seconds / tenth.diagnose.seconds;
  const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`;
  console.log(`| ${NODES} nodes, ${NODES * 10} jobs (${Math.round(megabytes)} MB of qstat -f) | qtriage | Peer | Ratio | Must reach |
|---|---|---|---|---|
| \`diagnose\`, against jq | ${cost(diagnose)} | ${cost(jq)} | ${ratio.toFixed(2)}× its time | at most 1×, under 1000 MB |
| \`why\`, against jq | ${cost(why)} | ${cost(jq)} | ${(why.seconds / jq.seconds).toFixed(2)}× its time | |
| \`diagnose\`, against a tenth of the size | ${cost(diagnose)} | ${cost(tenth.diagnose)} | ${growth.toFixed(1)}× | at most 12× |`);
  process.exitCode = ratio <= 1 && diagnose.megabytes < 1000 && growth <= 12 ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
