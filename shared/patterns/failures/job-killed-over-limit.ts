import { sh } from '../../base/shell';
import { capitalised, count } from '../../base/words';
import type { Job } from '../../cluster/job';
import { firstHostOf } from '../../cluster/occupancy';
import type { Dialect } from '../../formats/dialect';
import { DAY } from '../../formats/values/time';
import type { MessageId } from '../../messages/catalogue';
import type { LogEvent } from '../../messages/event';
import { firstAt } from '../event-log';
import { ageOfEvent, nodesOfEvent, onNode, suggestedBy } from '../events';
import { logOf, needing } from '../needs';
import type { Context, Fault, Pattern } from '../pattern';
import { blank } from '../steps/blanks';
import { fix, onServer } from '../steps/build';
import { lookAtJobs } from '../steps/looks';

/** The same number means other things in the other dialect: PBS's -11 is a requeue. */
const LIMITS: Record<Dialect, Record<number, string>> = {
  pbs: {
    '-24': 'ncpus',
    '-25': 'ncpus',
    '-26': 'vmem',
    '-27': 'mem',
    '-28': 'cput',
    '-29': 'walltime',
  },
  torque: { '-10': 'resource', '-11': 'walltime', '-12': 'cput' },
};

const KILLS: MessageId[] = [
  'limit.exceeded',
  'limit.cgroup-memory',
  'limit.kernel-cgroup',
  'limit.maui-wallclock',
];

function resourceOf({ message, fields }: LogEvent): string {
  return fields.resource ?? (message === 'limit.maui-wallclock' ? 'walltime' : 'mem');
}

function subjectOf(job: string | undefined): string {
  return job ? `Job ${job}` : 'A job';
}

function fromLogs(context: Context): Fault[] {
  return context.log.of(...KILLS).map((event) => {
    const nodes = nodesOfEvent(context, event);
    return {
      says: `${subjectOf(event.job)} was killed${onNode(nodes)} for going over its ${resourceOf(event)} limit.`,
      severity: 'info',
      confidence: 'confirmed',
      nodes,
      jobs: event.job ? [event.job] : [],
      evidence: [event.first.proof],
      since: firstAt(event),
      isOver: ageOfEvent(context, event) > DAY,
    };
  });
}

function fromExitStatus({ cluster, log }: Context, job: Job): Fault | undefined {
  const limit = cluster.dialect && LIMITS[cluster.dialect][job.exitStatus ?? 0];
  if (!limit || log.ofJob(job.id, ...KILLS).length > 0) return undefined;
  const host = firstHostOf(cluster, job);
  const nodes = host === undefined ? [] : [cluster.node(host)?.name ?? host];
  return {
    says: `${subjectOf(job.isNamed ? job.id : undefined)} was killed${onNode(nodes)} for going over its ${limit} limit.`,
    severity: 'info',
    confidence: 'confirmed',
    nodes,
    jobs: [job.id],
    evidence: [job.proof('Exit_status', 'exit_status')],
    isOver: (cluster.clock.ageOf(job, 'mtime') ?? 0) > DAY,
  };
}

/** The server's log, accounting and tracejob have the status too. Only PBS has those below -23. */
function fromLoggedStatus(context: Context): Fault[] {
  const { cluster, log } = context;
  return log.of('job.negative-exit').flatMap((event) => {
    const { job = '', last } = event;
    const status = -Number(event.fields.code);
    const dialect = cluster.dialect ?? last.record.dialect ?? (status < -23 ? 'pbs' : undefined);
    const limit = dialect && LIMITS[dialect][status];
    if (!limit || cluster.jobs.has(job) || log.ofJob(job, ...KILLS).length > 0) return [];
    return {
      ...suggestedBy(
        event,
        `${subjectOf(job)} was killed for going over its ${limit} limit.`,
        `qstat -xf ${job}`,
      ),
      severity: 'info',
      confidence: 'likely',
      isOver: ageOfEvent(context, event) > DAY,
    };
  });
}

export const jobKilledOverLimit: Pattern = {
  id: 'job-killed-over-limit',
  title: 'Job killed over its limit',
  symptom: 'A job dies part-way through.',
  explanation:
    'The MoM or the kernel ends a job that uses more time or memory than it asked for. That is the ' +
    'limit at work, not a fault of the cluster. The limit is often a default that the user never saw.',
  seenOnRealCluster: true,
  messages: [...KILLS, 'job.negative-exit'],
  needs: needing(logOf('mom')),
  detect: (context) => [
    ...fromLogs(context),
    ...fromLoggedStatus(context),
    ...[...context.cluster.jobs.values()].flatMap(
      (job) => (job.isFinished && fromExitStatus(context, job)) || [],
    ),
  ],
  summarise: ({ jobs }) =>
    `${capitalised(count(jobs.length, 'job'))} went over a limit and ${jobs.length === 1 ? 'was' : 'were'} killed.`,
  checklist: (finding) => [
    lookAtJobs(
      finding,
      'What did it use, against what it asked for?',
      'Compare resources_used with Resource_List.',
    ),
    fix('resubmit', 'harmless', {
      title: 'Have its owner submit it again, asking for more',
      why: 'A killed job cannot be resumed.',
    }),
    fix('extend', 'disruptive', {
      title: 'Extend a similar job that is still running',
      why: 'That may delay jobs that were planned to follow it.',
      runs: onServer(
        sh`qalter -l walltime=${blank(finding, 'WALLTIME')} ${blank(finding, 'OTHER_JOB')}`,
      ),
      cost: { harms: [], unknown: 'A walltime below what the job has used kills it.' },
    }),
  ],
  leavesRecord: true,
  fixedWhen:
    'A new run ends with status 0. The killed job stays in history, so dismiss this once it is dealt with.',
  proveFixed: () => undefined,
};
