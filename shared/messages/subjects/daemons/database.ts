import type { Messages } from '../../message';

/** PBS's data service, which is PostgreSQL. */
export const DATABASE_MESSAGES = {
  'database.schema-out-of-date': {
    printedBy: 'server',
    wordings: {
      both: [
        'column "{column}" of relation "{table}" does not exist',
        'relation "pbs.{table}" does not exist',
      ],
      pbs: [
        'Prepare of statement {name} failed',
        'Cannot upgrade PBS datastore version',
        'Error during overlay upgrade',
        'datastore transformations failed',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "The database's schema is not the one that this server expects.",
    causes: [
      'PBS was upgraded over an older release, and the datastore was not migrated by `pbs_habitat` and `pbs_schema_upgrade`.',
      'Creating the datastore stopped halfway, as when `hstore` is missing.',
    ],
    next: ['cat $PBS_HOME/pbs_version; qstat --version'],
    source: 'OpenPBS lib/Libdb/pgsql/db_common.c, lib/Libdb/pgsql/pbs_schema_upgrade; PostgreSQL',
    samples: [
      'column "ji_jid" of relation "job" does not exist',
      'Prepare of statement x failed',
      'relation "pbs.job" does not exist',
    ],
  },

  'database.postgres-version': {
    printedBy: 'system',
    wordings: {
      both: ['database files are incompatible with server'],
      pbs: [
        'The PBS database must be manually upgraded',
        'Failed to upgrade PBS Datastore',
        'Datastore upgrade cannot continue',
        'pg_upgrade not found',
        'PG_VERSION not found',
        'The PBS Pro database must be manually upgraded',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The datastore was made by another major version of PostgreSQL.',
    causes: [
      "The system's PostgreSQL was upgraded: migrate the datastore with `pg_upgrade`, or put the old version back.",
      'An earlier installation left a half-made datastore.',
    ],
    next: ['cat $PBS_HOME/datastore/PG_VERSION; psql --version'],
    source: 'OpenPBS lib/Libdb/pgsql/pbs_db_utility; PostgreSQL',
  },

  'database.postgres-missing': {
    printedBy: 'system',
    wordings: {
      both: ['pg_ctl: command not found', 'initdb: command not found'],
      pbs: [
        'psql command is not in PATH',
        'psql not executable',
        'postgresql-server not installed',
        'PGSQL_BIN not found in the environment',
        'binaries missing...exiting',
        'Could not setup PBS Data Service environment',
        '/pg_ctl not found',
        '/pg_ctl: No such file',
        '/initdb: No such file',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "PostgreSQL's programs are not installed, or not where PBS looks.",
    causes: [
      'The package `postgresql-server` is missing.',
      'They lie in a versioned folder that `pbs_db_env` does not search.',
    ],
    next: ['command -v psql pg_ctl'],
    source:
      'OpenPBS lib/Libdb/pgsql/pbs_db_env, lib/Libdb/pgsql/pbs_db_utility, lib/Libdb/pgsql/db_common.c, cmds/scripts/pbs_habitat.in; bash',
  },

  'database.hstore-missing': {
    printedBy: 'system',
    wordings: [
      'could not open extension control file',
      'type "hstore" does not exist',
      'extension "hstore" is not available',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'PostgreSQL lacks the `hstore` extension, which the datastore needs.',
    causes: [
      'The package `postgresql-contrib` is not installed; afterwards, remove the half-made datastore and start again.',
    ],
    source: 'PostgreSQL',
  },

  'database.database-user': {
    printedBy: 'system',
    wordings: {
      pbs: [
        'PBS Data Service user {user} does not exist',
        'Unable to login as user',
        'Data Service User should not be root',
        'should not have root privileges',
        'is not accessible by Data Service User',
        'Could not retrieve PBS Data Service User',
        'should not have root priviledges',
        'does not exist/is root user/home dir',
        'user postgres does not exist',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'The account that runs the database cannot be used. It is `postgres` or `pbsdata`, as `server_priv/db_user` says.',
    causes: [
      'It does not exist, or has no login shell or home directory.',
      'It may not enter `PBS_HOME/datastore` or a folder above it.',
    ],
    next: ['cat $PBS_HOME/server_priv/db_user; namei -l $PBS_HOME/datastore'],
    source:
      'OpenPBS cmds/scripts/pbs_habitat.in, cmds/scripts/pbs_dataservice; OpenPBS cmds/pbs_ds_password.c; su',
    samples: ['PBS Data Service user ana does not exist'],
  },

  'database.database-permissions': {
    printedBy: 'system',
    wordings: [
      'has wrong ownership',
      'has group or world access',
      'has invalid permissions',
      'could not create lock file',
      'Could not change directory to {path}/datastore',
      'Error creating dir {path}/datastore',
      'datastore/postmaster.pid": Permission denied',
      '/datastore": Permission denied',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'PostgreSQL refuses the owner or mode of its folders.',
    causes: [
      "`PBS_HOME/datastore` must belong to the data service's user, with mode 0700.",
      'That user cannot write its socket in `/var/run/postgresql`.',
    ],
    next: ['ls -ld $PBS_HOME/datastore /var/run/postgresql'],
    source: 'PostgreSQL; OpenPBS cmds/scripts/pbs_dataservice, lib/Libdb/pgsql/pbs_db_utility',
    samples: [
      'Could not change directory to /var/spool/pbs/datastore',
      'Error creating dir /var/spool/pbs/datastore',
    ],
  },

  'database.database-locked': {
    printedBy: 'system',
    wordings: {
      both: ['lock file "postmaster.pid" already exists', 'another server might be running'],
      pbs: [
        'Failed to obtain exclusive lock',
        'Lock seems to be held by',
        'Failed to acquire lock on {path}pbs_dblock',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The datastore is locked by another PostgreSQL.',
    causes: [
      'An earlier one is still running, here or on the other server of a failover pair.',
      'It died and left `postmaster.pid` or `pbs_dblock` behind.',
    ],
    next: ['pbs_dataservice status; ps -C postgres -o pid,etime,args'],
    source: 'OpenPBS cmds/scripts/pbs_dataservice, tools/pbs_ds_monitor.c; PostgreSQL',
    samples: ['Failed to acquire lock on /var/spool/pbs/datastore/pbs_dblock.'],
  },

  'database.database-login': {
    printedBy: 'server',
    wordings: {
      both: ['password authentication failed for user', 'no pg_hba.conf entry for'],
      pbs: ['PBS dataservice authentication failed', 'Error setting password for PBS Data Service'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'The server cannot log in to its database.',
    causes: [
      '`server_priv/db_password` no longer matches: set it anew with `pbs_ds_password`.',
      "`pg_hba.conf` in the datastore does not allow the server's address.",
    ],
    next: ['tail -n 40 $PBS_HOME/datastore/*log/*'],
    source: 'OpenPBS lib/Libdb/pgsql/db_common.c, lib/Libdb/pgsql/pbs_db_utility; PostgreSQL',
  },

  'database.database-unreachable': {
    printedBy: 'server',
    wordings: {
      both: [
        'no connection to the server',
        'terminating connection due to administrator command',
        'server closed the connection unexpectedly',
      ],
      pbs: [
        'PBS dataservice not running',
        'PBS data service not running',
        'Failed to connect to PBS dataservice',
        'Failed to start PBS Data Service',
        'PBS Data Service not initialized',
        'Could not resolve dataservice host',
        'Could not connect to PBS data service',
        'Failed to initialize PBS dataservice',
        'Dataservice connection failed due to timeout',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'The server cannot reach its PostgreSQL data service, and cannot run without it.',
    causes: [
      'PostgreSQL was stopped, or will not start: its own log in the datastore says why.',
      'The disk is full, or the datastore has the wrong owner or a stale lock.',
      "The host's name does not resolve, or port 15007 is taken.",
    ],
    next: ['pbs_dataservice status', 'tail -n 40 $PBS_HOME/datastore/*log/*'],
    source:
      'OpenPBS lib/Libdb/pgsql/db_common.c, cmds/scripts/pbs_dataservice; PostgreSQL; OpenPBS cmds/pbs_ds_password.c, 19.1 server/pbsd_main.c',
  },

  'database.database-corrupt': {
    printedBy: 'system',
    wordings: [
      'could not locate a valid checkpoint record',
      'invalid page in block',
      'could not read block',
      'invalid primary checkpoint record',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'The datastore is corrupt.',
    causes: [
      'The host lost power, or the disk filled up or failed: copy the folder, and restore a backup.',
    ],
    next: ['tail -n 40 $PBS_HOME/datastore/*log/*'],
    source: 'PostgreSQL',
  },

  'database.database-locale': {
    printedBy: 'system',
    wordings: ['invalid locale settings', 'invalid locale name'],
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'context',
    meaning: 'PostgreSQL cannot create the datastore, since the locale is not installed.',
    causes: ['`LANG` or `LC_ALL` names a locale that this host lacks, as in a minimal container.'],
    next: ['locale -a'],
    source: 'PostgreSQL',
  },

  'database.database-write-failed': {
    printedBy: 'server',
    wordings: {
      both: [
        'Unable to save server data base',
        'duplicate key value violates unique constraint',
        'invalid byte sequence for encoding',
      ],
      pbs: [
        'Execution of Prepared statement {name} failed',
        'Unable to save node to the database',
        'Removal of job from datastore failed',
      ],
    },
    level: 'error',
    needs: 'context',
    meaning: 'The server could not write to its database.',
    causes: [
      'The disk under the datastore is full, or PostgreSQL has stopped.',
      'A row with that id is left from before a crash.',
      'An attribute holds bytes that are not valid text.',
    ],
    next: ['df -h $PBS_HOME', 'tail -n 40 $PBS_HOME/datastore/*log/*'],
    source:
      'OpenPBS lib/Libdb/pgsql/db_common.c, server/node_func.c, lib/Liblog/pbs_messages.c; Torque lib/Liblog/pbs_messages.c; PostgreSQL',
    samples: ['Execution of Prepared statement x failed'],
  },
} satisfies Messages;
