import type { Messages } from '../message';

export const JOB_END_MESSAGES = {
  'limit.exceeded': {
    printedBy: 'mom',
    wordings: [
      '{resource} job total {used...} exceeded limit {limit...}',
      '{resource} {used} exceeded limit {limit}',
      '{resource} exceeded limit ',
    ],
    level: 'info',
    meaning: 'The MoM killed the job for using more of a resource than it asked for.',
    next: ['qstat -f JOB'],
    source: 'OpenPBS and Torque resmom/mom_main.c and linux/mom_mach.c',
    samples: [
      'mppe job total 2048 kb exceeded limit 1024 kb',
      'mppe 11 exceeded limit 10',
      'mppe exceeded limit 500',
    ],
  },

  'limit.cgroup-memory': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'Cgroup memory limit exceeded',
        'Cgroup memsw limit exceeded',
        'Cgroup mem limit exceeded',
      ],
    },
    level: 'info',
    meaning:
      "The kernel killed one of the job's processes, because the job used more memory than it asked for.",
    causes: [
      'It needs more `mem` on that node than it asked for, or it got a small default. Ask for more, or put fewer ranks on each node.',
      'Files in `/dev/shm` or another tmpfs, and page cache that is not yet written, count as its memory.',
    ],
    source: 'OpenPBS hooks/cgroups/pbs_cgroups.PY',
    samples: [
      'Cgroup memory limit exceeded: Killed process 12 (a.out)',
      'Cgroup memsw limit exceeded: Killed process 12 (a.out)',
      'Cgroup mem limit exceeded: Killed process 12 (a.out)',
    ],
  },

  'limit.kernel-cgroup': {
    printedBy: 'kernel',
    wordings: [
      'CONSTRAINT_MEMCG{...}/jobid/{job},',
      'CONSTRAINT_MEMCG{...}/pbspro/{job},',
      'CONSTRAINT_MEMCG{...}/torque/{job},',
    ],
    level: 'info',
    meaning:
      "The kernel killed a process because its job's cgroup was at its memory limit. The node itself had memory to spare.",
    source: 'Linux mm/oom_kill.c and mm/memcontrol.c',
    samples: [
      'oom-kill:constraint=CONSTRAINT_MEMCG,oom_memcg=/pbs_jobs.service/jobid/7.head01,task=a.out',
      'oom-kill:constraint=CONSTRAINT_MEMCG,oom_memcg=/pbspro/7.head01,task=a.out',
      'oom-kill:constraint=CONSTRAINT_MEMCG,oom_memcg=/torque/7.head01,task=a.out',
    ],
  },

  'limit.maui-wallclock': {
    printedBy: 'maui',
    wordings: {
      torque: [
        "job '{job}' in state '{}' has exceeded its wallclock limit",
        "job '{job}' exceeded wallclock limit",
        'job exceeded wallclock limit',
      ],
    },
    level: 'info',
    refines: 'maui.moab-cancelled',
    meaning: 'Maui cancelled the job because it ran past its walltime.',
    causes: [
      "It needs more time than `-l walltime` asked for, or asked for none and got the queue's default.",
      'Its walltime has too few fields: `24:00` is 24 minutes, and `24` is 24 seconds.',
    ],
    source: 'Maui moab/MLimit.c and moab/MWikiI.c',
    samples: [
      "job '7' in state 'Running' has exceeded its wallclock limit (60+S:0) by 00:10:01",
      "job '7' exceeded wallclock limit 00:01:00",
      'MOAB_INFO:  job exceeded wallclock limit',
    ],
  },

  'end.epilogue-failed': {
    printedBy: 'mom',
    wordings: {
      pbs: ['pro/epilogue failed, file: {...}epilogue{...}, exit: {status},'],
      torque: ['prolog/epilog failed,{...}epilogue{...},{...}exit: {status}'],
    },
    refines: 'start.script-timed-out',
    level: 'warning',
    meaning:
      "The site's epilogue failed on the node. The job itself had ended, but whatever the script clears away is still there.",
    causes: [
      'One of its commands failed, and the status is its own.',
      'It hung on a file system or a service, and ran past its time limit (status -4).',
    ],
    next: ['ls -l $PBS_HOME/mom_priv/epilogue*  # on the node'],
    source: 'OpenPBS and Torque resmom/prolog.c',
    samples: [
      'pro/epilogue failed, file: /var/spool/pbs/mom_priv/epilogue, exit: 1, nonzero p/e exit status',
      'prolog/epilog failed, file: /var/spool/torque/mom_priv/epilogue, exit: 1, nonzero p/e exit status',
    ],
  },

  'copy.post-job-error': {
    printedBy: 'server',
    wordings: [
      'Post job file processing error; job {job} on host {node}/',
      'Post job file processing error; job {job} on host {node}',
      'Post job file processing error',
    ],
    level: 'warning',
    isEffect: true,
    meaning:
      "The MoM could not copy the job's output back. If the files existed, it keeps them in its undelivered folder.",
    causes: [
      'The folder that the output should go to is missing or not writable.',
      'scp from the node asks for a password or an unknown host key, and no $usecp rule covers the path.',
      "The user's shell prints text at login, which breaks `scp`, or their quota is full.",
      "The node cannot resolve or reach the submitting host by the name in the job's `Output_Path`.",
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: [
      'Post job file processing error; job 5.head01 on host wn02/1+wn02/0',
      'Post job file processing error; job 5.head01 on host node02',
      'Post job file processing error',
    ],
  },

  'copy.output-failed': {
    printedBy: 'mom',
    wordings: ['Unable to copy file {file}.OU to ', 'Unable to copy file {file}.ER to '],
    refines: 'job.file-not-copied',
    level: 'warning',
    isEffect: true,
    meaning:
      "The MoM could not copy the job's output to where its owner asked. The lines that follow give the copy program's own error.",
    causes: [
      'The folder that the output should go to is missing or not writable.',
      'scp from the node asks for a password or an unknown host key, and no $usecp rule covers the path.',
      "The node cannot resolve or reach the submitting host by the name in the job's `Output_Path`.",
    ],
    source: 'OpenPBS resmom/stage_func.c; Torque resmom/requests.c',
    samples: [
      'Unable to copy file /var/spool/pbs/spool/5.head01.OU to head01:/home/ana/out',
      'Unable to copy file /var/spool/pbs/spool/5.head01.ER to head01:/home/ana/err',
    ],
  },

  'sister.lost': {
    printedBy: 'mom',
    wordings: { pbs: ['lost communication with {node}, not killing job yet'] },
    level: 'warning',
    meaning:
      "The job's first MoM lost touch with another of the job's nodes. It waits some minutes for it, then kills the job.",
    next: ['pbsnodes -av'],
    source: 'OpenPBS resmom/mom_comm.c',
    samples: ['im_eof, lost communication with node02, not killing job yet'],
  },

  'sister.lost-job-killed': {
    printedBy: 'mom',
    wordings: { pbs: ['lost communication with {node} {...}killing job now'] },
    level: 'error',
    meaning:
      "The job's first MoM killed it, because another of its nodes stayed out of reach. The job's exit status can still be 0.",
    next: ['pbsnodes -av'],
    source: 'OpenPBS resmom/mom_comm.c',
    samples: ['im_eof, lost communication with node02 for > 300 secs, killing job now'],
  },

  'sister.loss-tolerated': {
    printedBy: 'mom',
    wordings: { pbs: ['ignoring lost communication with'] },
    level: 'harmless',
    meaning: 'The job lost one of its nodes, and carries on because it tolerates node failures.',
    source: 'OpenPBS resmom/mom_comm.c',
    samples: ['ignoring lost communication with n2 as job is tolerant of node failures'],
  },

  'sister.unreachable': {
    printedBy: 'mom',
    wordings: { torque: ['cannot open tcp connection to sister {} ({node})'] },
    level: 'error',
    meaning: "The job's first MoM cannot reach the MoM of another of its nodes.",
    next: ['momctl -d 3 -h NODE'],
    source: 'Torque resmom/mom_comm.c',
    samples: ['send_sisters:  cannot open tcp connection to sister #1 (wn01.cluster.test)'],
  },

  'sister.cannot-join': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'from node {node}:{} could not JOIN_JOB successfully',
        'from node {node} could not JOIN_JOB successfully',
      ],
    },
    level: 'error',
    family: 'job-fails-to-start',
    meaning:
      "Another of the job's nodes refused to take part in it, so the job did not start. That node's MoM log has the reason.",
    causes: [
      "That node does not know the job's owner.",
      'A hook refused the job there.',
      "That node does not find its own name among the job's hosts, as when it was added to the server by its address.",
    ],
    source: 'OpenPBS resmom/mom_comm.c',
    samples: [
      'job_start_error 15010 from node 10.0.0.2:15003 could not JOIN_JOB successfully',
      'job_start_error 15010 from node n2 could not JOIN_JOB successfully',
    ],
  },
} satisfies Messages;
