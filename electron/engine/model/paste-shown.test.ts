import { describe, expect, it } from 'vitest';
import { answerTo } from '../../../e2e/support/answer-to-paste';

const NO_PROGRAM = 'mpirun was unable to find the specified executable file\n\nExecutable:';
const MOM = '03/03/2025 10:00:00;0001;pbs_mom;';

describe('what a paste shows', () => {
  it.each([
    ['qsub: Jobs may not be submitted from your home directory', /refusal:folder/, /filesystems=/],
    ['qsub: [UnknownAccount] abc12', /refusal:project/, /does not know/],
    ['qsub: This queue needs at least 1 GPU', /refusal:minimum/, /another form/],
    [`${NO_PROGRAM} /fit`, /Executable: \/fit.*variable is empty/, /node file/],
    [`${NO_PROGRAM} /var/spool/pbs/aux/7.head01`, /node file for the program/, /is empty/],
    ['forrtl: severe (168): Program Exception - illegal instruction', /newer CPU/, /unexplained/],
    ['could not contact any of the sevrers to send an update', /mom-cannot-report/, /pbs_comm/],
    ['# nano server_priv/nodes\npbsnodes: Server has no node list', /PBS ignores/, /unexplained/],
    ["Torque 2.4.1\nCannot connect to default server host 'head01'", /not running/, /trqauthd/],
    [
      '#PBS -l select=2:place=pack\nqsub: Illegal attribute or resource value',
      /first: The request has/,
      /first: A size/,
    ],
    [
      'Job Id: 7.head01\n    run_count = 4\n    comment = job held, too many failed attempts to run',
      /held after too many/,
      /after 4/,
    ],
    [`${MOM}Job;7.head01;PBS server internal error (15011) in job_purge, lost`, /MoM/, /spool/],
    [`${MOM}Hook;probe;exechost_periodic request rejected by 'probe'`, /failed/, /written to do/],
    ['$ qsub -d /data/a,b job.sh\nIt runs in the wrong place.', /comma-in-folder/, /unexplained/],
    [`qsub: cannot chdir to '"/data/a"' errno: 2`, /quotation marks/, /does not exist on/],
  ])('decides the answer to %j', async (text, said, unsaid) => {
    const answer = await answerTo(text);
    expect(answer).toMatch(said);
    expect(answer).not.toMatch(unsaid);
  });
});
