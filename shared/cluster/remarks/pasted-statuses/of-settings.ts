// Settings that a new cluster often lacks, or has at a value that holds jobs back.
import type { Cluster } from '../../cluster';
import type { Configured } from '../../cluster-object';
import type { Node } from '../../node';
import { schedulingOff } from '../../services';
import { linesLike, mentions, type Seen, type Status } from './status';

export const OF_SETTINGS = {
  'few-slots': {
    level: 'info',
    title: 'The node offers far fewer CPUs than it has.',
    meaning:
      'Few jobs run there at once, and a request for more CPUs is refused or waits for ever.',
    causes: [
      "In Torque, `np` is 1 unless the node's line in `server_priv/nodes` sets it, or `auto_node_np` is on.",
      'In PBS, `resources_available.ncpus` was set by hand, or is left from before the machine grew.',
    ],
    next: ['pbsnodes NODE'],
  },
  'no-slot-count': {
    level: 'info',
    title: 'The nodes file gives no `np`, so each node has one slot.',
    meaning: 'It then runs one job at a time, and none with a `ppn` above 1.',
    causes: ["Add `np=` with the number of CPUs to each node's line, or turn on `auto_node_np`."],
    next: ['pbsnodes -a'],
  },
  'scheduling-not-on': {
    level: 'info',
    title: "The server's `scheduling` is not true, so it never calls the scheduler.",
    meaning:
      'Under `pbs_sched`, jobs then stay queued until `qrun` starts them. Maui and Moab poll the server all the same.',
    causes: ["It is off on a new server, until `qmgr -c 'set server scheduling = true'` is run."],
    next: ['qstat -Bf'],
  },
  'queue-never-opened': {
    level: 'info',
    title: 'The queue has not been both enabled and started.',
    meaning: 'Without `enabled = true` it refuses jobs, and without `started = true` none runs.',
    causes: ['Both are off in a new queue, until they are set with `qmgr`.'],
    next: ['qstat -Q'],
  },
  'running-jobs-capped': {
    level: 'info',
    title: 'Only so many jobs may run at once, however many CPUs are free.',
    meaning: '',
    causes: ['`max_running` or `max_user_run` is set on the queue or the server.'],
    next: ["qmgr -c 'print server'"],
  },
  'one-job-a-node': {
    level: 'info',
    title: 'The scheduler gives a whole node to one job or user, however few CPUs that needs.',
    meaning: '',
    causes: ['`NODEACCESSPOLICY` is not `SHARED` in `maui.cfg` or `moab.cfg`.'],
    next: [],
  },
  'no-gpus': {
    level: 'info',
    title: 'The text is about GPUs, and the server counts none on the nodes that are shown.',
    meaning: 'A job that asks for one cannot run there.',
    causes: [
      "The node's line in `server_priv/nodes` lacks `gpus=`.",
      "Its MoM was built without `--enable-nvidia-gpus`, or started before NVIDIA's driver was loaded.",
    ],
    next: ['nvidia-smi -L  # on the node'],
  },
  'no-licences': {
    level: 'warning',
    title: 'The server counts no licences, either free or in use.',
    meaning: 'PBS Professional starts no job on a node that has none.',
    causes: [
      '`pbs_license_info` is not set or is wrong, or the licence server is down or behind a firewall.',
      'The licence has expired.',
    ],
    next: ['qstat -Bf | grep -i licen'],
  },
  'iff-not-setuid': {
    level: 'warning',
    title: '`pbs_iff` is not setuid.',
    meaning: 'Unless MUNGE or Kerberos is in use, only root can then run commands on that host.',
    causes: ['`chmod 4755` was left out after `make install`, or a copy or a `chown` undid it.'],
    next: [],
  },
  'spool-not-writable': {
    level: 'warning',
    title: "Users cannot write in the MoM's spool, so their jobs cannot open or keep their output.",
    meaning: '',
    causes: ['`spool` and `undelivered` need mode 1777, which a copy or a `chmod -R` takes away.'],
    next: [],
  },
} satisfies Record<string, Status>;

type Sign = Seen<keyof typeof OF_SETTINGS>;

/** Sites leave out the second thread of each core, and a core or two for the system. */
const LEAST_SHARE = 1 / 4;
/** A higher cap is a site's policy, and no leftover from an example. */
const LOW_CAP = 10;
/** The row of `qstat -q` ends with the jobs that run, those queued, the limit and the state. */
const AT_ITS_LIMIT = /^(\S+)(?: +\S+){4} +([1-9]\d*) +[1-9]\d* +\2 +E R *$/;

const OF_GPUS = /:gpus=[1-9]|\bgpus?\b(?! ?=)|\b(?:nvidia|cuda)\b/i;
const NO_LICENCES = /^Avail_Global:0 Avail_Local:0 Used:0 High_Use:\d+(?: \w+:0)*$/;

const PLAIN_IFF = /^-rwx\S+ .*[ /]pbs_iff\*?$/;
/** No other program has an `undelivered` folder. */
const CLOSED_SPOOL = /^(d.{7}-.)\S* .*[ /]undelivered\/?$/;

