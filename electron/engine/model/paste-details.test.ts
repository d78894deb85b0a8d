import { describe, expect, it } from 'vitest';
import { answerTo } from '../../../e2e/support/answer-to-paste';

const CHECKED = 'in chk_file_sec, Security violation with "/srv/pbs/mom_priv/jobs"';
const LACKS =
  'Job Id: 7.head01\n    job_state = Q\n    comment = Not Running: Insufficient amount of resource:';

describe("a line's details", () => {
  it.each([
    [
      '03/03/2025 10:00:00;0001;pbs_mom;Svr;pbs_mom;Permission denied (13) in log_record, PBS cannot write to its log',
      /not for lack of space/,
      /spool-full/,
    ],
    [
      `${'It began last week. '.repeat(15)}Now qdel says "Unauthorized Request".`,
      /“….*Unauthorized Request/,
      /symptom:/,
    ],
    [
      `pbs_mom: No such file or directory (2) ${CHECKED}`,
      /does not exist.*namei -l '\/srv/,
      /unsafe/,
    ],
    [`pbs_mom: Operation not permitted (1) ${CHECKED}`, /unsafe permissions/, /does not exist/],
    [
      'pbs_mom: No locks available (37) in main, another mom running',
      /gives no locks/,
      /is still running/,
    ],
    [
      'fit: error while loading shared libraries: libz.so: cannot open shared object file: Permission denied',
      /may not read/,
      /cannot find/,
    ],
    [
      'Jobs fail here.\ncomment = Job held by ana on Mon Mar  3 10:00:00 2025',
      /ran `qhold`/,
      /symptom:/,
    ],
    ["Job held by 'budget' hook on Mon Mar  3 10:00:00 2025", /held-by-hook/, /qhold/],
    ['My job failed.\nExit_status = -17', /node unfit/, /symptom:/],
    [
      'Whatever I give qmgr as root, it says "Unauthorized Request".',
      /"causes":\["The host resolves/,
      /symptom:/,
    ],
    ['The web form says "Unauthorized Request".', /\[\]/, /client\./],
    [
      'I ran yum install torque-server. That went well. My editor does not open.',
      /\[\]/,
      /package/,
    ],
    ['setup.sh: 4: qrun: not found', /did not find `qrun`/, /qrun failed/],
    ['qsub: directive error: -l walltime={{ hours }}', /first: A template's/, /symptom:/],
    [
      'qsub: the licence hook is disabled, so no GPU job is taken',
      /refusal:set-up/,
      /refusal:size/,
    ],
    [
      'qsub: you are not a member of project x1',
      /"causes":\["The user has not been added/,
      /symptom:/,
    ],
    ['Not Running: Draining system to allow starving job to run', /max_starve/, /ackfill/],
    ['Not Running: Strict fifo order', /strict_fifo/, /symptom:/],
    [`${LACKS} host`, /names a node/, /though it fits|R is what/],
    [
      `${LACKS} ncpus (R: 9 A: 4 T: 4)`,
      /R is what.*"causes":\["It asks for more/,
      /though it fits/,
    ],
    [
      '=>> PBS: job killed: walltime 130 exceeded limit 120',
      /"causes":\["The limit is only/,
      /symptom:/,
    ],
    [
      'OpenSSL version mismatch. Built against 1010107f, you have 30000080',
      /LD_LIBRARY_PATH/,
      /unexplained/,
    ],
    [
      'mpirun -hostfile h fit\nplm:tm: failed to poll for a spawned daemon',
      /hosts of its own/,
      /unexplained/,
    ],
  ])('decide the answer to %j', async (text, said, unsaid) => {
    const answer = await answerTo(text);
    expect(answer).toMatch(said);
    expect(answer).not.toMatch(unsaid);
  });

  it('owns up only to the lines that it did not explain', async () => {
    const answer = await answerTo(
      'Good morning.\n=>> PBS: job killed: mem 9000kb exceeded limit 8000kb',
    );
    expect(answer).toMatch(/"isAnyKnown":true,"explainedLines":\{"[^"]+":1\}/);
    expect(await answerTo('fit: failed to frobnicate')).toMatch(/"isAnyKnown":false/);
  });
});
