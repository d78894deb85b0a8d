import type { Messages } from '../../message';

/** A command cannot reach the server. */
export const CONNECTION_MESSAGES = {
  'client.connection-refused': {
    printedBy: 'client',
    wordings: {
      both: [
        'cannot connect to server {server} (errno=111)',
        'error=111 (Connection refused)',
        'cannot connect to server {server}, error=111',
      ],
      torque: ['Could not connect to batch server', 'pbs_server daemon may not be running on host'],
    },
    level: 'error',
    refines: 'client.cannot-connect',
    meaning:
      "Nothing is listening on the server's port. `pbs_server` is not running there, or exited just after it started, whatever the init script said.",
    causes: [
      '`pbs_server` was stopped or never started, or is not enabled at boot.',
      'The server failed as it started: the end of its log says why, often a host name that resolves to loopback or its database.',
      'The client asks the wrong host, by `PBS_SERVER` or `server_name`.',
      'A firewall rejects port 15001.',
      'It crashed or was restarting at that moment, as under a flood of submissions or with a full disk.',
    ],
    next: [
      'ps -C pbs_server -o pid,etime,args',
      'tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"',
    ],
    source:
      'OpenPBS cmds/pbs_ralter.c, cmds/pbsnodes.c; Torque contrib/pestat-1.0/pestat.c, include/pbs_error_db.h, cmds/qsub_functions.c',
    samples: [
      'cannot connect to server head01 (errno=111)',
      'cannot connect to server head01, error=111',
    ],
  },

  'client.cannot-connect': {
    printedBy: 'client',
    wordings: [
      ': cannot connect to server {server}',
      ': cannot connect to server',
      'could not connect to server {server} (',
    ],
    level: 'error',
    isEffect: true,
    meaning:
      'The command got no connection to the server. The line above, or the number, says why.',
    causes: [
      '`pbs_server` is not running, or exited just after it started: read the end of its log.',
      'The client could not authenticate. Where `pbs_iff` does that, it must be setuid. Where `trqauthd` does, it must be running.',
      "The server's name does not resolve, or a firewall blocks port 15001.",
      'It is overloaded by a burst of `qsub` or `qstat`, if this happens only now and then.',
    ],
    next: [
      'ps -C pbs_server -o pid,etime,args',
      'tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"',
    ],
    source: 'OpenPBS cmds/qstat.c, cmds/qdisable.c; Torque cmds/qstat.c, cmds/qdisable.c',
    samples: ['qstat: cannot connect to server head01', 'could not connect to server head01 ('],
  },

  'client.no-route-to-server': {
    printedBy: 'client',
    wordings: [
      'cannot connect to server {server} (errno=113)',
      'cannot connect to server {server}, error=113',
      'cannot connect to server {server} (errno=110)',
    ],
    level: 'error',
    meaning: "The server's host cannot be reached over the network.",
    causes: [
      'A firewall blocks port 15001.',
      "The server's name resolves to an old or wrong address.",
      'The host is down.',
    ],
    next: ['getent hosts SERVER', 'firewall-cmd --list-all'],
    source: 'OpenPBS cmds/pbs_ralter.c; Torque contrib/pestat-1.0/pestat.c',
    samples: [
      'cannot connect to server head01 (errno=113)',
      'cannot connect to server head01, error=113',
      'cannot connect to server head01 (errno=110)',
    ],
  },

  'client.server-name-unresolved': {
    printedBy: 'client',
    wordings: {
      both: ['pbs_iff: unknown host'],
      pbs: ['Unknown Host.'],
      torque: [
        'Cannot resolve default server host',
        'Cannot resolve specified server host',
        'Can not resolve name for server',
        'cannot resolve server name',
        'cannot get full server host name',
        'Could not resolve host name',
      ],
    },
    level: 'error',
    meaning: "The server's name does not resolve, so the server was never contacted.",
    causes: [
      'The name in `/etc/pbs.conf` or `server_name` is wrong, or still a placeholder.',
      'It is missing from `/etc/hosts` and DNS, as inside a container.',
      'DNS failed for a moment.',
    ],
    next: ['getent hosts SERVER'],
    source:
      'OpenPBS lib/Libcmds/cnt2server.c, iff/iff2.c; Torque lib/Libcmds/cnt2server.c, lib/Libifl/pbsD_connect.c, lib/Libifl/trq_auth.c, cmds/qsub_functions.c, include/pbs_error_db.h; Torque 2.5 iff/iff2.c',
  },

  'client.own-name-unresolved': {
    printedBy: 'client',
    wordings: {
      pbs: ['cannot get full local host name'],
      torque: ['cannot get (full) local host name'],
    },
    level: 'error',
    meaning: "This host's own name does not resolve.",
    causes: ['`hostname` gives a name that is not in `/etc/hosts` or DNS.'],
    next: ['getent hosts $(hostname)'],
    source: 'OpenPBS cmds/pbs_rsub.c; Torque cmds/qsub_functions.c',
  },

  'client.host-not-allowed': {
    printedBy: 'client',
    wordings: {
      both: ['Access from host not allowed, or unknown host'],
      torque: ['cannot determine hostname for connection from', 'request not authorized from host'],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: 'The server refuses the calling host, or cannot resolve a host name.',
    causes: [
      "The caller's address has no reverse entry in DNS or `/etc/hosts`, or one that gives another name.",
      '`acl_host_enable` is on, for the server or the queue, and the host is not in `acl_hosts`.',
      "The server's own name resolves to loopback or has changed.",
    ],
    next: ['getent hosts HOST', "qmgr -c 'list server'"],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h, server/process_request.c',
  },

  'client.no-server-named': {
    printedBy: 'client',
    wordings: {
      both: ['No default server name'],
      pbs: [
        'pbs conf variables not found',
        'pbsconf error: illegal value for',
        'Failed to load pbs.conf file',
        'Failed to load configuration parameters',
        'pbs_{daemon}: Configuration error',
        'Could not load pbs configuration',
        'Failed to load PBS conf file',
      ],
      torque: ['Make sure the $TORQUE_HOME/server_name file exists'],
    },
    level: 'error',
    meaning: "The client's configuration is missing or incomplete, so it does not know its server.",
    causes: [
      '`/etc/pbs.conf` is absent or unreadable, or lacks `PBS_SERVER`, `PBS_HOME` or `PBS_EXEC`. In Torque, the file `server_name` is absent or empty.',
      'The command runs in a container, or on a host where `pbs_postinstall` was never run.',
      '`PBS_CONF_FILE` points to the wrong place.',
    ],
    next: { pbs: ['cat /etc/pbs.conf'], torque: ['cat $PBS_HOME/server_name'] },
    source:
      'OpenPBS lib/Libcmds/cnt2server.c, lib/Libifl/pbs_loadconf.c, cmds/qmgr.c, cmds/qsub.c; Torque lib/Libcmds/cnt2server.c, daemon_client/trq_auth_daemon.c; OpenPBS server/pbs_comm.c, cmds/pbs_ds_password.c, tools/pbs_ds_monitor.c',
    samples: ['pbs_comm: Configuration error'],
  },

  'client.trqauthd-unreachable': {
    printedBy: 'client',
    wordings: {
      torque: [
        'could not connect to trqauthd',
        'socket_connect_unix failed',
        'VERIFY THAT trqauthd IS RUNNING',
        'could not connect to unix socket',
        'Check if trqauthd should be running',
      ],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning:
      '`trqauthd` is not running on the host where the command ran. Every Torque client from version 4 needs it locally, at the socket `/tmp/trqauthd-unix`.',
    causes: [
      'A job or a container calls `qsub` or `qstat` where no `trqauthd` runs, as on a compute node that is no submit host.',
      'It was not started after a reboot, or has died on this host.',
      'The disk that holds `/tmp` or the spool is full, so that it stopped or cannot make its socket.',
      'Its socket was cleaned out of `/tmp`, or is hidden by a private `/tmp`.',
    ],
    next: ['ps -C trqauthd -o pid,etime,args; ls -l /tmp/trqauthd-unix'],
    source:
      'Torque include/pbs_error_db.h, lib/Libnet/net_common.c, lib/Libifl/pbsD_connect.c, lib/Libnet/net_client.c',
  },

  'client.unauthorized-request': {
    printedBy: 'client',
    wordings: { both: ['Unauthorized Request'], torque: ['User not in authorized user list'] },
    level: 'info',
    needs: 'frame',
    meaning: 'The server does not give this user the right to do that.',
    causes: [
      "The user is not in the server's `managers` or `operators`, or is not the job's owner.",
      'The host resolves to another name than the one on those lists, so even root is a stranger: check `/etc/hosts`, and the name in `server_name` or `PBS_SERVER`.',
      'An access list of the queue or server excludes the user.',
      'MUNGE or another authentication step failed just before.',
    ],
    next: ["qmgr -c 'list server'", 'getent hosts $(hostname)'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque lib/Liblog/pbs_messages.c, server/svr_chk_owner.c',
  },

  'client.connection-dropped': {
    printedBy: 'client',
    wordings: {
      both: [
        'Premature end of message',
        'Batch protocol error',
        'Protocol error, server disconnected',
        'Protocol failure in commit',
      ],
      torque: [
        'Premature End of File',
        'This stream has already been closed',
        'Bad DIS based Request Protocol',
      ],
    },
    unless: ['setting node state to down'],
    level: 'warning',
    isOrdinary: true,
    meaning: 'The connection closed in the middle of a request.',
    causes: [
      'The server is overloaded and the request timed out, or it crashed or was restarted.',
      'The two ends run different versions.',
      'A port scanner or monitor opened the port and said nothing.',
    ],
    next: ['qstat -B', 'tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source:
      'OpenPBS lib/Libdis/dis.c, lib/Liblog/pbs_messages.c, cmds/qmgr.c; Torque lib/Libdis/dis.c, include/pbs_error_db.h; Torque 2.5 cmds/qmgr.c',
  },

  'client.version-mismatch': {
    printedBy: 'server',
    wordings: {
      both: ['protocol version {version} unknown'],
      torque: [
        'conflicting version numbers',
        'Unknown protocol {number} from',
        'corrupt rpp request received',
      ],
    },
    level: 'error',
    meaning: 'The two ends speak different versions of the protocol.',
    causes: [
      'A client or MoM is of another release or another PBS than the server, as after a partial upgrade.',
      'Something that is not PBS, such as a port scanner, connected.',
    ],
    next: ['qstat --version'],
    source:
      'Torque server/dis_read.c, server/receive_mom_communication.c, server/incoming_request.c; OpenPBS server/node_manager.c; Torque 2.5 server/pbsd_main.c',
    samples: ['protocol version 2 unknown', 'Unknown protocol 3 from'],
  },

  'client.too-many-connections': {
    printedBy: 'server',
    wordings: {
      both: ['Too many open connections', 'No free connections'],
      pbs: ['Server connection table full', 'communication connection table is full'],
      torque: ['PBS_NET_MAX_CONNECTIONS exceeded'],
    },
    level: 'error',
    meaning: 'No connection is left. Too many are open at once.',
    causes: [
      'A script or portal polls in parallel, or never disconnects.',
      "The daemon's limit on open files is low.",
    ],
    next: ["ss -tn state established '( sport = :15001 )'"],
    source:
      'OpenPBS lib/Libcmds/cnt2server.c, lib/Liblog/pbs_messages.c, resmom/start_exec.c; Torque lib/Libcmds/cnt2server.c, include/pbs_error_db.h, lib/Libnet/net_client.c',
  },

  'client.server-shutting-down': {
    printedBy: 'client',
    wordings: ['Request not allowed: Server shutting down'],
    level: 'warning',
    meaning: 'The server is shutting down and takes no requests.',
    causes: [
      'An admin ran `qterm` or restarted the service.',
      'The shutdown hangs on a MoM that does not answer.',
    ],
    next: ['qstat -B'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.mom-silent': {
    printedBy: 'client',
    wordings: {
      pbs: ['Error getting response {} from mom'],
      torque: ["cannot connect to MOM on node '{node}'", "' failed on {node} (errno"],
    },
    level: 'error',
    isEffect: true,
    meaning: '`momctl` or `pbs_rmget` got no answer from the MoM.',
    causes: [
      '`pbs_mom` is not running or is hung, or a firewall blocks port 15003.',
      'The MoM does not trust this host, or the command was not run as root.',
    ],
    next: ['ps -C pbs_mom -o pid,stat,etime,args  # on the node'],
    source: 'OpenPBS unsupported/pbs_rmget.c; Torque momctl/momctl.c; Maui MPBSI.c',
    samples: [
      "cannot connect to MOM on node 'node01'",
      "' failed on node01 (errno",
      'Error getting response 7 from mom',
    ],
  },

  'client.end-of-file': {
    printedBy: 'client',
    wordings: ['End of File'],
    unless: ['Premature End of File', 'setting node state to down'],
    level: 'warning',
    isOrdinary: true,
    needs: 'frame',
    meaning: 'The server closed the connection without an answer.',
    causes: [
      'It is overloaded, and dropped the request after its timeout.',
      'It crashed or was restarted while it worked on the request.',
      'The session had been idle for long, as at a `qmgr` prompt.',
    ],
    next: ['tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS lib/Libdis/dis.c; Torque lib/Libdis/dis.c',
  },

  'client.idle-session-closed': {
    printedBy: 'client',
    wordings: { pbs: ['Server disconnected due to idle connection timeout'] },
    level: 'info',
    meaning:
      'The server closed a `qmgr` session that had been idle for long. Start `qmgr` again, and repeat the last command.',
    source: 'OpenPBS cmds/qmgr.c',
  },
} satisfies Messages;
