import { capitalised, count, named } from '../../base/words';
import { jobsFacing } from '../../cluster/fit/obstacle';
import { readMessage } from '../../messages/match';
import { keptWaitingBy, shortenWalltime } from '../booked-jobs';
import { aJobRuns } from '../cures';
import { stillWaiting, suggestedBy } from '../events';
import { forTorque, jobList, mauiBookings, needing, nodeList } from '../needs';
import type { Context, Fault, Pattern } from '../pattern';
import { alreadySeen, confirm, fix, onScheduler, onServer } from '../steps/build';
import { isTorque } from '../steps/common';

function inStrictOrder({ cluster }: Context): Fault[] {
  return jobsFacing(cluster, 'strict-order').map(([job, { fit }]) => ({
    says: `${capitalised(named('job', job.isNamed ? [job.id] : []))} may not overtake an earlier job that cannot start yet.`,
    note: readMessage('waiting.for-starving-job', job.comment)
      ? 'That job has waited so long that the scheduler counts it as starving.'
      : 'With strict ordering and no backfill, nothing behind the first blocked job starts, whatever its walltime.',
    severity: 'info',
    confidence: fit ? 'confirmed' : 'likely',
    jobs: [job.id],
    evidence: [job.proof('comment')],
  }));
}

/** The scheduler's word alone, where the booking itself is not in the evidence. */
function unseenBookings({ cluster }: Context): Fault[] {
  const byComment = jobsFacing(cluster, 'said')
    .filter(([job]) => readMessage('waiting.for-top-job', job.comment))
    .map(([job]) => ({ jobs: [job.id], proof: job.proof('comment') }));
  const byMaui = [...cluster.mauiJobs.values()]
    .filter(
      (job) =>
        cluster.bookings.length === 0 && job.get('Rejection Reasons')?.includes('ReserveTime'),
    )
    .map((job) => ({ jobs: [job.name], proof: job.proof('Rejection Reasons') }));
  return [...byComment, ...byMaui].map(({ jobs, proof }) => ({
    says: `${capitalised(named('job', jobs))} would run into a top job or a reservation. The evidence does not show which.`,
    severity: 'info',
    confidence: 'possible',
    jobs,
    evidence: [proof],
    confirmWith: cluster.dialect === 'torque' ? 'showres -n' : 'qstat -f; pbs_rstat -f',
  }));
}

function fromLogs(context: Context): Fault[] {
  return stillWaiting(context, 'waiting.for-top-job', 'waiting.strict-order').map((event) => ({
    ...suggestedBy(
      event,
      `Job ${event.job} is kept waiting for an earlier job or a reservation.`,
      'qstat -f; pbs_rstat -f',
    ),
    severity: 'info',
  }));
}

export const heldForTopJob: Pattern = {
  id: 'held-for-top-job',
  title: 'Nodes kept for a top job',
  symptom: 'Nodes sit idle while smaller jobs wait, often blaming an unrelated resource.',
  explanation:
    'So that a large job does not starve, the scheduler books nodes for it ahead of time. Until then ' +
    'they take only jobs that end first, and still show as free. Before 22.05, PBS did this as ' +
    'shipped for any job that had waited a day.',
  seenOnRealCluster: true,
  messages: ['waiting.for-top-job', 'waiting.strict-order', 'job.run'],
  needs: needing(nodeList, jobList, forTorque(mauiBookings)),
  detect: (context) => [
    ...keptWaitingBy(context, 'top-job'),
    ...inStrictOrder(context),
    ...unseenBookings(context),
    ...fromLogs(context),
  ],
  summarise: ({ jobs }) =>
    `${capitalised(count(jobs.length, 'job'))} wait because nodes are kept for an earlier job.`,
  checklist: (finding) => [
    confirm('estimate', {
      title: 'When is the top job planned to start, and where?',
      why: 'A start that is years away means that running jobs have no walltime.',
      runs: isTorque(finding) ? onScheduler('showres -n') : onServer('qstat -T'),
      answer:
        finding.names['top-job'] &&
        alreadySeen(finding, `The nodes are booked for ${named('job', finding.names['top-job'])}.`),
    }),
    fix('wait', 'read-only', {
      title: 'Usually, wait',
      why: 'The idle time is the price of letting large jobs run at all.',
    }),
    shortenWalltime(finding),
  ],
  avoid: [
    {
      dialect: 'pbs',
      text: 'do not set `backfill_depth` to 0: with strict ordering it blocks every job behind the first.',
    },
  ],
  fixedWhen: 'The shorter job starts, while the top job keeps its place.',
  proveFixed: aJobRuns,
};
