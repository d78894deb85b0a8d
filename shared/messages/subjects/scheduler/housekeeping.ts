import type { Messages } from '../../message';

/** Torque's own scheduler, and the files and records that a scheduler reads. */
export const HOUSEKEEPING_MESSAGES = {
  'waiting.fifo-lacks-resource': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ['No free nodes available', 'Insufficient host-level resources'],
      torque: [
        'Not enough memory available',
        'Not enough cpus available',
        'Not enough nodes available',
      ],
    },
    level: 'info',
    isEffect: true,
    needs: 'frame',
    meaning: 'Too little is free for the job at the moment, so it waits.',
    causes: [
      'Other jobs are using it.',
      'The nodes are down or offline, or none has that much, and then it will never run.',
    ],
    next: ['pbsnodes -a'],
    source: 'Torque scheduler.cc/samples/fifo/globals.c; OpenPBS scheduler/node_info.cpp',
  },

  'waiting.fifo-deleted': {
    printedBy: 'scheduler',
    wordings: { torque: ['Job Deleted because it would never run'] },
    level: 'info',
    family: 'job-cannot-run',
    meaning:
      "Torque's own scheduler deleted the job, since it asks for more than the server could ever give.",
    causes: ['Its memory, CPUs or nodes exceed `resources_available` or `resources_max`.'],
    next: ['qstat -Bf'],
    source: 'Torque scheduler.cc/samples/fifo/fifo.c',
  },

  'waiting.fifo-start-refused': {
    printedBy: 'scheduler',
    wordings: { torque: ['Not Running - PBS Error:'] },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning: 'The scheduler chose the job, and the server or the MoM refused to start it.',
    causes: [
      "The node's MoM is unreachable, or rejected the job.",
      'No node has the free slots or properties that it asks for.',
    ],
    next: ['tracejob JOB'],
    source: 'Torque scheduler.cc/samples/fifo/fifo.c',
  },

  'waiting.fifo-cycle-too-long': {
    printedBy: 'scheduler',
    wordings: { torque: ['scheduling iteration took too long'] },
    level: 'warning',
    meaning: 'A cycle of `pbs_sched` outlasted its alarm, and it restarts itself.',
    causes: ['A node that is hung does not answer its queries.', 'Very many jobs wait.'],
    next: ['pbsnodes -l'],
    source: 'Torque scheduler.cc/pbs_sched.c',
  },

  'waiting.fifo-mom-silent': {
    printedBy: 'scheduler',
    wordings: { torque: ['Can not open connection to mom'] },
    level: 'warning',
    meaning: "The scheduler cannot ask a node's MoM for its load, so it does not use that node.",
    causes: ["The MoM is down, or does not trust the scheduler's host."],
    next: ['pbsnodes -l'],
    source: 'Torque scheduler.cc/samples/fifo/node_info.c',
  },

  'waiting.node-load-too-high': {
    printedBy: 'scheduler',
    wordings: { torque: ['Node Rejected, Load too high', 'timesharing nodes are too loaded'] },
    level: 'info',
    meaning: "The node's load is over its `max_load`, so it gets no job.",
    causes: ['Processes run there outside the batch system.'],
    next: ['uptime  # on the node'],
    source: 'Torque scheduler.cc/samples/fifo/node_info.c',
  },

  'waiting.no-partition-nodes': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'No nodes found in partitions serviced by scheduler',
        'Scheduler does not contain a partition',
      ],
    },
    level: 'warning',
    family: 'job-cannot-run',
    meaning: 'The scheduler has no nodes to schedule.',
    causes: ['No node has been created yet.', 'Its `partition` is unset, or no node is in it.'],
    next: ["qmgr -c 'list sched'"],
    source: 'OpenPBS scheduler/node_info.cpp, scheduler/server_info.cpp',
  },

  'waiting.holidays-file': {
    printedBy: 'scheduler',
    wordings: { pbs: ['cannot open holidays file', 'The holiday file is out of date'] },
    level: 'info',
    isOrdinary: true,
    meaning:
      'The holidays file is missing or out of date, so it is always prime time. That matters only where policy differs by the time of day.',
    source: 'OpenPBS scheduler/prime.cpp, scheduler/fifo.cpp',
  },

  'waiting.fairshare-file': {
    printedBy: 'scheduler',
    wordings: {
      both: ['resource group file error', 'resgroup: error on line'],
      pbs: ['Invalid usage file header', 'entity {name} is not unique'],
    },
    level: 'warning',
    meaning:
      'The scheduler cannot read its fairshare tree or usage, so fairshare is not in force as meant.',
    causes: [
      '`sched_priv/resource_group` has a bad or repeated line.',
      'The usage file is damaged.',
    ],
    next: ['pbsfs'],
    source: 'OpenPBS scheduler/fairshare.cpp; Torque scheduler.cc/samples/fifo/fairshare.c',
    samples: ['entity x is not unique'],
  },

  'waiting.job-not-updated': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Failed to update job attributes', 'Failed to update estimated attrs'] },
    level: 'warning',
    isEffect: true,
    isOrdinary: true,
    meaning: "The scheduler could not write a job's comment or start time.",
    causes: [
      'The job had ended meanwhile, which is harmless.',
      'The connection to the server was lost.',
    ],
    source: 'OpenPBS scheduler/sched_ifl_wrappers.cpp, scheduler/fifo.cpp',
  },

  'waiting.internal-scheduling-error': {
    printedBy: 'scheduler',
    wordings: {
      both: ['Internal Scheduling Error'],
      torque: ['An internal scheduling error has occured'],
      pbs: [
        'A scheduling error has occurred',
        'Leaving scheduling cycle because of an internal error',
        'Invalid Job/Resv',
        'Exechost contains a node that does not exist',
        'Select spec and exec_vnode/resv_nodes can not be mapped',
      ],
    },
    level: 'warning',
    meaning: 'The scheduler cannot make sense of a job or a reservation, and skips it.',
    causes: [
      'It names a node, queue or resource that has been deleted.',
      'Its `select` is malformed, as after a hook or `qalter` changed it.',
    ],
    next: ['qstat -f JOB'],
    source:
      'OpenPBS scheduler/job_info.cpp, scheduler/fifo.cpp, scheduler/node_info.cpp; Torque scheduler.cc/samples/fifo/config.h',
  },

  'waiting.reservation-degraded': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Reservation Failed to Reconfirm',
        'Reservation is in an invalid state',
        'Reservation alter denied',
        'Reservation is in degraded mode',
      ],
    },
    level: 'warning',
    meaning: 'A reservation has lost nodes, or cannot get the ones that it now needs.',
    causes: ['Some of its nodes are down or offline, and no others are free for that time.'],
    next: ['pbs_rstat -f'],
    source: 'OpenPBS scheduler/resv_info.cpp, server/req_rescq.c',
  },

  'waiting.specified-missing': {
    printedBy: 'scheduler',
    wordings: ['Specified {what} does not exist'],
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'The job names a host or vnode that the server does not have.',
    causes: [
      'The name after `host=` or `vnode=` is misspelt, or is the full name where the short one is known.',
    ],
    next: ['pbsnodes -av'],
    source: 'OpenPBS modules/python/pbs/v1/_svr_types.py; Torque configure.ac',
    samples: ['Specified x does not exist'],
  },
} satisfies Messages;
