// What a pasted listing of jobs says, when it has no comment and no error.
import { count } from '../../../base/words';
import type { Cluster } from '../../cluster';
import type { Job } from '../../job';
import { schedulerTrouble } from '../../services';
import { linesLike, mentions, type Seen, type Status } from './status';

const NO_SCHEDULER =
  'No scheduler is running: start `pbs_sched`, or Maui. Torque does not start one by itself.';
const SWITCHED_OFF = "The server's `scheduling`, or the queue's `started`, is not set to true.";
const NOT_TRUSTED =
  "The scheduler and the server do not accept each other: the host's name resolves to loopback or differs from the one configured, or Maui's user is no manager.";

export const OF_WAITING = {
  'nothing-runs': {
    level: 'info',
    title: 'Jobs are queued, none is running, and no reason from a scheduler is shown.',
    meaning:
      "That is normal if other users' jobs fill the cluster. If `qrun` starts one, the fault is with the scheduler.",
    causes: [
      NO_SCHEDULER,
      'The nodes are down or were never added, or none has the CPUs, memory or property that the jobs ask for.',
      SWITCHED_OFF,
      NOT_TRUSTED,
    ],
    next: ['qstat -f JOB', 'pbsnodes -a', "pgrep -l 'pbs_sched|maui|moab'"],
  },
  'idle-beside-queue': {
    level: 'info',
    title: 'Nodes are idle, yet no job is running, and no reason from a scheduler is shown.',
    meaning: 'If `qrun` starts one, the fault is with the scheduler.',
    causes: [
      NO_SCHEDULER,
      SWITCHED_OFF,
      NOT_TRUSTED,
      "No node has the CPUs, memory or property that the jobs ask for, or that the queue's defaults give them.",
    ],
    next: ['qstat -f JOB', "pgrep -l 'pbs_sched|maui|moab'", "qmgr -c 'print server'"],
  },
  exiting: {
    level: 'info',
    title: 'The job is in state E: its script has ended, and its node is finishing up.',
    meaning: 'That should take seconds.',
    causes: [
      'The copying of its output hangs or is tried again: `scp` from the node needs a password or a host key, or cannot reach the submitting host. On a shared file system, `$usecp` avoids it.',
      "One of the job's nodes is down, or its MoM cannot reach the server.",
      'An epilogue or a hook hangs.',
    ],
    next: ['tracejob JOB', 'ls -l $PBS_HOME/undelivered  # on the node'],
  },
  'held-unexplained': {
    level: 'info',
    title: 'The job is held, and this listing does not say why.',
    meaning: '`qstat -f` shows `Hold_Types`, `depend` and the comment.',
    causes: [
      'It waits for a job on which it depends, or its owner held it.',
      "PBS held it after 21 failed starts, as when the node does not know its owner, lacks the home folder, or a hook refuses it. The MoM's log says which.",
    ],
    next: ['qstat -f JOB'],
  },
  'waits-for-a-time': {
    level: 'info',
    title: 'The job is in state W: it may not start before its `Execution_Time`.',
    meaning: '',
    causes: [
      'It was submitted with `qsub -a`.',
      'Its files could not be staged in, so the server put it off for half an hour.',
    ],
    next: ['qstat -f JOB'],
  },
  moved: {
    level: 'info',
    title: 'The job is in state M: it has moved to another server.',
    meaning:
      "That is no failure, though a tool may take it for one. Ask the server that the job's `queue` names, with `qstat -f JOB@SERVER`.",
    causes: ['A routing queue, peer scheduling or `qmove` sent it there.'],
    next: [],
  },
  'ended-at-once': {
    level: 'info',
    title: 'Every job that is listed has ended without using any CPU time.',
    meaning: 'That is normal for a trivial script. `exit_status` is negative if it never ran.',
    causes: [
      'The script failed at its first command: see its error file. If there is none, the node could not copy it back, for lack of `scp` without a password or of `$usecp`.',
      "The node does not know the job's owner, lacks the home folder, or its prologue fails.",
    ],
    next: ['tracejob JOB'],
  },
  undelivered: {
    level: 'info',
    title: "Jobs' output lies in the node's `undelivered`, since it could not be copied back.",
    meaning: '',
    causes: [
      '`scp` from the node to the submitting host needs a password or a known host key. On a shared file system, `$usecp` avoids it.',
      'The folder that it should go to is missing or not writable.',
    ],
    next: ['grep usecp $PBS_HOME/mom_priv/config  # on the node'],
  },
  'packed-on-fewer-nodes': {
    level: 'info',
    title: 'The job was given fewer nodes than its `nodes=` names.',
    meaning: '',
    causes: [
      'Maui and Moab take `nodes=N:ppn=M` as N groups of M processors, and put several on one node. `JOBNODEMATCHPOLICY EXACTNODE` stops that.',
    ],
    next: ['checkjob JOB'],
  },
  'maui-sees-no-nodes': {
    level: 'warning',
    title: 'The scheduler knows of no processors, so it can start nothing.',
    meaning: '',
    causes: [
      "It does not get through to `pbs_server`: `RMCFG` names the wrong host or type, the server or `trqauthd` is down, or the scheduler's user is not among the server's managers.",
      'Every node is down, or none is defined.',
      'Maui was built without `--with-pbs`, or against another release of Torque than now runs.',
    ],
    next: ['diagnose -R', 'pbsnodes -a'],
  },
} satisfies Record<string, Status>;

type Sign = Seen<keyof typeof OF_WAITING>;

