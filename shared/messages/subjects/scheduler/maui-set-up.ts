import type { Messages } from '../../message';

/** What keeps Maui from working with Torque at all. */
export const MAUI_SET_UP_MESSAGES = {
  'maui.not-a-manager': {
    printedBy: 'maui',
    wordings: { torque: ['rc: 15007'] },
    refines: ['maui.start-failed', 'start.maui-refused', 'client.unauthorized-request'],
    level: 'error',
    family: 'job-fails-to-start',
    meaning: '`pbs_server` does not let the scheduler start or change jobs.',
    causes: [
      "The scheduler's user, the first of `ADMIN1`, is not among the server's `managers` and `operators`.",
      "It is listed with another name than the scheduler's host resolves to, such as the short one or `localhost`.",
    ],
    next: ["qmgr -c 'list server managers'"],
    source: 'Maui MPBSI.c, MJob.c; Torque include/pbs_error_db.h',
    samples: ["cannot start job - RM failure, rc: 15007, msg: 'Unauthorized Request '"],
  },

  'maui.scheduler-port-taken': {
    printedBy: 'maui',
    wordings: { torque: ['cannot connect to PBS scheduler port'] },
    level: 'warning',
    meaning:
      'Maui cannot listen on the port at which the server calls its scheduler, so it learns of jobs only when it polls.',
    causes: [
      "Torque's own `pbs_sched` is running too, and starts jobs by its own rules. Stop and disable it.",
      'An earlier Maui is still running.',
    ],
    next: ["pgrep -l 'pbs_sched|maui'"],
    source: 'Maui MPBSI.c',
  },

  'maui.own-name-unresolved': {
    printedBy: 'maui',
    wordings: { torque: ['ERROR: cannot determine local hostname'] },
    level: 'error',
    meaning: "Maui cannot look up its own host's name.",
    causes: ['The name that `hostname` prints is not in `/etc/hosts` or DNS.'],
    next: ['getent hosts "$(hostname)"'],
    source: 'Maui MSU.c',
  },

  'maui.cannot-write-statistics': {
    printedBy: 'maui',
    wordings: { torque: ['cannot open statfile'] },
    level: 'warning',
    meaning: 'Maui cannot write its statistics.',
    causes: [
      'Its folder `stats` is missing, or does not belong to the first user of `ADMIN1`, as whom it runs.',
    ],
    source: 'Maui MStats.c',
  },

  'maui.host-unknown': {
    printedBy: 'maui',
    wordings: { torque: ["cannot locate host '{node}' for job hostlist"] },
    level: 'info',
    meaning: 'The job asks for a host by a name that the scheduler does not know.',
    causes: [
      'The name in `nodes=` is misspelt, or is short where the nodes file has it in full, or the reverse.',
    ],
    next: ['pbsnodes -a'],
    source: 'Maui MPBSI.c',
    samples: ["ALERT: cannot locate host 'node09' for job hostlist"],
  },

  'maui.could-run': {
    printedBy: 'maui',
    wordings: { torque: ['job can run in partition'] },
    level: 'info',
    isEffect: true,
    isOrdinary: true,
    meaning: 'Enough processors suit the job. If it stays idle, something else holds it back.',
    causes: [
      'A job of higher priority has them reserved, or backfill is off.',
      "Torque refuses each start, as when the MoM rejects the job or the scheduler's user is no manager. `StartCount` then rises.",
      'Scheduling is paused by `schedctl -s`, or `SERVERMODE` is `TEST`.',
      'A soft limit, or a limit of the node such as `MAXJOB` or `MAXLOAD`, applies.',
    ],
    next: ['checkjob -v JOB', 'showres'],
    source: 'Maui UserI.c',
  },

  'maui.not-before': {
    printedBy: 'maui',
    wordings: { torque: ["(startdate in '"] },
    level: 'info',
    meaning: 'The job may not start before a certain time.',
    causes: [
      'A start has just failed, and the scheduler waits a moment before each new try. If that is a second, look for the failure.',
      'It was submitted with `qsub -a`, or the clocks of the hosts differ.',
    ],
    next: ['tracejob JOB'],
    source: 'Maui MPolicy.c',
  },

  'maui.not-running': {
    printedBy: 'system',
    wordings: { torque: ['maui dead but', 'maui is stopped'] },
    level: 'error',
    isEffect: true,
    meaning: 'Maui is not running, so it starts no job. The end of `maui.log` says why.',
    causes: [
      "It exited as it started: `SERVERHOST` is not this host's name, or it was not started by the first user of `ADMIN1`, or cannot write in its folder.",
      'It does not find `libtorque`, or was built against another release of Torque.',
      'It crashed on a job, or on a damaged `maui.ck`.',
    ],
    source: "Red Hat's init functions, with Maui etc/maui.d",
  },
} satisfies Messages;
