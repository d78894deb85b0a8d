import { capitalised, count, listOf, named } from '../../base/words';
import type { Cluster } from '../../cluster/cluster';
import { commentOn } from '../../cluster/fit/comment';
import { describeHosts, fittingHosts, hasBeenPassedOver } from '../../cluster/fit/explain';
import { type Fit, NOW } from '../../cluster/fit/fit';
import { jobsFacing } from '../../cluster/fit/obstacle';
import type { Job } from '../../cluster/job';
import type { Node } from '../../cluster/node';
import { exceedsTotal } from '../../messages/job-clues';
import { aJobRuns } from '../cures';
import { jobList, needing, nodeList } from '../needs';
import type { FindingContext, Context, Fault, Pattern } from '../pattern';
import type { Step } from '../step';
import { confirm, fix, forEach, NO_HARM, onServer } from '../steps/build';
import { isTorque, qmgr, setSchedulerLogging, showNodes } from '../steps/common';
import { askMoms, askScheduler } from '../steps/looks';

const OVER_THE_TOTAL =
  'The job asks for more (R) than the total (T) that the scheduler counts for it, so waiting for other jobs will not help.';

function whatCommentMeans(resource: string): string {
  return (
    `"Insufficient amount of resource: ${resource}" does not mean that the cluster lacks it. ` +
    'The scheduler tries the nodes in turn and keeps the reason of only one, often a node outside ' +
    "the job's pool. The nodes inside the pool failed for some other reason."
  );
}

/** A job that has room on `hosts`. Only the first of those that ask alike names them all. */
function faultOf(
  cluster: Cluster,
  job: Job,
  fit: Fit,
  hosts: Node[],
  isFirstOfItsKind: boolean,
): Fault {
  const [node] = hosts;
  const tied = fit.has(NOW) ? undefined : node?.get('queue');
  const blamed = commentOn(cluster, job)?.blames;
  return {
    says: `Job ${job.id} waits, though it fits on ${describeHosts(hosts)}${tied ? `, which is tied to queue ${tied}` : ''}.`,
    note: blamed && (exceedsTotal(job.comment ?? '') ? undefined : whatCommentMeans(blamed)),
    severity: 'warning',
    confidence: node?.isWhole ? 'likely' : 'possible',
    nodes: (isFirstOfItsKind ? hosts : hosts.slice(0, 5)).map(({ name }) => name),
    jobs: [job.id],
    evidence: [
      cluster.mauiJobs.get(job.id)?.proof('Verdict') ?? job.proof('comment'),
      job.proof(fit.request.attribute),
      ...(node ? [node.proof('queue', 'state')] : []),
    ],
    confirmWith: 'pbsnodes -av; qstat -f; pbs_rstat -f',
  };
}

/**
 * A tie between a node and a queue is normally meant. It is suspect where the node stands idle,
 * and also carries the label by which the site steers this job to it.
 */
function idleInItsPool(fit: Fit): Node[] {
  const isSteered = fit.chunks.some(({ labels }) => labels.length > 0);
  const placed = isSteered ? fit.placement({ anyQueue: true }) : undefined;
  const tied = (placed ?? []).filter(
    (node) => (node.get('queue') ?? fit.request.queue) !== fit.request.queue,
  );
  return tied.every(({ condition }) => condition === 'idle') ? tied : [];
}

function fitting(context: Context): Fault[] {
  const { cluster } = context;
  const seen = new Set<Fit>();
  const idle = new Map<Fit, Node[]>();
  return jobsFacing(cluster, 'fits', 'busy').flatMap(([job, { kind, fit }]) => {
    if (!isTorque(context) && commentOn(cluster, job)?.about !== 'room') return [];
    if (kind === 'busy' && !idle.has(fit)) idle.set(fit, idleInItsPool(fit));
    const hosts = kind === 'fits' ? fittingHosts(fit) : (idle.get(fit) ?? []);
    if (hosts.length === 0 || !hasBeenPassedOver(cluster, job, hosts)) return [];
    const isFirstOfItsKind = !seen.has(fit);
    seen.add(fit);
    return faultOf(cluster, job, fit, hosts, isFirstOfItsKind);
  });
}

