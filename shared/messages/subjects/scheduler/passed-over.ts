import type { Messages } from '../../message';

/** What a scheduler logs when it cannot read a job, its own settings or the server. */
export const PASSED_OVER_MESSAGES = {
  'waiting.job-unreadable': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Job is invalid - ignoring for this cycle',
        'Bad requested resource data',
        'invalid chunk in select',
        'invalid placement spec',
      ],
    },
    level: 'warning',
    family: 'job-cannot-run',
    meaning:
      "The scheduler cannot make sense of the job's request, and passes over it in every cycle.",
    causes: [
      'A hook or `qalter` left a malformed `select` or `place`, or a resource that the job uses was deleted.',
    ],
    next: ['qstat -f JOB'],
    source: 'OpenPBS scheduler/job_info.cpp',
  },

  'waiting.formula-error': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Formula evaluation for job had an error',
        'Can not open file to read job_sort_formula',
        'sorting resource {name} is not a valid resource',
      ],
    },
    level: 'warning',
    meaning: 'The scheduler could not work out the order of jobs as it was told to.',
    causes: [
      '`job_sort_formula` divides by a resource that the job lacks, or a sort key names an unknown resource.',
    ],
    next: ["qmgr -c 'list server job_sort_formula'"],
    source: 'OpenPBS scheduler/job_info.cpp, scheduler/server_info.cpp, scheduler/resource.cpp',
    samples: ['sorting resource x is not a valid resource'],
  },

  'waiting.peer-unreachable': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Can not connect to peer', 'Invalid peer queue'] },
    level: 'warning',
    meaning: "The scheduler cannot pull jobs from another server's queue.",
    causes: [
      'That server is down or does not have this scheduler as a manager, or the `peer_queue` line is wrong.',
    ],
    next: ['grep peer_queue $PBS_HOME/sched_priv/sched_config'],
    source: 'OpenPBS scheduler/queue_info.cpp, scheduler/parse.cpp',
  },

  'waiting.scheduler-query-failed': {
    printedBy: 'scheduler',
    wordings: {
      both: ['pbs_selstat failed', 'Error getting nodes', 'Statque failed'],
      pbs: ['pbs_statresv failed', 'pbs_statrsc failed', 'write to scheduler failed'],
    },
    level: 'error',
    meaning:
      'The scheduler and the server lost touch in the middle of a cycle, so that cycle started no jobs.',
    causes: ['One of the two was restarted, or has crashed.'],
    next: ["pgrep -a 'pbs_(server|sched)'"],
    source:
      'OpenPBS scheduler/job_info.cpp, scheduler/node_info.cpp, scheduler/queue_info.cpp, scheduler/resv_info.cpp, scheduler/resource.cpp, server/run_sched.c; Torque scheduler.cc/samples/umn_cluster/getjobs.c, scheduler.cc/samples/fifo/node_info.c, scheduler.cc/samples/fifo/queue_info.c',
  },

  'maui.multiple-requests': {
    printedBy: 'maui',
    wordings: { torque: ['multi-req PBS job submitted', 'multi-req PBS jobs not allowed'] },
    level: 'info',
    family: 'job-cannot-run',
    meaning: 'Maui holds the job, because its `nodes=` request has parts that are joined with `+`.',
    causes: ['`ENABLEMULTIREQJOBS TRUE` is missing from `maui.cfg`.'],
    source: 'Maui MPBSI.c',
  },

  'maui.job-too-large': {
    printedBy: 'maui',
    wordings: { torque: ['job size exceeds internal maximum job size'] },
    level: 'warning',
    family: 'job-cannot-run',
    meaning: 'The job has more tasks than this build of Maui can hold.',
    causes: ['The limit is `MAX_MTASK`, which is fixed when Maui is compiled.'],
    source: 'Maui MRM.c',
  },

  'maui.cannot-place-job': {
    printedBy: 'maui',
    wordings: { torque: ['cannot set hostlist for job'] },
    level: 'error',
    family: 'job-fails-to-start',
    meaning: 'Maui chose nodes for the job, and the server refused to record them.',
    causes: ["The user that Maui runs as is not in the server's `managers` and `operators`."],
    next: ["qmgr -c 'list server managers'"],
    source: 'Maui UserI.c',
  },

  'maui.host-not-admin': {
    printedBy: 'client',
    wordings: { torque: ['cannot be executed from host'] },
    level: 'warning',
    meaning: 'Maui takes that command only from its admin hosts.',
    causes: ['`ADMINHOST` in `maui.cfg` does not list this host.'],
    source: 'Maui UserI.c',
  },

  'maui.configuration-unread': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'cannot load configuration file',
        'cannot locate configuration file',
        'cannot open configfile',
        "config line '{...}' cannot be processed",
      ],
    },
    level: 'warning',
    meaning: 'Maui could not read `maui.cfg`, or a line of it, and uses its defaults instead.',
    causes: [
      'The file is not in the folder that Maui was built for. Set `MAUIHOMEDIR`.',
      'A parameter is misspelt, or exists only in Moab.',
    ],
    next: ['showconfig'],
    source: 'Maui MSys.c, Server.c, mclient.c, UserI.c',
    samples: ["config line '7' cannot be processed"],
  },

  'maui.node-disk-full': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'disk space is full (',
        'is unusable (inadequate disk space',
        'swap space ({} MB) is low',
      ],
    },
    level: 'warning',
    meaning: 'Maui finds too little disk or swap on a node, and may start no jobs there.',
    causes: ['Earlier jobs left files in its scratch space, or processes that use its memory.'],
    next: ['checknode NODE'],
    source: 'Maui UserI.c, MPBSI.c',
    samples: ['swap space (7 MB) is low'],
  },

  'maui.no-checkpoint-yet': {
    printedBy: 'maui',
    wordings: { torque: ['cannot load checkpoint file', "maui.ck', errno: 2"] },
    level: 'harmless',
    meaning: 'Maui found no saved state, as at its first start, and begins without any.',
    source: 'Maui MCP.c, MFile.c',
  },

  'waiting.unlicensed': {
    printedBy: 'scheduler',
    wordings: { pbs: ['unable to obtain {count} cpu licenses'] },
    level: 'warning',
    meaning:
      "The job waits, since PBS Professional has too few licences for the job's CPUs or nodes.",
    causes: [
      'The licence server is down or unreachable, `pbs_license_info` is wrong, or the licence has expired.',
      'Other jobs hold all licences, or there are more nodes than they cover.',
    ],
    next: ['qstat -Bf | grep -i licen'],
    source: 'OpenPBS 19.1 scheduler/check.c',
    samples: ['Could not run job - unable to obtain 4 cpu licenses. avail_licenses=0'],
  },
} satisfies Messages;
