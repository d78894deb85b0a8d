import type { Messages } from '../../message';

/** What PBS's scheduler writes in the comment of a job that waits. */
export const COMMENTS_MESSAGES = {
  'waiting.can-never-run': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Can Never Run'] },
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'The job can never run: no set of nodes could hold it, even if all were free.',
    causes: [
      'It asks for more CPUs, memory or GPUs in one chunk than any node has, or for more nodes than exist.',
      'No node has the requested value of a resource; in `(a != b)`, a is what was asked and b what nodes offer.',
      'The only nodes that fit belong to another queue, or have not been added yet.',
      'In a cloud, no such node has been started: the autoscaler is failing, or the quota or capacity for that type is used up.',
    ],
    next: ['qstat -f JOB', 'pbsnodes -av'],
    source: 'OpenPBS scheduler/config.h',
  },

  'waiting.insufficient-resource': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Not Running: Insufficient amount of resource: {resource}'] },
    refines: 'job.lacks-resource',
    level: 'info',
    meaning: 'No node has enough of that resource free for the job.',
    causes: [
      'Other jobs are using it, and the job must wait.',
      'It asks for more in one chunk than any node has, and will never run.',
      'For a string such as a queue tag or host, no free node has the requested value.',
      'The nodes that have it are down, offline or tied to another queue.',
    ],
    next: ['qstat -f JOB', 'pbsnodes -aSj'],
    source: 'OpenPBS scheduler/job_info.cpp',
    samples: ['Not Running: Insufficient amount of resource: ncpus'],
  },

  'waiting.insufficient-shared-resource': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Not Running: Insufficient amount of queue resource: {resource}',
        'Not Running: Insufficient amount of server resource: {resource}',
      ],
    },
    refines: 'job.lacks-resource',
    level: 'info',
    meaning:
      "The queue's or the server's own pool of that resource is used up, whatever the nodes have free.",
    causes: [
      '`resources_available` on the queue or server caps it, as for licences.',
      'A `server_dyn_res` script reports too little, or fails.',
    ],
    next: ['qstat -Qf; qstat -Bf'],
    source: 'OpenPBS scheduler/job_info.cpp',
    samples: [
      'Not Running: Insufficient amount of queue resource: ncpus',
      'Not Running: Insufficient amount of server resource: ncpus',
    ],
  },

  'waiting.too-few-free-nodes': {
    printedBy: 'scheduler',
    wordings: {
      both: ['Not enough of the right type of nodes'],
      pbs: ['Not enough free nodes available', 'No available resources on nodes'],
    },
    level: 'info',
    meaning: 'Too few suitable nodes are free at the moment.',
    causes: [
      'Other jobs are using them.',
      'Nodes are down, offline, reserved or tied to another queue.',
      'The job wants whole nodes, by `place=excl` or `scatter`, and each is partly used.',
      'No node matches the request, in its CPUs or in a property, if the nodes stand idle.',
    ],
    next: ['pbsnodes -aSj', 'pbsnodes -l'],
    source: 'OpenPBS scheduler/job_info.cpp; Torque scheduler.cc/samples/fifo/config.h',
  },

  'waiting.too-few-nodes': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Not enough total nodes available'] },
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'The job asks for more nodes than its queue can ever use.',
    causes: [
      'The count in `select` is too high for `place=scatter`.',
      'Nodes are tied to other queues or partitions.',
    ],
    next: ['pbsnodes -aSj'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.placement-set-too-small': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Placement set is too small',
        'Placement set {set} is too small',
        'has too few free resources',
        'fit in the largest placement set',
      ],
    },
    level: 'info',
    refines: 'waiting.too-few-free-nodes',
    meaning:
      'No single placement set has enough free nodes for the job. It must fit within one group of nodes, such as a switch or rack, as `node_group_key` or `place=group=` defines them.',
    causes: [
      'Each set is partly busy, so the job waits although enough nodes are free in all.',
      'The job is larger than the largest set, and `do_not_span_psets` forbids spanning.',
    ],
    next: ["qmgr -c 'list server node_group_key'; qmgr -c 'list sched'"],
    source: 'OpenPBS scheduler/node_info.cpp, scheduler/job_info.cpp',
    samples: ['Placement set switch=s1 is too small'],
  },

  'waiting.node-ineligible': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Node is in an ineligible state',
        'Node is of an ineligible type',
        'Node not eligible for advance reservation',
      ],
    },
    level: 'info',
    meaning:
      "The nodes that would suit the job are down, offline or otherwise out of use. The comment gives only the last node's reason.",
    causes: [
      'The job asks for a particular host or type of node, which is out of service.',
      'So many nodes are out that too few are left.',
    ],
    next: ['pbsnodes -l'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.exclusive-node-in-use': {
    printedBy: 'scheduler',
    wordings: { pbs: ['is requesting an exclusive node and node is in use'] },
    level: 'info',
    meaning: 'The job wants whole nodes, and other jobs are using them.',
    causes: [
      'It has `place=excl`, or the nodes have `sharing = force_excl`; it must wait until enough are empty.',
    ],
    next: ['pbsnodes -aSj'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.interferes-with-top-job': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ['Job would interfere with a top job'],
    },
    level: 'info',
    meaning:
      'The free nodes are being kept for a job of higher priority. This one would not finish before that one is due.',
    causes: [
      'Backfilling needs a shorter walltime.',
      'A job with no walltime can never be backfilled.',
    ],
    next: ['qstat -T'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.for-starving-job': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ['Job would conflict with starving job'],
      torque: ['Draining system to allow'],
    },
    level: 'info',
    meaning:
      "The scheduler holds this job back for another that has waited too long. Torque's `pbs_sched` starts no other job meanwhile, however short.",
    causes: [
      '`help_starving_jobs` is on in `sched_config`, as it is by default, and a job has waited longer than `max_starve`. Turn it off or raise that time, and restart the scheduler.',
      'The starving job can never run, as when it needs a node that is down. Delete or hold it.',
    ],
    next: ['grep starv $PBS_HOME/sched_priv/sched_config', 'qstat -s'],
    source: 'OpenPBS 19.1 scheduler/fifo.c; Torque scheduler.cc/samples/fifo/config.h, check.c',
  },

  'waiting.strict-fifo': {
    printedBy: 'scheduler',
    wordings: { torque: ['Strict fifo order'] },
    level: 'info',
    meaning: 'An earlier job cannot start, and no job may overtake it.',
    causes: [
      "`strict_fifo` is on in `sched_config`. The first queued job's comment says what all are waiting for.",
    ],
    next: ['qstat -s'],
    source: 'Torque scheduler.cc/samples/fifo/config.h',
  },

  'waiting.queue-ignored': {
    printedBy: 'scheduler',
    wordings: { torque: ['Queue is configured to be ignored'] },
    level: 'info',
    meaning: '`pbs_sched` starts no job of this queue.',
    causes: ['`ignore_queue` in `sched_config` names it.'],
    source: 'Torque scheduler.cc/samples/fifo/config.h, check.c',
  },

  'waiting.interferes-with-reservation': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Job would interfere with a confirmed reservation',
        'Job would interfere with a reservation',
      ],
    },
    level: 'info',
    meaning: 'The job would still be running when a reservation takes its nodes.',
    causes: [
      'Its walltime reaches into the reservation, often one for maintenance: a shorter one would start.',
    ],
    next: ['pbs_rstat'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.dedicated-time': {
    printedBy: 'scheduler',
    wordings: {
      both: ['Dedicated time conflict', 'would not finish before dedicated time'],
      pbs: ['would cross dedicated time boundary'],
      torque: ['would cross dedicated time boundry'],
    },
    level: 'info',
    meaning:
      "Dedicated time keeps the job from starting. It is on now, or the job's walltime reaches into it.",
    causes: [
      'Maintenance is planned in `sched_priv/dedicated_time`.',
      'A date in that file is wrong.',
    ],
    next: ['cat $PBS_HOME/sched_priv/dedicated_time'],
    source: 'OpenPBS scheduler/job_info.cpp; Torque scheduler.cc/samples/fifo/config.h',
  },

  'waiting.prime-time': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Job will run in primetime only',
        'Job will run in nonprimetime only',
        'Job will cross into',
        'Job only runs in primetime',
        'Job only runs in nonprimetime',
        'Job would cross into',
      ],
    },
    level: 'info',
    meaning: "The job's queue runs only in prime time, or only outside it.",
    causes: [
      "The queue's name starts with `primetime_prefix` or `nonprimetime_prefix`, and `sched_priv/holidays` sets the hours.",
      'That file is out of date, so it is always prime time.',
    ],
    next: ['cat $PBS_HOME/sched_priv/holidays'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.run-count-limit': {
    printedBy: 'scheduler',
    wordings: {
      both: [
        'job limit has been reached',
        'job limit reached',
        'Group has reached server running',
        'Group has reached queue running',
        'has reached queue {queue} running limit',
      ],
      pbs: [
        'Project has reached server running',
        "'s running limit",
        'Node has reached {whose} run limit',
      ],
    },
    level: 'info',
    meaning: 'A limit on the number of running jobs is reached. The job starts when another ends.',
    causes: [
      '`max_run` or `max_running` on the queue or server limits the user, group, project or everyone.',
    ],
    next: ['qstat -Qf; qstat -Bf'],
    source: 'OpenPBS scheduler/job_info.cpp; Torque scheduler.cc/samples/fifo/config.h',
    samples: ['has reached queue workq running limit', 'Node has reached user run limit'],
  },

  'waiting.run-resource-limit': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ["'s limit on resource {resource} in", 'would exceed overall limit on resource'],
    },
    level: 'info',
    meaning:
      'Starting the job would take its user, group or project over a limit on a resource. The limit is `max_run_res`, or `max_queued_res` if `qsub` says this.',
    causes: [
      'Their other jobs use up the allowance, and it must wait for them.',
      'The job alone is over the limit, and will never run.',
    ],
    next: ['qstat -Qf; qstat -Bf'],
    source: 'OpenPBS scheduler/job_info.cpp',
    samples: ["'s limit on resource ncpus in"],
  },

  'waiting.subjob-limit': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ['Number of concurrent running subjobs limit reached'],
      torque: ['Array slot limit is'],
    },
    level: 'info',
    meaning: 'As many subjobs run as the array allows at once.',
    causes: ['Its owner set that with `%N` after the range; the rest start as these end.'],
    source: 'OpenPBS scheduler/job_info.cpp; Torque server/req_runjob.c',
  },

  'waiting.no-fairshare': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Job has zero shares for fairshare', 'is under job_sort_formula threshold'] },
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'The job has no share or priority, so the scheduler will not run it.',
    causes: [
      'Its owner is not in `sched_priv/resource_group`, and `fairshare_enforce_no_shares` is on.',
      'Its formula value is at or under `job_sort_formula_threshold`.',
    ],
    next: ['pbsfs'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.cannot-preempt': {
    printedBy: 'scheduler',
    wordings: { pbs: ["Can't preempt enough work to run job"] },
    level: 'info',
    meaning: 'The job may preempt, but the jobs that it could displace would not free enough.',
    causes: ['The others have the same or higher priority, or cannot be suspended or requeued.'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.not-execution-queue': {
    printedBy: 'scheduler',
    wordings: ['Queue not an execution queue'],
    level: 'warning',
    family: 'job-cannot-run',
    meaning: 'The job sits in a routing queue, from which nothing runs.',
    causes: ['Every destination is full or disabled, or the routing queue is not started.'],
    next: ['qstat -Qf'],
    source: 'OpenPBS scheduler/job_info.cpp; Torque scheduler.cc/samples/fifo/config.h',
  },

  'waiting.provisioning-impossible': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Cannot provision,',
        'provisioning failed to start',
        'Job failed to start provisioning',
        'Provision hook script not found',
      ],
    },
    level: 'warning',
    family: 'job-cannot-run',
    meaning:
      'The job asks for an operating environment (`aoe` or `eoe`) that cannot be provisioned.',
    causes: [
      'No node offers it, or `provision_enable` is off.',
      'The provisioning hook is missing or fails.',
    ],
    next: ["qmgr -c 'list hook'"],
    source: 'OpenPBS scheduler/job_info.cpp, server/req_runjob.c, lib/Liblog/pbs_messages.c',
  },
} satisfies Messages;
