import type { Messages } from '../../message';

/** What init scripts say of a daemon, and what a daemon says of its own state. */
export const SERVICE_MESSAGES = {
  'daemon.stale-lock': {
    printedBy: 'system',
    wordings: ['running but subsys not locked'],
    level: 'info',
    meaning:
      'The daemon runs, but its init script finds no lock file in `/var/lock/subsys`. Nothing is wrong with the daemon.',
    causes: [
      'It was started by systemd or by hand, and is now asked after through the old init script: use `systemctl status`.',
    ],
    source: "The init functions of Red Hat's initscripts, as public reports quote them",
  },

  'daemon.unit-not-found': {
    printedBy: 'system',
    wordings: [
      'Unit pbs.service not found',
      'Unit pbs.service could not be found',
      'Unit pbs_{daemon}.service not found',
      'Unit pbs_{daemon}.service could not be found',
      'Unit trqauthd.service not found',
      'pbs_{daemon}: unrecognized service',
      'Failed to start pbs_{daemon}.service: Unit not found',
      'Failed to start pbs.service: Unit not found',
      'Failed to start trqauthd.service: Unit not found',
      'Unit pbs_{daemon}.service failed to load',
      'Unit file pbs_{daemon}.service does not exist',
      'information on service pbs_{daemon}: No such file',
      'information on service trqauthd: No such file',
      'init.d/pbs: No such file',
      'init.d/pbs_{daemon}: No such file',
    ],
    level: 'warning',
    family: 'daemon-will-not-start',
    meaning: 'The host has no service of that name, so nothing was started.',
    causes: [
      "`make install` does not install Torque's units: copy them from `contrib/systemd`, then run `systemctl daemon-reload`.",
      '`pbs_postinstall` has not been run.',
      "The name is the other scheduler's: OpenPBS has one unit, `pbs`, and Torque one for each daemon.",
    ],
    next: ["systemctl list-unit-files 'pbs*' 'trq*'"],
    source: 'systemd, chkconfig and the shell',
    samples: [
      'Unit pbs_server.service not found',
      'Unit pbs_server.service could not be found',
      'pbs_server: unrecognized service',
      'Failed to start pbs_mom.service: Unit not found.',
      'Unit pbs_mom.service failed to load: No such file or directory.',
      'Unit file pbs_mom.service does not exist.',
      'error reading information on service pbs_mom: No such file or directory',
      '/etc/init.d/pbs_mom: No such file or directory',
    ],
  },

  'daemon.unit-timed-out': {
    printedBy: 'system',
    wordings: [
      'pbs.service: start operation timed out',
      'pbs.service start operation timed out',
      'pbs_{daemon}.service: start operation timed out',
      'pbs_{daemon}.service start operation timed out',
    ],
    level: 'error',
    family: 'daemon-will-not-start',
    meaning: 'systemd gave up waiting for the daemon, and has killed it.',
    causes: [
      'The server needs longer than `TimeoutStartSec` to recover a large job history.',
      'A name does not resolve, or the datastore does not answer, and each try waits.',
    ],
    next: ["journalctl -n 40 -u 'pbs*'"],
    source: 'systemd',
    samples: [
      'pbs_server.service: start operation timed out',
      'pbs_server.service start operation timed out',
    ],
  },

  'daemon.habitat-runs': {
    printedBy: 'system',
    wordings: { pbs: ['Running {path}pbs_habitat to update it'] },
    level: 'harmless',
    meaning:
      'The init script sets up or upgrades `PBS_HOME`, as it does at the first start of each version. If it does so at every start, `pbs_habitat` is failing.',
    source: 'OpenPBS cmds/scripts/pbs_init.d.in',
    samples: ['Running /opt/x/propbs_habitat to update it'],
  },

  'daemon.discard-twice': {
    printedBy: 'server',
    wordings: { pbs: ['in discard_job and has ji_discard'] },
    level: 'warning',
    meaning:
      'The server was told to discard a job while an earlier discard still waits for one of its MoMs. The job can stay in state E meanwhile.',
    causes: ["One of the job's nodes is down, or its MoM was restarted, and has not answered."],
    next: ['pbsnodes -l', 'qstat -xf JOB'],
    source: 'OpenPBS 19.1 server/node_manager.c',
  },

  'daemon.out-of-memory': {
    printedBy: 'daemon',
    wordings: {
      both: ['malloc failed', 'calloc failed'],
      pbs: ['Unable to allocate memory (malloc error)', 'Out of memory in'],
    },
    unless: ['Out of memory: Kill'],
    level: 'error',
    meaning: 'The daemon asked for memory and got none, so it dropped what it was doing.',
    causes: [
      'The host is out of memory, or the daemon has grown over weeks and needs a restart.',
      'A `ulimit` or a limit of its systemd unit is too low.',
    ],
    next: ['free -m', 'ps -o rss,vsz,etime,cmd -C pbs_server,pbs_sched,pbs_mom'],
    source:
      'OpenPBS server/sched_func.c, server/failover.c, lib/Libtpp/tpp_em.c, server/vnparse.c; Torque scheduler.cc/samples/umn_cluster/usersort.c, server/attr_recov.c',
  },

  'daemon.out-of-descriptors': {
    printedBy: 'daemon',
    wordings: ['Too many open files'],
    level: 'error',
    needs: 'frame',
    meaning:
      'The process has used up its file descriptors, so it can accept no connection and open no file.',
    causes: [
      'Its limit is the default of 1024, too low for this many nodes or clients: raise `LimitNOFILE` in its unit.',
      'Connections are leaking, or clients poll faster than it answers.',
      'In a job, `ulimit -n` is that of `pbs_mom`, and not that of a login.',
    ],
    next: ["grep 'open files' /proc/PID/limits"],
    source: 'The C library',
  },

  'daemon.mom-restarted-with-jobs': {
    printedBy: 'server',
    wordings: { pbs: ['Mom restarted on host'] },
    level: 'warning',
    meaning:
      'The MoM told the server that it has just started. Unless it was started with `-p`, the jobs that it ran are killed or requeued.',
    causes: [
      'An admin or a configuration tool restarted it.',
      'The node rebooted, or the MoM crashed and was started again.',
    ],
    next: ['uptime  # on the node'],
    source: 'OpenPBS 19.1 server/node_manager.c',
  },
} satisfies Messages;
