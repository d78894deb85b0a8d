import { sh } from '../../base/shell';
import { listOf } from '../../base/words';
import { firstHostOf, jobsOnHost } from '../../cluster/occupancy';
import { HOUR } from '../../formats/values/time';
import type { LogEvent } from '../../messages/event';
import { readMessage } from '../../messages/match';
import { hasStarted, jobsRunWhereTheyFailed } from '../cures';
import { firstAt, lastAt } from '../event-log';
import { ageOfEvent, nodesOfEvent, onNode, stillWaiting, suggestedBy } from '../events';
import { logOf, needing } from '../needs';
import type { FindingContext, Context, Fault, Pattern } from '../pattern';
import type { Answer } from '../step';
import { confirm, fix, isByHand, nameWords, onNodes, onServer } from '../steps/build';
import { releaseJobs } from '../steps/common';
import { takeOffline } from '../steps/nodes';

function onANode(context: Context, event: LogEvent): Fault {
  const { cluster, log } = context;
  const { user } = event.fields;
  const nodes = nodesOfEvent(context, event);
  // Torque's message names no job. The next one, which gives up the start, does.
  const abandoned = log
    .of('start.abandoned')
    .filter(
      (other) =>
        other.host === event.host &&
        lastAt(other) >= firstAt(event) &&
        firstAt(other) <= lastAt(event) + 1,
    );
  const jobs = [event, ...abandoned].flatMap(({ job }) => job ?? []);
  const runsThere = jobsOnHost(cluster, event.host ?? '').some(
    (job) =>
      job.owner === user && hasStarted(job) && (cluster.clock.startOf(job) ?? 0) > lastAt(event),
  );
  const isHeld = jobs.some((id) => cluster.jobs.get(id)?.state === 'H');
  return {
    says: `User ${user} has no account${onNode(nodes)}, so that user's jobs fail there.`,
    severity: 'warning',
    confidence: 'confirmed',
    nodes,
    jobs,
    names: { user: user ? [user] : [] },
    evidence: [event.last.proof],
    since: firstAt(event),
    isOver: runsThere || (!isHeld && ageOfEvent(context, event) > 12 * HOUR),
  };
}

/** What the job's own record shows, where no MoM log does. */
function fromJobs({ cluster, log }: Context): Fault[] {
  if (log.of('start.no-account').length > 0) return [];
  return [...cluster.jobs.values()].flatMap((job) => {
    const maui = cluster.mauiJobs.get(job.id);
    const isPbs = cluster.dialect === 'pbs' && job.state === 'H' && job.exitStatus === -10;
    const isTorque = job.isQueued && maui?.get('Deferred')?.includes('Bad UID');
    if (!isPbs && !isTorque) return [];
    const host = firstHostOf(cluster, job) ?? maui?.get('HostList');
    return {
      says: `Job ${job.id} failed to start because its node does not know user ${job.owner}.`,
      severity: 'warning',
      confidence: 'likely',
      nodes: host ? [host] : [],
      jobs: [job.id],
      names: { user: job.owner ? [job.owner] : [] },
      evidence: [maui?.proof('Deferred') ?? job.proof('Exit_status')],
      confirmWith: String(sh`tracejob ${job.id}`),
    };
  });
}

/** In PBS, and there alone, this status means a bad user. Only PBS logs an exec_vnode. */
function fromLoggedStatus(context: Context): Fault[] {
  if (context.log.of('start.no-account').length > 0) return [];
  return stillWaiting(context, 'job.negative-exit')
    .filter(({ fields, last }) => fields.code === '10' && last.record.text.includes('exec_vnode='))
    .map((event) =>
      suggestedBy(
        event,
        `Job ${event.job} failed to start because its node does not know its owner.`,
        'id USER  # on the node',
      ),
    );
}

