/**
 * Everything that a collection runs. The app, the command line and the stand-alone script all take
 * their commands from here, and none of them changes the cluster.
 */

export interface Step {
  /** A call of the shell runtime, with its time or size limit. */
  call: string;
  /** What it is called on. `$home` and its kin come from `find_site` on the host itself. */
  words: string;
  only?: 'pbs' | 'torque' | 'maui' | 'moab';
}

const PROCESSES = {
  call: 'sifted "$process_sieve" run 8',
  words: 'ps -eo pid,user,stat,etime,args',
};
const JOBS = 'sifted "$jobs_sieve" ask "$patience"';

/** The fullest listing that a server with this many live jobs can give without a long stall. */
export const JOB_LISTINGS = [
  { upTo: 5000, flags: '-tf', seconds: 30 },
  { upTo: 50_000, flags: '-f', seconds: 120 },
  { upTo: Infinity, flags: '-a', seconds: 120 },
] as const;

/** Bounds on what one collection asks about by name. */
export const MOST = { suspects: 24, idleNodes: 4, unlistedJobs: 200, waitingJobs: 12 };

/** A cluster of this many hosts is visited whole: choosing would save nothing. */
export const SMALL_CLUSTER = 8;

/** The least time between two looks at a mismatch, for a job that was just ending to end. */
export const SECOND_LOOK_SECONDS = 5;

/** The limit of a whole visit to another host. */
export const VISIT_SECONDS = 60;

export const CLOCK: Step[] = [
  { call: 'run 5', words: 'date +%s' },
  { call: 'run 5', words: 'date +%z' },
  { call: 'run 5', words: 'hostname' },
];

export const SERVER_STATUS: Step[] = [{ call: 'ask 20', words: 'qstat -Bf' }];

/** These are compared with each other, so they run back to back. */
export const LISTINGS: Step[] = [
  { call: 'ask "$patience"', words: 'pbsnodes -av', only: 'pbs' },
  { call: 'ask "$patience"', words: 'pbsnodes -a', only: 'torque' },
  { call: JOBS, words: 'qstat "$listing"' },
];

export const SCHEDULER_LISTINGS: Step[] = [
  { call: 'ask 30', words: 'diagnose -n', only: 'maui' },
  { call: 'ask 30', words: 'mdiag -n', only: 'moab' },
  { call: 'ask 30', words: 'showq' },
];

/** `$@` is the jobs that nodes list and the listing lacks, and any that the admin named. */
export const JOBS_BY_ID: Step[] = [
  { call: JOBS, words: 'qstat -xtf "$@"', only: 'pbs' },
  { call: JOBS, words: 'qstat -tf "$@"', only: 'torque' },
];

export const QUEUES: Step[] = [{ call: 'ask 20', words: 'qstat -Qf' }];

export const SETTINGS: Step[] = [
  ...QUEUES,
  { call: 'ask 20', words: "qmgr -c 'print server'" },
  { call: 'ask 20', words: "qmgr -c 'list sched'", only: 'pbs' },
  { call: 'ask 20', words: "qmgr -c 'list hook'", only: 'pbs' },
  { call: 'ask 20', words: "qmgr -c 'list pbshook'", only: 'pbs' },
  { call: 'ask 20', words: 'pbs_rstat -f', only: 'pbs' },
];

export const SCHEDULER_DETAILS: Step[] = [
  { call: 'ask 30', words: 'showres' },
  { call: 'ask 30', words: 'showres -n' },
  { call: 'ask 30', words: 'diagnose -q', only: 'maui' },
  { call: 'ask 30', words: 'mdiag -b', only: 'moab' },
];

export const HISTORY: Step[] = [
  { call: 'sifted "$jobs_sieve" ask 600', words: 'qstat -xtf', only: 'pbs' },
];

export const TRACE_JOB: Step[] = [
  { call: 'sifted "$log_sieve" run 60', words: 'tracejob -n "$((hours / 24 + 1))" "$job"' },
];

/** For each host that runs a server or a scheduler. */
export const SERVICE_HOST: Step[] = [
  PROCESSES,
  { call: 'try_spool 8', words: 'df -k "$home"' },
  { call: 'look 8', words: 'df -i "$home"' },
  { call: 'copy', words: '"$conf" "$home/sched_priv/sched_config"', only: 'pbs' },
  { call: 'copy', words: '"$home/sched_priv/dedicated_time"', only: 'pbs' },
  { call: 'copy', words: '"$home/server_name" "$home/server_priv/nodes"', only: 'torque' },
  { call: 'copy', words: '"$maui_conf"', only: 'torque' },
  { call: 'copy', words: '/etc/hosts' },
  { call: 'copy_window 64', words: '"$home/server_logs"' },
  { call: 'copy_days 64', words: '"$home/server_priv/accounting"' },
  { call: 'copy_window 32', words: '"$home/sched_logs"' },
  { call: 'copy_window 8', words: '"$home/comm_logs"', only: 'pbs' },
  { call: 'copy_log 32', words: '"$maui_log"', only: 'torque' },
];

/** Asked of a node's MoM from the head node. Only this tells a frozen MoM from an idle one. */
export const MOM_PROBE: Step[] = [
  {
    call: 'if_installed run 10',
    words: '"$prefix/unsupported/pbs_rmget" -m "$node" loadave',
    only: 'pbs',
  },
  { call: 'run 10', words: 'momctl -d 3 -h "$node"', only: 'torque' },
];

export const CHECK_NODE: Step[] = [{ call: 'ask 20', words: 'checknode "$node"' }];

export const CHECK_JOB: Step[] = [
  { call: 'sifted "$log_sieve" ask 20', words: 'checkjob -v "$job"' },
];

/** What cannot stick on a mount comes first. Of the mounts, only the spool's is ever touched. */
export const NODE: Step[] = [
  ...CLOCK,
  // Reading a stuck process's arguments can hang, so a listing without them comes first.
  { call: 'run 8', words: 'ps -eo pid,user,stat,wchan:32,etime,comm' },
  PROCESSES,
  { call: 'run 8', words: 'dmesg -T' },
  { call: 'copy', words: '/proc/mounts /etc/hosts' },
  { call: 'copy', words: '"$conf"', only: 'pbs' },
  { call: 'list_cgroups', words: '/sys/fs/cgroup' },
  { call: 'try_spool 8', words: 'df -k "$mom_home"' },
  { call: 'look 8', words: 'df -i "$mom_home"' },
  { call: 'look 8', words: 'ls -l "$mom_home/mom_priv/jobs"' },
  { call: 'look 8', words: 'ls -l "$mom_home/mom_logs"' },
  { call: 'look 8', words: 'ls -l "$mom_home/undelivered"' },
  { call: 'copy', words: '"$mom_home/mom_priv/config"' },
  { call: 'copy_folder', words: '"$mom_home/mom_priv/config.d"', only: 'pbs' },
  { call: 'copy_window 8', words: '"$mom_home/mom_logs"' },
  { call: 'copy_syslog 4', words: '/var/log/messages /var/log/syslog' },
];
