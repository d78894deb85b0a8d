import type { Messages } from '../../message';

/** Commands that are called wrongly, and the tools and wrappers that call them. */
export const TOOLS_MESSAGES = {
  'client.options-conflict': {
    printedBy: 'client',
    wordings: {
      both: ['qstat: conflicting options'],
      pbs: ['option w cannot be used with -F'],
      torque: ['incompatible with one or more options'],
    },
    level: 'info',
    meaning:
      'The command was given options that cannot be combined, and did nothing. The cluster is not at fault.',
    causes: [
      "A workflow tool uses Torque's options on OpenPBS or PBS Pro, as in `qstat -f -1`: choose its `pbspro` executor or adaptor.",
      'Two kinds of listing were asked for at once, such as `-f` with `-a`, `-n` or `-s`.',
    ],
    next: ['qstat --version'],
    source: 'OpenPBS cmds/qstat.c; Torque cmds/qstat.c',
  },

  'client.usage-printed': {
    printedBy: 'client',
    wordings: ['usage: qsub [-a date_time]'],
    level: 'info',
    family: 'submission-refused',
    isEffect: true,
    meaning:
      '`qsub` printed its usage, so it did not accept the command line. It names the option only if that is unknown or has an illegal value.',
    causes: [
      "The options are those of another scheduler: Torque has `-d`, `-t` and `-F`, PBS has `-J`, and `-cwd`, `-pe` and `-terse` are Grid Engine's.",
      "Something stands after the script's name. `qsub` takes no arguments for a script; pass them with `-v`.",
      'An option lacks its value, or a value has a space in it.',
    ],
    next: ['qsub --version'],
    source: 'OpenPBS cmds/qsub_sup.c; Torque cmds/qsub_functions.c',
  },

  'client.slurm-wrapper': {
    printedBy: 'client',
    wordings: ['perl: error: s_p_parse_file'],
    level: 'warning',
    meaning:
      'This command is the Perl wrapper that Slurm ships under the names `qstat`, `qsub` and `pbsnodes`. It never talks to PBS.',
    causes: [
      "The package `slurm-wlm-torque` or `slurm-torque` is installed, and `/usr/bin` comes before PBS's own folder on the `PATH`.",
    ],
    next: ['type -a qstat'],
    source: "Slurm's Torque wrappers, as public reports quote them",
  },

  'client.grid-engine-command': {
    printedBy: 'client',
    wordings: ['Please set the environment variable SGE_ROOT'],
    level: 'warning',
    meaning:
      'A command or a library of Grid Engine was called, and it never talks to PBS. Its `qsub`, `qstat` and `libdrmaa` have the same names as those for PBS.',
    causes: [
      'A Grid Engine client package is installed, and comes first on the `PATH`.',
      'The cluster does not run PBS at all.',
    ],
    next: ['type -a qsub'],
    source: 'Grid Engine, in public copies of its source',
  },

  'client.server-host-unreachable': {
    printedBy: 'client',
    wordings: {
      torque: [
        "Cannot connect to default server host '{server}'",
        "Cannot connect to specified server host '{server}'",
        'Cannot connect to default server host',
        'Cannot connect to specified server host',
        'Unable to communicate with {server}({address})',
      ],
    },
    level: 'error',
    isEffect: true,
    meaning:
      "The command found the server's address, but nothing answered there. Running jobs go on meanwhile.",
    causes: [
      '`pbs_server` is not running: it has crashed, or was not started.',
      '`trqauthd` is not running on this host.',
      '`server_name` names the wrong host, or a firewall blocks port 15001.',
    ],
    next: ['pgrep -a pbs_server  # on the server', 'cat $PBS_HOME/server_name'],
    source: 'Torque lib/Libcmds/cnt2server.c, lib/Libifl/pbsD_connect.c',
    samples: [
      "Cannot connect to default server host 'head01'",
      "Cannot connect to specified server host 'head01'",
      'Unable to communicate with head01(10.0.0.7:15003)',
    ],
  },

  'client.drmaa-library': {
    printedBy: 'client',
    wordings: ['Could not find drmaa library', 'libdrmaa.so{version}: cannot open shared'],
    level: 'warning',
    meaning:
      'The tool submits through DRMAA, and cannot load that library. Neither scheduler installs it by default.',
    causes: [
      '`DRMAA_LIBRARY_PATH` is unset or wrong.',
      '`pbs-drmaa` was not built, or was built against another version of the scheduler.',
    ],
    source: 'drmaa-python, as public reports quote it',
    samples: ['libdrmaa.so2: cannot open shared'],
  },

  'client.bad-signal': {
    printedBy: 'client',
    wordings: ['Unknown/illegal signal name'],
    level: 'info',
    meaning: "`qsig` was given a signal that the job's node does not know.",
    causes: ['The name is misspelt: use a form such as `SIGTERM`, or `suspend` and `resume`.'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.not-supported': {
    printedBy: 'client',
    wordings: ['No support for requested service'],
    level: 'info',
    meaning: 'The server or the MoM was built or set up without what the request needs.',
    causes: [
      'The job asks for a checkpoint, and the MoM has no checkpoint action.',
      'The command is from a newer release than the server.',
    ],
    next: ['qstat --version'],
    source: 'OpenPBS cmds/pbs_ralter.c; Torque include/pbs_error_db.h',
  },

  'client.system-error': {
    printedBy: 'client',
    wordings: ['PBS server internal error', 'qsub: System error:'],
    // Any daemon logs these words before a failed check of its own.
    unless: ['(15011) in '],
    level: 'error',
    isEffect: true,
    meaning:
      'A call to the operating system failed inside the server. Its log has the reason, at the same time.',
    causes: [
      'The file system of the spool is full or read-only.',
      'The server has run out of file descriptors or memory.',
    ],
    next: ['df -h $PBS_HOME', 'tail -n 40 $PBS_HOME/server_logs/"$(date +%Y%m%d)"'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c; Torque include/pbs_error_db.h',
  },

  'client.server-name-empty': {
    printedBy: 'client',
    wordings: { torque: ['server_name file ({path}) is EMPTY'] },
    level: 'error',
    meaning: "Torque's commands cannot tell which server to ask.",
    causes: ['The file `server_name` was not filled in when the client was installed.'],
    next: ['cat $PBS_HOME/server_name'],
    source: 'Torque lib/Libifl/pbsD_connect.c',
    samples: ['server_name file (/a/b) is EMPTY'],
  },

  'client.array-id-lacks-brackets': {
    printedBy: 'client',
    wordings: { torque: ['privilege to use -m parameter'] },
    refines: 'client.unauthorized-request',
    level: 'info',
    meaning:
      "Torque took an option of `qdel` for a message to the job's owner, which only an operator may send.",
    causes: [
      "`qdel -t` was given an array's id without its brackets. Write `qdel -t 1-9 '123[]'`.",
      '`qdel -m` was used by an ordinary user.',
    ],
    source: 'Torque server/req_delete.c',
  },

  'client.trqauthd-gave-no-answer': {
    printedBy: 'client',
    wordings: { torque: ['parse_daemon_response error', 'socket_read_num error'] },
    level: 'warning',
    meaning: '`trqauthd` runs on this host, but did not get the server to accept the connection.',
    causes: [
      'Many commands ran in quick succession, as when a tool submits hundreds of jobs, and overloaded `trqauthd` or the server. Pause between them, and try again.',
      '`pbs_server` is down or hangs, or does not trust this host.',
      'The commands and `trqauthd` are of different releases.',
    ],
    next: ['time qstat -B'],
    source: 'Torque lib/Libnet/net_server.c',
  },

  'client.files-come-late': {
    printedBy: 'job',
    wordings: ['MissingOutputException', 'might be due to filesystem latency'],
    level: 'info',
    needs: 'context',
    meaning: "Snakemake does not see a job's output files, though the job has ended.",
    causes: [
      'The shared file system shows them late on this host. Raise `--latency-wait`.',
      "The job wrote them elsewhere, as to a node's own disk, or failed without saying so.",
      'The rule itself calls `qsub`, which returns before the job has run.',
    ],
    source: 'Snakemake, as public reports quote it',
  },

  'client.grid-engine-shadows': {
    printedBy: 'client',
    wordings: [
      'to qmaster using port',
      'contact qmaster using port',
      'cell directory "{path}" doesn\'t exist',
    ],
    level: 'warning',
    needs: 'context',
    meaning:
      "That is Grid Engine's command, which has the same name as PBS's and never talks to it.",
    causes: [
      "A package such as `gridengine-client` is installed, and comes first on the `PATH`. Remove it, or put the scheduler's `bin` first.",
    ],
    next: ['type -a qstat'],
    source: "Grid Engine 8.1's qstat",
    samples: ['cell directory "/opt/default" doesn\'t exist'],
  },

  'client.own-library-missing': {
    printedBy: 'client',
    wordings: [
      'q{command}: error while loading shared libraries: libpbs',
      'q{command}: error while loading shared libraries: libtorque',
      'pbsnodes: error while loading shared libraries: libpbs',
      'pbsnodes: error while loading shared libraries: libtorque',
    ],
    refines: 'daemon.library-missing',
    level: 'error',
    meaning:
      "The command does not start, since the dynamic linker cannot find the scheduler's library.",
    causes: [
      'Its folder, such as `/opt/pbs/lib` or `/usr/local/lib`, is not on the library path: add it in `/etc/ld.so.conf.d` and run `ldconfig`, or set `LD_LIBRARY_PATH`.',
      'This host lacks the package with the library, or has another release of it.',
    ],
    next: ['ldd $(command -v qstat)'],
    source: 'The GNU dynamic linker',
    samples: [
      'qstat: error while loading shared libraries: libpbs.so.0',
      'qsub: error while loading shared libraries: libtorque.so.2',
    ],
  },

  'client.tracejob-skips-log': {
    printedBy: 'client',
    wordings: [
      'mom_logs/{day}: No such file',
      'sched_logs/{day}: No such file',
      'accounting/{day}: Permission denied',
    ],
    unless: ['open', 'access', 'cat: ', 'grep: '],
    level: 'harmless',
    meaning:
      "`tracejob` names each log that it cannot read, and goes on. MoMs' logs are on the nodes, and only root reads the accounting. `sched_logs` has no file for a day on which `pbs_sched` did not run.",
    source: 'Torque tools/tracejob.c',
    samples: [
      '/var/spool/torque/mom_logs/20260105: No such file or directory',
      '/var/spool/torque/sched_logs/20260105: No such file or directory',
      '/var/spool/torque/server_priv/accounting/20260105: Permission denied',
    ],
  },
} satisfies Messages;