function noteWithoutNodes({ comment = '' }: Job, blamed: string): string {
  if (exceedsTotal(comment)) return OVER_THE_TOTAL;
  if (blamed === 'host' || blamed === 'vnode') {
    return `The request names a node with ${blamed}=, so no other will do, however many are free.`;
  }
  return `With no listing of the nodes, that cannot be checked. The scheduler keeps the reason of only one node, so the cluster may have enough ${blamed} on others. Those may be full, or kept for a top job or a reservation: look for estimated.exec_vnode on the oldest queued job.`;
}

/** A comment with no nodes to hold it against gives no verdict, but it can be explained. */
function unexplained({ cluster }: Context): Fault[] {
  if (cluster.nodes.size > 0) return [];
  return jobsFacing(cluster, 'unknown').flatMap(([job]) => {
    const blamed = commentOn(cluster, job)?.blames;
    if (!blamed) return [];
    return {
      kind: 'unexplained',
      title: 'Queued for lack of a resource',
      says: `The comment of ${named('job', job.isNamed ? [job.id] : [])} blames ${blamed}.`,
      note: noteWithoutNodes(job, blamed),
      severity: 'info',
      confidence: 'possible',
      jobs: [job.id],
      evidence: [job.proof('comment')],
      confirmWith: 'pbsnodes -av; qstat -f; pbs_rstat -f',
    };
  });
}

function untie(finding: FindingContext): Step[] {
  const tied = finding.nodes
    .flatMap((name) => finding.cluster.node(name) ?? [])
    .filter((node) => node.get('queue'));
  if (tied.length === 0) return [];
  return [
    fix('untie', 'disruptive', {
      title: 'Untie the nodes from their queue, if the tie is not meant',
      why: "A node's queue attribute bars all other queues, and the comment never mentions it.",
      runs: forEach(
        tied.map(({ name }) => name),
        (node) => qmgr`unset node ${node} queue`,
      ),
      cost: NO_HARM,
    }),
  ];
}

function pbsLooks(finding: FindingContext): Step[] {
  const [reservation] = finding.cluster.reservations.values();
  return [
    confirm('reservations', {
      title: 'Is a reservation about to begin on them?',
      why: 'A node that is booked still shows as free.',
      runs: onServer('pbs_rstat -f'),
      answer: reservation && {
        says: 'None of the reservations is in its way.',
        evidence: [reservation.proof()],
      },
    }),
    setSchedulerLogging(finding, 2047, {
      id: 'debug',
      title: "If nothing shows: log each node's reason for one cycle",
      why: 'At event 0400 the scheduler says why it rejects each vnode. Left on, it slows every cycle.',
    }),
  ];
}

export const queuedButFits: Pattern = {
  id: 'queued-but-fits',
  title: 'Queued, though it fits',
  symptom: 'A job cites a shortage, although free nodes would hold it.',
  explanation:
    'The scheduler sees something on those nodes that pbsnodes does not make plain: a tie to ' +
    'another queue, a booking, a wrong counter, a missing licence or a partition. This finding asks ' +
    'for that cause.',
  seenOnRealCluster: true,
  causes: {
    'assigned-resources-mismatch': 'nodes',
    'phantom-jobs': 'nodes',
    'silent-mom': 'nodes',
    'zero-proc-request': 'always',
    'sched-cycle-too-long': 'always',
  },
  needs: needing(nodeList, jobList),
  detect: (context) => [...fitting(context), ...unexplained(context)],
  summarise: ({ nodes, jobs }) =>
    nodes.length > 0
      ? `${capitalised(count(jobs.length, 'job'))} wait, though they fit on ${listOf(nodes)}.`
      : `The comments of ${named('job', jobs)} cite a shortage.`,
  checklist: (finding) => [
    askScheduler(finding, "schedselect has the queue's defaults, which the request itself lacks."),
    confirm('compare', {
      title: 'How do these nodes differ from one that is working?',
      why: 'Look at queue, partition, resources_assigned and the pool resource. The State pane compares two nodes.',
      runs: onServer(showNodes({ ...finding, nodes: finding.nodes.slice(0, 20) })),
    }),
    askMoms({ ...finding, nodes: finding.nodes.slice(0, 5) }),
    ...untie(finding),
    ...(isTorque(finding) ? [] : pbsLooks(finding)),
  ],
  avoid: [
    '`qrun` does not test the idle nodes: it gives the job top rank, and it preempts others.',
  ],
  fixedWhen: 'The job starts without being forced.',
  proveFixed: aJobRuns,
};
