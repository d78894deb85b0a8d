import type { Messages } from '../../message';

/** The server refuses a change of its configuration, or a reservation. */
export const ADMINISTRATION_MESSAGES = {
  'client.object-exists': {
    printedBy: 'client',
    wordings: {
      both: ['Node name already exists', 'Queue already exists'],
      pbs: ['already registered, try another name', 'Scheduler already exists'],
    },
    level: 'info',
    meaning: 'An object of that name exists already.',
    causes: [
      'A set-up script was run twice, which does no harm.',
      'The nodes file lists the node twice.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c, server/hook_func.c; Torque include/pbs_error_db.h',
  },

  'client.object-busy': {
    printedBy: 'client',
    wordings: {
      pbs: ['Cannot delete busy object', 'Resource busy on', 'Reservation not empty'],
      torque: ['Cannot delete busy queue'],
    },
    level: 'info',
    meaning: 'The object is in use, so the server refused to delete or change it.',
    causes: [
      'Jobs or reservations are still in the queue or on the node; finished jobs in the history count too.',
      'A node, queue or job still has the resource set.',
    ],
    next: ['qstat -a'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, server/req_manager.c; Torque include/pbs_error_db.h',
  },

  'client.queue-incomplete': {
    printedBy: 'client',
    wordings: {
      both: ['Cannot enable queue, incomplete definition'],
      pbs: ['Queue type must be set', 'queue type must be set for queue'],
    },
    level: 'info',
    meaning: 'The queue is not fully defined.',
    causes: ['`queue_type` is not set.', 'A routing queue has no `route_destinations`.'],
    next: ['qstat -Qf'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, server/svr_jobfunc.c; Torque include/pbs_error_db.h',
  },

  'client.attribute-read-only': {
    printedBy: 'client',
    wordings: {
      both: ['Cannot set attribute, read only or insufficient permission'],
      torque: ['cannot be altered after submission'],
    },
    level: 'info',
    meaning: 'This user may not set that attribute, or nobody may.',
    causes: [
      "Only a manager may set it, or raise a running job's limits.",
      'The server keeps it itself, and it came from a replayed listing.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.attribute-undefined': {
    printedBy: 'client',
    wordings: {
      both: [
        'Undefined attribute',
        'Unknown node-attribute',
        'qmgr: Syntax error',
        'qmgr: Illegal operation',
        'qmgr: Illegal object type',
      ],
      torque: ['presence of an unknown attribute'],
    },
    level: 'info',
    meaning: 'The server does not know the attribute, or `qmgr` cannot parse the command.',
    causes: [
      'The attribute belongs to the other PBS or to another version.',
      'It is misspelt, or a value with commas or spaces lacks its quotes.',
    ],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, cmds/qmgr.c; Torque include/pbs_error_db.h, server/svr_jobfunc.c, cmds/qmgr.c',
  },

  'client.limit-styles-mixed': {
    printedBy: 'client',
    wordings: { pbs: ['Cannot mix old and new style queue/run limit'] },
    level: 'info',
    meaning: 'The old and the new style of limit cannot be used together.',
    causes: [
      '`max_user_run` or `max_running` is set somewhere, and must be unset before `max_run` or `max_queued` is used.',
    ],
    next: ["qmgr -c 'print server'"],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'client.hooks-need-root': {
    printedBy: 'client',
    wordings: { pbs: ['is unauthorized to access hooks data from server'] },
    level: 'info',
    meaning: "Only root on the server's own host may see or change hooks.",
    causes: [
      '`qmgr` was run by a manager who is not root, or from another host.',
      "The server's host resolves to another name than `PBS_SERVER`.",
    ],
    source: 'OpenPBS server/process_request.c',
  },

  'client.bad-formula': {
    printedBy: 'client',
    wordings: {
      pbs: [
        'Invalid Formula Format',
        'Formula contains invalid keyword',
        'Formula contains a resource of an invalid type',
      ],
    },
    level: 'info',
    meaning: 'The `job_sort_formula` is not accepted.',
    causes: [
      'It names a resource that does not exist or is not numeric.',
      'It is not a valid Python expression.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'client.bad-reservation-time': {
    printedBy: 'client',
    wordings: {
      pbs: [
        'Bad time specification(s)',
        'too late for reservation',
        'Reservation needs walltime',
        'Undefined iCalendar syntax',
        'a valid PBS_TZID timezone',
        'Unrecognized PBS_TZID',
      ],
    },
    level: 'info',
    meaning: "The reservation's times are not accepted.",
    causes: [
      'The start is in the past, or the end is not after it.',
      'A standing reservation needs `COUNT` or `UNTIL`, and a valid zone in `PBS_TZID`.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c, cmds/pbs_rsub.c',
  },

  'client.reservation-denied': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Reservation denied',
        'PBS Failed to confirm resv',
        'not authorized to make reservations',
        'not authorized to submit reservations',
      ],
    },
    level: 'info',
    meaning: 'The reservation was not confirmed.',
    causes: [
      'Running jobs or other reservations take the nodes at that time; a job with no walltime counts as never ending.',
      '`resv_enable` is off, or an `acl_resv_` list excludes the user.',
    ],
    next: ['pbs_rstat -f'],
    source: 'OpenPBS server/req_rescq.c, cmds/pbs_rsub.c, lib/Liblog/pbs_messages.c',
  },

  'client.scheduler-not-contacted': {
    printedBy: 'server',
    wordings: {
      both: ['Could not contact Scheduler'],
      pbs: [
        'Unable to reach scheduler associated with',
        'Unable to find scheduler associated with partition',
      ],
    },
    level: 'error',
    meaning: 'The server cannot reach a scheduler, so no job starts.',
    causes: [
      '`pbs_sched` or Maui is not running.',
      "The scheduler's host name or port is wrong, the name resolves to loopback, or a firewall blocks port 15004.",
      "No scheduler serves the queue's partition.",
    ],
    next: ['ps -C pbs_sched,maui,moab -o pid,etime,args'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, server/req_jobobit.c, server/node_manager.c; Torque lib/Liblog/pbs_messages.c',
  },

  'client.command-missing': {
    printedBy: 'job',
    wordings: [
      'qsub: command not found',
      'qstat: command not found',
      'qmgr: command not found',
      'pbsnodes: command not found',
      'qnodes: command not found',
      'qdel: command not found',
      "Command 'qsub' not found",
      "Command 'qstat' not found",
      "Command 'qmgr' not found",
      "Command 'pbsnodes' not found",
      'qsub: not found',
      'qstat: not found',
      'qmgr: not found',
      'qterm: not found',
      'qterm: command not found',
      'pbsnodes: not found',
      'Cannot run program "qsub"',
      "No such file or directory: 'qsub'",
      "No such file or directory: 'qstat'",
    ],
    level: 'warning',
    meaning: 'The PBS commands are not on the `PATH` here.',
    causes: [
      'The shell is not a login shell, as under `ssh`, `sudo` or a service, so `/etc/profile.d/pbs.sh` was not read.',
      "The installation's `bin` folder was never added to the `PATH`.",
      'The client is not installed on this compute node or in this container.',
      'The cluster runs another scheduler.',
    ],
    next: ['ls /opt/pbs/bin/qstat /usr/local/bin/qstat'],
    source: "bash, and Debian's command-not-found",
  },

  'client.tracejob-found-nothing': {
    printedBy: 'client',
    wordings: { pbs: ["Couldn't find Job Id"] },
    level: 'info',
    meaning: '`tracejob` found no line of that job.',
    causes: [
      "It reads only today's logs unless given `-n DAYS`.",
      "It reads only this host's logs, and some only as root.",
    ],
    next: ['tracejob -n 30 JOB'],
    source: 'OpenPBS tools/tracejob.c',
  },
} satisfies Messages;
