import type { Messages } from '../../message';

/** A queue will not take the job. */
export const QUEUES_MESSAGES = {
  'submit.unknown-queue': {
    printedBy: 'client',
    wordings: {
      both: ['Unknown queue', 'queue {queue} does not exist'],
      torque: ['requested queue not found'],
    },
    level: 'info',
    family: 'submission-refused',
    needs: 'frame',
    meaning: 'The queue does not exist on this server. The job was not submitted.',
    causes: [
      "The name after `-q` or `#PBS -q` is misspelt, or was copied from another site's script.",
      'A workflow tool has a default queue name of its own.',
      'The queue was deleted or renamed.',
    ],
    next: ['qstat -Q'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, modules/python/pbs/v1/_svr_types.py; Torque include/pbs_error_db.h, server/req_quejob.c, configure.ac',
    samples: ['queue workq does not exist'],
  },

  'submit.no-default-queue': {
    printedBy: 'client',
    wordings: ['No default queue specified'],
    level: 'warning',
    family: 'submission-refused',
    meaning: 'The server has no default queue. A job that names none has nowhere to go.',
    causes: [
      '`default_queue` was never set on a new server, or was lost when the server was created anew.',
      'The site wants every job to name its queue with `-q`.',
    ],
    next: ['qstat -Q'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'submit.queue-not-enabled': {
    printedBy: 'client',
    wordings: { both: ['Queue is not enabled'], torque: ['Queue is currently not available'] },
    level: 'warning',
    family: 'submission-refused',
    meaning: 'The queue is disabled and takes no new jobs. Those in it stay.',
    causes: [
      'An admin ran `qdisable`, as before maintenance.',
      'The queue is new, and `enabled = True` was never set.',
      "It is a reservation's queue, and the reservation is not confirmed.",
    ],
    next: ['qstat -Q'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'submit.queue-access-denied': {
    printedBy: 'client',
    wordings: { both: ['Access to queue is denied'], torque: ['queue accepts only routed jobs'] },
    level: 'info',
    family: 'submission-refused',
    meaning: 'The queue does not admit this user directly.',
    causes: [
      'The queue has `from_route_only`, so jobs must be sent to its routing queue.',
      'The user, group or host is not on its access list (`acl_users`, `acl_groups`, `acl_hosts`).',
    ],
    next: ['qstat -Qf'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h, server/svr_jobfunc.c',
  },

  'submit.queue-group-acl': {
    printedBy: 'client',
    wordings: { torque: ['group ACL is not satisfied', 'both user and group ACL rejected'] },
    level: 'info',
    family: 'submission-refused',
    meaning: "The user is in no group on the queue's access list, `acl_groups`.",
    causes: [
      'The queue is reserved for other groups.',
      'The user is a member only by a secondary group, which Torque ignores unless `acl_group_sloppy` is set or the job has `-W group_list`.',
      "The server's host does not know of the membership yet.",
    ],
    next: ['qstat -Qf', 'id USER'],
    source: 'Torque server/svr_jobfunc.c',
  },

  'submit.queue-user-acl': {
    printedBy: 'client',
    wordings: {
      torque: [
        'user ACL rejected the submitting user',
        'host ACL rejected the submitting host',
        'site_acl_check() failed',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning: "The user or the submitting host is not on the queue's access list.",
    causes: [
      '`acl_users` or `acl_hosts` reserves the queue for others.',
      'The list spells the host differently from the name that the server resolves.',
    ],
    next: ['qstat -Qf'],
    source: 'Torque server/svr_jobfunc.c',
  },

  'submit.queue-disallows-type': {
    printedBy: 'client',
    wordings: {
      torque: [
        'job is not allowed for queue',
        'jobs are allowed for queue',
        'jobs are not allowed for queue',
        'arrays are not allowed for queue',
        'Queue does not allow {kind}',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'The queue does not take this type of job. Its `disallowed_types` excludes interactive, batch, array or rerunnable jobs.',
    causes: ['The site keeps another queue for that type.'],
    next: ['qstat -Qf'],
    source: 'Torque server/svr_jobfunc.c, include/pbs_error_db.h',
    samples: ['Queue does not allow batch'],
  },

  'submit.over-queue-limits': {
    printedBy: 'client',
    wordings: {
      both: ['Resource limit exceeds allowable'],
      pbs: ['Job violates queue and/or server resource limits'],
      torque: ['Job exceeds queue resource limits', "Request doesn't meet minimum limit"],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      "The request is outside the queue's limits. It asks for more than `resources_max` allows, or less than `resources_min`, on the queue or the server.",
    causes: [
      'The walltime, CPUs, memory or node count is too large for this queue.',
      "In PBS, a default counts too: the job leaves out a resource, most often `walltime`, and the server's or the queue's default breaks the limit.",
      'No queue was named, and the default one is small.',
      "The request is below the queue's minimum, or lacks a resource that the queue demands, such as a GPU.",
    ],
    next: ['qstat -Qf'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'submit.queue-max-requirement': {
    printedBy: 'client',
    wordings: {
      torque: [
        'cannot satisfy {where} max {resource} requirement',
        'cannot satisfy {where} min {resource} requirement',
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      "The job asks for more of a resource than the queue's maximum allows, or less than its minimum. The limit is `resources_max` or `resources_min`.",
    causes: [
      'The request is too large for this queue: lower it, or choose another queue.',
      'No queue was named, and the default one is small.',
    ],
    next: ['qstat -q', 'qstat -Qf'],
    source: 'Torque server/svr_jobfunc.c',
    samples: [
      'cannot satisfy queue max ncpus requirement',
      'cannot satisfy queue min ncpus requirement',
    ],
  },

  'submit.no-feasible-nodes': {
    printedBy: 'client',
    wordings: { torque: ['cannot locate feasible nodes', 'Cannot locate feasible nodes'] },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'No set of nodes can ever satisfy the request. Torque holds `nodes=` against its nodes file when the job is submitted.',
    causes: [
      "`ppn` is more than any node's `np`, or more nodes are asked for than exist.",
      'No node has the requested feature, property, host name or GPUs.',
      '`server_priv/nodes` is empty, or gives no `np`, so that each node has one slot.',
      '`nodes=N` is meant as N CPUs, which needs `resources_available.nodect` on the server.',
      'It asks for sockets, NUMA nodes or cores in a layout that no node has reported.',
    ],
    next: ['pbsnodes -a'],
    source: 'Torque server/svr_jobfunc.c',
  },

  'submit.too-many-queued': {
    printedBy: 'client',
    wordings: {
      both: ['Maximum number of jobs already in'],
      pbs: [
        'Maximum number of jobs for {entity} {} already in',
        "Maximum number of jobs in 'Q' state",
      ],
      torque: [
        'number of jobs in queue exceeds the queue limit',
        "number of current user's jobs exceeds the queue limit",
      ],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'Too many jobs are queued already. A limit on the number of queued jobs is reached: `max_queued` or `queued_jobs_threshold` in PBS, `max_queuable` or `max_user_queuable` in Torque.',
    causes: [
      'A workflow submits faster than its jobs finish: it must wait, or submit fewer jobs at once.',
      'Each subjob of an array counts as a job.',
    ],
    next: ['qstat -Qf', 'qstat -Bf'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h, server/svr_jobfunc.c',
    samples: ['Maximum number of jobs for user x already in'],
  },

  'submit.queued-job-limit': {
    printedBy: 'client',
    wordings: { pbs: ["would exceed queue {queue}'s per-", "would exceed complex's per-"] },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'The user, group or project already has as many jobs queued as the limit allows. The limit is `max_queued` or `queued_jobs_threshold`. A queue called "generic" here is no queue: it stands for `PBS_GENERIC`, the limit on everyone.',
    causes: [
      'Too many jobs were submitted at once: wait until some start or finish.',
      'Held jobs and each subjob of an array count too.',
    ],
    next: ['qstat -Qf', 'qstat -Bf'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
    samples: ["would exceed queue workq's per-"],
  },

  'submit.queued-resource-limit': {
    printedBy: 'client',
    wordings: {
      pbs: ['would exceed limit on resource', 'would exceed per-{entity} limit on resource'],
    },
    level: 'info',
    family: 'submission-refused',
    meaning:
      'The queued jobs together would ask for more of a resource than the limit allows. The limit is `max_queued_res` or `queued_jobs_threshold_res`.',
    causes: [
      "The user's other jobs use up the allowance: wait until some finish.",
      'This one job is larger than the whole limit.',
    ],
    next: ['qstat -Qf', 'qstat -Bf'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c, scheduler/job_info.cpp',
    samples: ['would exceed per-user limit on resource'],
  },
} satisfies Messages;
