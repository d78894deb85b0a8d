import { sh } from '../../base/shell';
import type { Failure } from '../../cluster/failures';
import { type Remark, remarksOf } from '../../cluster/remarks/remarks';
import { daemonAbsence } from '../../cluster/services';
import { serverAnswers } from '../cures';
import { needing, serverStatus } from '../needs';
import type { Context, Fault, Pattern } from '../pattern';
import { confirm, onServer } from '../steps/build';
import { inHome } from '../steps/common';
import { startDaemon } from '../steps/daemons';
import { lookAtDaemons, readServerLog } from '../steps/looks';

const CLIENTS = ['qstat', 'pbsnodes', 'qmgr', 'pbs_rstat'];

const STUCK_STATES: Partial<Record<string, string>> = {
  T: 'is stopped (state T)',
  D: 'waits in the kernel (state D)',
};

/** An empty file proves nothing here: a command that fails prints nothing either. */
export function serverHasAnswered({ cluster }: Context): boolean {
  return cluster.blocks.some(
    ({ lists, entries }) =>
      entries.length > 0 && (lists === 'node' || lists === 'job' || lists === 'server'),
  );
}

/** The server's own commands that ran out of time. */
export function serverTimeouts({ cluster }: Context): Failure[] {
  return cluster.failures.filter(({ timedOut, program }) => timedOut && CLIENTS.includes(program));
}

/** A server that accepts a connection and never answers prints no error at all. */
function fromTimeouts(context: Context): Fault[] {
  const timeouts = serverTimeouts(context);
  const [first] = timeouts;
  if (!first || serverHasAnswered(context)) return [];
  const server = context.cluster.serverHost?.daemon('pbs_server');
  const state = STUCK_STATES[server?.state ?? ''];
  return [
    {
      kind: 'hung',
      says: `The server does not answer: \`${first.command}\` ran out of time${state ? `, and pbs_server ${state}` : ''}.`,
      note: 'Running jobs carry on meanwhile. A server that runs and does not answer most often waits on its disk, its database, a hook or a name lookup.',
      severity: 'critical',
      confidence: state ? 'confirmed' : 'likely',
      evidence: [
        ...timeouts.slice(0, 3).map(({ proof }) => proof),
        ...(server ? [server.entry.proof()] : []),
      ],
      confirmWith: 'ps -eo pid,user,stat,wchan:32,etime,args',
    },
  ];
}

const OF_SHOWQ = ' If the site runs Maui, showq may show no jobs and still exit 0.';

/** As people say it, or as a job's id shows it, which `qsub` printed on a line of its own. */
const NOW_AND_THEN =
  /\b(?:intermittent|occasional|sporadic|random)ly\b|\b(?:intermittent|sometimes|from time to time)\b|^\d+(?:\[\])?\.[a-z][\w.-]*$/im;

const PASSING = {
  says: 'A command could not reach the server.',
  note: 'The text suggests that others get through at times. Most often the server is then overloaded by a burst of `qsub` or `qstat`, or it crashes and is restarted.',
  severity: 'warning',
} as const;

function pastedErrors({ cluster }: Context): Remark[] {
  return cluster.derive(remarksOf).filter(({ quote }) => quote.paste);
}

/** Torque's commands blame the server too when `trqauthd` fails them, as under a burst. */
function isAuthenticationSilent(errors: Remark[]): boolean {
  const keys = errors.map(({ key }) => key);
  const isRefused = errors.some(({ text }) => /Connection refused|errno=111/.test(text));
  return keys.includes('client.trqauthd-gave-no-answer') && !isRefused;
}

function fromRefusals(context: Context): Fault[] {
  const { cluster, log } = context;
  if (cluster.messages('no-trqauthd').length > 0) return [];
  const refusals = cluster.messages('no-server').map((message) => message.proof());
  const logged = log.of('server.unreachable-from-maui').map(({ last }) => last.proof);
  const status = [...cluster.hosts.values()].find((host) => host.facts('daemon').length > 0);
  const absence =
    daemonAbsence(refusals.length > 0 ? cluster.serverHost : undefined, 'pbs_server') ??
    (status?.processListing ? undefined : daemonAbsence(status, 'pbs_server'));
  if (refusals.length + logged.length === 0 && !absence) return [];
  const pasted = absence || logged.length > 0 ? [] : pastedErrors(context);
  if (isAuthenticationSilent(pasted)) return [];
  const isPassing = NOW_AND_THEN.test(pasted[0]?.quote.paste ?? '');

  const fault: Fault = {
    says: absence
      ? `Commands cannot reach the server: ${absence.says}.`
      : 'Commands cannot reach the server.',
    note: `Running jobs carry on meanwhile.${cluster.dialect === 'torque' ? OF_SHOWQ : ''}`,
    severity: 'critical',
    confidence: absence ? 'confirmed' : refusals.length > 0 ? 'likely' : 'possible',
    evidence: [...refusals.slice(0, 3), ...(absence ? [absence.proof] : []), ...logged],
    isOver: serverHasAnswered(context),
    confirmWith: 'qstat -B; ps -eo pid,user,stat,etime,args',
  };
  return [isPassing ? { ...fault, ...PASSING } : fault];
}

export const serverUnreachable: Pattern = {
  id: 'server-unreachable',
  title: 'Server unreachable',
  symptom: 'Every client command fails, while running jobs carry on.',
  explanation:
    "Nothing listens on the server's port, or the client asks the wrong host. The server most often " +
    'stops for a full disk or a failed database, so read the end of its log before starting it.',
  seenOnRealCluster: true,
  messages: ['server.unreachable-from-maui'],
  causes: {
    'datastore-failed': 'always',
    'hostname-resolution': 'always',
    'daemon-will-not-start': 'always',
  },
  needs: needing(serverStatus),
  detect: (context) => [...fromRefusals(context), ...fromTimeouts(context)],
  summarise: () => 'Commands cannot reach the server.',
  checklist: (finding) => [
    lookAtDaemons(finding, 'pbs_server'),
    readServerLog(finding, 'Its last lines say why it stopped.'),
    confirm('space', {
      title: 'Is its disk full?',
      why: 'A server that cannot write stops again at once.',
      runs: onServer(sh`df -k ${inHome(finding, 'server_priv')}`),
    }),
    startDaemon(
      finding,
      'server',
      'It reads its jobs back from disk, and running ones are untouched.',
    ),
  ],
  avoid: ['Never start it with `-t create`, or run `torque.setup`: both erase the configuration.'],
  fixedWhen: 'qstat answers and lists the running jobs.',
  proveFixed: serverAnswers,
};
