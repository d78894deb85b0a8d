import type { Messages } from '../message';

export const SERVER_MESSAGES = {
  'server.job-status-request': {
    printedBy: 'server',
    wordings: {
      pbs: ['Type 19 request received from {client},', 'Type 51 request received from {client},'],
      torque: ['Type StatusJob request received from {client},'],
    },
    level: 'harmless',
    meaning: 'A client such as qstat asked about jobs.',
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: [
      'Type 19 request received from ana@login, sock=21',
      'Type 51 request received from Scheduler@head01, sock=16',
      'Type StatusJob request received from ana@login, sock=10',
    ],
    frequent: true,
  },

  'server.too-busy': {
    printedBy: 'server',
    wordings: { torque: ['too busy to service this request'] },
    level: 'warning',
    meaning: "All of the server's threads were at work, so it turned the request away.",
    causes: [
      'A script calls qstat or qsub in a tight loop.',
      'Threads wait on MoMs that do not answer.',
    ],
    source: 'Torque include/pbs_error_db.h',
    samples: [
      'Pbs Server is currently too busy to service this request. Please retry this request.',
    ],
  },

  'server.unreachable-from-maui': {
    printedBy: 'maui',
    wordings: { torque: ['cannot connect to PBS server'] },
    level: 'error',
    meaning: 'Maui cannot reach pbs_server, so it sees no jobs and starts none.',
    next: ['qstat -B'],
    causes: [
      '`pbs_server` or `trqauthd` is not running, or the server is hung.',
      "`RMCFG` or `server_name` names the wrong host, or the server does not accept the scheduler's host.",
    ],
    source: 'Maui moab/MPBSI.c',
    samples: ["cannot connect to PBS server ''  rc: -111 (errno: 15033)"],
  },

  'server.database-failed': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Panic shutdown of Server on database error',
        'Error initializing the PBS dataservice',
        'Error starting PBS Data Service',
        'Failed to start PBS dataservice',
        'Error creating PBS datastore',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    isEffect: true,
    meaning:
      "The server's PostgreSQL database has failed or will not start, and the server cannot run without it.",
    causes: [
      "The datastore's folder has the wrong owner, or the data service's user is missing or cannot write in `/var/run/postgresql`.",
      'The file system of PBS_HOME is full.',
      'PostgreSQL is missing, or is another version than the one that made the datastore.',
      'A crash left a stale lock, or an earlier PostgreSQL still holds port 15007.',
      "The host's name does not resolve to its own address.",
    ],
    next: ['pbs_dataservice status'],
    source: 'OpenPBS server/pbs_db_func.c, cmds/scripts/pbs_habitat.in and cmds/pbs_ds_password.c',
    samples: [
      'panic_stop_db, Panic shutdown of Server on database error.',
      '*** Error initializing the PBS dataservice',
      'Error starting PBS Data Service',
      'pbs_ds_password: Failed to start PBS dataservice',
      'Error creating PBS datastore',
    ],
  },

  'submit.bad-uid': {
    printedBy: 'client',
    wordings: ['Bad UID for job execution'],
    level: 'warning',
    family: 'submission-refused',
    isEffect: true,
    meaning: 'The server will not run a job as this user from this host.',
    causes: [
      'The submitting host is not trusted, as when a job submits others from a compute node. Torque wants it in `submit_hosts` or `allow_node_submit`. PBS wants `flatuid` or `hosts.equiv`.',
      'The job was submitted as root, which is refused unless `acl_roots` allows it.',
      'The user has no account on the server or the node, or `-u` names another user.',
      'The host is listed, but the server knows it by another name, as with a second interface or a loopback line in `/etc/hosts`.',
    ],
    next: ['id USER', "qmgr -c 'list server'"],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'submit.request-refused': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Reject reply code={code}, aux={}, type=1, from {client}',
        'Reject reply code={code}, aux={}, type=5, from {client}',
      ],
      torque: [
        'Reject reply code={code}({...}type=QueueJob, from {client}',
        'Reject reply code={code}({...}type=Commit, from {client}',
      ],
    },
    level: 'info',
    isEffect: true,
    meaning: 'The server refused a submission. The code says why, and qsub told the user in words.',
    source: 'OpenPBS and Torque server/reply_send.c',
    samples: [
      'Reject reply code=15018, aux=0, type=1, from ana@login',
      'Reject reply code=15039, aux=0, type=5, from ana@login',
      'Reject reply code=15999(no), aux=0, type=QueueJob, from ana@login',
      'Reject reply code=15999(no), aux=0, type=Commit, from ana@login',
    ],
  },

  'submit.bad-user': {
    printedBy: 'server',
    wordings: {
      pbs: ['Reject reply code=15023, aux={}, type=1, from {client}'],
      torque: ['(Bad UID for job execution{...}type=QueueJob, from {client}'],
    },
    level: 'warning',
    family: 'submission-refused',
    refines: ['submit.bad-uid', 'submit.request-refused'],
    meaning:
      "The server refused a job because it does not know that user, or does not trust the host. For root's jobs this is the default.",
    causes: [
      'The host is not in `hosts.equiv` or `submit_hosts`. In PBS, `flatuid` would trust it too.',
      'The job was submitted as root, and `acl_roots` does not allow that.',
      'The user has no account on the server.',
    ],
    source: 'OpenPBS and Torque server/reply_send.c',
    samples: [
      'Reject reply code=15023, aux=0, type=1, from alice@node01',
      'Reject reply code=15025(Bad UID for job execution MSG=ruserok failed), aux=0, type=QueueJob, from ana@login',
    ],
  },

  'submit.no-destination': {
    printedBy: 'server',
    wordings: ['Job rejected by all possible destinations'],
    level: 'warning',
    family: 'submission-refused',
    meaning: 'No queue behind the routing queue accepts the job, so the server dropped it.',
    causes: [
      'The request fits no destination: its walltime or size is over every `resources_max`, or falls in a gap between two queues.',
      'It lacks a resource by which the site routes, or gets a default that fits no queue.',
      "The destinations' access lists leave out its owner.",
      'In Torque, a job that it depends on ended while it waited in the routing queue, so the dependency is no longer valid.',
    ],
    next: ['qstat -Qf'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
    samples: ['Job rejected by all possible destinations'],
  },

  'comm.link-down': {
    printedBy: 'server',
    wordings: { pbs: ['Connection to pbs_comm {} down'] },
    level: 'warning',
    isEffect: true,
    meaning:
      'The daemon lost its connection to pbs_comm, through which the server and all MoMs talk.',
    causes: [
      'pbs_comm has stopped.',
      'A firewall blocks port 17001.',
      '`PBS_SERVER` on this host names the wrong machine, or resolves to loopback or another interface.',
    ],
    source: 'OpenPBS lib/Libtpp/tpp_client.c',
    samples: ['Connection to pbs_comm head01:17001 down'],
  },

  'comm.link-up': {
    printedBy: 'server',
    wordings: { pbs: ['Connected to pbs_comm'] },
    level: 'harmless',
    meaning: 'The daemon has connected to pbs_comm.',
    source: 'OpenPBS lib/Libtpp/tpp_client.c',
    samples: ['Connected to pbs_comm head01:17001'],
  },
} satisfies Messages;
