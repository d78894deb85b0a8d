// What a status says by itself, with no message beside it.
import { count } from '../../base/words';
import type { Cluster } from '../cluster';
import type { Job } from '../job';
import type { Node } from '../node';
import type { Entry } from '../../formats/entry';
import { bareJobId } from '../../formats/job-id';
import { parseSize } from '../../formats/values/size';
import { HOUR, MINUTE } from '../../formats/values/time';
import { explainSubstate } from '../../messages/codes/codes';
import { commandsFor } from '../../messages/explain';
import { hostSigns, OF_HOSTS } from './pasted-statuses/of-hosts';
import { OF_SETTINGS, settingSigns } from './pasted-statuses/of-settings';
import { OF_WAITING, waitingSigns } from './pasted-statuses/of-waiting';
import {
  isAnAccount,
  type Seen as SeenOf,
  showsTrouble,
  type Status,
} from './pasted-statuses/status';
import type { Remark } from './remarks';
import { MEMORY_IN_BYTES } from './requests/resource-checks';

type Seen = SeenOf<keyof typeof STATUSES>;

/** An idle Torque MoM hears from its server seldom, but reports to it every minute or so. */
const SILENT_SERVER = 2 * HOUR;
const SILENT_MOM = 15 * MINUTE;
/** No job runs in less, so a smaller request has lost its unit. */
const LEAST_MEMORY = 1024 ** 2;
const MANY_STARTS = 5;
/** With more jobs than this, a listing is the whole queue, in which some holds are usual. */
const FEW_JOBS = 20;

const STATUSES = {
  ...OF_HOSTS,
  ...OF_SETTINGS,
  ...OF_WAITING,
  'never-reported': {
    level: 'error',
    title: 'The node has never reported to the server.',
    meaning: 'The server has no status from its MoM at all, so this is a fault of set-up.',
    causes: [
      'The MoM names the wrong server, in `$pbsserver`, `server_name` or `PBS_SERVER`.',
      "The host names do not resolve alike on both sides, or the node's own resolves to loopback: check `/etc/hosts` and DNS.",
      '`pbs_mom` was never started, or a firewall blocks ports 15001 to 15003 and 17001.',
    ],
    next: ['getent hosts NODE', 'tail -n 40 $PBS_HOME/mom_logs/"$(date +%Y%m%d)"  # on the node'],
  },
  'mom-out-of-touch': {
    level: 'warning',
    title: 'The MoM has been out of touch with its server for a long time.',
    meaning: 'The server will have the node down, or holds a stale view of it and its jobs.',
    causes: [
      'The connection was lost when the server or the network was restarted, and the MoM needs a restart too.',
      'The server is down, or a firewall or a changed address parts the two.',
    ],
    next: ['pbsnodes NODE'],
  },
  'batch-hold': {
    level: 'warning',
    title: 'The scheduler itself has put the job on hold, or deferred it.',
    meaning:
      "The hold is Maui's or Moab's own, so `qstat` still shows Q. It stays until `releasehold` is run; a deferral ends by itself after `DEFERTIME`.",
    causes: [
      'The resource manager failed to start the job, several times.',
      'No nodes can hold its request, or it breaks a limit or lacks funds.',
    ],
    next: ['checkjob -v JOB'],
  },
  'system-hold': {
    level: 'info',
    title: 'The job has a system hold.',
    meaning: 'Only an admin can release it, with `qrls -h s`.',
    causes: [
      'It failed to start too many times, or a hook held it.',
      'It waits for a job on which it depends.',
    ],
    next: ['tracejob JOB'],
  },
  'awaits-dependency': {
    level: 'info',
    title: 'The job is held until the jobs on which it depends have ended.',
    meaning:
      'That is normal while one of them is queued or running. If none is, it may wait for ever.',
    causes: [
      'The job that it depends on had already ended when this one was submitted, so nothing is left to release the hold.',
      'That job failed, was deleted or is itself held.',
      "The dependency names the server differently than the other job's id does.",
    ],
    next: ['qstat -f JOB', 'tracejob JOB'],
  },
  'user-hold': {
    level: 'info',
    title: 'The job has a user hold.',
    meaning:
      'Its owner, or a tool of theirs, held it with `qhold` or `qsub -h`; `qrls` releases it.',
    causes: [],
    next: [],
  },
  'started-often': {
    level: 'warning',
    title: 'The job has been started again and again.',
    meaning: 'Each start failed, or was undone, and the job went back to the queue.',
    causes: [
      "A hook or the prologue rejects it on its node; the MoM's log there says why.",
      'Its nodes cannot reach each other, or it is preempted each time.',
    ],
    next: ['tracejob -n 3 JOB'],
  },
  'memory-in-bytes': { ...MEMORY_IN_BYTES, level: 'info', causes: [], next: ['qstat -f JOB'] },
  'queue-capped': {
    level: 'info',
    title: "The queue's running jobs may use only so much between them.",
    meaning:
      'A `resources_available` on a queue caps the sum over its running jobs, however much the nodes have free. With `nodect`, each job counts its nodes, even those that it shares.',
    causes: [],
    next: ['qstat -Qf'],
  },
  'in-passing-substate': {
    level: 'info',
    title: 'The job is at a step that should pass in seconds.',
    meaning: 'If it stays there, the server is waiting for a MoM.',
    causes: [
      "The job's first node, or one of its others, is down or hung.",
      'A hook, the prologue or epilogue, or the copying of its output hangs.',
    ],
    next: ['pbsnodes -l', 'tracejob JOB'],
  },
} satisfies Record<string, Status>;

