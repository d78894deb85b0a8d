// Logs, beside lnav and ripgrep. QTRIAGE_BENCH_MB sets another size than 1000.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { HOST, ROOT } from '../support/hosts';
import { type GeneratedLogs, generateLogs } from './logs/generate';
import { measureWindow } from './logs/in-window';
import { Lnav } from './logs/lnav';
import { type Cost, measure, median } from './logs/measure';

const BYTES = Number(process.env.QTRIAGE_BENCH_MB ?? 1000) * 1e6;
const RUNS = 3;
const QTRIAGE = [process.execPath, path.join(ROOT, 'out/node/cli.js')];

type Row = [work: string, ours: string, peer: string, result: string, must: string, met: boolean];

const times = (ratio: number) => `${ratio.toFixed(1)}×`;
const described = ({ seconds, cpuSeconds, megabytes }: Cost) =>
  `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU), ${Math.round(megabytes)} MB`;

function measureCommands(folder: string, { job, jobLines }: GeneratedLogs) {
  const logs = measure([...QTRIAGE, 'logs', folder, '--job', job], RUNS);
  assert.equal(logs.output.split('\n').length - 1, jobLines, 'lines of the job');
  return { logs, diagnose: measure([...QTRIAGE, 'diagnose', folder], RUNS) };
}

function commandRows(
  large: ReturnType<typeof measureCommands>,
  small: typeof large,
  lnav: Cost,
): Row[] {
  const speed = (cost: Cost) => lnav.seconds / cost.seconds;
  const against = (cost: Cost) =>
    `${times(speed(cost))} as fast (${times(lnav.cpuSeconds / cost.cpuSeconds)} by CPU)`;
  const memory = large.logs.megabytes / lnav.megabytes;
  const growth = (['logs', 'diagnose'] as const).map((name): Row => {
    const ratio = large[name].seconds / small[name].seconds;
    return [
      `Ten times the input: \`${name}\``,
      described(large[name]),
      `a tenth: ${described(small[name])}`,
      `${times(ratio)} the time`,
      'at most 12×',
      ratio <= 12,
    ];
  });
  const peer = `lnav: ${described(lnav)}`;
  return [
    [
      '`qtriage logs --job ID`',
      described(large.logs),
      peer,
      `${against(large.logs)}, in ${Math.round(memory * 100)}% of its memory`,
      '5×, in 60%',
      speed(large.logs) >= 5 && memory <= 0.6,
    ],
    [
      '`qtriage diagnose`',
      described(large.diagnose),
      peer,
      against(large.diagnose),
      '3×',
      speed(large.diagnose) >= 3,
    ],
    ...growth,
  ];
}

async function windowRows(folder: string, scratch: string, logs: GeneratedLogs): Promise<Row[]> {
  const texts = [`${logs.job}.head01`, 'Unable to copy file', 'Exit_status=1 '];
  const searches = texts.map((text) =>
    measure(
      ['rg', '--smart-case', '--fixed-strings', '--count', '--no-filename', text, folder],
      RUNS,
    ),
  );
  const ripgrep = median(searches.map(({ seconds }) => seconds));
  const counts = searches.map(({ output }) =>
    output.split('\n').reduce((sum, count) => sum + Number(count), 0),
  );
  const seen = await measureWindow(folder, scratch, texts);
  assert.deepEqual(seen.hitCounts, counts, 'hits of each search');

  const ratio = seen.searchSeconds / ripgrep;
  const longest =
    seen.longestTaskMs === 0 ? 'no task over 50 ms' : `a task of ${seen.longestTaskMs} ms`;
  return [
    [
      'A literal search of open logs',
      `${seen.searchSeconds.toFixed(2)} s`,
      `ripgrep: ${ripgrep.toFixed(2)} s`,
      `${times(ratio)} its time`,
      'within 3×',
      ratio <= 3,
    ],
    [
      'First rows on screen',
      `${seen.firstRowsSeconds.toFixed(2)} s; all indexed at ${seen.indexSeconds.toFixed(2)} s`,
      '',
      `at ${seen.firstRowsPercent}% indexed`,
      'before 10%',
      seen.firstRowsPercent < 10,
    ],
    [
      'Scrolling and typing while it indexes',
      `${Math.round(seen.framesPerSecond)} frames a second`,
      '',
      longest,
      'no task over 50 ms',
      seen.longestTaskMs === 0,
    ],
  ];
}

async function main(scratch: string) {
  const lnav = new Lnav(path.join(scratch, 'lnav'));
  const sample = generateLogs(path.join(scratch, 'sample'), 1e6);
  assert.equal(lnav.countRecords(sample.files), sample.lines, 'records that lnav understood');

  const [folder, tenthFolder] = [path.join(scratch, 'logs'), path.join(scratch, 'tenth')];
  const [logs, tenth] = [generateLogs(folder, BYTES), generateLogs(tenthFolder, BYTES / 10)];
  const rows = [
    ...commandRows(
      measureCommands(folder, logs),
      measureCommands(tenthFolder, tenth),
      lnav.open(logs.files, 1),
    ),
    ...(await windowRows(folder, scratch, logs)),
  ];

  const size = `${Math.round(logs.bytes / 1e6)} MB, ${logs.lines.toLocaleString('en-US')} records`;
  console.log(`${size} in ${logs.files.length} files; ${lnav.version}; window in ${HOST}\n`);
  console.log('| Work | qtriage | Peer | Result | Must reach | |\n|---|---|---|---|---|---|');
  for (const row of rows)
    console.log(`| ${row.slice(0, 5).join(' | ')} | ${row[5] ? 'met' : 'MISSED'} |`);
  if (rows.some((row) => !row[5])) process.exitCode = 1;
}

const scratch = mkdtempSync(path.join(tmpdir(), 'qtriage-bench-'));
void main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