/** Only Torque says which it is. */
function reasonIn(text: string): string {
  if (readMessage('submit.user-unknown-to-server', text)) return 'has no account for that user';
  return readMessage('submit.submit-host-untrusted', text)
    ? 'does not trust that user from that host'
    : 'does not accept that user from that host';
}

function atSubmit(context: Context): Fault[] {
  const fault = { kind: 'submit', severity: 'warning', confidence: 'confirmed' } as const;
  // Jobs from root are refused by default.
  const refusals = context.log
    .of('submit.bad-user')
    .filter(({ fields }) => !fields.client?.startsWith('root@'));
  return [
    ...context.cluster.messages('bad-uid').map((message) => ({
      ...fault,
      says: `qsub is refused: the server ${reasonIn(message.proof().text)}.`,
      note: "For root's own jobs this is the default, and no fault.",
      evidence: [message.proof()],
    })),
    ...refusals.map((event) => ({
      ...fault,
      says: `The server refused a job from ${event.fields.client}: it ${reasonIn(event.last.record.text)}.`,
      names: { user: event.fields.client?.split('@', 1) ?? [] },
      evidence: [event.last.proof],
      since: firstAt(event),
      isOver: ageOfEvent(context, event) > HOUR,
    })),
  ];
}

function accountOnNodes({ cluster, nodes }: FindingContext): Answer | undefined {
  const [missing] = cluster.messages('no-such-user');
  if (missing) return { says: 'The node does not know the user.', evidence: [missing.proof()] };
  const [known] = nodes.flatMap((node) => cluster.host(node)?.facts('account') ?? []);
  return known && { says: 'The node knows the user now.', evidence: [known.proof()] };
}

export const badUid: Pattern = {
  id: 'bad-uid',
  title: 'User not known or not trusted',
  symptom: "A user cannot submit, or that user's jobs fail on certain nodes.",
  explanation:
    'A job runs as its owner, so the node must know the account. And the server takes a job from ' +
    'another host only if it trusts that host for that user.',
  seenOnRealCluster: true,
  messages: [
    'start.no-account',
    'start.abandoned',
    'submit.bad-user',
    'job.negative-exit',
    'job.run',
  ],
  needs: needing(logOf('mom')),
  detect: (context) => [
    ...context.log.of('start.no-account').map((event) => onANode(context, event)),
    ...fromJobs(context),
    ...fromLoggedStatus(context),
    ...atSubmit(context),
  ],
  summarise: ({ nodes, names }) =>
    nodes.length > 0
      ? `Accounts are missing on ${listOf(nodes)}: ${listOf(names.user ?? [])}.`
      : 'qsub is refused: the server does not know the user, or does not trust the host.',
  checklist: (finding) => {
    const id = sh`id ${nameWords(finding, 'user', 'USER')}`;
    const onServerToo = confirm('on-server', {
      title: 'Does the server know the user?',
      why: 'It checks at submission.',
      runs: onServer(id),
    });
    const trust = fix('trust', 'disruptive', {
      title: "For a refused qsub: add the submit host to the server's /etc/hosts.equiv",
      why: 'Like flatuid, that trusts every user name from that host.',
    });
    if (!isByHand(finding) && finding.nodes.length + finding.jobs.length === 0)
      return [onServerToo, trust];
    return [
      confirm('on-node', {
        title: 'Does the node know the user?',
        why: 'A dead sssd or nslcd looks the same as a missing account.',
        runs: onNodes(finding, id),
        answer: accountOnNodes(finding),
      }),
      takeOffline(finding, 'The node looks free, and fails each job of that user.'),
      fix('account', 'harmless', {
        title: 'Restore the account on the node',
        why: 'Torque 2.5 aborts such a job, which must then be submitted again.',
      }),
      releaseJobs(finding),
    ];
  },
  leavesRecord: true,
  fixedWhen: 'A job of that user starts, on any node that failed one, and none is left held.',
  proveFixed: (cure) =>
    jobsRunWhereTheyFailed(cure, ({ owner = '' }) => cure.names.user?.includes(owner) ?? false),
};
