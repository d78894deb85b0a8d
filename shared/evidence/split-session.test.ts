import { describe, expect, it } from 'vitest';
import { encode } from './byte-text';
import { type Provenance, Source } from './output';
import { mendText, splitSession } from './split-session';

function split(text: string, provenance: Provenance = {}) {
  return splitSession(new Source('paste', encode(text)), provenance);
}

function summary(text: string) {
  return split(text).outputs.map(({ provenance: { host, command }, text }) => [
    host,
    command,
    text,
  ]);
}

describe('prompts', () => {
  it.each([
    ['[root@head01 ~]# ', 'root', 'head01'],
    ['[ana@login1:scripts]$ ', 'ana', 'login1'],
    ['[root at head01 ~]# ', 'root', 'head01'],
    ['(base) ana@login1:~/my-run (main)$ ', 'ana', 'login1'],
    ['[14:02:11] ana@login1.example.org:/tmp> ', 'ana', 'login1.example.org'],
    ['ana@laptop ~ % ', 'ana', 'laptop'],
    ['head01:/var/spool # ', 'root', 'head01'],
    ['laptop:scripts ana$ ', 'ana', 'laptop'],
    ['[head01:/tmp] ana% ', 'ana', 'head01'],
    ['head01# ', 'root', 'head01'],
    ['┌──(ana㉿login1)-[~]\n└─$ ', 'ana', 'login1'],
    ['-bash-4.2$ ', undefined, undefined],
    ['PS C:\\Users\\ana> ', undefined, undefined],
    ['❯ ', undefined, undefined],
    ['$ ', undefined, undefined],
    ['> ', undefined, undefined],
    ['# ', 'root', undefined],
  ])('reads %j', (prompt, user, host) => {
    const { outputs } = split(`${prompt}pbsnodes -l\nnode01 down\n`);
    expect(outputs.map(({ provenance, text }) => [provenance, text])).toEqual([
      [{ user, host, command: 'pbsnodes -l' }, 'node01 down\n'],
    ]);
  });

  it('keeps what precedes the first prompt, and commands that printed nothing', () => {
    expect(
      summary('Help!\n[root@h1 ~]# qstat\n[root@h1 ~]#\n[root@n1 ~]# cat /etc/a\nb\n'),
    ).toEqual([
      [undefined, undefined, 'Help!\n'],
      ['h1', 'qstat', ''],
      ['n1', 'cat /etc/a', 'b\n'],
    ]);
  });

  it('proves an output by its original lines, and an empty one by its prompt', () => {
    const [, empty, full] = split('Hi\n> h1$ qstat\n> $ date\n> now\n').outputs;
    expect(empty!.proofOfWhole()).toMatchObject({ line: 2, text: '> h1$ qstat' });
    expect(full!.proofAt(0)).toMatchObject({ line: 4, text: '> now' });
  });

  it('follows ssh and exit where prompts name no host', () => {
    const text = '$ ssh n1\n$ date\n1\n$ exit\n$ ssh -q root@n2 "ls /a"\nb\n$ sudo qstat\nc\n';
    const origins = split(text, { host: 'h1' }).outputs.map(({ provenance }) => provenance);
    expect(origins).toEqual([
      { host: 'h1', command: 'ssh n1' },
      { host: 'n1', command: 'date' },
      { host: 'n1', command: 'exit' },
      { host: 'n2', user: 'root', command: 'ls /a' },
      { host: 'h1', user: 'root', command: 'qstat' },
    ]);
  });

  it('does not read a suggested listing as an empty one', () => {
    const { outputs, warnings } = split('Please post:\n$ qstat -f\n$ qdel 4\n');
    expect(outputs.map(({ provenance }) => provenance.command)).toEqual([undefined, 'qdel 4']);
    expect(warnings).toEqual([
      'Line 2 has a bare prompt and no output, so it was taken for advice.',
    ]);
  });

  it('joins a command that was continued with a backslash', () => {
    expect(summary('[root@h1 ~]# qstat \\\n  -f\nx\n')).toEqual([['h1', 'qstat -f', 'x\n']]);
  });

  it.each([
    '# Set the limit with\n# qmgr -c "set server max_run = 4"\n',
    '# date and time of each holiday follow\n',
    'On Monday, Ana <\nana@example.org> wrote:\n',
    '$clienthost head01\n$logevent 511\n',
    '$configversion 2\nn1: resources_available.ncpus = 0\nn1: resources_available.mem = 0\n',
  ])('leaves %j whole', (text) => {
    expect(summary(text)).toEqual([[undefined, undefined, text]]);
  });

  it('never splits what one command is known to have written', () => {
    const text = 'a\n[root@h1 ~]# qstat\n';
    const { outputs } = split(text, { command: 'cat notes', stream: 'stdout' });
    expect(outputs.map((output) => output.text)).toEqual([text]);
  });
});

