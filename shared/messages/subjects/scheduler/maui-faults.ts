import type { Messages } from '../../message';

/** What Maui and Moab say of nodes, and of their own troubles. */
export const MAUI_FAULTS_MESSAGES = {
  'maui.load-high': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'node is in state {state} but load is high',
        'but load is HIGH',
        'has more processors utilized than dedicated',
        'has excessive load',
        'utilizes more procs than dedicated',
      ],
    },
    level: 'warning',
    isOrdinary: true,
    meaning: "The node's load is higher than its jobs account for, so the scheduler may avoid it.",
    causes: [
      'Runaway processes are left from an ended job, or were started outside the batch system.',
      'A job runs more threads than it asked for.',
      'Processes hang on a file system.',
    ],
    next: ['ps -eo pid,user,stat,pcpu,etime,args --sort=-pcpu | head  # on the node'],
    source: 'Maui server/mclient.c, server/UserI.c',
    samples: ['node is in state Idle but load is high'],
  },

  'maui.load-low': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'procs dedicated but load is low',
        'node is in state {state} but load is low',
        'but load is LOW',
      ],
    },
    level: 'info',
    isOrdinary: true,
    meaning: "The node's jobs use fewer CPUs than they hold.",
    causes: [
      'They wait on input or output, or run serially.',
      'They have hung or died, and still hold the node.',
    ],
    next: ['ps -eo pid,user,stat,pcpu,etime,args --sort=-pcpu | head  # on the node'],
    source: 'Maui moab/MNode.c, server/mclient.c, server/UserI.c',
    samples: ['node is in state Idle but load is low'],
  },

  'maui.node-state-mismatch': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'jobs active on node but state is',
        'no jobs active on node for',
        'is busy but not assigned to an active job',
        'processor mismatch on idle node',
        'has inactive node {node} allocated',
        'allocated node {node} is in state',
        'node is overcommitted at time',
      ],
    },
    level: 'warning',
    isOrdinary: true,
    meaning: "The scheduler's jobs on the node do not agree with the node's state.",
    causes: [
      'The node went down or offline under its jobs.',
      'Torque still lists a job that has ended, or one was started by `qrun`.',
      'A job has only just started or ended.',
    ],
    next: ['checknode NODE', 'pbsnodes NODE'],
    source: 'Maui moab/MNode.c, server/UserI.c, server/LLI.c',
    samples: ['has inactive node node02 allocated', 'allocated node node02 is in state'],
  },

  'maui.node-not-updated': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'node has not been updated in',
        "' has not been updated in",
        'job has not been detected in',
      ],
    },
    level: 'warning',
    meaning: 'The scheduler has had no news of the node or job from Torque.',
    causes: [
      'It was deleted from the server, and the scheduler needs a restart to forget it.',
      'The server does not answer the scheduler.',
    ],
    next: ['pbsnodes -a'],
    source: 'Maui moab/MNode.c, server/UserI.c',
  },

  'maui.unreachable': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'cannot send request to server',
        'cannot request service (status)',
        '(server may not be running)',
        'ERROR: lost connection to server',
        "ERROR: cannot connect to '{host}' port",
        'communication error {host}:42559',
        'client timed out after',
      ],
    },
    level: 'error',
    needs: 'context',
    meaning: 'The scheduler, Maui or Moab, does not answer its own commands.',
    causes: [
      'It is not running, or has crashed.',
      'It is stuck in a long iteration, with very many jobs or a slow `pbs_server`.',
      '`SERVERHOST` or the port in its configuration is wrong.',
      'The command comes from another build of Maui than the daemon, with another secret key.',
    ],
    next: ['ps -C maui,moab -o pid,stat,etime,args'],
    source:
      'Maui moab/MClient.c, server/mclient.c; Torque resmom/mom_comm.c; Moab, as public reports quote it',
    samples: ["ERROR: cannot connect to 'head01' port", 'communication error head01:42559'],
  },

  'maui.not-authorised': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'is not authorized to execute command',
        'is not authorized to run command',
        'is not authorized to check status of job',
        'is not authorized to perform operation on',
        'checksum does not match',
        'cannot authenticate client',
      ],
    },
    level: 'warning',
    family: 'authentication-fails',
    needs: 'context',
    meaning: 'The scheduler does not let this user or client do that.',
    causes: [
      'The user is not in `ADMIN1` to `ADMIN3`, or `ADMINCFG`.',
      'The client was built with another secret key than the server.',
    ],
    source: 'Maui server/OUserI.c, server/UserI.c, mcom/MComm.c',
  },

  'maui.wrong-host': {
    printedBy: 'maui',
    wordings: { torque: ['server must be started on host'] },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "Maui will not start, since `SERVERHOST` in `maui.cfg` is not this host's name.",
    causes: ['One has the short name and the other the full one, or the host was renamed.'],
    next: ['hostname; grep SERVERHOST /usr/local/maui/maui.cfg'],
    source: 'Maui moab/MSched.c',
  },

  'maui.no-resource-manager': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'cannot get node info',
        'cannot get server info',
        'cannot initialize RM',
        'cannot load cluster resources on RM',
        'no resources detected',
        'cannot re-initialize PBS interface',
        'API has failed {count} consecutive times',
        "RM[{name}] type: '{type}' state: 'Down'",
        "'cannot get job info'",
      ],
    },
    level: 'error',
    needs: 'context',
    meaning: 'The scheduler gets no nodes from `pbs_server`, so it starts nothing.',
    causes: [
      'The server is down, or has no nodes.',
      "The scheduler's user is not among the server's managers.",
      '`RMCFG` names the wrong host.',
      '`trqauthd` is not running. Or Maui was built against another release of Torque.',
    ],
    next: ['pbsnodes -a', 'diagnose -R'],
    source: 'Maui server/LLI.c, moab/MPBSI.c, moab/MRM.c',
    samples: ['API has failed 3 consecutive times', "RM[head01] type: 'PBS' state: 'Down'"],
  },

  'maui.unknown-user': {
    printedBy: 'maui',
    wordings: { torque: ["cannot authenticate job '{job}'"] },
    level: 'warning',
    family: 'job-cannot-run',
    meaning: "The scheduler's host does not know the job's user or group, so it ignores the job.",
    causes: ['The account is missing there, or the directory service has failed.'],
    next: ['id USER'],
    source: 'Maui mcom/MS3I.c',
    samples: ["cannot authenticate job '12.head01'"],
  },

  'maui.table-full': {
    printedBy: 'maui',
    wordings: {
      torque: [
        'node buffer is full',
        'node buffer overflow',
        'job buffer overflow',
        'reservation overflow on node',
        'node reservation event overflow',
      ],
    },
    level: 'error',
    meaning:
      "One of the scheduler's fixed tables is full, so it ignores some nodes, jobs or reservations.",
    causes: ['The cluster has outgrown a limit such as `MMAX_JOB`, `MAX_MNODE` or `RESDEPTH`.'],
    source: 'Maui mcom/MS3I.c, moab/MJob.c, server/UserI.c, moab/MRes.c',
  },

  'maui.job-unknown': {
    printedBy: 'maui',
    wordings: { torque: ["ERROR: cannot locate job '{job}'", 'ERROR: invalid job specified'] },
    level: 'info',
    isOrdinary: true,
    meaning: 'The scheduler does not know that job.',
    causes: [
      'It has finished, or is so new that the scheduler has not polled yet.',
      "The scheduler's job table is full, by `MAXJOB`, so later jobs are unseen.",
    ],
    next: ['qstat JOB'],
    source: 'Maui server/UserI.c; Moab, as public reports quote it',
    samples: ["ERROR: cannot locate job '12.head01'"],
  },
} satisfies Messages;
