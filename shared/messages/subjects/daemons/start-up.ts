import type { Messages } from '../../message';

/** A daemon stops as it starts. */
export const START_UP_MESSAGES = {
  'daemon.mom-already-running': {
    printedBy: 'mom',
    wordings: ['another mom running'],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'An earlier `pbs_mom` is still running and holds the lock, `mom_priv/mom.lock`.',
    causes: [
      'The stop did not end the old MoM, which may hang on a file system or a job.',
      'It was started both by hand and by systemd.',
      'Several nodes share one `PBS_HOME` over NFS.',
    ],
    next: ['ps -C pbs_mom -o pid,stat,etime,args; cat $PBS_HOME/mom_priv/mom.lock'],
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c',
  },

  'daemon.server-already-running': {
    printedBy: 'server',
    wordings: {
      both: ['another server running', 'another scheduler running'],
      pbs: ['another PBS comm router running'],
      torque: [
        'pbs_server port already bound',
        'scheduler is already running',
        'trqauthd may already be running',
        "run 'qterm' to stop pbs_server",
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'An earlier copy of the daemon is still running, and holds its lock file or port.',
    causes: [
      'The stop did not end it.',
      'It was started both by hand, or by `torque.setup`, and as a service.',
      'It was killed, and left a stale socket or lock behind.',
    ],
    next: ["ps -eo pid,stat,etime,args | grep -E 'pbs_|maui|trqauthd'"],
    source:
      'OpenPBS server/pbsd_main.c, scheduler/pbs_sched_utils.cpp, server/pbs_comm.c; Torque 2.5 server/pbsd_main.c; Torque server/pbsd_main.c, scheduler.cc/pbs_sched.c, daemon_client/trq_auth_daemon.c; Maui server/Server.c; Torque torque.setup.in',
  },

  'daemon.port-in-use': {
    printedBy: 'daemon',
    wordings: {
      both: [', already in use', 'init_network failed'],
      pbs: ['while binding to port', 'pbs_comm socket creation failed'],
      torque: ['cannot open user interface socket on port', 'cannot bind to port'],
    },
    unless: ['in client_to_svr'],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The daemon cannot bind its port.',
    causes: [
      'An earlier copy is still running, or a child of it holds the socket.',
      'Another program, or another PBS, uses that port.',
    ],
    next: ["ss -ltnp | grep -E ':(1500[1-7]|17001|42559) '"],
    source:
      'OpenPBS resmom/mom_main.c, server/pbsd_main.c, lib/Libtpp/tpp_transport.c; Torque resmom/mom_main.c, server/pbsd_main.c, lib/Libnet/net_client.c; Maui moab/MSys.c',
  },

  'daemon.address-in-use': {
    printedBy: 'daemon',
    wordings: ['Address already in use'],
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'frame',
    meaning: 'The port is taken, so the daemon cannot listen on it.',
    causes: [
      'An earlier copy of the daemon is still running.',
      'Another program uses that port.',
      'In a job, another job on the same node uses that fixed port.',
    ],
    next: ['ss -ltnp'],
    source: 'The C library',
  },

  'daemon.must-be-root': {
    printedBy: 'daemon',
    wordings: {
      both: ['Must be run as root'],
      pbs: ['Must be run by root', 'Must be run by PBS_DAEMON_SERVICE_USER'],
      torque: ['must be run as root', 'is not authorized to run this program'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The daemon was started by the wrong user.',
    causes: [
      'It needs root, or for `pbs_sched` the `PBS_DAEMON_SERVICE_USER`.',
      'Maui must be started by the first user of `ADMIN1` in `maui.cfg`.',
    ],
    source:
      'OpenPBS resmom/mom_main.c, server/pbs_comm.c, scheduler/fifo.cpp; Torque lib/Liblog/chk_file_sec.c, daemon_client/trq_auth_daemon.c; Maui server/Server.c',
  },

  'daemon.insecure-folder': {
    printedBy: 'daemon',
    wordings: {
      both: ['Security violation'],
      pbs: [
        'chk_file_sec has a failure',
        'one of chk_file_sec failed',
        'has a non-secure file access',
        'PBS failed validation checks for',
      ],
    },
    unless: ["cannot be lstat'd"],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'A file or folder of PBS has unsafe permissions, so the daemon will not use it. It and every folder above it must belong to root, and be writable by nobody else.',
    causes: [
      'A `chmod -R` or `chown`, or a copy, changed the owner or mode.',
      'A parent folder is writable by a group.',
      '`spool` and `undelivered` lack mode 1777.',
    ],
    next: { both: ['namei -l $PBS_HOME/spool'], pbs: ['pbs_probe -v'] },
    source:
      'OpenPBS lib/Liblog/chk_file_sec.c, server/pbsd_init.c, resmom/mom_main.c, scheduler/parse.cpp, scheduler/fifo.cpp; Torque lib/Liblog/chk_file_sec.c',
  },

  'daemon.layout-file-missing': {
    printedBy: 'mom',
    wordings: {
      torque: [
        'Unable to read the layout file',
        'Could not read layout file',
        'failed to parse mom.layout',
        'nodeboard {number} has no nodeset',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'This `pbs_mom` was built with NUMA support, and will not start without a valid `mom_priv/mom.layout`.',
    causes: [
      "The package, as EPEL's, is built that way: create the layout file with the line `nodes=0`, and give the node `num_node_boards=1` on the server.",
    ],
    next: ['ls -l $PBS_HOME/mom_priv/mom.layout'],
    source: 'Torque resmom/mom_main.c',
    samples: ['nodeboard 3 has no nodeset'],
  },

  'daemon.mom-config-wrong': {
    printedBy: 'mom',
    wordings: {
      both: ['command name {name} not found'],
      pbs: [
        'config file(s) parsing failed',
        'failed, aborting',
        'error(s) parsing vnode definitions file',
      ],
      torque: [
        'cannot load config file',
        'special command name {name} not found',
        '$tmpdir option is set to',
        'special command {name} failed with',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    needs: 'frame',
    meaning: 'The MoM cannot use a line of its configuration, `mom_priv/config`.',
    causes: [
      'A directive is misspelt, or belongs to the other PBS.',
      '`$clienthost` or `$pbsserver` names a host that does not resolve.',
      'A path in it does not exist.',
    ],
    next: ['cat $PBS_HOME/mom_priv/config'],
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c, resmom/parse_config.c, Doxyfile',
    samples: [
      'special command name x not found',
      'command name x not found',
      'special command x failed with',
    ],
  },

  'daemon.cgroups-not-mounted': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'Failed to create cgroup paths',
        'No path for subsystem',
        'but not mounted for subsystem',
        'No cgroups enabled',
      ],
      torque: [
        'cgroups not initialized',
        'subsystem not mounted',
        'while initializing cpuset cgroups',
        'Could not create {path} for cgroups',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'The cgroup controllers that the MoM needs are not mounted. It works with cgroups version 1.',
    causes: [
      "The system boots with the unified hierarchy of cgroups v2: add `systemd.unified_cgroup_hierarchy=0` to the kernel's command line.",
      '`libcgroup` or its service is missing.',
      'The MoM runs in a container without them.',
    ],
    next: ['mount | grep cgroup'],
    source: 'Torque resmom/mom_main.c, resmom/trq_cgroups.c; OpenPBS hooks/cgroups/pbs_cgroups.PY',
    samples: ['Could not create /sys/fs/cgroup/cpu/torque for cgroups: error 30'],
  },

  'daemon.topology-failed': {
    printedBy: 'mom',
    wordings: {
      pbs: ['topology init/load/export failed'],
      torque: [
        'Unable to load machine topology',
        'Unable to initialize machine topology',
        'Unable to init machine topology',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "The MoM cannot read the machine's topology through hwloc.",
    causes: [
      'The installed hwloc is not the version that it was built against.',
      '`/sys` is hidden, as in a container.',
    ],
    next: ['lstopo-no-graphics'],
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c',
  },

  'daemon.daemon-cannot-open': {
    printedBy: 'daemon',
    wordings: {
      both: [
        'Unable to open logfile',
        'logfile could not be opened',
        'unable to open lock file',
        'unable to change to directory',
      ],
      pbs: [
        'Unable to open lock file',
        'unable to change working directory to mom home',
        'Could not open accounting file',
        'Jobs directory not found',
        'Could not open hooks dir',
      ],
      torque: ['cannot change directory to home', 'could not create lock on file'],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'The daemon cannot open its own folder, log or lock file.',
    causes: [
      'The spool folder is missing or not mounted, or the daemon was built for another path.',
      'It was not started as root.',
      'The file system is full or read-only.',
    ],
    next: ['ls -ld $PBS_HOME $PBS_HOME/*; df -h $PBS_HOME'],
    source:
      'OpenPBS resmom/mom_main.c, scheduler/pbs_sched_utils.cpp, server/pbs_comm.c, lib/Liblog/pbs_messages.c, server/pbsd_init.c, resmom/catch_child.c; Torque resmom/mom_main.c, scheduler.cc/pbs_sched.c, server/pbsd_main.c, daemon_client/trq_auth_daemon.c',
  },

  'daemon.invalid-local-hostname': {
    printedBy: 'system',
    wordings: {
      pbs: [
        'Invalid local hostname',
        'Unable to obtain my host name',
        'Could not determine my hostname',
        'Unable to get server host name',
        'Unable to determine TPP node name',
      ],
      torque: [
        'Unable to get my full hostname',
        'unable to determine local server hostname',
        'unable to determine full server hostname',
        'unable to determine full hostname for',
      ],
    },
    refines: 'daemon.node-name-unresolved',
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: "This host's own name does not resolve to an address that PBS can use.",
    causes: [
      'The name that `hostname` prints is not in `/etc/hosts` or DNS.',
      'It maps to a loopback address such as 127.0.1.1.',
      'The host was renamed, or is a container with a new name at each start.',
    ],
    next: ['hostname; getent hosts $(hostname)'],
    source:
      'OpenPBS cmds/scripts/pbs_init.d.in, resmom/mom_main.c, server/pbs_comm.c, server/pbsd_main.c; Torque resmom/mom_main.c, server/pbsd_main.c',
  },

  'daemon.server-name-invalid': {
    printedBy: 'system',
    wordings: {
      pbs: [
        'The hostname of the PBS server in',
        'The PBS server could not be found',
        'must resolve to a valid IP address',
        'The value of PBS_SERVER in',
        'Could not determine server host',
        'The hostname of the PBS Pro server in',
        'The PBS Pro server could not be found',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: '`PBS_SERVER` in `/etc/pbs.conf` does not resolve.',
    causes: [
      'It still holds the placeholder of the installation.',
      'The name is not in `/etc/hosts` or DNS.',
    ],
    next: ['grep PBS_SERVER /etc/pbs.conf; getent hosts SERVER'],
    source:
      'OpenPBS cmds/scripts/pbs_habitat.in, cmds/scripts/pbs_postinstall.in, server/pbs_comm.c; OpenPBS 19.1 cmds/scripts/pbs_init.d.in',
  },

  'daemon.comm-name-unresolved': {
    printedBy: 'daemon',
    wordings: {
      pbs: [
        'Failed to resolve address',
        'No pbs_comms configured',
        'Error setting TPP config',
        'tpp_init failed',
        'rpp_init failed',
      ],
    },
    level: 'error',
    family: 'daemon-will-not-start',
    meaning:
      'The daemon cannot set up its link to `pbs_comm`, because a host name does not resolve to a usable address.',
    causes: [
      "The host's own name maps to loopback in `/etc/hosts`, or is missing there.",
      '`PBS_SERVER`, `PBS_LEAF_NAME` or `PBS_LEAF_ROUTERS` is wrong.',
    ],
    next: ['getent hosts $(hostname); cat /etc/pbs.conf'],
    source:
      'OpenPBS lib/Libtpp/tpp_client.c, server/pbs_comm.c, server/pbsd_main.c; OpenPBS 19.1 scheduler/pbs_sched.c',
  },
} satisfies Messages;
