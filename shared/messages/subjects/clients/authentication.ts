import type { Messages } from '../../message';

/** A client or daemon fails to prove who it is. */
export const AUTHENTICATION_MESSAGES = {
  'auth.reserved-ports-used-up': {
    printedBy: 'client',
    wordings: {
      pbs: ['all reserved ports in use', 'No reserved ports available'],
      torque: [
        'cannot bind to reserved port',
        'could not bind local socket',
        'Failed when trying to get privileged port',
      ],
      both: ['could not bind a reserve port'],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning:
      'The host has no privileged port left. Each connection authenticates from a port below 1024, which then lingers in TIME_WAIT for a minute.',
    causes: [
      'Too many commands run at once, as from a poller or a workflow: slow them, or authenticate with MUNGE.',
      'NFS mounts hold many of those ports.',
      '`pbs_iff` is not setuid root, and so can bind none.',
    ],
    next: ['ss -tan state time-wait | wc -l'],
    source:
      'OpenPBS iff/iff2.c, lib/Libtpp/tpp_transport.c; Torque lib/Libnet/net_client.c, resmom/start_exec.c, lib/Libutils/u_mom_hierarchy.c; Torque 2.5 lib/Libnet/net_client.c',
  },

  'auth.iff-cannot-connect': {
    printedBy: 'client',
    wordings: {
      pbs: ['pbs_iff: cannot connect to host'],
      torque: ['pbs_iff: cannot connect to {server}:{port} - '],
    },
    level: 'error',
    family: 'authentication-fails',
    isEffect: true,
    meaning: '`pbs_iff`, which vouches for the user, could not connect to the server.',
    causes: [
      'It has lost its setuid bit (mode 4755), or lies on a `nosuid` mount.',
      'The server is down or overloaded.',
      'No privileged port is free.',
    ],
    next: ['ls -l /opt/pbs/sbin/pbs_iff'],
    source: 'OpenPBS iff/iff2.c; Torque 2.5 iff/iff2.c',
    samples: ['pbs_iff: cannot connect to head01:15001 - fatal error'],
  },

  'auth.authentication-refused': {
    printedBy: 'client',
    wordings: {
      both: [
        'cannot connect to server {server} (errno=15007)',
        'cannot connect to server {server}, error=15007',
        'No Permission.',
      ],
      pbs: [
        'pbs_iff: error returned:',
        'auth: error returned:',
        'Unable to authenticate connection',
      ],
      torque: ['cannot authenticate connection to server'],
    },
    level: 'error',
    family: 'authentication-fails',
    isEffect: true,
    meaning: 'The client could not authenticate to the server.',
    causes: [
      '`pbs_iff` is not setuid root (mode 4755), so only root can run commands.',
      "The client's host resolves to another name or address on the server, or NAT lies between them.",
      'The two sides differ in `PBS_AUTH_METHOD`, or MUNGE is down.',
      'The server is not running, or is too busy to answer.',
    ],
    next: ['ls -l /opt/pbs/sbin/pbs_iff', 'grep AUTH /etc/pbs.conf'],
    source:
      'OpenPBS 19.1 iff/iff2.c; OpenPBS lib/Libifl/pbsD_connect.c, lib/Libifl/auth.c, cmds/pbs_ralter.c, lib/Libcmds/cnt2server.c; Torque contrib/pestat-1.0/pestat.c, lib/Libcmds/cnt2server.c, lib/Libifl/pbsD_connect.c',
    samples: [
      'cannot connect to server head01 (errno=15007)',
      'cannot connect to server head01, error=15007',
    ],
  },

  'auth.invalid-credential': {
    printedBy: 'client',
    wordings: ['Invalid credential', 'Expired credential'],
    level: 'warning',
    family: 'authentication-fails',
    isEffect: true,
    needs: 'frame',
    meaning: "The server did not accept the connection's credential.",
    causes: [
      'Authentication by `pbs_iff` or `trqauthd` failed or timed out, as it does under many commands at once.',
      'With MUNGE, the keys or clocks differ between the hosts.',
      "The client's address resolves to another name.",
      'The client and the server are of different releases, or only one of them was built for MUNGE.',
    ],
    next: ['tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h, server/req_getcred.c',
  },

  'auth.trqauthd-user-lookup': {
    printedBy: 'client',
    wordings: {
      torque: [
        'trqauthd unable to authenticate',
        'Unable to authorize user',
        'returned NULL from getpwuid',
        'User names do not match: submitted',
        'invalid pid: submitted',
      ],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: '`trqauthd` could not confirm the calling user.',
    causes: [
      'Its lookup of the user failed, as when LDAP, NIS or `sssd` is slow or down.',
      'The command runs in a container, where its pid or uid differs.',
      'It was started before the directory service, and needs a restart.',
    ],
    next: ['getent passwd USER'],
    source: 'Torque include/pbs_error_db.h, lib/Libcmds/cnt2server.c, lib/Libifl/trq_auth.c',
  },

  'auth.trqauthd-connection-lost': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Client connection not found',
        'trqauthd fail {code}',
        'not authorized (Err Num',
        "couldn't read the response from trqauthd",
        "couldn't write authentication information to trqauthd",
      ],
    },
    level: 'warning',
    family: 'authentication-fails',
    meaning: "The server could not match the word of `trqauthd` to the client's connection.",
    causes: [
      'The server is overloaded, and the connection had timed out: trying again often works.',
      'The client reaches the server by another interface, or through NAT.',
    ],
    next: ['qstat -B'],
    source:
      'Torque server/req_getcred.c, torque.setup.in, lib/Libifl/trq_auth.c, lib/Libifl/pbsD_connect.c',
    samples: ['trqauthd fail 15010'],
  },

  'auth.munge-not-running': {
    printedBy: 'system',
    wordings: {
      both: [
        'Failed to access "{socket}munge.socket',
        'Failed to connect to "{socket}munge.socket',
        'MUNGE user-authentication on encode failed',
        'Unable to access "{socket}munge.socket',
      ],
      torque: ['munge_encode failed:'],
    },
    level: 'error',
    family: 'authentication-fails',
    needs: 'context',
    meaning: 'The MUNGE daemon is not running on this host, so no command can authenticate.',
    causes: [
      '`munged` was never started or enabled.',
      'It will not start, for lack of `/etc/munge/munge.key` or for wrong permissions.',
    ],
    next: ['systemctl status munge; munge -n | unmunge'],
    source: 'MUNGE, libmunge; Torque lib/Libifl/pbsD_connect.c',
    samples: [
      'Failed to access "/run/munge/munge.socket',
      'Failed to connect to "/run/munge/munge.socket',
      'Unable to access "/run/munge/munge.socket',
    ],
  },

  'auth.munge-credential-refused': {
    printedBy: 'server',
    wordings: {
      pbs: ['MUNGE user-authentication on decode failed', 'User credentials do not match'],
      torque: [
        'munge credential invalid',
        'could not unmunge credentials',
        'Failed to unmunge request',
      ],
      both: ['unmunge: Error: Invalid credential', 'unmunge: Error: Expired credential'],
    },
    refines: 'auth.invalid-credential',
    level: 'error',
    family: 'authentication-fails',
    meaning: 'The server could not verify a MUNGE credential.',
    causes: [
      '`munge.key` differs between the two hosts.',
      'Their clocks are more than five minutes apart.',
      '`munged` is not running on the server.',
    ],
    next: ['munge -n | ssh SERVER unmunge'],
    source: 'Torque server/req_getcred.c; OpenPBS lib/Libauth/munge/munge_supp.c; MUNGE',
  },

  'auth.munge-missing': {
    printedBy: 'client',
    wordings: {
      pbs: ['Failed to load munge lib', 'Munge lib is not loaded'],
      torque: ['munge executable not found', 'cannot find munge executable'],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: 'MUNGE is required and is not installed here.',
    causes: [
      "This build or `PBS_AUTH_METHOD` uses MUNGE: install it with its library, and copy the cluster's key.",
    ],
    source:
      'Torque include/pbs_error_db.h, lib/Libifl/pbsD_connect.c; OpenPBS lib/Libauth/munge/munge_supp.c',
  },

  'auth.auth-method-mismatch': {
    printedBy: 'comm',
    wordings: {
      pbs: [
        'Authentication method {method} not allowed in connection',
        'Authentication method not supported in connection',
        'Encryption method not supported',
        'Received authentication error from router',
        'Unauthenticated connection from',
        'Failed to load auth lib',
        'Failed to find authdef',
        'Authentication method mismatch in connection',
        'Server not enabled for MUNGE Authentication',
        'Authentication type not supported',
      ],
      torque: ['Invalid auth type in request'],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: 'The two ends do not agree on how to authenticate.',
    causes: [
      "`PBS_AUTH_METHOD` on one host is not among the other's `PBS_SUPPORTED_AUTH_METHODS`.",
      "The method's library is not installed.",
    ],
    next: ["grep -E 'AUTH|ENCRYPT' /etc/pbs.conf"],
    source:
      'OpenPBS lib/Libtpp/tpp_router.c, lib/Libtpp/tpp_client.c, server/pbs_comm.c, lib/Libtpp/tpp_util.c; Torque include/pbs_error_db.h; OpenPBS 19.1 lib/Libtpp/tpp_router.c, server/process_request.c, lib/Libifl/pbsD_connect.c',
    samples: ['Authentication method munge not allowed in connection'],
  },

  'auth.port-not-privileged': {
    printedBy: 'comm',
    wordings: {
      pbs: ['Connection from non-reserved port'],
      torque: ['connection not privileged', 'bad attempt to connect - unauthorized'],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning:
      'A connection was refused because it did not come from a privileged port or a trusted host.',
    causes: [
      "NAT, a container's network or a proxy rewrote the source port.",
      'The caller does not run as root.',
      'A port scanner connected.',
    ],
    source:
      'OpenPBS lib/Libtpp/tpp_router.c; Torque resmom/mom_process_request.c, resmom/mom_main.c',
  },

  'auth.kerberos-no-ticket': {
    printedBy: 'system',
    wordings: [
      'No Kerberos credentials available',
      'No credentials cache found',
      'Credentials cache file',
      'Ticket expired',
      'No credentials were supplied',
      "Couldn't retrieve credentials from cache",
      'Credentials cache keyring',
      "Credentials cache 'KCM:",
    ],
    level: 'error',
    family: 'authentication-fails',
    meaning: 'The user has no valid Kerberos ticket, and this PBS authenticates with GSS.',
    causes: [
      '`kinit` was not run, or the ticket has expired.',
      '`KRB5CCNAME` points to a cache that this session or job cannot see.',
    ],
    next: ['klist'],
    source: 'MIT Kerberos',
  },

  'auth.kerberos-principal': {
    printedBy: 'system',
    wordings: {
      both: ['not found in Kerberos database', 'Key table entry not found'],
      pbs: [
        "Couldn't open keytab",
        "Couldn't get initial credentials using a key table",
        'Failed to acquire server credentials for',
      ],
    },
    level: 'error',
    family: 'authentication-fails',
    meaning: "The host's Kerberos principal or keytab is missing or wrong.",
    causes: [
      "The keytab has no key for `host/` and the host's full name.",
      "The name that DNS gives differs from the principal's.",
    ],
    next: ['klist -k'],
    source: 'OpenPBS lib/Libauth/gss/pbs_gss.c; MIT Kerberos',
  },

  'auth.kerberos-clock': {
    printedBy: 'system',
    wordings: ['Clock skew too great'],
    level: 'error',
    family: 'authentication-fails',
    meaning: 'Kerberos refuses because the clocks differ by over five minutes.',
    causes: ['Time synchronisation has stopped on one host.'],
    next: ['chronyc tracking'],
    source: 'MIT Kerberos',
  },

  'auth.gss-context': {
    printedBy: 'client',
    wordings: {
      both: ['Unspecified GSS failure'],
      pbs: [
        'Failed to establish gss context',
        'Failed to establish GSS context',
        'gss_acquire_cred',
        'gss_init_sec_context',
      ],
    },
    level: 'error',
    family: 'authentication-fails',
    isEffect: true,
    meaning: 'Authentication by Kerberos (GSS) failed.',
    causes: [
      'The user has no ticket, or it has expired: run `kinit`.',
      "The server's keytab or principal is wrong.",
      'The clocks differ.',
    ],
    next: ['klist'],
    source: 'OpenPBS lib/Libauth/gss/pbs_gss.c; MIT Kerberos',
  },

  'auth.mom-untrusted-caller': {
    printedBy: 'mom',
    wordings: {
      both: ['bad connect from {address}', 'message refused from port'],
      torque: [
        '(host not authorized)',
        '(server not authorized)',
        'invalid attempt to connect from server',
      ],
    },
    refines: 'client.host-not-allowed',
    level: 'error',
    family: 'authentication-fails',
    meaning: 'The MoM refused a connection from a host that it does not trust.',
    causes: [
      'The server connects from another interface or name than `$pbsserver` or `$clienthost` in `mom_priv/config` gives.',
      'A sister node is new, and the server has not sent this MoM the list of nodes.',
      "A host's address changed after the MoM started.",
    ],
    next: ['cat $PBS_HOME/mom_priv/config', 'getent hosts ADDRESS'],
    source:
      'OpenPBS resmom/mom_comm.c; Torque resmom/mom_comm.c, resmom/mom_process_request.c, resmom/mom_main.c, resmom/mom_server.c',
    samples: ['bad connect from 10.0.0.7:15003'],
  },

  'auth.iff-missing': {
    printedBy: 'client',
    wordings: [
      'pbs_iff command not found',
      'cannot find pbs_iif executable',
      "cannot verify file '{path}pbs_iff'",
    ],
    refines: 'client.cannot-connect',
    level: 'error',
    family: 'authentication-fails',
    meaning:
      'The command could not find `pbs_iff`, through which it authenticates. The server itself may be well.',
    causes: [
      'This host has only part of the client installed, as compute nodes often do, or has it under another path than it was built for.',
    ],
    next: ['command -v pbs_iff'],
    source: 'Torque 2.5, as public reports quote it; Torque 2.5 lib/Libifl/pbsD_connect.c',
    samples: ["ALERT: cannot verify file '/usr/sbin/pbs_iff', errno=2"],
  },
} satisfies Messages;
