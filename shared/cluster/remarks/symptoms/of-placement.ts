// What people say of how jobs are spread over nodes, and of limits that do not hold.
import { inOrder } from '../phrases';
import { JOB, NOT, type Symptom } from './symptom';

const ONE = '(?:one|1|a single)';

export const OF_PLACEMENT: Record<string, Symptom> = {
  'one-job-at-a-time': {
    told: [
      inOrder(`only (?:\\w+ )?${ONE} job`, 'at a time|at once|(?:per|each|on a) node'),
      inOrder(
        `${NOT} run`,
        '(?:multiple|several|two|more than one) jobs',
        'node|at once|same time',
      ),
    ],
    title: 'The text says that a node runs only one job at a time.',
    meaning: '',
    causes: [
      "The server counts too few CPUs on it: Torque takes one, unless the node's `np` is set.",
      "Each job takes all of the node's CPUs or memory, by its request or by the queue's default.",
      "Nodes are not shared, by `place=excl` or `sharing` in PBS, or by Maui's `NODEACCESSPOLICY`.",
      'The queue or the user has a limit on running jobs.',
    ],
    next: ['pbsnodes NODE', "qmgr -c 'print server'"],
  },
  'jobs-on-one-node': {
    told: [
      inOrder(
        'jobs',
        '(?:on|to) (?:the same|the first|only one) (?:compute )?(?:node|host)',
        'idle|free|empty|unused',
      ),
    ],
    title: 'The text says that jobs gather on one node while others are idle.',
    meaning: '',
    causes: [
      "The scheduler fills one node before the next. Change `node_sort_key` in PBS, `node_pack` in Torque, or Maui's `NODEALLOCATIONPOLICY`.",
      'The jobs ask for fewer CPUs than they use, so that many seem to fit.',
      'The other nodes are down or offline, or lack a property that the queue needs.',
    ],
    next: ['pbsnodes -a'],
  },
  'node-file-short': {
    told: [
      inOrder(
        '(?:PBS_)?node ?file',
        `only (?:\\w+ )?(?:${ONE}|the first) (?:node|host|line|entry)`,
      ),
      inOrder('ask\\w*|request\\w*', 'nodes', `(?:only|just) (?:\\w+ ){0,2}${ONE} node`),
    ],
    title: 'The text says that a job gets fewer nodes than it asks for.',
    meaning: '',
    causes: [
      'The scheduler counts CPUs, and packs them on one host. PBS needs `place=scatter`, and Maui `JOBNODEMATCHPOLICY EXACTNODE`.',
      "The request was not taken: it stands after a command, is in the other scheduler's syntax, or is overridden by a default of the queue.",
    ],
    next: ['qstat -f JOB'],
  },
  'node-cpus-miscounted': {
    told: [
      inOrder(
        'np ?= ?1|only (?:one|1) (?:core|cpu|processor)',
        'but|although|though',
        '\\d+ (?:cores|cpus|processors)',
      ),
    ],
    about: /pbsnodes|server_priv\/nodes/,
    title: 'The text says that the server counts too few CPUs on a node.',
    meaning: '',
    causes: [
      'Torque takes one, unless `np` is set for the node or `auto_node_np` is on.',
      'In PBS, a `resources_available.ncpus` that was once set with `qmgr` overrides what the MoM finds.',
    ],
    next: ['pbsnodes NODE'],
  },
  'node-busy-without-jobs': {
    told: [inOrder('job-exclusive|job-busy', 'but|although|though', 'no jobs?|nothing')],
    title: 'The text says that a node counts as busy, though no job runs on it.',
    meaning: '',
    causes: [
      "The node's `jobs` still lists one that has ended, as after a crash of the node or the server.",
      "It runs another user's job, which `qstat` hides unless `query_other_jobs` is set.",
    ],
    next: ['pbsnodes NODE', 'qstat -n'],
  },
  'limit-not-enforced': {
    told: [
      inOrder(`${NOT} (?:being )?enforc\\w+`, 'walltime|mem|memory|limits?'),
      inOrder('walltime|mem|memory|limits?', `${NOT} (?:being )?enforced`),
      inOrder(
        JOB,
        '(?:keeps?|continues?|still) (?:to )?run\\w*',
        'after|past|beyond',
        'wall.?(?:time|clock)',
      ),
    ],
    about: /\bjobs?\b|pbs|torque/i,
    title: 'The text says that a job is not stopped at its limit.',
    meaning: "The MoM on the job's node enforces limits, and not the server.",
    causes: [
      'The MoM is not set to. For memory, PBS needs `$enforce mem` or the cgroups hook. Torque may have `$ignmem` or `$ignwalltime`.',
      'The processes were started through `ssh`, so the MoM does not count them.',
      'The MoM is down or hangs, and the job only seems to run.',
    ],
    next: ['qstat -f JOB', 'cat $PBS_HOME/mom_priv/config  # on the node'],
  },
};
