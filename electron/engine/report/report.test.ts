import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import type { JournalEvent } from '@shared/api/journal';
import {
  scratchFolder,
  startEngine,
  type TestEngine,
  useNewDataFolder,
} from '../../../e2e/support/workbench';

const fixture = (name: string) => path.resolve('e2e/fixtures', name);
const STEP = { finding: 'phantom-jobs', step: 'restart', title: 'Restart the server' };

beforeEach(() => void useNewDataFolder());

function open(...names: string[]) {
  return startEngine({ paths: names.map(fixture) });
}

async function record({ bench }: TestEngine, ...events: JournalEvent[]) {
  for (const event of events) await bench.incident.record(event);
}

/** The report's Markdown, or one section of it, without the escapes. */
async function read({ call }: TestEngine, section?: string, redact = false) {
  const text = (await call('report.markdown', { redact })).replaceAll('\\', '');
  return section ? (text.split(`\n## ${section}\n`)[1]?.split('\n## ')[0] ?? '') : text;
}

function markOf(lane: string, line: number, text: string, wallTime: number): JournalEvent {
  return { type: 'mark', marked: true, lane, wallTime, proof: { source: lane, line, text } };
}

describe('with no editing', () => {
  test('it tells a fault from its cause to its cure', async () => {
    const engine = await open('phantom-jobs', 'phantom-jobs-fixed');
    expect(await read(engine)).toMatch(/^# head01: Part of node03 was wrongly counted as busy/);
    expect(await read(engine)).toMatch(
      /Resolved.* 25 Dec 2026, 17:49:11.* By .*17:49:26.* About .*17:49:57/,
    );
    expect(await read(engine, 'What was done')).toMatch(
      /batch server was started again.*confirmed that the fault was gone/s,
    );
    expect(await read(engine, 'Impact')).toMatch(
      /1 of 4 compute nodes was affected for about 46 seconds.*4 jobs of 1 user were deleted/s,
    );
    expect(await read(engine, 'Cluster and versions')).toContain('23.06.06');
    expect(await read(engine, 'Timeline')).toMatch(
      /17:49:07 \| `root@head01` requeued jobs `5\[1\]`.*17:49:11 \| `root@head01` deleted.*Found.*No longer seen/s,
    );
    expect(await read(engine, 'Findings')).toMatch(
      /Cause.*deleting instead of rerunning.*Fixed\./s,
    );
    expect(await read(engine, 'What each tool said')).toContain('**CPUs in use ≠** | 4 of 32 | 0');
    expect(await read(engine, 'When the records went wrong')).toMatch(
      /17:49:11.*node03.*Rebuilt from logs/s,
    );
    expect(await read(engine, 'How the jobs ended')).toMatch(/5\[1\].*root/);
  });

  test('it raises no alarm for a healthy cluster, and calls no start by Maui an admin’s', async () => {
    const engine = await open('t25-healthy');
    expect(await read(engine, 'What happened')).toContain(
      'No fault was found in what could be checked',
    );
    expect(await read(engine, 'Timeline')).not.toMatch(/forced|altered/);
  });

  test("it puts a node's events on the server's clock", async () => {
    const engine = await open('phantom-jobs');
    const log = '12/25/2026 18:49:20;0002;pbs_mom;Svr;pbs_mom;Is down\n';
    await engine.call('incident.paste', { text: log, host: 'node09' });
    await record(engine, { type: 'clock-offset', host: 'node09', seconds: 3600 });
    expect(await read(engine, 'Timeline')).toContain('17:49:20 | The MoM stopped on node09.');
  });

  test('it says who changed a setting, and tells down from up', async () => {
    const engine = await startEngine();
    const lines = [
      '10:00:00;0004;Server@h1;Node;n1;attributes set:  at request of ops@h1',
      '10:00:00;0004;Server@h1;Node;n1;attributes set: state + offline',
      '10:00:01;0004;Server@h1;Node;n2;attributes set:  at request of ops@h1',
      '10:00:01;0004;Server@h1;Node;n2;attributes set: state + offline',
      '10:00:05;0002;Server@h1;Node;n1;node down: communication closed',
      '10:00:09;0002;Server@h1;Node;n1;node up',
      '10:00:20;0002;Server@h1;Node;n1;node down: communication closed',
      '10:05:00;0008;Server@h1;Job;7.h1;Job to be deleted at request of alice@h1',
    ];
    const text = lines.map((line) => `03/01/2025 ${line}\n`).join('');
    await engine.call('incident.paste', { text });
    const timeline = await read(engine, 'Timeline');
    expect(timeline).toMatch(/`ops@h1` took `n1`, `n2` offline.*`n1` down.*`n1` up.*`n1` down/s);
    expect(timeline).not.toContain('alice');
  });

  test('it stays short for 500 nodes', async () => {
    const engine = await startEngine();
    const nodes = Array.from({ length: 500 }, (_, n) => {
      return `n${n}\n     state = free\n     jobs = ${n}.h1/0\n     resources_available.ncpus = 4\n     resources_assigned.ncpus = 1\n`;
    });
    const jobs = nodes.map(
      (_, n) => `Job Id: ${n}.h1\n    Job_Owner = u${n}@h1\n    job_state = F\n`,
    );
    const text = `h1# pbsnodes -av\n${nodes.join('\n')}\nh1# qstat -xtf\n${jobs.join('\n')}`;
    await engine.call('incident.paste', { text });
    const report = await read(engine);
    expect(report).toContain('500 of 500 compute nodes');
    expect(report.length).toBeLessThan(12_000);
  });
});

describe('from the journal', () => {
  test('it says what was done, what failed, and what is still to undo', async () => {
    const engine = await open('phantom-jobs');
    const undo = [{ on: 'server' as const, command: 'pbsnodes -r node03' }];
    await record(
      engine,
      { type: 'reminder', id: 'a', ...STEP, title: 'Put node03 back', undo },
      { type: 'change-started', ...STEP },
      { type: 'command', ...STEP, host: 'head01', command: 'qterm', exit: 3, changesCluster: true },
      {
        type: 'verification',
        ...STEP,
        title: 'Phantom jobs',
        outcome: 'still-there',
        says: 'As before.',
      },
      { type: 'change-started', ...STEP, title: 'Try again' },
    );
    expect(await read(engine, 'What was done')).toMatch(
      /Restart the server \(this failed\).*Try again \(no result came back\)/s,
    );
    expect(await read(engine, 'Still to do')).toContain(
      'Undo a temporary change: Put node03 back.',
    );
    expect(await read(engine, 'Steps and commands')).toMatch(
      /`qterm` on head01 \| \*\*Failed\*\* with exit 3.*Still there.*Try again.*no result came back/s,
    );
    expect(await read(engine, 'Still open or unchecked')).toMatch(
      /Put node03 back: `pbsnodes -r node03`.*not fixed/s,
    );
  });

  test('marked lines stand in their lanes, without environments', async () => {
    const engine = await open('phantom-jobs');
    const unmarked = markOf('server', 9, 'gone again', 3);
    await record(
      engine,
      markOf('node03 mom', 1, '01/01/1970 00:00:02;0008;pbs_mom;Job;5;env orig: TOKEN=hunter2', 2),
      markOf('server', 2, '01/01/1970 00:00:01;0008;Server@head01;Job;5;Job Rerun', 1),
      unmarked,
      { ...unmarked, marked: false } as JournalEvent,
    );
    const marks = await read(engine, 'Marked log lines');
    expect(marks).toContain('| Time | server | node03 mom |');
    expect(marks).toContain('| 1970-01-01 00:00:01 | `Job;5;Job Rerun` | |');
    expect(marks).toContain('| 00:00:02 | | `Job;5;env orig: [left out]` |');
    expect(marks).not.toContain('gone again');
  });

  test("the admin's words and choices replace its own", async () => {
    const engine = await open('phantom-jobs');
    await record(engine, {
      type: 'report-draft',
      title: 'GPU outage',
      impact: 'Two hours.',
      leftOut: ['timeline'],
    });
    expect(await read(engine)).toMatch(/^# GPU outage\n/);
    expect(await read(engine, 'Impact')).toMatch(/^\nTwo hours\.\n/);
    expect(await read(engine, 'Timeline')).toBe('');
  });

  test('a dismissed finding is set aside, with the reason', async () => {
    const engine = await open('phantom-jobs');
    await record(engine, { type: 'dismissal', finding: 'phantom-jobs', reason: 'A drill' });
    expect(await read(engine, 'Findings')).toMatch(/Set aside.*Phantom jobs.*A drill/s);
    expect(await read(engine, 'Cause')).not.toContain('being released');
  });
});

describe('an export', () => {
  const HOSTILE = '<script>x</script> [a](http://e) ![i](u) a\\|<b> ``` \u001b[2J\u202e';

  async function exported(engine: TestEngine, format: 'html' | 'md' | 'pdf') {
    const file = path.join(scratchFolder(), 'report');
    await engine.call('report.export', { path: file, format });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    return readFileSync(file, 'utf8');
  }

  function typesIn(node: Nodes): string[] {
    return [node.type, ...('children' in node ? node.children.flatMap(typesIn) : [])];
  }

  test('keeps cluster text as text', async () => {
    const engine = await startEngine();
    const text = `h1# pbsnodes -av\nn1\n     state = offline\n     comment = ${HOSTILE}\n     resources_available.ncpus = 4\n`;
    await engine.call('incident.paste', { text });
    await record(engine, { type: 'note', text: HOSTILE }, markOf(HOSTILE, 1, HOSTILE, 1), {
      type: 'report-draft',
      title: HOSTILE,
      leftOut: [],
    });

    const html = await exported(engine, 'html');
    expect(html).toContain('&#x3C;script>x&#x3C;/script>');
    expect(html).toMatch(/Content-Security-Policy" content="default-src &#x27;none/);
    expect(html).not.toMatch(/<(?:script|b|a|img|link)\b|url\(/);
    const markdown = await exported(engine, 'md');
    expect(typesIn(fromMarkdown(markdown)).filter((type) => /html|link|image/.test(type))).toEqual(
      [],
    );
    for (const code of ['\u001b', '\u202e']) expect(html + markdown).not.toContain(code);
  });

  test('is printed by the host, where it can', async () => {
    const printToPdf = async (html: string) => Buffer.from(`printed ${html}`);
    const engine = await startEngine({ paths: [fixture('phantom-jobs')], printToPdf });
    await engine.call('incident.rename', { title: 'Phantoms' });
    expect(await exported(engine, 'pdf')).toBe(`printed ${await exported(engine, 'html')}`);
  });

  test('says how to print when nothing can', async () => {
    const engine = await open('phantom-jobs');
    vi.stubEnv('QTRIAGE_CHROMIUM', path.join(scratchFolder(), 'absent'));
    await expect(exported(engine, 'pdf')).rejects.toThrow(/open it in any browser, and print/);
    vi.stubEnv('QTRIAGE_CHROMIUM', undefined);
  });
});

describe('redacted', () => {
  const NAMES = /alice|head01|node03|hp_search|uni\.edu|acme|zebra/i;

  test('a bundle reopens with its finding, notes and marks, and without the key', async () => {
    const ours = await open('phantom-jobs');
    const [finding] = (await ours.call('model.diagnosis', {})).findings;
    const proof = finding!.evidence.find(({ source }) => source.includes('server_logs'))!;
    await ours.call('redaction.preview', { hide: ['Acme'] });
    await record(
      ours,
      { type: 'note', text: 'Alice of ACME (a.w@uni.edu) ran hp_search on node03' },
      { type: 'mark', marked: true, proof, lane: 'head01 server', wallTime: 1 },
    );
    // A node that no listing has, and that only a probe reached.
    await ours.bench.incident.record({
      type: 'probe',
      title: 'Versions',
      answers: [{ outcome: 'none', hosts: ['zebra7'], output: 'No route to zebra7' }],
    });
    const bundle = path.join(scratchFolder(), 'redacted.tar.gz');
    await ours.call('redaction.exportBundle', { path: bundle });
    const report = await read(ours, undefined, true);
    expect(report).toMatch(
      /Note(?: by person01)?: user01 of hidden01 \(mail1@site\.example\) ran jobname\d+ on host04/,
    );
    expect(report).not.toMatch(NAMES);

    useNewDataFolder();
    const theirs = await startEngine({ paths: [bundle] });
    const { findings } = await theirs.call('model.diagnosis', {});
    expect(findings[0]).toMatchObject({
      pattern: 'phantom-jobs',
      nodes: ['host04'],
      jobs: finding!.jobs,
    });
    const mark = theirs.bench.incident.entries().find((entry) => entry.type === 'mark')!;
    const page = await theirs.call('model.sourcePage', {
      path: mark.proof.source,
      from: mark.proof.line!,
      count: 1,
    });
    expect(page.lines).toEqual([mark.proof.text]);
    for (const name of readdirSync(theirs.folder(), { recursive: true, encoding: 'utf8' })) {
      const file = path.join(theirs.folder(), name);
      expect(name + (statSync(file).isFile() ? readFileSync(file, 'latin1') : '')).not.toMatch(
        NAMES,
      );
    }
  });

  test('the first page and the notices name no person, ticket, user or job @slow', async () => {
    const engine = await open('phantom-jobs');
    await record(engine, {
      type: 'report-draft',
      author: 'Zoë Quill',
      ticket: 'RT-4711',
      status: 'monitoring',
      cause: 'Quill found that alice had filled node03. password=hunter2',
      actionItems: [{ id: 'a', text: 'Ask Yusuf about node03', owner: 'Yusuf', due: '2027-01-05' }],
      leftOut: [],
    });
    expect(await read(engine)).toMatch(/Written by Zoë Quill · Ticket: RT-4711.*Being watched/s);
    expect(await read(engine)).not.toContain('hunter2');
    expect(await read(engine, 'Still to do', true)).toMatch(
      /Ask (person0\d) about host04 \| \1 \| 5 Jan 2027/,
    );

    const { text } = await engine.call('report.notices', { redact: true, owner: 'user01' });
    expect(text).toMatch(/Hello user01.*5\[1\] +jobname\d+.*person0\d/s);
    const csv = path.join(scratchFolder(), 'jobs.csv');
    await engine.call('report.saveNotices', { redact: true, what: 'jobs', path: csv });
    const all = [await read(engine, undefined, true), text, readFileSync(csv, 'utf8')].join();
    expect(all).not.toMatch(NAMES);
    expect(all).not.toMatch(/Zoë|Quill|Yusuf|4711|hunter2/);
  });

  test('stand-ins hold when evidence is added and qtriage restarted @slow', async () => {
    const first = await open('phantom-jobs');
    const { names, keyFile } = await first.call('redaction.preview', {});
    expect(statSync(keyFile).mode & 0o777).toBe(0o600);
    await first.call('incident.paste', { text: 'aaa1\n     Mom = aaa1\n     state = free\n' });
    await first.quit();

    const second = await startEngine({ paths: [first.folder()] });
    const later = await second.call('redaction.preview', {});
    expect(later.names[0]!.some).toEqual([
      ...names[0]!.some,
      expect.objectContaining({ original: 'aaa1' }),
    ]);
  });
});
