import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { withAnalysis } from '../../electron/engine/model/with-analysis';
import { sourcePage } from '../../electron/engine/model/sources';
import { asSession, DAMAGES, LOSSES, MAILS, USUAL_COMMANDS } from '../support/damage';
import { folderOf } from '../support/scratch-files';
import { alarmsOf, patternsOf, type Verdict, verdictAt, verdictOn } from '../support/verdict';

const PROMPT = '[root@head01 ~]# ';
const LISTINGS = /^(?:pbsnodes -av|qstat -f)$/;

const session = (fixture: string, only = USUAL_COMMANDS) =>
  asSession(`e2e/fixtures/${fixture}`, only);

describe('a paste of phantom jobs keeps its verdict', () => {
  const clean = session('phantom-jobs', LISTINGS);
  let reference: Verdict | undefined;
  it.each(Object.entries({ ...DAMAGES, ...MAILS }))('with %s', async (_, damage) => {
    const folder = folderOf();
    const { findings, states } = (reference ??= await verdictOn(clean, folder));
    expect(findings).toContainEqual(expect.stringMatching(/^phantom-jobs critical/));
    expect(await verdictOn(damage(clean), folder)).toMatchObject({ findings, states });
  });
});

describe.each(['healthy', 't25-healthy'])('a paste of %s', (fixture) => {
  let reference: Verdict | undefined;
  it.each(Object.entries(LOSSES))(
    'has no finding, and names the cause, after %s',
    async (_, lose) => {
      const folder = folderOf();
      const { problems } = (reference ??= await verdictOn(session(fixture), folder));
      const verdict = await verdictOn(lose(session(fixture)), folder);
      expect(verdict.findings).toEqual([]);
      expect(verdict.problems.filter((problem) => !problems.includes(problem))).not.toEqual([]);
    },
  );
});

describe('a paste that was cut', () => {
  const healthy = session('healthy', LISTINGS);

  it('in a record says so', async () => {
    const cut = healthy.slice(0, healthy.indexOf('    Error_Path', healthy.indexOf('Job Id: 6')));
    expect(await verdictOn(cut, folderOf())).toMatchObject({
      findings: [],
      problems: [expect.stringMatching(/^The output of qstat -f is cut off at line \d+: .* 6\./)],
    });
  });

  it('between two records has no finding, at either end', async () => {
    const folder = folderOf();
    for (const { index } of healthy.matchAll(/(?<=\n\n)/g)) {
      for (const cut of [healthy.slice(0, index), healthy.slice(index)]) {
        expect(alarmsOf(await verdictOn(cut, folder)), `at ${index}`).toEqual([]);
      }
    }
  });

  it('after most of its records has no finding, though it has no prompts', async () => {
    const ids = [1, 2, 3, 4, 5, 6, 7, 8];
    const slots = ids.map((id) => `${id}.h1/${id}`).join(', ');
    const node = `n1\n     Mom = n1\n     ntype = PBS\n     state = free\n     jobs = ${slots}\n\n`;
    const row = (id: number) =>
      `${id}.h1              a                bo                00:00:00 R workq\n`;
    const header =
      'Job id            Name             User              Time Use S Queue\n' +
      '----------------  ---------------- ----------------  -------- - -----\n';
    const without = (lost: number) =>
      verdictAt(
        folderOf({
          a: node,
          b:
            header +
            ids
              .filter((id) => id !== lost)
              .map(row)
              .join(''),
        }),
      );
    expect(patternsOf(await without(8))).toEqual([]);
    expect(patternsOf(await without(4))).toEqual(['phantom-jobs']);
  });

  it('just before its last prompt still shows the jobs that it passed over', async () => {
    const text = asSession('build/example', LISTINGS).replace(/.*\n$/, '');
    const later = text.slice(text.lastIndexOf('Job Id:')).replace(/\d+/, '9999');
    const queued = later.replace('job_state = R', 'job_state = H');
    expect(patternsOf(await verdictOn(text + queued, folderOf()))).toContain('phantom-jobs');
  });
});

