import type { Messages } from '../../message';

/** What goes wrong while a cluster is built and first set up. */
export const SET_UP_MESSAGES = {
  'daemon.build-lacks-library': {
    printedBy: 'system',
    wordings: {
      both: ['error: {...} headers not found'],
      pbs: [
        'error: {...} library not found',
        'libz not found',
        'tclConfig.sh not found',
        'tkConfig.sh not found',
        'Required header file is missing',
        'Could not determine libical version',
        'krb5-config not found at',
        'swig: command not found',
        'autoreconf: not found',
        'autoreconf: command not found',
      ],
      torque: [
        'TORQUE needs {...} in order to build',
        'Torque needs Boost',
        'Torque requires at least version',
        'Unable to compile PAM bits',
        'gperf must be installed',
      ],
    },
    level: 'warning',
    meaning:
      'The build stopped, since a development package is missing. The message, or the check just above it, names the library.',
    causes: [
      "Its `-devel` or `-dev` package is not installed: see the list in the source's INSTALL file.",
      'It lies outside the usual paths, and needs a `--with-` option.',
    ],
    source:
      'OpenPBS m4/with_database_dir.m4, m4/with_libz.m4, m4/with_tcl.m4, configure.ac, m4/with_libical.m4; Torque configure.ac; OpenPBS m4/with_krbauth.m4; the shell',
    samples: [
      'error: x headers not found',
      'error: x library not found',
      'TORQUE needs x in order to build',
    ],
  },

  'daemon.build-wrong-python': {
    printedBy: 'system',
    wordings: {
      both: ['Python.h: No such file', 'no suitable Python interpreter found'],
      pbs: ['Python version 3 is required', 'Python must be version'],
    },
    level: 'warning',
    meaning: 'The build did not find a Python that this release supports.',
    causes: [
      'Python of the version that the release needs, or its development package, is missing.',
      "`python3` on the `PATH` is a newer one, or conda's: set `PYTHON` for `configure`.",
    ],
    source: 'OpenPBS m4/with_python.m4; OpenPBS 19.1 m4/with_python.m4; GCC; Automake 1.16',
  },

  'daemon.python-not-found': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'PBS Python library directory not found',
        'Failed to initialize Python interpreter',
        'Failed to quick initialize Python interpreter',
        'Failed to find python binary path',
        'PBS Python library path is not a directory',
      ],
    },
    level: 'error',
    family: 'hook-fails',
    meaning: 'PBS cannot set up its embedded Python, so the server cannot start and hooks fail.',
    causes: [
      '`PBS_EXEC/lib/python` is missing or unreadable, as after an incomplete installation.',
      "The system's Python was upgraded or removed.",
    ],
    next: ['ls /opt/pbs/lib/python; ldd /opt/pbs/bin/pbs_python'],
    source: 'OpenPBS lib/Libpython/pbs_python_external.c, tools/pbs_python.c',
  },

  'daemon.spool-ownership': {
    printedBy: 'daemon',
    wordings: {
      torque: [
        'is not owned by admin user',
        'is world writable and not sticky',
        "cannot be lstat'd",
        'could not set up the environment',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'A file or folder of the spool is missing or has unsafe permissions, so the daemon will not start.',
    causes: [
      'It, or a folder above it, does not belong to root or is writable by others.',
      '`pbs_environment` or a folder is missing, as when only the client package was installed.',
    ],
    next: ['namei -l $PBS_HOME/spool $PBS_HOME/pbs_environment'],
    source: 'Torque lib/Liblog/chk_file_sec.c, lib/Liblog/setup_env.c',
  },

  'daemon.queue-file-unreadable': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Unable to read from queue file',
        'No queue tag found in the queue file',
        'Bad XML in the queue file',
        'Cannot upgrade array version',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "The server cannot read a queue's or an array's saved file.",
    causes: [
      'It is empty or corrupt, after a crash or a full disk.',
      'It was written by another version.',
    ],
    next: ['ls -l $PBS_HOME/server_priv/queues'],
    source: 'Torque server/queue_recov.c, server/array_func.c',
  },

  'daemon.record-not-loaded': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Failed to load job {job}',
        'Failed to recover job {job}',
        'Failed to load resv',
        'Failed to recover resv',
        'Failed to load sched',
      ],
    },
    level: 'error',
    meaning: 'The server could not read a job or reservation back from its database.',
    causes: [
      'The row is damaged, or names a queue or resource that no longer exists.',
      'The datastore is from another version.',
    ],
    next: ['tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS server/job_recov_db.c, server/svr_recov_db.c',
    samples: ['Failed to load job 12.head01', 'Failed to recover job 12.head01'],
  },

  'daemon.resource-definitions': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'invalid character in resource name',
        'does not start with alpha',
        'invalid resource type {name}',
        'Invalid resource flag',
        'Error updating resource definitions',
      ],
    },
    level: 'warning',
    meaning: "A custom resource's definition is not accepted.",
    causes: ['Its name, type or flags in `server_priv/resourcedef` or `qmgr` are malformed.'],
    next: ['cat $PBS_HOME/server_priv/resourcedef'],
    source: 'OpenPBS server/setup_resc.c, server/req_manager.c',
    samples: ['invalid resource type x'],
  },

  'daemon.server-in-create-mode': {
    printedBy: 'server',
    wordings: { torque: ['You have selected to start pbs_server in create mode'] },
    level: 'info',
    isOrdinary: true,
    meaning:
      '`pbs_server -t create` makes a new database, and erases the queues, settings and nodes. It is for a first installation only.',
    causes: ['`torque.setup` runs it.'],
    source: 'Torque server/pbsd_main.c',
  },

  'daemon.qmgr-error': {
    printedBy: 'client',
    wordings: {
      both: ['qmgr: Error ({code}) returned from server', 'Error marking node {node}'],
      pbs: ['qmgr: hook error returned from server'],
      torque: ['qmgr: Error from server'],
    },
    level: 'info',
    isEffect: true,
    meaning: 'The server refused the command. The line above gives its reason.',
    source:
      'OpenPBS cmds/qmgr.c, cmds/pbsnodes.c; Torque 2.5 cmds/qmgr.c, cmds/pbsnodes.c; Torque cmds/qmgr.c',
    samples: ['qmgr: Error (15010) returned from server', 'Error marking node node02'],
  },

  'daemon.bad-acl-entry': {
    printedBy: 'client',
    wordings: {
      both: ['bad entry in acl'],
      torque: ['Bad ACL entry in host list', 'First bad host: {host}'],
    },
    level: 'warning',
    meaning:
      'The server refused an entry for `managers`, `operators` or a host list, because its host does not resolve to that very name.',
    causes: [
      'The entry has a short name where the resolver gives the full one, or the reverse: in `/etc/hosts` the first name counts.',
      "The host's name maps to loopback.",
    ],
    next: ['getent hosts HOST; hostname -f'],
    source: 'Torque include/pbs_error_db.h, server/req_manager.c; OpenPBS server/req_manager.c',
    samples: ['First bad host: head01'],
  },

  'daemon.node-not-created': {
    printedBy: 'client',
    wordings: {
      pbs: ['addr not found for {node}'],
      torque: [
        'Can not create node',
        'Error creating a node',
        'Nodes may not be dynamically created or deleted',
      ],
    },
    level: 'warning',
    meaning: 'The server could not create the node.',
    causes: [
      'Its name does not resolve on the server: add it to `/etc/hosts` or DNS.',
      'A `mom_hierarchy` file forbids changes while the server runs.',
    ],
    next: ['getent hosts NODE'],
    source: 'OpenPBS server/req_manager.c; Torque server/req_manager.c, include/pbs_error_db.h',
    samples: ['addr not found for node02'],
  },

  'daemon.unreadable-request': {
    printedBy: 'server',
    wordings: {
      both: ['DIS reply failure', 'Decode of request failed'],
      torque: [
        'req header bad, dis error',
        'req body bad, dis error',
        'req extension bad, dis error',
        'invalid request type:',
        'Cannot read version - skipping',
      ],
    },
    level: 'warning',
    isOrdinary: true,
    meaning: 'The server could not read a request, or send its reply.',
    causes: [
      'The client gave up waiting, because the server is slow.',
      'The client is of another version.',
      'A port scanner or monitor connected.',
    ],
    source:
      'Torque server/dis_read.c, server/reply_send.c, lib/Liblog/pbs_messages.c, server/receive_mom_communication.c; OpenPBS server/reply_send.c, lib/Liblog/pbs_messages.c',
  },

  'daemon.momctl-failed': {
    printedBy: 'client',
    wordings: {
      torque: [
        'cannot add query for',
        'job clear failed on',
        'cannot shutdown mom daemon on',
        'cannot reconfigure mom on',
      ],
    },
    level: 'error',
    isEffect: true,
    meaning: '`momctl` could not have the MoM do what was asked.',
    causes: [
      '`pbs_mom` is not running or is hung, or a firewall blocks port 15003.',
      'The MoM does not trust this host, or the command was not run as root.',
    ],
    next: ['ps -C pbs_mom -o pid,stat,etime,args  # on the node'],
    source: 'Torque momctl/momctl.c',
  },

  'daemon.mail-disabled': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Not sending email: Mail domain set to',
        'Not sending email: mail option disabled',
        'Not sending email: Default mailpoint does not',
      ],
    },
    level: 'harmless',
    meaning: "No mail was sent, as the job or the server's `mail_domain` asks. That is harmless.",
    source: 'Torque server/svr_mail.c',
  },

  'daemon.sendmail-failed': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Sendmail command returned',
        'Piping mail body to sendmail closed',
        'Unable to fork for sending e-mail',
      ],
    },
    level: 'warning',
    meaning: "The server could not send a job's mail.",
    causes: ["`sendmail` is not installed on the server's host, or refuses the sender or address."],
    next: ['ls -l /usr/sbin/sendmail'],
    source: 'Torque server/svr_mail.c',
  },

  'daemon.login-refused-without-job': {
    printedBy: 'system',
    wordings: ['pam_pbssimpleauth'],
    level: 'info',
    isOrdinary: true,
    needs: 'context',
    meaning: 'The node lets a user log in only while they have a job on it.',
    causes: [
      'The user has no running job there.',
      "The PAM module was built for another version, and cannot read the MoM's job files.",
    ],
    source: 'Torque pam/pam_pbssimpleauth.c',
  },
} satisfies Messages;
