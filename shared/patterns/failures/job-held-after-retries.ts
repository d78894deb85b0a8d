import { sh } from '../../base/shell';
import { capitalised, count, named } from '../../base/words';
import { fullJobListing } from '../../cluster/consistency/job-listing';
import { explainExitStatus } from '../../messages/codes/codes';
import { readMessage } from '../../messages/match';
import { jobsRunWhereTheyFailed } from '../cures';
import { isFollowedBy } from '../event-log';
import { hasMovedOn, suggestedBy } from '../events';
import { jobList, needing } from '../needs';
import type { Context, Fault, Pattern } from '../pattern';
import { fix } from '../steps/build';
import { releaseJobs } from '../steps/common';
import { readMomLog, traceJobs } from '../steps/looks';

/** The server holds a job at its 21st failed start. */
const MOST_TRIES = 20;

function fromJobs({ cluster, log }: Context): Fault[] {
  return [...cluster.jobs.values()]
    .filter((job) => (job.state ?? 'H') === 'H')
    .filter((job) =>
      job.comment === undefined
        ? job.holds.includes('s') && (job.runCount ?? 0) > MOST_TRIES
        : readMessage('start.held-after-retries', job.comment),
    )
    .map((job) => {
      const { exitStatus, runCount = 0 } = job;
      // A paste may also hold a listing from before the hold.
      const isCounted = runCount > MOST_TRIES;
      const meaning =
        exitStatus === undefined ? undefined : explainExitStatus(exitStatus, { dialect: 'pbs' });
      const refusals = log.ofJob(job.id, 'cgroups.job-refused');
      return {
        says:
          `${capitalised(named('job', job.isNamed ? [job.id] : []))} is held after ${isCounted ? runCount : 'too many'} failed starts.` +
          (meaning ? ` Its last exit status was ${exitStatus}: ${meaning}` : ''),
        note:
          refusals.length > 0
            ? '"Failed to assign resources" can mean that resources_available is more than the hardware has.'
            : undefined,
        severity: 'warning',
        confidence: 'confirmed',
        nodes: refusals.flatMap(({ host, last }) => (last.record.kind === 'mom' && host) || []),
        jobs: [job.id],
        evidence: [
          job.proof('comment'),
          job.proof('run_count'),
          ...refusals.map(({ last }) => last.proof),
        ],
      };
    });
}

function fromLogs(context: Context): Fault[] {
  return context.log
    .of('start.held-after-retries')
    .filter(({ job = '' }) => job !== '' && context.cluster.jobs.get(job)?.state !== 'H')
    .map(({ job = '', last }) => ({
      says: `Job ${job} was held after too many failed starts.`,
      severity: 'warning',
      confidence: 'likely',
      jobs: [job],
      evidence: [last.proof],
      isOver: context.cluster.jobs.has(job) || hasMovedOn(context, job),
      confirmWith: String(sh`qstat -f ${job}`),
    }));
}

/** The server does not log the hold, but its last start before it is the 21st. */
function fromRunCounts({ cluster, log }: Context): Fault[] {
  return log
    .of('job.last-try')
    .filter(({ job = '' }) => !cluster.jobs.has(job) && fullJobListing(cluster) === undefined)
    .filter((event) => !isFollowedBy(event, log.ofJob(event.job, 'job.run')))
    .map((event) =>
      suggestedBy(
        event,
        `Job ${event.job} failed to start 21 times, after which the server holds a job.`,
        `qstat -f ${event.job}`,
      ),
    );
}

export const jobHeldAfterRetries: Pattern = {
  id: 'job-held-after-retries',
  title: 'Job held after failed starts',
  symptom: 'A job flickers between R and Q, then sits in H, while the node stays free.',
  explanation:
    'Each start failed on the node and the job was requeued, until the server held it at the 21st. ' +
    'Its exit status points to the cause: -3 a prologue, -10 an unknown user, -18 a hook.',
  dialect: 'pbs',
  seenOnRealCluster: true,
  messages: ['start.held-after-retries', 'job.last-try', 'cgroups.job-refused', 'job.run'],
  causes: {
    'prologue-failed': 'jobs',
    'bad-uid': 'jobs',
    'leftover-cgroups': 'nodes',
    'node-folder-permissions': 'jobs',
    'node-differs': 'nodes',
  },
  needs: needing(jobList),
  detect: (context) => [...fromJobs(context), ...fromLogs(context), ...fromRunCounts(context)],
  summarise: ({ jobs }) =>
    `${capitalised(count(jobs.length, 'job'))} are held after too many failed starts.`,
  checklist: (finding) => [
    traceJobs(finding, 'It names the nodes that were tried.'),
    readMomLog(finding, 'It says why each start failed.'),
    fix('cause', 'harmless', {
      title: 'Remove the cause',
      why: 'The count of tries is not reset, so one more failure holds the job again.',
    }),
    releaseJobs(finding),
  ],
  fixedWhen: 'The jobs are no longer held, and a job starts on each node that failed them.',
  proveFixed: jobsRunWhereTheyFailed,
};