describe('size changes no verdict @slow', () => {
  const DOWN = 'cn1\n     Mom = cn1\n     ntype = PBS\n     state = down\n     pcpus = 4\n\n';
  const RECORD =
    '03/09/2026 14:00:00;0100;Server@hq1;Job;12.hq1;enqueuing into workq, state Q hop 1\n';
  const LOG = RECORD.repeat(110_000);
  const NODES = Array.from({ length: 8000 }, (_, n) =>
    DOWN.replaceAll('cn1', `n${n}`).replace('down', 'free'),
  ).join('');
  const FULL = `${PROMPT}ssh n5 df -k /var/spool/pbs\nFilesystem 1K-blocks Used Available Use% Mounted on\n/dev/sda1 1000 1000 0 100% /var/spool/pbs\n`;
  const NOISE = Array.from({ length: 25_000 }, (_, step) => `step ${step} converged\n`).join('');

  it.each([
    ['a listing after 9 MB of log', LOG + DOWN, 'node-down'],
    [
      'a quoted listing amid a long log',
      LOG + DAMAGES['mail quoting'](DOWN) + RECORD.repeat(9000),
      'node-down',
    ],
    ['a listing between two records', RECORD + DOWN.trimEnd() + '\n' + RECORD, 'node-down'],
    [
      'a quoted listing amid long listings',
      NODES + DAMAGES['mail quoting'](DOWN) + NODES,
      'node-down',
    ],
    ['a listing after many lines in no format', NOISE + DOWN, 'node-down'],
    ['a prompt amid long listings', `${NODES}${FULL}${PROMPT}pbsnodes -av\n${NODES}`, 'spool-full'],
  ])('finds %s', async (_, text, pattern) => {
    expect(patternsOf(await verdictOn(text, folderOf()))).toEqual([pattern]);
  });

  it('reads log lines amid long listings', async () => {
    const folder = folderOf({ paste: `${NODES}${RECORD}\n${NODES}` });
    const kinds = await withAnalysis([folder], ({ logs }) => logs.map(({ kind }) => kind));
    expect(kinds).toEqual(['server']);
  });

  it.each([
    ['after a long log', `${LOG}${'who knows\n'.repeat(30)}`, 30],
    ['amid a long log', `${LOG}\n${'who knows\n'.repeat(30)}${LOG}`, 30],
    ['in an answer of many hosts', `${PROMPT}clush -bL -a cat a\nn[1-50]: who knows\n`, 1],
  ])('counts the unread lines %s', async (_, paste, unreadLines) => {
    const sources = await withAnalysis([folderOf({ paste })], (analysis) => analysis.sources());
    expect(sources).toMatchObject([{ unreadLines }]);
  });
});

it('proves a finding by its line, and shows that line, where CR alone ends the lines', async () => {
  const folder = folderOf({
    paste: 'cn1\r     Mom = cn1\r     ntype = PBS\r     state = down\r\r',
  });
  await withAnalysis([folder], async (analysis) => {
    const [finding] = (await analysis.diagnosis()).findings;
    expect(finding!.evidence[0]).toMatchObject({ line: 4, text: '     state = down' });
    expect((await sourcePage(analysis.read[0]!, 4, 1)).lines).toEqual(['     state = down']);
  });
});

it("finds pbs_mom among the thread rows of a sos report's ps", async () => {
  const row = (pid: string, state: string, command: string) =>
    `root ${pid} 0.0 0.0 174180 21368 ? ${state} Dec24 0:19 ${command}\n`;
  const processes = (state: string) =>
    folderOf({
      pbsnodes: readFileSync('e2e/fixtures/healthy/head01/commands/pbsnodes_-av.txt'),
      'sosreport-node01/sos_commands/host/hostname': 'node01\n',
      'sosreport-node01/sos_commands/process/ps_auxwwwm':
        'USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND\n' +
        [row('1', '-', 'systemd'), row('-', 'Ss', '-')].join('') +
        [row('900', '-', '/opt/pbs/sbin/pbs_mom'), row('-', state, '-')].join(''),
    });
  expect(patternsOf(await verdictAt(processes('Ssl')))).toEqual([]);
  expect(patternsOf(await verdictAt(processes('Tsl')))).toEqual(['silent-mom']);
});
