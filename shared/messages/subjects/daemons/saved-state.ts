import type { Messages } from '../../message';

/** What the daemons log when a file of their own, or their configuration, cannot be read or written. */
export const SAVED_STATE_MESSAGES = {
  'daemon.job-file-damaged': {
    printedBy: 'daemon',
    wordings: {
      both: ['does not match file name for'],
      pbs: [
        'error reading fixed portion of',
        'error reading attributes portion of',
        'error reading extended portion of',
      ],
      torque: [
        'there were no job attributes found',
        'but has no exec host list, adding system hold',
        'has an invalid exec host list',
      ],
    },
    level: 'warning',
    meaning:
      "A job's saved file is damaged, so the daemon could not take the job up again when it started.",
    causes: [
      "The disk was full or the host crashed while the file was written. Move the job's files out of the `jobs` folder while the daemon is stopped.",
    ],
    next: ['df -h $PBS_HOME'],
    source: 'OpenPBS resmom/job_recov_fs.c; Torque server/job_recov.c, server/pbsd_init.c',
  },

  'daemon.job-file-of-other-version': {
    printedBy: 'daemon',
    wordings: {
      pbs: ['Job structure version cannot be recovered'],
      torque: [
        'from an unknown version of TORQUE',
        'unable to upgrade job array',
        'written by an older pbs_mom',
      ],
    },
    level: 'warning',
    meaning: 'A job was saved by another version of the daemon, and this one cannot read it.',
    causes: ['The software was upgraded or downgraded while jobs were queued or running.'],
    source:
      'OpenPBS resmom/job_recov_fs.c; Torque server/job_qs_upgrade.c, server/array_upgrade.c, server/job_recov.c',
  },

  'daemon.state-not-saved': {
    printedBy: 'daemon',
    wordings: {
      both: ['Task save failed', 'Node description file update failed'],
      pbs: ['error opening for full save', 'rename in job_save failed'],
      torque: [
        'Link in job_save failed',
        'failed saving node state to disk',
        'replacing old nodes file failed',
        'Node note file update failed',
        "unable to write to the queue's file",
        'error closing the serverdb file',
        'unable to write document to disk',
      ],
    },
    level: 'error',
    meaning:
      'The daemon could not save its state to disk. What it could not save is lost when it restarts.',
    causes: ['The file system of `PBS_HOME` is full, out of inodes or read-only.'],
    next: ['df -h $PBS_HOME; df -i $PBS_HOME'],
    source:
      'OpenPBS resmom/job_recov_fs.c, resmom/start_exec.c, server/node_func.c; Torque server/job_recov.c, resmom/start_exec.c, server/node_manager.c, server/node_func.c, server/queue_recov.c, server/svr_recov.c, server/array_func.c',
  },

  'daemon.object-not-saved': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Failed to save node',
        'Failed to save queue',
        'Failed to save server',
        'Failed to save sched',
        'Failed to save resv',
        'Failed to delete node',
        'from datastore failed',
      ],
    },
    unless: ['Removal of job from datastore failed'],
    level: 'error',
    meaning:
      'The server could not write a change to its database. The change is lost when the server restarts.',
    causes: ['PostgreSQL has stopped, or its file system is full.'],
    next: ['pbs_dataservice status', 'df -h $PBS_HOME/datastore'],
    source:
      'OpenPBS server/node_recov_db.c, server/queue_recov_db.c, server/svr_recov_db.c, server/job_recov_db.c, server/queue_func.c',
  },

  'daemon.log-not-opened': {
    printedBy: 'daemon',
    wordings: {
      pbs: ['PBS cannot open its log'],
      torque: [
        'Failed to create client_logs directory',
        'Failed to initialize trqauthd log',
        'Could not open job_logs',
      ],
    },
    level: 'error',
    meaning: 'The daemon cannot open its own log.',
    causes: [
      "The log's folder under `PBS_HOME` is missing, or its file system is full or read-only.",
    ],
    next: ['ls -ld $PBS_HOME/*_logs; df -h $PBS_HOME'],
    source:
      'OpenPBS lib/Liblog/pbs_log.c; Torque daemon_client/trq_auth_daemon.c, server/pbsd_init.c',
  },

  'daemon.attribute-dropped': {
    printedBy: 'daemon',
    wordings: {
      pbs: [
        'unknown attribute "{name}" discarded',
        'did not recognize attribute name',
        'unable to update attribute',
      ],
      torque: ['unknown attribute discarded'],
    },
    level: 'warning',
    meaning: 'The daemon met an attribute or a resource that it does not know, and dropped it.',
    causes: [
      'The server and the MoM are of different versions, or the software was downgraded.',
      'A custom resource was deleted while jobs or nodes still had it.',
    ],
    source:
      'OpenPBS server/attr_recov.c, resmom/mom_comm.c, server/node_manager.c; Torque server/attr_recov.c',
    samples: ['unknown attribute "x" discarded'],
  },

  'daemon.vnode-file-wrong': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'no vnode id',
        'invalid character in vnode name',
        'config file may not start with',
        'file begins with reserved prefix',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'A version 2 configuration file of the MoM, which defines vnodes, is not valid.',
    causes: [
      'Its first line must be `$configversion 2`, and each other `vnode: attribute = value`.',
      'Its name starts with `PBS`, which is reserved.',
    ],
    next: ['pbs_mom -s list  # on the node'],
    source: 'OpenPBS server/vnparse.c, resmom/mom_main.c',
  },

  'daemon.mom-setting-wrong': {
    printedBy: 'mom',
    wordings: {
      both: ['invalid host specification:'],
      pbs: ['invalid spool size specification'],
      torque: [
        'tmpdir must be a full path',
        'rcpcmd must be a full path',
        'xauthpath must be a full path',
        'missing destination path',
        'must be given an absolute path',
      ],
    },
    level: 'warning',
    meaning: "A line of the MoM's configuration has a value that it cannot use.",
    causes: ['A path is not absolute, or `$usecp` lacks its `host:/from /to` form.'],
    next: ['cat $PBS_HOME/mom_priv/config  # on the node'],
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/parse_config.c',
  },

  'daemon.bad-port-setting': {
    printedBy: 'mom',
    wordings: {
      both: ['Bad MOM port value', 'Bad RM port value', 'Bad Server port value'],
      pbs: ['Mom RM port must be one greater'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The MoM was given a port that it cannot use.',
    causes: [
      'Only one of its two ports was changed. In PBS, `PBS_MANAGER_SERVICE_PORT` must be one more than `PBS_MOM_SERVICE_PORT`.',
    ],
    next: { pbs: ['grep PORT /etc/pbs.conf'] },
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c',
  },

  'daemon.limits-not-raised': {
    printedBy: 'daemon',
    wordings: {
      pbs: [
        'Stack limit setting failed',
        'setrlimit NPROC setting failed',
        'could not set max open files limit',
        'setting stack limit failed',
        'invalid value for PBS_CORE_LIMIT',
      ],
    },
    level: 'warning',
    meaning:
      "The daemon could not raise its own limits, and runs with those that it was given. Jobs inherit a MoM's limits.",
    causes: ['It runs in a container, or under a systemd unit, that forbids raising them.'],
    source: 'OpenPBS resmom/mom_main.c, lib/Libutil/misc_utils.c, lib/Liblog/pbs_messages.c',
  },

  'daemon.indirect-resource-broken': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'on vnode points to invalid vnode',
        'on vnode points to missing resource',
        'invalid multi-level indirect reference',
      ],
    },
    level: 'warning',
    meaning: "A vnode's resource refers to another vnode's with `@`, and that target is not valid.",
    causes: [
      'The other vnode was deleted or renamed, lacks the resource, or refers onward itself.',
    ],
    next: ['pbsnodes -av'],
    source: 'OpenPBS server/node_func.c, lib/Liblog/pbs_messages.c',
  },

  'daemon.scheduler-folder': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Unable to change the sched_priv directory',
        'Unable to change the sched_log directory',
        "Can't change to PBS_DAEMON_SERVICE_USER",
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The scheduler cannot use its own folder or account.',
    causes: [
      '`sched_priv` or `sched_log` does not exist, or does not belong to the user that the scheduler runs as.',
    ],
    next: ["qmgr -c 'list sched'"],
    source: 'OpenPBS scheduler/fifo.cpp',
  },

  'daemon.database-setting': {
    printedBy: 'client',
    wordings: { pbs: ['PBS server is running. Cannot stop PBS Data Service'] },
    level: 'error',
    needs: 'context',
    meaning: 'The database cannot be stopped while the server uses it.',
    causes: ['Stop `pbs_server` first, with `qterm -t quick`.'],
    source: 'OpenPBS cmds/scripts/pbs_dataservice',
  },

  'database.out-of-connections': {
    printedBy: 'system',
    wordings: ['sorry, too many clients already', 'remaining connection slots are reserved'],
    level: 'error',
    needs: 'context',
    meaning: 'PostgreSQL has no free connection left.',
    causes: ['Other programs use the same database, or old servers left connections open.'],
    next: { pbs: ['pbs_dataservice status'] },
    source: 'PostgreSQL 15',
  },

  'database.shared-memory': {
    printedBy: 'system',
    wordings: [
      'could not create shared memory segment',
      'could not map anonymous shared memory',
      'pre-existing shared memory block',
      'could not open shared memory segment',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'PostgreSQL could not get its shared memory, so the server has no database.',
    causes: [
      'Processes of an earlier PostgreSQL still hold it.',
      "`/dev/shm` is missing or too small, as in a container, or systemd's `RemoveIPC` has cleared it.",
    ],
    next: ['ipcs -m; df -h /dev/shm'],
    source: 'PostgreSQL 15',
  },

  'database.not-ready': {
    printedBy: 'system',
    wordings: [
      'the database system is starting up',
      'the database system is shutting down',
      'the database system is in recovery mode',
      'database system was not properly shut down',
    ],
    level: 'warning',
    needs: 'context',
    meaning: 'PostgreSQL is starting, stopping or recovering, and takes no connections meanwhile.',
    causes: [
      'It was killed or the host crashed, and it is replaying its log. That ends by itself, so do not kill it again.',
    ],
    next: { pbs: ['pbs_dataservice status'] },
    source: 'PostgreSQL 15',
  },

  'database.not-created': {
    printedBy: 'system',
    wordings: {
      both: ['database "pbs_datastore" does not exist'],
      pbs: [
        'Error initializing PBS datastore',
        '/datastore" does not exist',
        '/datastore" is not a database cluster',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "The server's database was never set up in full.",
    causes: [
      'The first start failed half way, and left an empty `datastore` folder that later starts take for a whole one.',
    ],
    next: ['ls -l $PBS_HOME/datastore'],
    source: 'OpenPBS lib/Libdb/pgsql/pbs_db_utility; PostgreSQL 15',
  },

  'daemon.path-missing': {
    printedBy: 'daemon',
    wordings: { pbs: ['Security violation "{path}" resolves to "(null)"'] },
    refines: 'daemon.insecure-folder',
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'A file or folder that the daemon checks does not exist. It calls that a security violation, though no permission is at fault.',
    causes: ['A path in its configuration is misspelt, or its file system is not mounted.'],
    source: 'OpenPBS lib/Liblog/chk_file_sec.c',
    samples: ['Security violation "/a/b" resolves to "(null)"'],
  },
} satisfies Messages;
