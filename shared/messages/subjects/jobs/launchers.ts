import type { Messages } from '../../message';

/** What MPI launchers, pbsdsh and the task manager print. */
export const LAUNCHERS_MESSAGES = {
  'script.not-in-a-job': {
    printedBy: 'job',
    wordings: {
      both: [
        'not executing under PBS',
        'PBS_NODEFILE: unbound variable',
        'PBS_NODEFILE: Undefined variable',
      ],
      pbs: ['PBS jobid not in environment', 'cannot find PBS_NODEFILE'],
      torque: ['PBS_NODEFILE environment variable not set'],
    },
    level: 'info',
    meaning: "The launcher does not find the job's variables or its node file.",
    causes: [
      'It was started on a login host, or through `ssh` or a container that drops `PBS_JOBID` and `PBS_NODEFILE`.',
      "It was started on another of the job's nodes than the first, which alone has the node file.",
    ],
    source: 'OpenPBS cmds/pbs_tmrsh.c; Torque cmds/pbsdsh.c; bash; tcsh',
  },

  'script.task-manager-failed': {
    printedBy: 'job',
    wordings: {
      both: [
        'tm_init failed',
        'tm_nodeinfo failed',
        'failed to poll for a spawned',
        'error {code} on spawn',
        'spawn failed on node',
        'Event poll failed',
        'process starter failed to spawn a daemon',
        'tm_init() failed',
      ],
      torque: ['Unable to send IM_SPAWN_TASK request'],
    },
    level: 'warning',
    needs: 'context',
    meaning: "The launcher could not start a task through the MoMs' task manager (TM).",
    causes: [
      'The program does not exist on that node, or was not given by its full path.',
      'A MoM of the job is down, or was restarted: that closes every TM connection, even with `-p`.',
      'The MPI library was built against another version of PBS or Torque.',
      "The launcher was not started by the job's own shell, but through `ssh`, so the MoM does not know it.",
    ],
    next: ['pbsdsh hostname  # in a job'],
    source:
      "OpenPBS cmds/pbsdsh.c, server/req_message.c; Torque cmds/pbsdsh.c, resmom/mom_comm.c; Open MPI; MPICH's Hydra, as public reports quote it",
    samples: ['error 15010 on spawn'],
  },

  'script.task-request-refused': {
    printedBy: 'mom',
    wordings: {
      both: ['in tm_request,', 'LOG_ERROR::tm_request,', 'cannot tm_reply to task'],
      torque: [
        'bad header - communication error',
        'comm failed {...} when performing command',
        '(job does not exist locally)',
        '(job has corrupt cookie',
      ],
    },
    level: 'warning',
    meaning:
      "A task's request to the MoM's task manager (TM) failed, so an MPI launcher or `pbsdsh` cannot start its processes.",
    causes: [
      'The job has already ended or never started on that node.',
      "The launcher was linked against another version's TM library, and must be rebuilt.",
      'The launcher died, or too many tasks were spawned at once.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS resmom/mom_main.c, resmom/mom_comm.c; Torque resmom/mom_comm.c',
    samples: ['comm failed x when performing command'],
  },

  'script.host-not-in-job': {
    printedBy: 'job',
    wordings: { pbs: ['is not a node in job'] },
    level: 'info',
    meaning: 'The launcher asked for a host that the job does not have under that name.',
    causes: [
      'The launcher uses other names than `$PBS_NODEFILE` has: short ones for full ones, or those of the InfiniBand network.',
    ],
    source: 'OpenPBS cmds/pbs_tmrsh.c',
  },

  'script.mpi-too-few-slots': {
    printedBy: 'job',
    wordings: [
      'There are not enough slots available in the system',
      'All nodes which are allocated for this job are already filled',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'MPI was asked for more ranks than the job has slots.',
    causes: [
      "`-np` is larger than the job's slots: the request lacks `mpiprocs` in `select`, or `ppn` is too small.",
      'Open MPI was built without `--with-tm`, and does not see the other nodes.',
      "A host file, `--host` or several `mpirun` at once leave fewer slots than the job has, or the job's CPUs are hyperthreads, which Open MPI does not count.",
    ],
    next: ['sort $PBS_NODEFILE | uniq -c  # in a job'],
    source: 'Open MPI',
  },

  'script.mpi-daemon-lost': {
    printedBy: 'job',
    wordings: [
      'ORTE was unable to reliably start one or more daemons',
      'ORTE has lost communication with',
      'PRTE has lost communication with',
      'orted: command not found',
      'A daemon (pid {pid}) died unexpectedly',
      'unable to run bstrap_proxy',
      'error waiting for event',
      'A daemon died unexpectedly',
      'Unable to run bstrap_proxy',
    ],
    level: 'warning',
    needs: 'context',
    meaning: "The MPI launcher could not start, or lost, its helper on one of the job's nodes.",
    causes: [
      "It uses `ssh`, since it was built without PBS's task manager, and `ssh` or the `PATH` fails there or in the job's environment.",
      'That node crashed or ran out of memory, or a firewall blocks the nodes from each other.',
      'Intel MPI cannot start through `pbs_tmrsh`: try `I_MPI_HYDRA_BOOTSTRAP=ssh`.',
      'The `mpirun` on the `PATH` belongs to another MPI than the program was built with.',
    ],
    next: ['which mpiexec; mpiexec --version  # in a job'],
    source: 'Open MPI and Hydra; Intel MPI, as public reports quote it',
    samples: ['A daemon (pid 4242) died unexpectedly'],
  },

  'script.locked-memory-limit': {
    printedBy: 'job',
    wordings: [
      'RLIMIT_MEMLOCK',
      'memlock limits',
      'max locked memory: cannot modify limit',
      'ibv_reg_mr failed',
      'ibv_create_cq failed',
    ],
    level: 'warning',
    needs: 'context',
    meaning: "The job's limit on locked memory is too low for InfiniBand.",
    causes: [
      'Jobs inherit the limits of `pbs_mom`, not those of `limits.conf`: set `LimitMEMLOCK=infinity` or `ulimit -l unlimited` where it starts.',
    ],
    next: ['grep locked /proc/$(pgrep -o pbs_mom)/limits  # on the node'],
    source: 'libibverbs, Open MPI and bash',
  },

  'script.aprun-over-reservation': {
    printedBy: 'job',
    wordings: ['claim exceeds reservation'],
    level: 'info',
    needs: 'context',
    meaning: '`aprun` asks for more nodes, CPUs or memory than the job holds.',
    causes: [
      'Its `-n`, `-N` and `-d` need more nodes than `select`, `nodes` or `mppwidth` requested, or more cores than a node has.',
      'Another `aprun` of the same job still holds the nodes, since two cannot share one.',
    ],
    source: 'Cray ALPS, as public reports quote it',
  },

  'script.mpi-inside-mpi': {
    printedBy: 'job',
    wordings: ['does not support recursive calls of'],
    level: 'info',
    needs: 'context',
    meaning: '`mpirun` was started by a program that itself runs under `mpirun`.',
    causes: [
      'The script puts `mpirun` before a wrapper or a tool that launches its own. Call that directly.',
    ],
    source: 'Open MPI, as public reports quote it',
  },

  'script.no-infiniband-device': {
    printedBy: 'job',
    wordings: ['no RDMA devices found'],
    level: 'warning',
    needs: 'context',
    meaning: "MPI finds no InfiniBand device on one of the job's nodes.",
    causes: [
      'That node has no card, or a broken one, and should not be in this queue.',
      'Its driver is not loaded, as after an update of the kernel.',
    ],
    next: ['ibstat  # on the node'],
    source: 'librdmacm, as public reports quote it',
  },
} satisfies Messages;
