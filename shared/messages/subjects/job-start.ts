import type { Messages } from '../message';

export const JOB_START_MESSAGES = {
  'start.no-account': {
    printedBy: 'mom',
    wordings: {
      pbs: ['No Password Entry for User {user}'],
      torque: ['no password entry for user {user}'],
    },
    level: 'error',
    family: 'job-fails-to-start',
    meaning: "The node does not know the job's owner, so it cannot start the job.",
    causes: [
      "The node's sssd, nslcd or NIS client is down.",
      "The account is new, and was not copied to the node's /etc/passwd.",
    ],
    next: ['id USER  # on the node'],
    source: 'OpenPBS and Torque resmom/start_exec.c',
    samples: [
      'No Password Entry for User bob',
      'LOG_ERROR::start_exec, no password entry for user dana',
    ],
  },

  'start.abandoned': {
    printedBy: 'mom',
    wordings: { torque: ['sending ABORT to sisters for job {job}'] },
    level: 'info',
    isEffect: true,
    meaning: "The job's first MoM gave up the start. The lines just before say why.",
    source: 'Torque resmom/mom_comm.c',
    samples: ['sending ABORT to sisters for job 544.head01'],
  },

  'start.prologue-failed': {
    printedBy: 'mom',
    wordings: {
      pbs: ['pro/epilogue failed, file: {...}prologue{...}, exit: {status},'],
      torque: ['prolog/epilog failed,{...}prologue{...},{...}exit: {status}'],
    },
    level: 'error',
    family: 'job-fails-to-start',
    meaning:
      "The site's prologue failed on the node. Status 1 aborts the job, and a higher one requeues it.",
    causes: [
      'Something that the script checks or mounts is missing on this node.',
      'The script does not belong to root, or others may write to it.',
    ],
    source: 'OpenPBS and Torque resmom/prolog.c',
    samples: [
      'pro/epilogue failed, file: /var/spool/pbs/mom_priv/prologue, exit: 2, nonzero p/e exit status',
      'LOG_ERROR::pelog_err, prolog/epilog failed, file: /var/spool/torque/mom_priv/prologue, exit: 2, nonzero p/e exit status',
    ],
  },

  'start.failed-will-retry': {
    printedBy: 'mom',
    wordings: {
      torque: ['job not started, Retry job exec failure', 'job not started, {...}code=-14'],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning:
      'The MoM could not start the job, and sent it back to be tried again. It logs the reason to syslog only.',
    causes: ['The prologue failed.'],
    next: ['grep pbs_mom /var/log/messages  # on the node'],
    source: 'Torque resmom/start_exec.c',
    samples: [
      'job not started, Retry job exec failure, retry will be attempted (see syslog for more information)',
      'job not started, Failure job exec failure, code=-14 (see syslog for more information)',
    ],
  },

  'start.retried-for-prologue': {
    printedBy: 'server',
    wordings: { torque: ['Job {job} is being retried due to a failed prologue'] },
    level: 'warning',
    family: 'job-fails-to-start',
    meaning: "The prologue failed on the job's first node, so the server queued the job again.",
    next: ['grep prolog /var/log/messages  # on the node'],
    source: 'Torque server/req_jobobit.c',
    samples: [
      'Job 544.head01 is being retried due to a failed prologue. See the syslog on the mother superior',
    ],
  },

  'start.held-after-retries': {
    printedBy: 'server',
    wordings: { pbs: ['too many failed attempts to run'] },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning:
      'The job failed to start 21 times, so the server put a system hold on it. The reason is in the log of the MoM that it was sent to.',
    causes: [
      "A hook or the prologue refuses the job on its node, as the cgroups hook does while an earlier job's CPUs, memory or GPUs are not yet free.",
      "The node does not know the job's owner, or cannot reach the home folder.",
      'The folder of `-o` or `-e` does not exist, and the job writes there directly, as with `-k d`.',
      "One of the job's other nodes does not join it.",
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS server/req_runjob.c',
    samples: ['job held, too many failed attempts to run'],
  },

  'start.maui-refused': {
    printedBy: 'maui',
    wordings: {
      torque: [
        "job '{job}' cannot be started: (rc:{...}REJHOST={node}",
        "job '{job}' cannot be started: (rc:{...}hostlist: '{node}:",
        "job '{job}' cannot be started: (rc:{...}hostlist: '{node}",
        "job '{job}' cannot be started: (rc:",
      ],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning:
      'Maui chose nodes for the job, and the server or a MoM refused to start it there. Maui then defers the job.',
    next: ['checkjob -v JOB'],
    source: 'Maui moab/MPBSI.c',
    samples: [
      "job '9' cannot be started: (rc: 15044  errmsg: 'Busy REJHOST=wn02 MSG=busy'  hostlist: 'wn02')",
      "job '9' cannot be started: (rc: 15025  errmsg: 'x'  hostlist: 'wn02:ppn=2')",
      "job '9' cannot be started: (rc: 15041  errmsg: 'x'  hostlist: 'wn02')",
      "job '9' cannot be started: (rc: 15041",
    ],
  },

  'start.mom-rejected': {
    printedBy: 'server',
    wordings: { torque: ['unable to run job, MOM rejected'] },
    refines: 'job.not-started',
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning: "The job's first MoM refused it or did not answer. That MoM's log has the reason.",
    causes: [
      "The node's spool is full.",
      'The MoM is frozen.',
      "The node does not know the job's owner, or lacks their home directory.",
      'The MoM does not trust the address that the server calls from: check `$pbsserver` and `/etc/hosts`.',
    ],
    next: ['tracejob JOB'],
    source: 'Torque server/req_runjob.c',
    samples: ['unable to run job, MOM rejected/rc=2'],
  },

  'start.no-free-slot': {
    printedBy: 'server',
    wordings: {
      torque: [
        "could not locate requested resources {...}cannot allocate node '{node}'",
        'could not locate requested resources',
      ],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    meaning: 'The server had no free slot on the node that the scheduler chose.',
    causes: [
      'A job was started there that the scheduler has not seen yet.',
      'The node lists jobs that have ended.',
    ],
    next: ['pbsnodes -a'],
    source: 'Torque server/node_manager.c',
    samples: [
      "could not locate requested resources 'wn04' (node_spec failed) cannot allocate node 'wn04' to job",
      "could not locate requested resources 'wn04' (node_spec failed) job allocation request exceeds",
    ],
  },

  'job.start-record': {
    printedBy: 'accounting',
    wordings: [' exec_host={node}/'],
    unless: [' end=', 'Exit_status='],
    level: 'harmless',
    meaning: 'A run of the job began, on this node.',
    source: 'OpenPBS and Torque server/accounting.c',
    samples: ['user=ana start=1700000000 exec_host=n1/0-15 Resource_List.nodes=1'],
    routine: true,
  },
} satisfies Messages;
