import { describe, expect, it } from 'vitest';
import { answerTo } from '../../../e2e/support/answer-to-paste';
import { session, withFiles } from '../../../e2e/support/evidence-text';

function qstat(...states: string[]): string {
  const rows = states.map((state, id) => `${id}.head01   fit   ana   0 ${state} batch`);
  const header = 'Job id   Name   User   Time Use S Queue\n------ ---- ---- -------- - -----';
  return ['$ qstat', header, ...rows, '$ '].join('\n');
}

function node(np: number): string {
  const status = 'rectime=1400000000,state=free,ncpus=16';
  const keys = ['state = free', `np = ${np}`, 'ntype = cluster', `status = ${status}`];
  return `$ pbsnodes -a\nnode01\n${keys.map((key) => `     ${key}\n`).join('')}\n$ `;
}

const QUEUE = 'create queue q\nset queue q queue_type = Execution\nset queue q enabled = True';
const SERVER = 'set server log_events = 511\nset server mail_from = adm';
const HOSTS = '$ qmgr -c "p s"\n$ cat /etc/hosts\n127.0.0.1 localhost localhost.localdomain';

describe("an admin's paste", () => {
  it.each([
    [qstat('Q', 'Q'), /nothing-runs/],
    [`${node(16)}\n${qstat('Q')}`, /idle-beside-queue/],
    [qstat('E'), /status:exiting/],
    [node(1), /few-slots/],
    [node(1).replace(/ncpus=16[^]*/, `ncpus=16,uname=${'x'.repeat(40)},opsys=linux`), /few-slots/],
    [`No GPU job starts.\n${node(16).replace('np =', 'gpus = 0\n     np =')}`, /no-gpus/],
    [qstat('M'), /status:moved/],
    [
      `Server: head01\n    server_state = Active\n    license_count = Avail_Global:0 Avail_Local:0 Used:0 High_Use:0`,
      /no-licences/,
    ],
    ['The node is down.\nPBS_SERVER=head01\nPBS_START_MOM=0', /mom-switched-off/],
    [`${QUEUE}\n${SERVER}`, /queue-never-opened.*scheduling-not-on/],
    [`${HOSTS}\n127.0.1.1 head01`, /name-on-loopback/],
    ['It fails.\nPBS_SERVER=node01\n\n$clienthost head01', /server-named-twice/],
    ['$ pbsnodes -l\nnode01   down', /node-fell-silent/],
    ['Rejection Reasons: [Memory       :    8]', /maui.node-lacks/],
    ['pbs_mom: bad connect from 127.0.0.1:1023', /first: A loopback address/],
    ['bash: qstat: コマンドが見つかりません', /command-missing/],
    ['7.head01.SC:行12: fit: 未找到命令', /script-command-not-found/],
  ])('is answered for %j', async (text, cause) => {
    expect(await answerTo(text)).toMatch(cause);
  });

  it.each([
    qstat('R', 'Q', 'E', 'H'),
    node(8).replace('np =', 'gpus = 0\n     np ='),
    `${QUEUE}\nset server default_queue = q`,
    HOSTS,
    '127.0.1.1 laptop',
    'PBS_SERVER=head01.example.org\n\n$clienthost head01',
  ])('has no telling status in %j', async (text) => {
    expect(await answerTo(text)).not.toMatch(/"status:/);
  });
});

it('does not take a file of nodes for a sign of Torque', async () => {
  const text = session(['cat /var/spool/pbs/server_priv/nodes', 'cn1 np=4\ncn2 np=4\n']);
  expect(await withFiles({ text }, (analysis) => analysis.cluster().dialect)).toBeUndefined();
});
