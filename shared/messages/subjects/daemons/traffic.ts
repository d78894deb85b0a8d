import type { Messages } from '../../message';

/** What the daemons log when messages between them are lost, refused or garbled. */
export const TRAFFIC_MESSAGES = {
  'comm.server-cut-off': {
    printedBy: 'server',
    wordings: { pbs: ['marking all nodes unknown'] },
    level: 'error',
    isEffect: true,
    meaning:
      'The server lost its link to `pbs_comm`, through which it reaches every MoM. No job can start until the link is back.',
    causes: ['`pbs_comm` has stopped or was restarted.'],
    next: ['/etc/init.d/pbs status', 'tail -n 40 $PBS_HOME/comm_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS server/pbsd_main.c',
  },

  'comm.backlog': {
    printedBy: 'daemon',
    wordings: {
      pbs: ['mbox full, returning error', 'Failed to send to router', 'tpp_transport_vsend failed'],
    },
    level: 'error',
    meaning: 'A daemon could not hand its messages to `pbs_comm`, and they were dropped.',
    causes: [
      '`pbs_comm` is down, overloaded or out of reach.',
      'One `pbs_comm` serves too many MoMs: raise `PBS_COMM_THREADS`, or add another.',
    ],
    next: ['tail -n 40 $PBS_HOME/comm_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS lib/Libtpp/tpp_client.c',
  },

  'comm.garbled-packet': {
    printedBy: 'comm',
    wordings: {
      pbs: [
        'Received invalid packet type',
        'Bad header for incoming packet',
        'Unknown message type =',
      ],
    },
    level: 'warning',
    meaning:
      'Something sent `pbs_comm` data that is not in its protocol, and the connection was dropped.',
    causes: [
      'A port scanner or a monitoring probe connects to port 17001, which does no harm.',
      'A MoM is of another major version of PBS than the server.',
    ],
    next: ['pbs_mom --version  # on the node'],
    source: 'OpenPBS lib/Libtpp/tpp_util.c, lib/Libtpp/tpp_client.c, lib/Libtpp/tpp_router.c',
  },

  'comm.handshake-failed': {
    printedBy: 'daemon',
    wordings: {
      pbs: [
        'Auth handshake failed',
        'Failed to create auth context',
        'Failed to create encrypt context',
        'Failed to receive auth token',
        'Failed to send auth request',
        'does not support encrypt/decrypt of data',
      ],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: 'Two PBS programs could not authenticate to each other.',
    causes: [
      '`PBS_AUTH_METHOD`, `PBS_ENCRYPT_METHOD` or `PBS_SUPPORTED_AUTH_METHODS` differs between their hosts.',
      "The method's own service fails there: `munged`, or Kerberos.",
    ],
    next: ["grep -E 'AUTH|ENCRYPT' /etc/pbs.conf"],
    source: 'OpenPBS lib/Libtpp/tpp_util.c, lib/Libifl/auth.c, lib/Libifl/pbs_loadconf.c',
  },

  'node.connection-failed': {
    printedBy: 'daemon',
    wordings: {
      pbs: ['cannot open TCP stream', 'Failed to open connection stream for'],
      torque: [
        'Failed when trying to open tcp connection',
        'cannot establish connection ({...}) - time=',
        'tcp_connect_sockaddr failed on',
        'Could not send mom hierarchy to host',
        'error when sending mom hierarchy to host',
        'cannot connect to port {port} in client_to_svr',
      ],
    },
    unless: ['Could not contact Scheduler'],
    level: 'warning',
    meaning: 'One daemon could not open a connection to another.',
    causes: [
      'The daemon at that address is not running, or its host is down.',
      'A firewall blocks ports 15001 to 15003, or the name resolves to the wrong address.',
    ],
    next: ['pbsnodes -l'],
    source:
      'OpenPBS server/svr_connect.c, server/mom_info.c; Torque lib/Libutils/u_mom_hierarchy.c, server/svr_connect.c, resmom/mom_comm.c, server/mom_hierarchy_handler.cpp; Torque lib/Libnet/net_client.c',
    samples: [
      'cannot establish connection (7) - time=',
      'cannot connect to port 1023 in client_to_svr - errno:115 Operation now in progress',
    ],
  },

  'node.no-reply': {
    printedBy: 'daemon',
    wordings: {
      torque: [
        'Mismatching protocols. Expected protocol',
        'Could not read reply for protocol',
        'DIS_reply_read failed',
      ],
    },
    level: 'warning',
    meaning: 'A daemon connected to another, which closed the connection without a valid reply.',
    causes: [
      "The server does not know the MoM's address: the node is not in its `nodes` file, or resolves to another address there.",
      'The other daemon is overloaded or was restarting, or is of another major version.',
    ],
    next: ['grep -i \'bad attempt\' $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source: 'Torque lib/Libutils/u_mom_hierarchy.c, server/issue_request.c',
  },

  'node.reply-timed-out': {
    printedBy: 'server',
    wordings: { pbs: ['timeout attempting to send TCP reply'] },
    level: 'warning',
    meaning:
      "A client did not read the server's reply, and the server gave up on it. The server answers nobody else while it waits.",
    causes: [
      'A large `qstat` was suspended, or piped into a program that stopped reading.',
      'The network to that client drops large packets, as with a wrong MTU.',
    ],
    source: 'OpenPBS server/reply_send.c',
  },

  'node.failed-repeatedly': {
    printedBy: 'server',
    wordings: { torque: ['failures in close proximity, marking offline'] },
    level: 'warning',
    meaning:
      'The server failed again and again to talk to a MoM, and has taken its node out of use. It puts the node back by itself after five minutes.',
    causes: ['The MoM hangs or is overloaded, or the network to it loses packets.'],
    next: ['momctl -d 3 -h NODE'],
    source: 'Torque server/pbsnode.cpp',
  },

  'node.reverse-lookup-failed': {
    printedBy: 'daemon',
    wordings: {
      torque: [
        'by address (check /etc/hosts or DNS reverse',
        'getnameinfo({host}) failed',
        'getaddrinfo({host}) failed',
        'Error with getaddrinfo on host name',
        'cannot get address for host',
        'cannot resolve IP address from hostname',
        'cannot get full hostname for host',
      ],
    },
    level: 'error',
    meaning:
      "A host's name or address could not be looked up. The daemons need every host to resolve in both directions.",
    causes: [
      'The host is missing from `/etc/hosts` or DNS, or its address has no reverse record.',
      'The host was renamed, and the old name remains in the configuration.',
    ],
    next: ['getent hosts HOST'],
    source:
      'Torque lib/Libnet/get_hostname.c, lib/Libnet/server_core.c, server/job_func.c; Maui MSU.c',
    samples: ['getnameinfo(head01) failed', 'getaddrinfo(head01) failed'],
  },

  'node.no-loopback': {
    printedBy: 'daemon',
    wordings: { pbs: ['does not have loopback interface configured'] },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The daemon needs the loopback interface, and it is down or filtered.',
    causes: [
      '`lo` was not brought up, as in a new container or network namespace.',
      'A firewall rule drops traffic on `lo`.',
    ],
    next: ['ip address show lo'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
  },

  'node.hierarchy-file': {
    printedBy: 'daemon',
    wordings: {
      torque: [
        'Bad entry in mom_hierarchy file',
        'but not in the mom_hierarchy file',
        'Unable to read from mom hierarchy file',
      ],
    },
    level: 'warning',
    meaning: "The file `mom_hierarchy` does not match the cluster's nodes.",
    causes: ['A node was added, renamed or removed in `server_priv/nodes` only.'],
    next: ['cat $PBS_HOME/server_priv/mom_hierarchy'],
    source:
      'Torque resmom/mom_server.c, server/mom_hierarchy_handler.cpp, lib/Libutils/u_mom_hierarchy.c',
  },

  'node.hierarchy-requested': {
    printedBy: 'mom',
    wordings: { torque: ['No local mom hierarchy file found'] },
    level: 'harmless',
    meaning:
      'The MoM has no saved list of the other nodes, and asks the server for one. Every new MoM does.',
    source: 'Torque resmom/mom_main.c',
  },

  'sister.wrong-address': {
    printedBy: 'mom',
    wordings: ['stream id {} does not match {} to node'],
    level: 'warning',
    meaning:
      'A message for a job came from another address than the one that this MoM has for that node.',
    causes: [
      'The nodes have several networks, and their names resolve differently from one node to the next.',
    ],
    next: ['getent hosts NODE'],
    source: 'OpenPBS resmom/mom_comm.c; Torque resmom/mom_comm.c',
    samples: ['stream id 7 does not match 7 to node'],
  },

  'sister.out-of-step': {
    printedBy: 'mom',
    wordings: {
      both: ["and I'm not MS"],
      pbs: ['send POLL failed'],
      torque: [
        'No handler!!!',
        'Bad cookie: job id',
        'abort attempted 16 times',
        'cannot compose message to sister',
        "Couldn't send join job reply",
      ],
    },
    level: 'warning',
    isEffect: true,
    meaning: 'The MoMs of a job disagree about it, or cannot reach each other.',
    causes: [
      'One of them was restarted, or still holds an earlier run of the job.',
      "One of the job's nodes is down.",
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS resmom/mom_comm.c, resmom/mom_main.c; Torque resmom/mom_comm.c',
  },

  'sister.prologue-incomplete': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'not all prologue hooks to sister moms completed',
        'requests could not reach some sister moms',
        'not all job updates to sister moms completed',
        "node's host {node} is not healthy",
      ],
    },
    level: 'warning',
    meaning: "Some of the job's other nodes did not finish their part of its start in time.",
    causes: [
      'A prologue hook hangs or fails there, or their MoM is down.',
      '`$job_launch_delay` is shorter than those hooks need.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS resmom/start_exec.c',
    samples: ["node's host node01 is not healthy"],
  },

  'failover.second-secondary': {
    printedBy: 'server',
    wordings: {
      pbs: ['second secondary tried to register', 'did not accept secondary registration'],
    },
    level: 'error',
    meaning: 'Two hosts claim to be the secondary server, or the primary does not know this one.',
    causes: ["`PBS_PRIMARY` and `PBS_SECONDARY` differ between the hosts' `/etc/pbs.conf`."],
    next: ["grep -E 'PRIMARY|SECONDARY' /etc/pbs.conf"],
    source: 'OpenPBS server/failover.c',
  },

  'failover.database-left-running': {
    printedBy: 'server',
    wordings: { pbs: ['Not able to stop PBS data service at the'] },
    level: 'error',
    meaning:
      'The other server of the failover pair still runs the database, so this one cannot take it over. Two copies on one folder would destroy it.',
    causes: [
      "The other host's `pbs_server` died and left PostgreSQL running. Stop it there with `pbs_dataservice stop`.",
    ],
    next: ['pbs_dataservice status'],
    source: 'OpenPBS server/pbs_db_func.c',
  },

  'failover.standing-by': {
    printedBy: 'server',
    wordings: { torque: ['Could not acquire HA flock'] },
    level: 'harmless',
    meaning: 'This server waits as a standby, because the active one holds the lock file.',
    source: 'Torque server/pbsd_main.c',
  },

  'failover.no-active-server': {
    printedBy: 'client',
    wordings: { torque: ['Currently no servers active'] },
    level: 'info',
    isEffect: true,
    meaning: '`trqauthd` reached none of the servers in `server_name`.',
    causes: [
      '`pbs_server` is not running yet. While Torque is being set up, that is normal.',
      '`server_name` names the wrong host, or a firewall blocks port 15001.',
    ],
    next: ['cat $PBS_HOME/server_name', 'pgrep -a pbs_server'],
    source: 'Torque lib/Libifl/trq_auth.c',
  },

  'comm.nothing-to-read': {
    printedBy: 'daemon',
    wordings: { pbs: ['Unable to read from msg box'] },
    level: 'harmless',
    meaning: 'A thread of the daemon was woken and found no message. Healthy daemons log it too.',
    source: 'OpenPBS lib/Libtpp/tpp_em.c',
  },

  'daemon.boot-time-unread': {
    printedBy: 'mom',
    wordings: { pbs: ['proc_get_btime, fscanf failed'] },
    level: 'harmless',
    meaning:
      'The MoM met a line of `/proc/stat` that it does not expect. Healthy MoMs log it as they start.',
    source: 'OpenPBS resmom/linux/mom_mach.c',
  },

  'daemon.no-memory-accounting-library': {
    printedBy: 'mom',
    wordings: { pbs: ['libmemacct.so.1 not found'] },
    level: 'harmless',
    meaning: 'The MoM looked for a library that only SGI machines have, and does without it.',
    source: 'OpenPBS, as public reports quote it',
  },
} satisfies Messages;