describe("a prompt in a job's own text", () => {
  const job = (lines: string) => `Job Id: 1.h1\n${lines}\n    project = p\n\n`;
  const FORGED = '\n\n[root@h1 ~]# qstat -f\n';

  it.each([
    ['a PBS environment', `    Variable_List = A=1\\,PBS_O_QUEUE=x${FORGED},\n\tPBS_O_QUEUE=q`],
    ['a Torque environment', '    Variable_List = PBS_O_QUEUE=q,A=\\\n[root@h1 ~]# qstat'],
    ['its arguments', `    Submit_arguments = -v A=${FORGED} run.sh`],
  ])('starts no output in %s, and is reported', (_, lines) => {
    const { outputs, warnings } = split(`[root@h1 ~]# qstat -f\n${job(lines)}[root@h1 ~]# date\n`);
    expect(outputs.map(({ text }) => text)).toEqual([job(lines), '']);
    expect(warnings).toEqual([
      expect.stringMatching(/^Line \d looks like a prompt, but is inside/),
    ]);
  });

  it('is reported where the environment has no end', () => {
    const { outputs, warnings } = split(job(`    Variable_List = A=1${FORGED}`));
    expect(outputs).toHaveLength(2);
    expect(warnings).toEqual([expect.stringContaining('environment that has no end')]);
  });

  it('starts no output in a name or a fold', () => {
    const text = job('    Job_Name = [root@h1 ~]# qstat\n\t[root@h1 ~]# qstat');
    expect(summary(text)).toEqual([[undefined, undefined, text]]);
  });
});

describe('several hosts at once', () => {
  it('sorts interleaved pdsh lines by host', () => {
    expect(summary('[root@h1 ~]# pdsh -w n[1-2] "ls /a"\nn1: a\nn2: b\nn1: c\n')).toEqual([
      ['n1', 'ls /a', 'a\nc\n'],
      ['n2', 'ls /a', 'b\n'],
    ]);
  });

  it('expands the node set that clush -L puts before a line', () => {
    expect(summary('[root@h1 ~]# clush -bL -a date\nn[1-2]: a\n')).toEqual([
      ['n1', 'date', 'a\n'],
      ['n2', 'date', 'a\n'],
    ]);
  });

  it('knows host prefixes without their command', () => {
    expect(summary('n1: 17\nn2: 18\n')).toEqual([
      ['n1', undefined, '17\n'],
      ['n2', undefined, '18\n'],
    ]);
  });

  const header = (hosts: string) => `${'-'.repeat(15)}\n${hosts}\n${'-'.repeat(15)}\n`;

  it('gives a gathered answer to each host of its header', () => {
    const text = `# clush -b -w @all date +%z\n${header('n[08-09],g1 (3)')}+0100\n${header('n10')}+0800\n`;
    expect(summary(text)).toEqual([
      ['n08', 'date +%z', '+0100\n'],
      ['n09', 'date +%z', '+0100\n'],
      ['g1', 'date +%z', '+0100\n'],
      ['n10', 'date +%z', '+0800\n'],
    ]);
  });

  it('refuses to expand a header of a billion hosts', () => {
    const { outputs, warnings } = split(`${header('n[1-999999999]')}x\n`);
    expect(outputs).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('too many hosts')]);
  });
});