/** Healthy clusters have these too. */
const OFTEN_MEANT: Seen['status'][] = [
  'mom-switched-off',
  'service-inactive',
  'firewall-on',
  'server-named-twice',
  'running-jobs-capped',
  'one-job-a-node',
  'ended-at-once',
];

const MAUI_HOLDS: Record<string, Seen['status']> = {
  BatchHold: 'batch-hold',
  Deferred: 'batch-hold',
  UserHold: 'user-hold',
};

function hasNeverReported(node: Node): boolean {
  if (!node.isDown || !node.isWhole || node.jobSlots.size > 0) return false;
  if (node.isTorque) return node.get('status') === undefined;
  // A server that has just restarted has lost the `arch`, but not the version.
  const hasVersion = /\d/.test(node.get('pbs_version') ?? '');
  return !hasVersion && (node.get('resources_available.arch') ?? node.get('comment')) === undefined;
}

function ofNode(node: Node): Seen[] {
  if (!hasNeverReported(node)) return [];
  const text = `state = ${node.states.join(',')}, with nothing that its MoM would report`;
  return [{ status: 'never-reported', text, proof: node.proof('state'), nodes: [node.name] }];
}

function ofMom(mom: Entry, cluster: Cluster): Seen[] {
  if (cluster.node(mom.name)?.isInService) return [];
  const limits = { 'Last Msg From Server': SILENT_SERVER, 'Last Msg To Server': SILENT_MOM };
  return Object.entries(limits).flatMap(([key, limit]): Seen[] => {
    const seconds = parseInt(mom.get(key) ?? '', 10);
    if (!(seconds > limit)) return [];
    const text = `${key}: ${seconds} seconds, which is ${(seconds / HOUR).toFixed(1)} hours`;
    return [{ status: 'mom-out-of-touch', text, proof: mom.proof(key), nodes: [mom.name] }];
  });
}

function holdOf(job: Job): Seen['status'] | undefined {
  if (job.state !== 'H' && job.holds === '') return undefined;
  if (/\bafter/.test(job.get('depend') ?? '')) return 'awaits-dependency';
  if (job.holds.includes('s')) return 'system-hold';
  return job.holds.includes('u') ? 'user-hold' : undefined;
}