/** With any of these, something has looked at the jobs and said why they wait. */
const VERDICT =
  /Not Running|Never Run|Considering job|Job Run |[Dd]eferred|Hold\b|violates|Rejection|cannot run|cannot select|BLOCK MSG/;

function about(job: Job): Pick<Sign, 'proof' | 'jobs'> {
  return { proof: job.proof('job_state'), jobs: job.isNamed ? [job.id] : [] };
}

/** The first sign of a job that waits, if the text has none of one that runs. */
function waitingAlone(cluster: Cluster): Omit<Sign, 'status'> | undefined {
  const jobs = [...cluster.jobs.values()];
  const counted = [...cluster.queues.values()].map((queue) => {
    const number = (state: string): number =>
      Number(new RegExp(`${state}:(\\d+)`).exec(queue.get('state_count') ?? '')?.[1] ?? 0);
    return { queue, queued: number('Queued'), running: number('Running') };
  });
  if (jobs.some((job) => job.isOnNodes) || counted.some(({ running }) => running > 0)) return;

  const queued = jobs.filter((job) => job.isQueued);
  const [first] = queued;
  if (queued.some((job) => job.comment !== undefined || job.runCount)) return;
  // One row that nobody is seen to ask for is most often there to show a job's id.
  const isAskedFor = first?.isWhole || first?.entry.block.output.provenance.command !== undefined;
  if (queued.length === 1 && !isAskedFor && cluster.nodes.size === 0) return;
  if (first) return { ...about(first), text: `${count(queued.length, 'job')} in state Q` };
  const full = counted.find((each) => each.queued > 0);
  if (full) {
    const text = `${count(full.queued, 'job')} queued in ${full.queue.name}`;
    return { text, proof: full.queue.proof('state_count') };
  }
  const isTraced = mentions(cluster, /\btracejob\b/) && !mentions(cluster, /dequeuing|Exit_status/);
  const [line] = isTraced && jobs.length === 0 ? linesLike(cluster, /Job Queued at request/) : [];
  return line && { text: 'its history ends with its submission', proof: line.proof };
}

function ofStandstill(cluster: Cluster): Sign[] {
  const isStopped = [...cluster.queues.values()].some((queue) => queue.flag('started') === false);
  if (isStopped || schedulerTrouble(cluster) || mentions(cluster, VERDICT)) return [];
  const waiting = waitingAlone(cluster);
  const nodes = [...cluster.nodes.values()];
  if (!waiting || nodes.some(({ jobSlots }) => jobSlots.size > 0)) return [];
  if (nodes.length === 0) return [{ ...waiting, status: 'nothing-runs' }];
  const isIdle = nodes.some(({ condition }) => condition === 'idle');
  return isIdle ? [{ ...waiting, status: 'idle-beside-queue' }] : [];
}

/** In a listing that also has jobs at work, one that ends or is held is the daily round. */
function ofStates(cluster: Cluster): Sign[] {
  const jobs = [...cluster.jobs.values()];
  if (jobs.some((job) => job.isRunning)) return [];
  return jobs.flatMap((job): Sign[] => {
    const text = `state ${job.state}`;
    if (job.state === 'E' && !job.substate) return [{ ...about(job), text, status: 'exiting' }];
    if (job.state === 'M') return [{ ...about(job), text, status: 'moved' }];
    if (job.state === 'W' && !job.comment)
      return [{ ...about(job), text, status: 'waits-for-a-time' }];
    const isBare = job.state === 'H' && !job.get('Hold_Types') && !job.comment;
    return isBare ? [{ ...about(job), text, status: 'held-unexplained' }] : [];
  });
}

function ofEnds(cluster: Cluster): Sign[] {
  const jobs = [...cluster.jobs.values()];
  const isInstant = (job: Job): boolean =>
    job.state === 'C' &&
    job.exitStatus === undefined &&
    job.get('resources_used.cput') === '00:00:00';
  const instant = jobs.every(isInstant) ? jobs : [];
  const kept = linesLike(cluster, /\b(\d+\.[\w.-]{1,80}\.(?:OU|ER))\b/).find(
    ({ output: { provenance } }) => /^(?:ls|ll)\b.*undelivered/.test(provenance.command ?? ''),
  );
  return [
    ...instant.map((job): Sign => ({ ...about(job), text: 'state C', status: 'ended-at-once' })),
    ...(kept
      ? [{ status: 'undelivered' as const, text: `${kept.values[0]}`, proof: kept.proof }]
      : []),
  ];
}

function ofPacking(job: Job): Sign[] {
  const asked = job.get('Resource_List.nodes') ?? '';
  const wanted = Number(/^(\d+)(?::[^+]*)?$/.exec(asked)?.[1] ?? 0);
  const hosts = job.field('exec_host');
  if (!hosts || hosts.cut || job.hasVnodes) return [];
  const given = new Set(job.shares.map(({ node }) => node)).size;
  if (given >= wanted) return [];
  const text = `nodes=${asked} on ${count(given, 'node')}`;
  return [{ ...about(job), proof: job.proof('exec_host'), text, status: 'packed-on-fewer-nodes' }];
}

function ofShowq(cluster: Cluster): Sign[] {
  return linesLike(cluster, /\b0 of +0 [Pp]rocessors (?:Active|in use)/).map(({ proof }) => ({
    status: 'maui-sees-no-nodes',
    text: '0 of 0 processors',
    proof,
  }));
}

export function waitingSigns(cluster: Cluster): Sign[] {
  return [
    ...ofStandstill(cluster),
    ...ofStates(cluster),
    ...ofEnds(cluster),
    ...[...cluster.jobs.values()].flatMap(ofPacking),
    ...ofShowq(cluster),
  ];
}