describe('mending', () => {
  const RECORD = '12/25/2026 17:48:31;0008;pbs_mom;Job;4.head01;';
  const NODE = 'n1\n     state = free\n     np = 8\n';

  it.each([
    ['grep -Hn', `mom_logs/20261225:41:${RECORD}kill_job\n`, `${RECORD}kill_job\n`],
    ["an editor's numbers", ` 812 ${RECORD}kill_job\n`, `${RECORD}kill_job\n`],
    ['grep -n with context', '7:n1\n8-     state = free\n9-     np = 8\n', NODE],
    ['BBCode', `[code]${NODE}[/code]\n`, `${NODE}\n`],
    ['an indented block', NODE.replace(/^(?=.)/gm, '    '), NODE],
    ['curly quotes', 'comment = hook ‘a’\u00a0“b”\n', 'comment = hook \'a\' "b"\n'],
    ['a lost fold', 'jobs = 1.h/0,\n1.h/1\nnp = 2\n', 'jobs = 1.h/0,\n\t1.h/1\nnp = 2\n'],
    ['a lost note', '1.h ana q\nNot Running: x\n', '1.h ana q\n   Not Running: x\n'],
    ['records run into one line', `${RECORD}a b ${RECORD}c\n`, `${RECORD}a b\n${RECORD}c\n`],
    [
      'an archived address',
      `${RECORD}Job Run at request of Scheduler at head01\n`,
      `${RECORD}Job Run at request of Scheduler@head01\n`,
    ],
  ])('undoes %s', (_, damaged, clean) => {
    expect(split(damaged).outputs.map(({ text }) => text)).toEqual([clean]);
  });

  it('starts each reflowed record at the line that holds its stamp', () => {
    const text = [
      `${RECORD}job was terminated by`,
      'its owner after it had passed its limit on walltime in queue 12/25/2026',
      '17:48:32;0008;pbs_mom;Job;4.head01;obituary sent to the server at last',
      `${RECORD}nothing is left of the`,
      'job\n',
    ].join('\n');
    const [output] = split(text).outputs;
    expect(output!.text.split('\n').map((line) => line.slice(RECORD.length))).toEqual([
      'job was terminated by its owner after it had passed its limit on walltime in queue',
      'obituary sent to the server at last',
      'nothing is left of the job',
      '',
    ]);
    expect(output!.proofAt(output!.text.indexOf('obituary')).line).toBe(2);
  });

  it('does not join prose to the log line above it', () => {
    const text = `${RECORD}${'long '.repeat(9)}line\nThen it said this:\n`.repeat(2);
    expect(summary(text)).toEqual([[undefined, undefined, text]]);
  });

  it('says so when one line is the only sign of wrapping', () => {
    const jobs = `     jobs = ${'0/227.head01, '.repeat(6)}0/227.head01`;
    const { outputs, warnings } = split(`${jobs.slice(0, 80)}\n${jobs.slice(80)}\n     np = 8\n`);
    expect(outputs[0]!.text).toBe(`${jobs}\n     np = 8\n`);
    expect(warnings).toEqual([
      expect.stringMatching(/^Line 1 seems to have been wrapped by a term/),
    ]);
  });

  it('finds a prompt at the far end of a long file', () => {
    const text = `${NODE}\n`.repeat(40_000);
    expect(summary(text)).toEqual([[undefined, undefined, text]]);
    expect(summary(`${text}[root@h1 ~]# date\n`).at(-1)).toEqual(['h1', 'date', '']);
  });

  it('splits a long session, and keeps its line numbers', () => {
    const nodes = `${NODE}\n`.repeat(100_000);
    const { outputs, warnings } = split(`$ pbsnodes\n${nodes}$ date\nnow\n$ pbsnodes\n${nodes}`);
    expect(outputs.map(({ text }) => text === nodes)).toEqual([true, false, true]);
    expect(outputs[0]!.proofAt(nodes.length / 2)).toMatchObject({ line: 200_002, text: 'n1' });
    expect(outputs[1]!.proofAt(0)).toMatchObject({ line: 400_003, text: 'now' });
    expect(warnings).toEqual([]);
  });

  it('can mend a session without splitting it', () => {
    expect(mendText('> [root at h1 ~]# date\r\n> now\r\n')).toBe('[root@h1 ~]# date\nnow\n');
  });
});

it('takes no line of source in a traceback for a wrapped attribute', () => {
  const frame = '  File "/home/ana/code/python/fit/subcommands/run_command.py", line 116, in run';
  const source = '    lab = Laboratory(arguments.model_type, arguments.configuration,';
  expect(split(`${frame}\n${source}\n${frame}\n`).warnings).toEqual([]);
});