function ofJob(job: Job, { dialect, version }: Cluster): Seen[] {
  const { runCount = 0, substate = 0 } = job;
  const seen = (status: Seen['status'], text: string, ...keys: string[]): Seen => {
    return { status, text, proof: job.proof(...keys), jobs: job.isNamed ? [job.id] : [] };
  };
  const hold = holdOf(job);
  const isPassing = substate === 40 || substate === 41 || (substate >= 50 && substate <= 58);
  const step = isPassing && explainSubstate(substate, { dialect, version });
  const memory = job.get('Resource_List.mem') ?? '';
  const bytes = /^\d+b?$/.test(memory) ? (parseSize(memory) ?? 0) : 0;
  return [
    bytes > 0 &&
      bytes < LEAST_MEMORY &&
      seen('memory-in-bytes', `mem = ${memory}`, 'Resource_List.mem'),
    hold === 'awaits-dependency'
      ? seen(hold, `it depends on ${job.get('depend')}`, 'depend')
      : hold && seen(hold, `a hold of type ${job.holds}`, 'Hold_Types'),
    runCount >= MANY_STARTS &&
      seen('started-often', `started ${count(runCount, 'time')}`, 'run_count', 'start_count'),
    step && seen('in-passing-substate', `substate ${substate}: ${step}`, 'substate'),
  ].filter((each) => typeof each === 'object');
}

function ofMauiJobs({ mauiJobs }: Cluster): Seen[] {
  return [...mauiJobs.values()].flatMap((job): Seen[] => {
    const state = job.get('State') ?? '';
    const status = MAUI_HOLDS[state];
    const jobs = [bareJobId(job.name) ?? job.name];
    return status ? [{ status, text: `State: ${state}`, proof: job.proof('State'), jobs }] : [];
  });
}

/** In a whole collection, `why` says of each job whether such a cap holds it back. */
function ofQueues({ queues, clock, nodes }: Cluster): Seen[] {
  if (clock.capturedAt !== undefined || nodes.size > 0) return [];
  return [...queues.values()].flatMap((queue) =>
    ['nodect', 'ncpus', 'mem'].flatMap((resource): Seen[] => {
      const key = `resources_available.${resource}`;
      const cap = queue.get(key);
      return cap
        ? [{ status: 'queue-capped', text: `${key} = ${cap}`, proof: queue.proof(key) }]
        : [];
    }),
  );
}

function ofAccount(cluster: Cluster): Seen[] {
  if (!isAnAccount(cluster)) return [];
  const unheard = [...cluster.nodes.values()].filter(hasNeverReported).map(({ name }) => name);
  const isTroubled = showsTrouble(cluster);
  return [
    ...hostSigns(cluster, new Set(unheard)),
    ...settingSigns(cluster),
    ...waitingSigns(cluster),
  ].filter(({ status }) => isTroubled || !OFTEN_MEANT.includes(status));
}

export function statusRemarks(cluster: Cluster): Remark[] {
  const { nodes, jobs, dialect } = cluster;
  const picked = jobs.size > FEW_JOBS || cluster.clock.capturedAt ? [] : [...jobs.values()];
  return [
    ...[...nodes.values()].flatMap(ofNode),
    ...cluster.entries('mom').flatMap((mom) => ofMom(mom, cluster)),
    ...picked.flatMap((job) => ofJob(job, cluster)),
    ...ofMauiJobs(cluster),
    ...ofQueues(cluster),
    ...ofAccount(cluster),
  ].map(({ status, text, proof, jobs = [], nodes = [] }): Remark => {
    const key = `status:${status}`;
    const next = commandsFor(STATUSES[status].next, dialect);
    const about = { text, jobs, nodes, proofs: () => [proof] };
    const quote = { ...about, following: [], frame: 'command' as const, isPicked: true, count: 1 };
    return {
      ...about,
      key,
      quote,
      isOwnWords: true,
      fields: {},
      explanation: { ...STATUSES[status], id: key, next },
    };
  });
}