function ofModes(cluster: Cluster): Sign[] {
  return [
    ...linesLike(cluster, PLAIN_IFF).map(({ proof }): Sign => {
      return { status: 'iff-not-setuid', text: 'no `s` in its mode', proof };
    }),
    ...linesLike(cluster, CLOSED_SPOOL).map(({ values: [mode], proof }): Sign => {
      return { status: 'spool-not-writable', text: `undelivered has mode ${mode}`, proof };
    }),
  ];
}

function ofSlots(node: Node): Sign[] {
  if (node.isOneOfVnodes || node.isMerged) return [];
  const key = node.isTorque ? 'np' : 'resources_available.ncpus';
  const offered = node.amount(key) ?? 0;
  const has = Number(node.isTorque ? node.status.get('ncpus') : node.get('pcpus'));
  if (offered === 0 || !(offered === 1 ? has > 1 : offered < has * LEAST_SHARE)) return [];
  const text = `${key} = ${offered}, where its MoM counts ${has} CPUs`;
  return [{ status: 'few-slots', text, proof: node.proof(key), nodes: [node.name] }];
}

/** Torque prints `gpus = 0` for every node without one. */
function ofGpus(cluster: Cluster): Sign[] {
  const nodes = [...cluster.nodes.values()];
  if (nodes.some((node) => node.get('gpus') !== '0') || !mentions(cluster, OF_GPUS)) return [];
  const text = 'gpus = 0';
  return nodes.map((node) => ({
    status: 'no-gpus',
    text,
    proof: node.proof('gpus'),
    nodes: [node.name],
  }));
}

function ofLicences({ server }: Cluster): Sign[] {
  const counts = server?.get('license_count') ?? '';
  if (!server || !NO_LICENCES.test(counts)) return [];
  return [{ status: 'no-licences', text: counts, proof: server.proof('license_count') }];
}

function ofNodesFile(cluster: Cluster): Sign[] {
  const [line] = linesLike(cluster, /^[A-Za-z][\w.-]*$/).filter(
    ({ output: { provenance, text } }) =>
      /^cat \S*server_priv\/nodes$/.test(provenance.command ?? '') && !text.includes('np='),
  );
  if (!line || cluster.nodes.size > 0) return [];
  return [{ status: 'no-slot-count', text: 'a node with no `np`', proof: line.proof }];
}

/**
 * `print server` gives the queues, and then the server from `scheduling` on. Nobody types the
 * defaults that follow, so a text with a queue and those lacks nothing in between.
 */
function ofPrintedServer({ server, queues }: Cluster): Sign[] {
  const block = server?.entryWith('log_events')?.block;
  if (!server?.get('mail_from') || block?.format !== 'qmgr print') return [];
  const printed = [...queues.values()].filter(
    (queue) => queue.entryWith('queue_type')?.block === block,
  );
  const signs = printed.flatMap((queue): Sign[] => {
    const lacking = ['enabled', 'started'].filter((key) => queue.get(key) === undefined);
    const text = `queue ${queue.name} has no ${lacking.join(' and no ')}`;
    return lacking.length > 0 ? [{ status: 'queue-never-opened', text, proof: queue.proof() }] : [];
  });
  if (printed.length === 0 || server.get('scheduling') !== undefined) return signs;
  const text = 'no `scheduling` among its settings';
  return [...signs, { status: 'scheduling-not-on', text, proof: server.proof() }];
}

/** A finding says so where `pbs_sched` is known to be the scheduler. */
function ofSwitch(cluster: Cluster): Sign[] {
  const { server, hasMaui } = cluster;
  if (!server || hasMaui || schedulingOff(cluster)) return [];
  const isIdle = server.get('server_state') === 'Idle';
  if (server.flag('scheduling') ?? !isIdle) return [];
  const key = server.get('scheduling') ? 'scheduling' : 'server_state';
  const text = `${key} = ${server.get(key)}`;
  return [{ status: 'scheduling-not-on', text, proof: server.proof(key) }];
}

function ofCaps(holder: Configured): Sign[] {
  return ['max_running', 'max_user_run'].flatMap((key): Sign[] => {
    const cap = holder.amount(key) ?? 0;
    if (cap === 0 || cap > LOW_CAP) return [];
    return [{ status: 'running-jobs-capped', text: `${key} = ${cap}`, proof: holder.proof(key) }];
  });
}

export function settingSigns(cluster: Cluster): Sign[] {
  const { nodes, queues, server } = cluster;
  return [
    ...[...nodes.values()].flatMap(ofSlots),
    ...ofPrintedServer(cluster),
    ...ofGpus(cluster),
    ...ofLicences(cluster),
    ...ofNodesFile(cluster),
    ...ofSwitch(cluster),
    ...ofModes(cluster),
    ...[...queues.values(), ...(server ? [server] : [])].flatMap(ofCaps),
    ...linesLike(cluster, AT_ITS_LIMIT).map(({ values: [queue, cap], proof }): Sign => {
      return { status: 'running-jobs-capped', text: `${queue} is at its limit of ${cap}`, proof };
    }),
    ...linesLike(cluster, /^NODEACCESSPOLICY[ \t]+(SINGLE\w+)/).map(
      ({ values: [policy], proof }): Sign => {
        return { status: 'one-job-a-node', text: `NODEACCESSPOLICY ${policy}`, proof };
      },
    ),
  ];
}
