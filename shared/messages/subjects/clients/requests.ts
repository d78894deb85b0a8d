import type { Messages } from '../../message';

/** The server refuses a request about a job or a node. */
export const REQUESTS_MESSAGES = {
  'client.job-unknown': {
    printedBy: 'client',
    wordings: {
      both: ['Unknown Job Id Error {job}', 'Unknown Job Id {job}', 'Unknown Job Id'],
      pbs: ['Unknown Job Identifier'],
      torque: ['Unknown Array ID', 'qdel: nonexistent job id'],
    },
    level: 'info',
    meaning: 'The server does not know that job id.',
    causes: [
      'The job has finished and been purged: Torque keeps it for `keep_completed` seconds, PBS only with `job_history_enable` and for `job_history_duration`.',
      'The server deleted it before it ran, because a job that it depended on failed, or no queue behind a routing queue accepted it.',
      'The id is cut short or has the wrong server suffix, or an array lacks its brackets, as in `12[]`.',
    ],
    next: ['tracejob -n 7 JOB'],
    source: 'OpenPBS cmds/qsub.c; Torque include/pbs_error_db.h, cmds/qdel.c',
    samples: ['qstat: Unknown Job Id Error 12.head01', 'qstat: Unknown Job Id 12.head01'],
  },

  'client.job-has-finished': {
    printedBy: 'client',
    wordings: {
      pbs: [
        'qstat: {job} Job has finished',
        'Job has finished, use -x',
        'Request invalid for finished array subjob',
      ],
    },
    level: 'info',
    meaning:
      'The job has finished and is now only in the history. `qstat` shows it with `-x`, and otherwise exits with 35.',
    causes: ['A tool polls without `-x` and takes the exit status for a failure.'],
    next: ['qstat -xf JOB'],
    source: 'OpenPBS cmds/qstat.c, lib/Liblog/pbs_messages.c',
    samples: ['qstat: 12.head01 Job has finished, use -x or -H'],
  },

  'client.no-job-history': {
    printedBy: 'client',
    wordings: { pbs: ['PBS is not configured to maintain job history'] },
    level: 'info',
    meaning: 'Job history is off, so `qstat -x` cannot show finished jobs.',
    causes: [
      '`job_history_enable` is false, as it is by default.',
      'A tool meant for Torque uses `-x` to ask for XML.',
    ],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'client.malformed-job-id': {
    printedBy: 'client',
    wordings: ['illegally formed job identifier'],
    level: 'info',
    meaning: 'What was given as a job id is not one.',
    causes: [
      'A tool parsed the wrong part of the output of `qsub`, such as a banner or an error.',
      "The variable is empty, or an array's brackets were lost.",
      "A job's name was given in place of its id, which only Grid Engine takes.",
    ],
    source: 'OpenPBS cmds/pbs_release_nodes.c; Torque cmds/pbs_track.c',
  },

  'client.wrong-job-state': {
    printedBy: 'client',
    wordings: {
      both: ['Request invalid for state of job', 'Cannot modify attribute while job running'],
      torque: ['invalid state for job', 'Job already in exit state'],
    },
    level: 'info',
    meaning: 'The job is in a state that does not allow the request.',
    causes: [
      'It has already finished or is exiting, so there is nothing to delete.',
      'It is running, and the change can be made only while it is queued.',
      'It is held or waiting, and the request needs a queued or running job.',
    ],
    next: ['qstat -f JOB'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h, server/svr_chk_owner.c',
  },

  'client.not-rerunnable': {
    printedBy: 'client',
    wordings: { both: ['job is not rerunnable'], torque: ['Job can not be rerun'] },
    level: 'info',
    meaning: 'The job cannot be requeued, since it is not rerunnable.',
    causes: ['It is interactive, or was submitted with `-r n`.'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.mom-unreachable': {
    printedBy: 'server',
    wordings: {
      both: ['Server could not connect to MOM'],
      pbs: ['cannot connect to MOM, reschedule job', 'Could not connect to Mom, svr_connect'],
      torque: [
        'cannot establish connection with mom',
        'Job can not make connection to mom',
        'Mom is down, cannot run job',
      ],
    },
    level: 'error',
    meaning:
      "The server cannot reach the MoM on the job's node, so the job cannot be started, signalled or deleted.",
    causes: [
      'The node is down or hung, or `pbs_mom` is not running.',
      'A firewall blocks ports 15002 and 15003.',
      "The node's name does not resolve on the server, or resolves to an old address.",
    ],
    next: ['pbsnodes -l', 'tracejob JOB'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, server/req_jobobit.c, server/svr_movejob.c; Torque lib/Liblog/pbs_messages.c, server/req_jobobit.c, momctl/momctl.c, include/pbs_error_db.h',
  },

  'client.node-unknown': {
    printedBy: 'client',
    wordings: {
      both: ['Unknown node', 'Node does not exist:'],
      torque: ['cannot locate specified node'],
    },
    unless: ['Unknown node-attribute'],
    level: 'info',
    needs: 'frame',
    meaning: 'The server has no node by that name.',
    causes: [
      'The node was never created with `qmgr`. Torque also takes it from `server_priv/nodes`.',
      'It is known by its short name and was given in full, or the reverse.',
      'Its name does not resolve on the server, so it could not be created: check `/etc/hosts`.',
    ],
    next: ['pbsnodes -a', 'getent hosts NODE'],
    source:
      'OpenPBS server/node_manager.c, cmds/qmgr.c; Torque cmds/qrun.c, cmds/qmgr.c, server/req_stat.c',
  },

  'client.no-nodes': {
    printedBy: 'client',
    wordings: {
      both: [
        'Server has no node list',
        'No Active Nodes, nothing done',
        'pbsnodes: No nodes found',
      ],
      torque: ['node list is empty', 'cannot open node description file'],
    },
    level: 'warning',
    isOrdinary: true,
    meaning: 'The server has no nodes defined, so no job can run.',
    causes: [
      'None was added after installation, with `create node` in `qmgr`. Only Torque also reads `server_priv/nodes`.',
      '`pbs_server -t create` erased them.',
      "The nodes' names did not resolve when the server started.",
    ],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c, cmds/qmgr.c, cmds/pbs_rsub.c; Torque include/pbs_error_db.h, server/req_stat.c, cmds/qmgr.c, server/node_func.c, cmds/pbsnodes.c',
  },

  'client.delete-under-way': {
    printedBy: 'client',
    wordings: { torque: ['job cancel in progress'] },
    level: 'info',
    meaning: 'An earlier `qdel` of the job has not finished, and the server keeps trying.',
    causes: [
      "The job's first node is down or hung, so its MoM does not answer.",
      'A process of the job cannot be killed, because it waits on a file system or a GPU.',
    ],
    next: ['pbsnodes -l'],
    source: 'Torque server/req_delete.c',
  },
} satisfies Messages;
