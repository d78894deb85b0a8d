import type { Messages } from '../../message';

/** A daemon cannot read its state back, or crashes. */
export const RECOVERY_MESSAGES = {
  'daemon.serverdb-unreadable': {
    printedBy: 'server',
    wordings: {
      both: [
        'short read of serverdb',
        'read of serverdb failed',
        'Unable to read server database',
        'error on recovering server attr',
        'Unable to open server data base',
      ],
      torque: [
        'Unable to read from serverdb file',
        'No server tag found in the database file',
        'Cannot find a server tag',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'The server cannot read its database, so it will not start. In Torque that is the file `server_priv/serverdb`.',
    causes: [
      'The file is empty, truncated or corrupt, after a crash or a full disk: restore a backup.',
      'It was written by another version or build, in a different format.',
      'Failing that, `pbs_server -t create` makes a new one, and erases the queues and settings.',
    ],
    next: ['ls -l $PBS_HOME/server_priv/serverdb*; df -h $PBS_HOME'],
    source:
      'Torque server/svr_recov.c, lib/Liblog/pbs_messages.c; OpenPBS 19.1 server/svr_recov.c; OpenPBS lib/Liblog/pbs_messages.c',
  },

  'daemon.serverdb-missing': {
    printedBy: 'server',
    wordings: {
      pbs: ['no server database exists'],
      torque: ['cannot locate server database', 'failed to get server attributes'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The server has no database yet, or looks for it in the wrong place.',
    causes: [
      'This is a new installation, and `torque.setup` or `pbs_server -t create` has not been run.',
      'The spool is not mounted, or `-d` names another folder; creating a database would then hide the real one.',
    ],
    next: ['ls -l $PBS_HOME/server_priv'],
    source: 'Torque server/svr_recov.c, server/pbsd_main.c; OpenPBS server/pbsd_init.c',
  },

  'daemon.nodes-file-wrong': {
    printedBy: 'server',
    wordings: {
      both: [
        'in error on line {line} of file nodes',
        'invalid character in token',
        'could not create node',
        'first character of property',
      ],
      torque: ['malformed nodename with range'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The server cannot use a line of its nodes file, `server_priv/nodes`.',
    causes: [
      'A value is missing or malformed, as in `np=`.',
      'A node is listed twice.',
      "The node's name does not resolve.",
    ],
    next: ['cat $PBS_HOME/server_priv/nodes'],
    source:
      'OpenPBS server/setup_resc.c, server/pbsd_init.c, server/node_manager.c; Torque server/node_func.c, server/node_manager.c; OpenPBS 19.1 server/node_func.c',
    samples: ['in error on line 4 of file nodes'],
  },

  'daemon.node-name-unresolved': {
    printedBy: 'server',
    wordings: {
      both: ['host {node} not found'],
      pbs: ['Failed to get fullhostname from'],
      torque: [
        'no valid IP addresses found for',
        'Node does not resolve',
        'cannot resolve IP address for host',
        'bad cname {node}',
        'could not determine IP address for node',
        'Cannot resolve host {host} for pbs_server',
        'Unable to resolve host',
        'gethostbyname({node}) failed',
      ],
    },
    level: 'error',
    needs: 'frame',
    meaning: "A host's name does not resolve, so the daemon cannot use that host.",
    causes: [
      'It is missing from `/etc/hosts` and DNS on this machine.',
      'The host was renamed, or the name in the nodes file or configuration is wrong.',
    ],
    next: ['getent hosts NODE'],
    source:
      'OpenPBS modules/python/pbs/v1/_base_types.py, resmom/start_exec.c; Torque configure.ac, server/node_func.c, lib/Libnet/get_hostaddr.c, server/req_runjob.c, resmom/mom_server.c, resmom/start_exec.c; Torque 2.5 lib/Libnet/get_hostname.c',
    samples: [
      'host node02 not found',
      'bad cname node02',
      'Cannot resolve host head01 for pbs_server',
      'gethostbyname(node01) failed, h_errno=1',
    ],
  },

  'daemon.job-not-recovered': {
    printedBy: 'server',
    wordings: {
      both: [
        'Recover of job {job} failed',
        'Unable to recover job in strange substate',
        'Job aborted on PBS Server initialization',
        'Unable to requeue job',
      ],
      torque: ['(file is likely corrupted)', 'could not recover array-struct', 'Job file corrupt'],
    },
    level: 'warning',
    meaning: 'A job could not be read back when the daemon started, and is lost.',
    causes: [
      'Its file in `server_priv/jobs` or `arrays` was cut short by a crash or a full disk.',
      'It was written by another version.',
      'Its queue no longer exists.',
    ],
    next: ['ls -l $PBS_HOME/server_priv/jobs | head'],
    source:
      'OpenPBS lib/Liblog/pbs_messages.c; Torque lib/Liblog/pbs_messages.c, server/job_recov.c, server/pbsd_init.c, include/pbs_error_db.h',
    samples: ['Recover of job 12.head01 failed'],
  },

  'daemon.array-struct-missing': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Array job missing array struct',
        'array struct missing for array job',
        'was not successfully recovered, but we are creating it',
      ],
    },
    level: 'warning',
    meaning:
      'The server found a leftover file of an array when it started, and no record of the array itself. It aborts that job, and mails its owner, at each start.',
    causes: [
      'The array finished long ago and left an orphan `.TA` or `.JB` file in `server_priv/jobs`: remove it while the server is stopped.',
      "The array's `.AR` file in `server_priv/arrays` was lost.",
    ],
    next: ['ls -l $PBS_HOME/server_priv/arrays $PBS_HOME/server_priv/jobs'],
    source: 'Torque server/job_recov.c',
  },

  'daemon.daemon-crashed': {
    printedBy: 'kernel',
    wordings: {
      both: [
        'pbs_{daemon}: segfault at',
        'pbs_{daemon} general protection',
        'maui[{pid}]: segfault at',
        'moab[{pid}]: segfault at',
        'trqauthd[{pid}]: segfault at',
        'Core was generated by {...}pbs_{daemon}',
      ],
      pbs: ['received a sigsegv'],
      torque: ['has crashed, signo'],
    },
    refines: 'kernel.segfault',
    level: 'error',
    meaning:
      'A daemon crashed. That is a bug in it, and the last lines of its log often name the job or node that set it off.',
    causes: [
      'A damaged job file or an odd request triggers it at each start.',
      'The release has a known bug, or was built against other libraries.',
    ],
    next: ['coredumpctl list', 'tail -n 40 $PBS_HOME/*_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS scheduler/pbs_sched_utils.cpp; Maui server/OServer.c; Linux; GDB',
    samples: [
      'pbs_server: segfault at',
      'pbs_server general protection',
      'maui[4242]: segfault at',
      'moab[4242]: segfault at',
      'trqauthd[4242]: segfault at',
      "Core was generated by `/opt/pbs/sbin/pbs_sched'.",
    ],
  },

  'daemon.open-files-low': {
    printedBy: 'comm',
    wordings: { pbs: ['Max files too low'] },
    level: 'harmless',
    meaning:
      'The limit on open files is low. That is harmless on a small cluster; `pbs_comm` needs one for each node.',
    source: 'OpenPBS lib/Libtpp/tpp_transport.c',
  },

  'daemon.oom-protection-failed': {
    printedBy: 'daemon',
    wordings: {
      both: ['daemon_protect, write failed'],
      pbs: ['Failed to protect PBS from Linux OOM killer', 'in daemon_protect'],
    },
    level: 'harmless',
    meaning:
      "The daemon could not shield itself from the kernel's out-of-memory killer. That is usual in a container, and harmless.",
    source: 'OpenPBS lib/Libdb/pgsql/db_common.c, lib/Libutil/daemon_protect.c',
  },

  'daemon.no-licence': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Node has no PBS license',
        'licenses could not be checked out',
        'does not point to a license server',
        'could not be established with pbs_license_info',
        'PBS license server is down',
        'PBS license is invalid',
        'license keys are invalid',
        'Floating License unavailable',
        'Exceeded number of licensed cpus',
      ],
    },
    level: 'error',
    needs: 'frame',
    meaning: 'PBS or Moab has no valid licence for the nodes, so jobs do not start.',
    causes: [
      'The licence server is down or unreachable, or `pbs_license_info` is wrong.',
      'The licence has expired, or covers fewer nodes than there are.',
    ],
    next: ['qstat -Bf | grep -i licen'],
    source:
      'OpenPBS scheduler/job_info.cpp, server/licensing_func.c, lib/Liblog/pbs_messages.c, server/pbsd_init.c',
  },
} satisfies Messages;
