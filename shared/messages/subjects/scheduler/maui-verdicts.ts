import type { Messages } from '../../message';

/** What Maui and Moab say of a job that waits. */
export const MAUI_VERDICTS_MESSAGES = {
  'maui.too-few-processors': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'procs do not meet requirements : {found} of {needed} procs found',
        'insufficient idle procs',
        'insufficient idle nodes available',
        'inadequate tasks located for job',
        'inadequate nodes located for job',
        'inadequate procs',
      ],
    },
    level: 'info',
    meaning:
      'Too few idle processors suit the job, so it waits. The scheduler counts only those on nodes that have its `ppn`, memory, features and class free.',
    causes: [
      "The idle CPUs are scattered, fewer on each node than the job's `ppn`.",
      "The nodes are busy, reserved for other jobs, down, or lack memory or a feature: `checkjob -v` gives each node's reason.",
      'If no node has that many CPUs, it can never run.',
    ],
    next: ['checkjob -v JOB', 'showres'],
    source: 'Maui server/UserI.c, moab/MJob.c',
    samples: ['procs do not meet requirements : 304 of 320 procs found'],
  },

  'maui.never-available': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'resources not available at any time',
        'insufficient total procs',
        'exceeds available partition procs',
        'exceeds partition configured procs',
        'Reason: NoResources',
        'hold reason: NoResources',
        ':NoResources',
        "cannot create reservation for job '{job}'",
        'for partition {partition} (NodeCount)',
      ],
    },
    level: 'info',
    family: 'job-cannot-run',
    meaning:
      'No set of nodes can ever hold the request, so the scheduler finds no time at which to reserve them, and defers or holds the job.',
    causes: [
      'It asks for more processors, memory or GPUs on a node than any has, or for more nodes than exist. A node has only as many processors as its `np`.',
      'No node has the feature or class that it needs.',
      'The nodes that would fit are down, or under a standing reservation.',
    ],
    next: ['checkjob -v JOB'],
    source:
      'Maui server/UserI.c, moab/MPolicy.c, moab/MConst.c, moab/MJob.c; Moab, as public reports quote it',
    samples: [
      "cannot create reservation for job '12.head01'",
      'cannot select job 7 for partition DEFAULT (NodeCount)',
    ],
  },

  'maui.start-failed': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'Reason: RMFailure',
        'hold reason: RMFailure',
        ':RMFailure',
        'RM failure, rc:',
        'has failed to start {count} times',
        'failed start attempts',
        'through resource manager',
        'hold reason: RMReject',
      ],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning:
      'The resource manager, Torque, failed to start the job when the scheduler told it to. The scheduler then defers the job, and after `DEFERCOUNT` tries puts a batch hold on it.',
    causes: [
      'The MoM of the chosen node is hung or refuses the job.',
      'The server has no free slot there.',
      'A prologue failed, or the user is unknown on the node.',
    ],
    next: ['checkjob -v JOB', 'tracejob JOB'],
    source: 'Maui moab/MConst.c, mcom/MS3I.c, server/UserI.c, moab/MJob.c',
    samples: ['has failed to start 3 times'],
  },

  'maui.no-funds': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'CannotDebitAccount',
        'BankFailure',
        'Insufficient funds',
        'insufficient funds',
        'Insufficient balance',
        'cannot debit job account',
        'cannot reserve allocation for job',
      ],
    },
    level: 'info',
    family: 'job-cannot-run',
    needs: 'context',
    meaning: 'The allocation manager (Gold or MAM) would not charge the job, so it is held.',
    causes: [
      'The account or project has run out of funds: its balance does not cover processors times walltime.',
      'The allocation has expired, or the user is not a member of it.',
      'The allocation manager is down.',
    ],
    next: ['checkjob -v JOB', 'mam-balance'],
    source: 'Maui moab/MConst.c, moab/MAM.c, moab/MJob.c; Moab, as public reports quote it',
  },

  'maui.usage-limit': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'violates active SOFT {limit} limit',
        'violates idle HARD {limit} limit',
        'violates idle SOFT {limit} limit',
        'hold reason: PolicyViolation',
        ':PolicyViolation',
        'job violates active policy',
      ],
    },
    level: 'info',
    meaning:
      'A usage limit blocks the job. Its user, group or class already has as many jobs or processors, running or idle, as the policy allows; it becomes eligible when others start or end.',
    causes: [
      '`MAXJOB`, `MAXPROC`, `MAXPS` or `MAXIJOB` in `maui.cfg` or `moab.cfg` is reached.',
      'The job alone is over the limit, and will never run.',
    ],
    next: ['checkjob -v JOB', 'diagnose -q'],
    source: 'Maui moab/MJob.c, moab/MConst.c, moab/MQueue.c',
    samples: [
      'violates active SOFT MAXJOB limit',
      'violates idle HARD MAXJOB limit',
      'violates idle SOFT MAXJOB limit',
    ],
  },

  'maui.system-limit': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'SystemLimitsExceeded',
        'exceeds system proc/job limit',
        'job violates class configuration',
        'wclimit too high',
      ],
    },
    level: 'info',
    family: 'job-cannot-run',
    meaning: "The job is larger or longer than the scheduler's limit on any one job.",
    causes: ["It is over `SYSTEMMAXPROCPERJOB`, `SYSTEMMAXJOBWALLTIME` or the class's maximum."],
    next: ['checkjob -v JOB'],
    source: 'Maui moab/MConst.c, moab/MPolicy.c, moab/MRM.c, moab/MJob.c',
  },

  'maui.no-access': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'QOSAccess',
        'cannot request QOS',
        'required classes not configured',
        'classes not supported',
        'job has invalid partition mask',
        'class not enabled',
        'for partition {partition} (Class)',
        'for partition {partition} (PartitionAccess)',
      ],
    },
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'The job may not use the QOS, class or partition that it needs.',
    causes: [
      "Its user or group is not granted it in the scheduler's configuration.",
      'No node serves that queue, or the queue is not started.',
    ],
    next: ['checkjob -v JOB', 'diagnose -c'],
    source: 'Maui moab/MConst.c, moab/MJob.c, server/UserI.c, moab/MPolicy.c',
    samples: [
      'cannot select job 7 for partition DEFAULT (Class)',
      'cannot select job 7 for partition DEFAULT (PartitionAccess)',
    ],
  },

  'maui.held': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'job has hold in place',
        "non-idle state 'Hold'",
        "non-idle state 'Deferred'",
        'non-idle expected state',
        'cannot select job {job} for partition {partition} (job hold active)',
        'job hold active',
      ],
    },
    level: 'info',
    meaning: 'The job is on hold, so the scheduler does not consider it.',
    causes: [
      "Its owner or an admin held it, or it waits on a dependency or an array's slot limit.",
      'The scheduler deferred it after a failed start.',
      'The hold was released in Torque and the scheduler has not seen that.',
    ],
    next: ['checkjob -v JOB', 'qstat -f JOB'],
    source: 'Maui server/UserI.c, moab/MPolicy.c; Moab, as public reports quote it',
    samples: ['cannot select job 12.head01 for partition DEFAULT (job hold active)'],
  },

  'maui.dependency': {
    printedBy: 'maui',
    wordings: { torque: ['job cannot run (dependency'] },
    level: 'info',
    needs: 'context',
    meaning: 'The job waits for another job, on which it depends.',
    causes: ['That job has not ended, or did not end as required.'],
    next: ['qstat -f JOB'],
    source: 'Maui server/UserI.c',
  },

  'maui.reserved': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'rejected : ReserveTime',
        'rejected: Reserved',
        'rejected: ReserveTime',
        '[ReserveTime :',
        'Rejection Summary:{...}[Reserved:',
      ],
    },
    level: 'info',
    meaning:
      'The nodes that would suit the job are reserved for other jobs. They stay idle until those are due, and this job would not finish before then.',
    causes: [
      'A job of higher priority has a reservation on them: a shorter walltime would let this one backfill.',
      'A standing or maintenance reservation covers them.',
    ],
    next: ['showres -n', 'checkjob -v JOB'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
    samples: ['Node Rejection Summary: [Reserved: 4]'],
  },

  'maui.node-lacks': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'rejected : CPU',
        'rejected: CPU',
        'rejected : Memory',
        'rejected: Memory',
        'rejected : Swap',
        'rejected: Swap',
        'rejected : Disk',
        'rejected: Disk',
        '[CPU : ',
        '[Memory :',
        '[Swap :',
        '[Disk :',
        'Rejection Summary:{...}[CPU:',
        'Rejection Summary:{...}[Memory:',
      ],
    },
    level: 'info',
    meaning:
      'The nodes have too few free processors, or not enough free memory, swap or GPUs, for one task of the job.',
    causes: [
      'Other jobs have that resource dedicated, though CPUs may be idle.',
      "The job asks for more on a node than any has, perhaps by a queue's default. `pmem` counts for each task, and `vmem` counts against swap.",
    ],
    next: ['checkjob -v JOB', 'checknode NODE'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
    samples: ['Node Rejection Summary: [CPU: 4]', 'Node Rejection Summary: [Memory: 4]'],
  },

  'maui.node-unsuited': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'rejected : Features',
        'rejected: Features',
        'rejected : Class',
        'rejected: Class',
        'rejected : HostList',
        'rejected: HostList',
        'rejected : Partition',
        'rejected: Partition',
        '[Features :',
        '[Class :',
        '[HostList :',
        '[Partition :',
        'Rejection Summary:{...}[Features:',
        'Rejection Summary:{...}[Class:',
      ],
    },
    level: 'info',
    isEffect: true,
    meaning:
      'The nodes lack a feature that the job asks for, or are outside its class, partition or host list.',
    causes: [
      'That is as it should be for some nodes; if it is so for all, a property in `nodes=` is misspelt or the queue has no nodes.',
    ],
    next: ['checkjob -v JOB', 'pbsnodes -a'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
    samples: ['Node Rejection Summary: [Features: 4]', 'Node Rejection Summary: [Class: 4]'],
  },

  'maui.node-state': {
    printedBy: 'maui',
    wordings: {
      torque: ['rejected : State', 'rejected: State', '[State :', 'Rejection Summary:{...}[State:'],
    },
    level: 'info',
    isEffect: true,
    meaning: 'The nodes are busy, drained or down, so the job cannot use them now.',
    causes: [
      'Other jobs fill them.',
      'They are offline in Torque, or their load is over the limit.',
    ],
    next: ['checkjob -v JOB', 'pbsnodes -l'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
    samples: ['Node Rejection Summary: [State: 4]'],
  },

  'maui.no-start-time': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'cannot determine start time for job',
        'cannot determine earliest start time for job',
        'cannot find earliest start time for job',
      ],
    },
    level: 'info',
    isEffect: true,
    isOrdinary: true,
    meaning: 'The scheduler cannot tell when the job would start.',
    causes: ['The job is blocked or held.', 'No nodes can ever hold it.'],
    next: ['checkjob -v JOB'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
  },
} satisfies Messages;
