import { describe, expect, it } from 'vitest';
import { answerTo } from '../../../e2e/support/answer-to-paste';

const FILTER_REFUSED = 'qsub: submit filter returned an error code, aborting job submission.';
const NO_CONNECTION = 'qsub: cannot connect to server head01';
const SCRIPT = '/var/spool/pbs/mom_priv/jobs/7.head01.SC';
const QUEUED = `Job id Name User Time Use S Queue\n${'-------- '.repeat(4)}- -----\n7.head01 a ana 0 Q batch\n8.head01 b ana 0 Q batch`;
const BAD_UID = 'qsub: Bad UID for job execution MSG=';
const LIBRARY_LOST = 'pbs_server.bin: error while loading shared libraries: libical.so.3';
const WAITING =
  'Job Id: 7.head01\n    job_state = Q\n    comment = Not Running: Insufficient amount of resource:';
const REGISTER = "Couldn't register the scheduler default";

describe('the cause of a paste', () => {
  it.each([
    ['Could not submit step 2.\n\nFLOW: That job size is not allowed here.', /refusal:size/],
    ['Submission failed:\nAccount fit7 is suspended', /refusal:project/],
    [`*****\nShort jobs take one hour of walltime.\n*****\n\n${FILTER_REFUSED}`, /reason: “Short/],
    ['$ qsub a.sh\nJob not submitted\n\nAsk for whole nodes.', /refusal:size/],
    ['gzip: /var/tmp/pbs.7.head01/a: No space left on device', /job's own `TMPDIR`/],
    ['ERROR: cannot submit job - job requests too many nodes', /moab-refused-size/],
    [
      '-sh: 9: eval: Syntax error: "(" unexpected\nFailed to start PBS dataservice',
      /first: The login shell/,
    ],
    ['/etc/init.d/pbs: 12: declare: not found', /init or set-up script/],
    ['zsh:1: no matches found: 12[]', /under-zsh/],
    ['Lmod Warning: MODULEPATH is undefined.', /no login shell/],
    ["fit.c:7: undefined reference to `pbs_connect'", /build-lacks-function/],
    ['drmaa: Please set the environment variable SGE_ROOT.', /DRMAA_LIBRARY_PATH/],
    ['/var/spool/torque/spool/7.head01.OU: No such file or directory', /output-not-in-spool/],
    ["OSError: [Errno 5] Input/output error: '/work/fit/a'", /lost a shared file system/],
    [`pbs_sched: Unauthorized Request (15007) in connect_svrpool, ${REGISTER}`, /server answered/],
    ['WARNING: REMOTE HOST IDENTIFICATION HAS CHANGED!', /"causes":\["The host was reinstalled/],
    [
      'Cannot drain n4: Unauthorized Request MSG=error in permissions (PERM_OPorMGR)',
      /needs an operator/,
    ],
    ['qsub: We do not accept "-l select" here. Write "-l ncpus".', /refusal:option/],
    ["fit: cannot open '/work/a,b': No such file or directory", /concerned is `\/work\/a,b`/],
    ['ERROR: nhc: Health check failed: Script timed out', /first: The whole run|\["The whole run/],
    ['My job prints "Killed" and stops.', /killed-outright/],
    ['fit: the path is too long for the Unix domain socket', /socket-path-too-long/],
    ['[n4:7] ORTE_ERROR_LOG: Error in file oob_usock_component.c at line 9', /TMPDIR/],
    ['In some jobs the node file is missing.', /MoM did not write it/],
    ['pbs_tmrsh: cannot find PBS_NODEFILE', /than the first/],
    ['fit: Illegal instruction', /newer CPU/],
    ['Torque 6. The job just waits.\n#PBS -l select=1:ncpus=4', /select-in-torque/],
    [`Now and then, sometimes:\n${NO_CONNECTION} (errno=111)`, /"warning".*at times/],
    ['#PBS -l nodes=1：ppn=4', /full-width-mark/],
    ['#PBS –l nodes=1\nqsub: directive error', /typographic-dash/],
    ['# PBS -l walltime=9:00:00', /spaced-directive/],
    ['Only one job runs at a time on the node.', /one-job-at-a-time/],
    ['fit: warning: file a.yaml not found', /file-not-found/],
    ['提交的作业一直是Q状态。', /stays-queued/],
    [`Hola\n$ qstat\n${QUEUED}`, /nothing-runs/],
    ['It says: n1 state = down np = 8 ntype = cluster Why?', /n1 is down/],
    ['If you see this, or you may get that:\nI got\nqsub: Unknown queue', /submit-rejected/],
    ['脚本里写了#PBS -l mem=45，作业被杀了', /memory-in-bytes/],
    ['pbs_sched;Fil;sched_config;Error reading line 12: a', /scheduler-config-line/],
    [`${BAD_UID}User ana does not exist in server password file`, /has no account for that user/],
    [
      '=>> PBS: job killed: walltime 9 exceeded limit 8\n08/01/2025 12:41:22  M    walltime 9 exceeded limit 8',
      /"A job was killed/,
    ],
    [`${LIBRARY_LOST}\na\nb\npbs_server is not running`, /"explanations":.{0,80}library-missing/],
  ])('is named for %j', async (text, cause) => {
    expect(await answerTo(text)).toMatch(cause);
  });

  it.each([
    ['Submission failed.\nI guess a project is required.', /refusal:/],
    ['The project is required reading.', /refusal:/],
    ['setup: error: the second stage is broken', /tracejob/],
    ['The job says:\ncat: /work/fit/a: No such file or directory', /path is relative/],
    ['The job says: $PBS_NP is not set', /qsub -v/],
    ['pbs_iff: all reserved ports in use\nLater, 77.head01 ended.', /for job 77/],
    ['Building MPI by ./configure --with-ucx=/opt/ucx ends in an error.', /fabric-fails/],
    ['$ qsub -l ncpus=4 a.sh\nqsub: We do not accept "-l select". Write "-l ncpus".', /select=/],
    ['qsub: Give memory as "-l mem=4gb", and leave out "-l select=1".', /request:/],
    ["fit: cannot open '/work/my data': No such file or directory", /path concerned/],
    ['fit: /work/run~2: No such file or directory', /path concerned/],
    ["77.head01 ran.\nqsub: cannot chdir to '/work/fit' errno: 2", /for job 77/],
    ['ERROR: nhc: Health check failed: no /work', /took the node/],
    ['job 77 exceeded MEM usage soft limit', /was killed/],
    ['The tool failed to get the job id.', /may well have been/],
    ['qmgr obj=fit svr=default: Resource busy on node', /cannot be deleted/],
    ["FileNotFoundError: [Errno 2] No such file or directory: 'qsub'", /file that it reads/],
    ['fit: Segmentation fault', /illegal instruction/i],
    [`${NO_CONNECTION} (errno=1)\nparse_daemon_response error -1`, /server-unreachable/],
    ['qsub: illegal -W value\nERROR: qsub failed with exit code 168', /A PBS command failed/],
    ['Then the job has finished, and all is well...', /"id"/],
    ['    Job_Name = n1 state = down np = 8 ntype = cluster', /n1 is down/],
    ['Step 2 ended.\nflow: stage two failed', /none of the scheduler/],
    [`My jobs stay queued.\n$ qstat\n${QUEUED}`, /stays-queued/],
    [`${WAITING} ngpus (R: 1 A: 0 T: 0)`, /does not mean that the cluster lacks/],
    ['qstat: error while loading shared libraries: libpbs.so.0', /daemon-will-not-start/],
    ['qmgr obj=n1 svr=default: Unknown thing', /custom resource/],
  ])('is not guessed for %j', async (text, claim) => {
    expect(await answerTo(text)).not.toMatch(claim);
  });

  it.each([
    ['提交时报错qsub：You must specify a project，怎么办？', 'refusal:project'],
    ["J'ai « qmgr obj=n1 svr=default : Unauthorized Request » ici.", 'client.unauthorized-request'],
    [`${SCRIPT}: 第 5 行：cd: a: 没有那个文件或目录`, 'script.script-file-not-found'],
    [`${SCRIPT}: ligne 4: module : commande introuvable`, 'script.modules-missing'],
    ['<li>OSError: AF\\_UNIX <b>path</b> too&nbsp;long</li>', 'script.socket-path-too-long'],
    ['PBS: job killed: **walltime** 9 [01;31mexceeded[0m limit 8', 'end.over-walltime'],
    ['PBS: job killed: mem ... exceeded limit ...', 'end.over-memory'],
    ['there are not enough slots available in the system', 'script.mpi-too-few-slots'],
    ['fit: error while loading shared librar...tory', 'daemon.other-library-missing'],
    ['Host key verification failed.\nA daemon died unexpectedly', 'auth.ssh-host-key'],
    ['module: not found\nfit: cannot open shared object file', 'script.modules-missing'],
    [`The job was killed.\n$ qstat\n${QUEUED}`, 'status:nothing-runs'],
  ])('comes first for %j', async (text, id) => {
    expect(/"id":"(.*?)"/.exec(await answerTo(text))?.[1]).toBe(id);
  });

  it('is counted as repeated only if its line is', async () => {
    const line = 'run.sh: 3: declare: not found';
    expect(await answerTo(`${line}\n${line}`)).toContain('Seen 2 times');
    expect(await answerTo(`${line}\nrun.sh: 4: shopt: not found`)).toContain('in 2 lines, such as');
  });
});
