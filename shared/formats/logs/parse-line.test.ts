import { describe, expect, it } from 'vitest';
import { parseLogLine } from './parse-line';
import { sniffLog } from './sniff';

const at = (time: string) => Date.parse(`${time}Z`) / 1000;
const SEEN_AT = at('2027-01-01T00:10:00');

describe('parseLogLine', () => {
  it.each([
    [
      '12/25/2026 17:50:19.250000;0008;Server@head01.example.org;Job;6.head01;a;b\r',
      {
        kind: 'server',
        dialect: 'pbs',
        host: 'head01',
        object: '6.head01',
        text: 'a;b',
        wallTime: at('2026-12-25T17:50:19.25'),
      },
    ],
    [
      '12/25/2026 17:50:19;0100;pbs_mom;Req;;Type 5',
      { kind: 'mom', dialect: undefined, object: '' },
    ],
    [
      '12/25/2026 18:46:50.632;02;   pbs_mom.14;Svr;Log;Log opened',
      { kind: 'mom', dialect: 'torque', daemon: 'pbs_mom' },
    ],
    [
      '12/25/2026 12:04:45;0002;PBS_Server;Svr;Log;Log opened',
      { kind: 'server', dialect: 'torque' },
    ],
    [
      '12/25/2026 17:50:34;E;6.head01;user=alice',
      { kind: 'accounting', objectClass: 'E', object: '6.head01' },
    ],
    [
      '12/25/2026 18:47:13.438 S    enqueuing',
      { kind: 'server', daemon: 'tracejob', text: 'enqueuing' },
    ],
    ['12/25/2026 17:50:34  L    Job run', { kind: 'scheduler', text: 'Job run' }],
    [
      '12/31 23:59:59 ALERT:    node is idle',
      {
        kind: 'maui',
        objectClass: 'ALERT',
        text: 'node is idle',
        wallTime: at('2026-12-31T23:59:59'),
      },
    ],
    [
      '01/01 00:00:01 MJobStart(12)',
      { text: 'MJobStart(12)', wallTime: at('2027-01-01T00:00:01') },
    ],
    ['02/29 10:00:00 MJobStart(12)', { wallTime: at('2024-02-29T10:00:00') }],
    [
      '2026-03-09T10:00:00.500-0600\t4242\tWARN\tMJob.c:MJobStart:12\t0x1008a\tcannot start',
      { kind: 'moab', objectClass: 'WARN', text: 'cannot start' },
    ],
    [
      'Dec  5 17:53:57 wn02 daemon.err pbs_mom: LOG_ERROR::x',
      { kind: 'syslog', host: 'wn02', daemon: 'pbs_mom', text: 'LOG_ERROR::x' },
    ],
    [
      'Dec 25 17:53:57 n1 pbs_mom[7]: Job;6.head01;Started',
      { kind: 'mom', object: '6.head01', text: 'Started' },
    ],
    [
      '2026-12-25T17:53:57+01:00 n1 kernel: [ 12.5] nfs: server OK',
      { kind: 'kernel', host: 'n1', text: 'nfs: server OK' },
    ],
    [
      '[Fri Dec 25 17:53:57 2026] Out of memory',
      { kind: 'kernel', wallTime: at('2026-12-25T17:53:57') },
    ],
    ['[  812.123456] Out of memory', { kind: 'kernel', wallTime: NaN, text: 'Out of memory' }],
  ])('reads %s', (line, expected) => {
    expect(parseLogLine(line, SEEN_AT)).toMatchObject(expected);
  });

  it.each([
    '',
    '    ctime = Thu Sep  5 07:26:02 2024',
    '25/12/2026 17:50:19;0008;pbs_mom;Job;6;x',
    '0/32 10:00:00 free',
    'Dec 25 17:53:57 2026',
  ])('takes %j for no log line', (line) => expect(parseLogLine(line, SEEN_AT)).toBeUndefined());
});

describe('sniffLog', () => {
  const mom = '12/25/2026 17:50:19;0002;pbs_mom;Svr;pbs_mom;';
  const server = '12/25/2026 17:50:19;0008;Server@head01;Job;6.head01;Job Queued';

  it("reads a log's header", () => {
    const head = `${mom}pbs_version=23.06.06\n${mom}hostname=node02.x;pbs_leaf_name=N/A\n`;
    expect(sniffLog(head)).toEqual({
      kind: 'mom',
      host: 'node02',
      dialect: 'pbs',
      version: '23.06.06',
    });
  });

  it('tells mixed lines from one daemon and its hooks', () => {
    expect(sniffLog(`${server}\n${mom}x\n`)?.kind).toBe('mixed');
    expect(sniffLog(`${server}\n${mom.replace('pbs_mom', 'pbs_python')}x\n`)?.kind).toBe('server');
    expect(sniffLog('\nJob: 6.head01\n\n12/25/2026 17:50:34  S    Job Run\n')?.kind).toBe('mixed');
  });

  it('leaves a pasted session to be split', () => {
    expect(sniffLog(`We see this:\n${server}\n${server}\n`)).toBeUndefined();
    expect(sniffLog(`${server}\n[root@head01 ~]# pbsnodes -a\n${server}\n`)).toBeUndefined();
  });
});

it.each([
  ['[Fr Dez 25 17:40:01 2026] eth0: link up', 11],
  ['[Mi Mär 25 17:40:01 2026] eth0: link up', 2],
  ['[mar. févr. 25 17:40:01 2026] eth0: link up', 1],
  ['[sam. juil. 25 17:40:01 2026] eth0: link up', 6],
  ['[dom ene 25 17:40:01 2026] eth0: link up', 0],
  ['[金 12月 25 17:40:01 2026] eth0: link up', 11],
  ['Okt 25 17:40:01 n1 kernel: eth0: link up', 9],
  ['[Пт дек 25 17:40:01 2026] eth0: link up', NaN],
])('reads the month of "%s", as text and as bytes', (line, month) => {
  for (const form of [line, Buffer.from(line).toString('latin1')]) {
    expect(parseLogLine(form, Date.UTC(2026, 11, 31) / 1000)).toMatchObject({
      kind: 'kernel',
      text: 'eth0: link up',
      wallTime: Date.UTC(2026, month, 25, 17, 40, 1) / 1000,
    });
  }
});

it('takes no other word for a month', () => {
  expect(parseLogLine('job 25 17:40:01 n1 kernel: eth0: link up', 0)).toBeUndefined();
});

it("takes PostgreSQL's time zone for no host", () => {
  expect(parseLogLine('2021-03-04 10:11:12 UTC LOG:  shutting down', 0)?.host).toBeUndefined();
});
