import type { Messages } from '../../message';

/** Why a running job is ended. */
export const KILLS_MESSAGES = {
  'end.over-walltime': {
    printedBy: 'mom',
    wordings: {
      both: ['walltime {used} exceeded limit {}', 'walltime exceeded limit'],
      torque: ['has exceeded wallclock limit', 'exceeded WC limit'],
    },
    refines: 'limit.exceeded',
    level: 'info',
    meaning: 'The job was killed for running longer than its walltime limit.',
    causes: [
      'It needs more time than `-l walltime` asked for.',
      "It asked for none, and got the queue's default.",
      'It hung, as on a file system.',
      'Its walltime has too few fields: `24:00` is 24 minutes, and `24` is 24 seconds.',
    ],
    next: ['qstat -Qf'],
    source:
      'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c; Maui server/UserI.c, mcom/MS3I.c; public reports, which leave out the figures',
    samples: ['walltime 96 exceeded limit x'],
  },

  'end.over-memory': {
    printedBy: 'mom',
    wordings: {
      both: [
        'mem {used} exceeded limit {}',
        'vmem {used} exceeded limit {}',
        'mem job total {used} {} exceeded limit {}',
        'vmem job total {used} {} exceeded limit {}',
        'job {job} exceeded MEM usage',
        'mem exceeded limit',
      ],
      torque: [
        'pvmem exceeded limit {used}',
        'exceeds requested memory limit',
        'exceeds requested swap limit',
        'has exceeded MEM resource limit',
        'job violates resource utilization policies',
        'swap rate due to memory oversubscription',
      ],
    },
    refines: 'limit.exceeded',
    level: 'info',
    meaning:
      'The job used more memory than it requested. A MoM kills such a job. Maui and Moab do what `RESOURCELIMITPOLICY` says, which may be only to send a notice.',
    causes: [
      "It needs a larger `mem` or `vmem` than it, or the tool that submitted it, asked for; or it got the queue's small default.",
      'More is counted than the program reports: all of its processes, files in `/dev/shm`, and under cgroups the page cache of what it reads and writes.',
      'The limit applies on each node, or to each process for `pmem` and `pvmem`.',
    ],
    next: ['qstat -f JOB'],
    source:
      'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c, resmom/darwin/mom_mach.c, resmom/linux/mom_mach.c; Maui moab/MLimit.c; Moab, as public reports quote it',
    samples: [
      'mem 96 exceeded limit x',
      'vmem 96 exceeded limit x',
      'mem job total 96 x exceeded limit x',
      'vmem job total 96 x exceeded limit x',
      'pvmem exceeded limit 96',
      'job 12.head01 exceeded MEM usage',
    ],
  },

  'end.over-cpus': {
    printedBy: 'mom',
    wordings: {
      both: ['ncpus {used} exceeded limit {}', 'ncpus exceeded limit'],
      torque: ['exceeds requested proc limit'],
    },
    refines: 'limit.exceeded',
    level: 'info',
    meaning:
      'The job used more CPUs than it requested. It ran more threads or processes than its `ncpus`. A MoM that reports this kills the job, and Maui does what `RESOURCELIMITPOLICY` says.',
    causes: [
      'The program, or a library in it, starts a thread for each core of the node. Set its own option, `OMP_NUM_THREADS` and the like, or ask for more `ncpus`.',
      'It runs several workers, each with threads of its own, or Java adds threads to collect garbage.',
      '`$enforce cpuaverage` or `cpuburst` on the MoM is strict.',
      '`mpiexec` starts more ranks, or ranks times threads, than the job asked for.',
    ],
    next: { pbs: ['qstat -xf JOB'], torque: ['qstat -f JOB'] },
    source:
      'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c; Maui moab/MLimit.c; public reports, which leave out the figures',
    samples: ['ncpus 96 exceeded limit x'],
  },

  'end.over-cpu-time': {
    printedBy: 'mom',
    wordings: {
      both: ['cput {used} exceeded limit {}', 'cput job total {used} {} exceeded limit {}'],
      torque: ['pcput exceeded limit'],
    },
    refines: 'limit.exceeded',
    level: 'info',
    meaning:
      'The job was killed for going over its limit on CPU time, `cput`, which adds up over all its cores.',
    causes: ['The queue has a default `cput` that suits only serial jobs.'],
    next: ['qstat -Qf'],
    source: 'OpenPBS resmom/mom_main.c; Torque resmom/mom_main.c, resmom/linux/mom_mach.c',
    samples: ['cput 96 exceeded limit x', 'cput job total 96 x exceeded limit x'],
  },

  'end.over-spool': {
    printedBy: 'mom',
    wordings: { pbs: ['spool usage job total'] },
    level: 'warning',
    meaning: 'The job was killed for writing more output than `$spool_size` allows.',
    causes: ['It prints too much, and should write to a file of its own.'],
    source: 'OpenPBS resmom/mom_main.c',
  },

  'end.over-cgroup-memory': {
    printedBy: 'kernel',
    wordings: [
      'Memory cgroup out of memory: Killed process {} ({process...})',
      'Memory cgroup out of memory: Kill process {} ({process...})',
      'Memory cgroup out of memory',
    ],
    level: 'info',
    meaning: 'The job went over its memory limit, and the kernel killed a process in its cgroup.',
    causes: [
      'It needs more `mem` than it requested, on that node.',
      'Files in `/dev/shm` or another tmpfs count as its memory.',
    ],
    next: { pbs: ['qstat -xf JOB'], torque: ['qstat -f JOB'] },
    source: 'Linux',
    samples: [
      'Memory cgroup out of memory: Killed process 12 (a.out)',
      'Memory cgroup out of memory: Kill process 12 (a.out)',
      'Memory cgroup out of memory',
    ],
  },

  'end.over-site-quota': {
    printedBy: 'mom',
    wordings: [
      'Job {job} killed due to exceeding {resource} quota',
      'Job {job} has exceeded memory allocation on node {node}',
    ],
    level: 'info',
    meaning:
      'The job was killed for using more of a resource than it requested on one node. A request for the whole job is divided evenly among its nodes.',
    causes: ['One node, often the first, uses more than its share: ask for more.'],
    next: { pbs: ['qstat -xf JOB'], torque: ['qstat -f JOB'] },
    source: "A site's own messages, as public reports quote them",
    samples: [
      'Job 12.head01 killed due to exceeding ncpus quota',
      'Job 12.head01 has exceeded memory allocation on node node02',
    ],
  },

  'end.sister-ended-job': {
    printedBy: 'mom',
    wordings: {
      both: ['POLL failed from node', 'lost connection to MS on {node}'],
      pbs: ['node {index} ({node}) requested job die'],
      torque: ['sent an abort. Killing job', 'non-zero exit status reported from node'],
    },
    level: 'warning',
    meaning: 'The job was killed because one of its other nodes was lost, or asked for that.',
    causes: [
      'That sister node crashed, rebooted or ran out of memory, or its MoM stopped answering.',
      'The network between the nodes failed.',
      'The job went over a limit there.',
    ],
    next: ['pbsnodes NODE', 'tracejob JOB'],
    source:
      'OpenPBS resmom/mom_main.c, resmom/mom_comm.c; Torque resmom/mom_comm.c; Torque 2.5 resmom/mom_comm.c',
    samples: ['node 1 (node02) requested job die', 'lost connection to MS on node02'],
  },

  'end.node-lost-under-job': {
    printedBy: 'server',
    wordings: {
      pbs: [
        'Job never started, execution node {node} down',
        'Non-rerunable job deleted on requeue',
      ],
    },
    level: 'warning',
    meaning:
      "The job's node went down, and stayed down for longer than `node_fail_requeue`. The job was requeued, or deleted if it is not rerunnable.",
    causes: [
      'The node crashed or rebooted.',
      'Its MoM lost the network. In PBS, it may have lost `pbs_comm`.',
    ],
    next: ['pbsnodes NODE'],
    source: 'OpenPBS server/node_manager.c, server/req_jobobit.c',
    samples: ['Job never started, execution node node02 down'],
  },

  'end.job-lost-on-node': {
    printedBy: 'server',
    wordings: {
      pbs: ['job not running, may have been requeued on node failure'],
      torque: [
        'Job does not exist on node',
        'mother superior no longer recognizes',
        'job does not exist on mom',
        'was not reported in {node} update status',
      ],
    },
    level: 'warning',
    meaning:
      'The MoM no longer knows a job that the server has running there, so the job is aborted.',
    causes: [
      'The node rebooted, or its MoM was restarted without `-p`.',
      "The job's start failed and the server missed it.",
    ],
    next: ['tracejob JOB', 'uptime  # on the node'],
    source:
      'Torque server/req_stat.c, resmom/requests.c, server/node_manager.c; OpenPBS server/req_jobobit.c',
    samples: ['was not reported in node02 update status'],
  },
} satisfies Messages;
