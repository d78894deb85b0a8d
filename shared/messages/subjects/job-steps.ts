import type { Messages } from '../message';

export const JOB_STEPS_MESSAGES = {
  'job.exit-unseen': {
    printedBy: 'mom',
    wordings: { pbs: ['no active process for task 00000001'] },
    level: 'info',
    meaning:
      "The job's script has ended, and its MoM did not see how. Usually the MoM had been restarted with -p, so that the script was no longer its child. Then the exit status of 0 means nothing.",
    source: 'OpenPBS resmom/linux/mom_mach.c and resmom/catch_child.c',
  },

  'job.queued': {
    printedBy: 'server',
    wordings: [
      'Job Queued at request of {}, owner = {owner}, job name = {...}, queue = {queue}',
      'Job Queued at request of',
    ],
    level: 'harmless',
    meaning: 'The server took a new job.',
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: [
      'Job Queued at request of ana@login01, owner = ana@login01, job name = sim, queue = workq',
    ],
    routine: true,
  },

  'job.enqueued': {
    printedBy: 'server',
    wordings: ['enqueuing into {queue}, state '],
    level: 'harmless',
    meaning: 'The job entered a queue: when it was submitted or moved, or when the server started.',
    source: 'OpenPBS and Torque server/svr_jobfunc.c',
    samples: ['enqueuing into workq, state Q hop 1'],
    routine: true,
  },

  'job.enqueued-held': {
    printedBy: 'server',
    wordings: [', state H hop ', ', state 2 hop '],
    refines: 'job.enqueued',
    level: 'harmless',
    meaning: 'The job entered its queue with a hold on it.',
    source: 'OpenPBS and Torque server/svr_jobfunc.c',
    samples: ['enqueuing into workq, state H hop 1', 'enqueuing into batch, state 2 hop 1'],
  },

  'job.enqueued-waiting': {
    printedBy: 'server',
    wordings: [', state W hop ', ', state 3 hop '],
    refines: 'job.enqueued',
    level: 'harmless',
    meaning: 'The job entered its queue, and waits for the start time that it was given.',
    source: 'OpenPBS and Torque server/svr_jobfunc.c',
    samples: ['enqueuing into workq, state W hop 1', 'enqueuing into batch, state 3 hop 1'],
  },

  'job.held': {
    printedBy: 'server',
    wordings: ['Holds {holds} set at request of {by}'],
    level: 'info',
    meaning: "A hold was put on the job: u is a user's, o an operator's and s the system's.",
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: ['Holds u set at request of root@head01'],
  },

  'job.released': {
    printedBy: 'server',
    wordings: ['Holds {holds} released at request of {by}'],
    level: 'info',
    meaning: 'A hold was taken off the job.',
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: ['Holds s released at request of root@head01'],
  },

  'job.dependency-met': {
    printedBy: 'server',
    wordings: ['Dependency on job {parent} released'],
    level: 'harmless',
    meaning: 'One of the jobs that this one waits for has done as required.',
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: ['Dependency on job 5.head01 released.'],
  },

  'job.dependency-failed': {
    printedBy: 'server',
    wordings: [
      'Job deleted as result of dependency on job {parent}',
      'Job deleted as result of dependency',
    ],
    level: 'info',
    meaning:
      'The server deleted the job, because a job on which it depended did not end as required.',
    causes: [
      "The parent of an `afterok` failed or was deleted, so the dependency can never be met: look at that job's exit status and output.",
    ],
    next: ['tracejob PARENT'],
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: ['Job deleted as result of dependency on job 5.head01'],
  },

  'job.top': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Job is a top job and will run at'] },
    level: 'harmless',
    meaning:
      'The scheduler set nodes aside for the job, and lets others start only if they do not delay it.',
    source: 'OpenPBS scheduler/fifo.cpp',
    samples: ['Job is a top job and will run at Fri Dec 25 18:00:00 2026'],
    routine: true,
  },

  'job.lacks-resource': {
    printedBy: 'scheduler',
    wordings: {
      pbs: [
        'Insufficient amount of resource: {resource}',
        'Insufficient amount of queue resource: {resource}',
        'Insufficient amount of server resource: {resource}',
      ],
    },
    unless: ['Can Never Run'],
    level: 'harmless',
    meaning:
      'Too little of a resource is free for the job now, so it waits. If the line has figures, R is the request, A what is available and T the total.',
    causes: ['Other jobs are using it.', 'It asks for more than the total, and will never run.'],
    source: 'OpenPBS scheduler/job_info.cpp',
    samples: [
      'Insufficient amount of resource: ncpus (R: 32 A: 4 T: 256)',
      'Insufficient amount of queue resource: mem (R: 8gb A: 0kb T: 64gb)',
      'Insufficient amount of server resource: abaqus (R: 5 A: 0 T: 20)',
    ],
    routine: true,
  },

  'job.deferred': {
    printedBy: 'maui',
    wordings: {
      torque: ["job '{job}' cannot run (deferring job for", "batch hold placed on job '{job}'"],
    },
    level: 'warning',
    isEffect: true,
    meaning:
      'Maui failed to start the job, and set it aside for a while or, after too many tries, for good.',
    next: ['checkjob -v JOB'],
    causes: [
      "The resource manager failed to start it: the chosen node's MoM is down or refused it, or the scheduler's user is no manager of the server.",
      'No nodes can ever hold its request, as when `ppn` is above every `np` or a feature is missing.',
      'It breaks a limit, or its account has no funds.',
    ],
    source: 'Maui moab/MJob.c',
    samples: [
      "job '7' cannot run (deferring job for 3600 seconds)",
      "batch hold placed on job '7', reason: 'RMFailure'",
    ],
  },

  'job.not-started': {
    printedBy: 'server',
    wordings: {
      pbs: ['Unable to Run Job, {reason...}'],
      torque: ['unable to run job, {reason...}'],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning:
      'The server could not start the job on its first node, so the job went back to the queue.',
    causes: [
      'The MoM is down, hung or out of reach, though the node shows as free: restart it, or reboot the node.',
      'A hook or the prologue refused the job.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS and Torque server/req_runjob.c',
    samples: [
      'Unable to Run Job, send to Mom failed',
      "unable to run job, send to MOM '10.0.0.2' failed",
    ],
  },

  'job.send-failed': {
    printedBy: 'server',
    wordings: [
      'send of job to {node} failed error = {} reject_msg={reason...}',
      'send of job to {node} failed error = ',
    ],
    unless: [' event for job '],
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    meaning: 'The node did not take the job that the server sent it.',
    next: ['tracejob JOB'],
    causes: [
      'A hook there rejected it, if `reject_msg` has a text.',
      'The MoM is hung or out of reach, or its spool is full.',
    ],
    source: 'OpenPBS server/req_runjob.c, Torque server/svr_movejob.c',
    samples: [
      'send of job to node02 failed error = 15170 reject_msg=no scratch space',
      'send of job to node02 failed error = 15031',
    ],
  },

  'job.hook-refused': {
    printedBy: 'mom',
    wordings: { pbs: ["{event} request rejected by '{hook}'"] },
    level: 'info',
    meaning: 'A hook rejected an event, on purpose or because its script failed.',
    next: ['qmgr -c "list hook"'],
    causes: [
      'The hook failed, if its own lines just before show an exception or an error.',
      'Otherwise the job or the node breaks a rule that the hook enforces, and those lines say which.',
    ],
    source: 'OpenPBS resmom/mom_hook_func.c, server/hook_func.c',
    samples: ["execjob_begin request rejected by 'scratch_setup'"],
  },

  'job.ended-by-hook': {
    printedBy: 'server',
    wordings: { pbs: ['hook rejected request, requiring job to be'] },
    level: 'warning',
    meaning: 'A hook on the node refused the job, and asked for it to be requeued or deleted.',
    next: ['tracejob JOB'],
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
    samples: ['hook rejected request, requiring job to be rerun'],
  },

  'job.exited': {
    printedBy: 'server',
    wordings: ['Exit_status={status}'],
    level: 'harmless',
    meaning: "The job's run ended, with this status.",
    source: 'OpenPBS and Torque server/req_jobobit.c',
    samples: ['Exit_status=0 resources_used.cput=00:00:01'],
    routine: true,
  },

  'job.rerun': {
    printedBy: 'server',
    wordings: ['Job Rerun at request of {by}'],
    level: 'info',
    meaning: 'The running job was stopped and put back in the queue, by qrerun or by preemption.',
    causes: [
      'If the scheduler asked, it preempted the job to make room for one of higher priority.',
      'An admin ran `qrerun`.',
    ],
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: ['Job Rerun at request of Scheduler@head01'],
  },

  'job.deleted': {
    printedBy: 'server',
    wordings: {
      pbs: ['Job to be deleted at request of {by}'],
      torque: ['Job deleted at request of {by}'],
    },
    level: 'info',
    meaning:
      'The job was deleted on request, as by `qdel`. If root or the scheduler asked, Maui or Moab most likely cancelled it.',
    causes: [
      'Its owner, or their workflow tool, cancelled it.',
      'The scheduler cancelled it for going over its walltime or memory limit, or to preempt it.',
      'An admin deleted it.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS and Torque lib/Liblog/pbs_messages.c',
    samples: [
      'Job to be deleted at request of ana@login01',
      'Job deleted at request of ana@login01',
    ],
  },

  'job.signalled': {
    printedBy: 'server',
    wordings: { pbs: ['job signaled with {signal} by {by}'] },
    level: 'info',
    meaning: 'Someone sent the job a signal, or suspended or resumed it.',
    source: 'OpenPBS lib/Liblog/pbs_messages.c',
    samples: ['job signaled with suspend by Scheduler@head01'],
  },

  'job.requeued-node-down': {
    printedBy: 'server',
    wordings: { pbs: ['Job requeued, execution node {node} down'] },
    level: 'warning',
    meaning:
      "The job's first node stayed down for node_fail_requeue seconds, so the server put the job back in the queue.",
    next: ['pbsnodes -l'],
    causes: [
      'The node crashed or rebooted, or its MoM lost the network, for longer than `node_fail_requeue`.',
    ],
    source: 'OpenPBS server/node_manager.c',
    samples: ['Job requeued, execution node node02 down'],
  },

  'job.deleted-node-down': {
    printedBy: 'server',
    wordings: { pbs: ['Job deleted, execution node {node} down'] },
    level: 'warning',
    meaning:
      "The job's first node stayed down for node_fail_requeue seconds. The job may not be rerun, so the server deleted it.",
    next: ['pbsnodes -l'],
    causes: [
      'The node crashed or rebooted, or its MoM lost the network, for longer than `node_fail_requeue`.',
    ],
    source: 'OpenPBS server/node_manager.c',
    samples: ['Job deleted, execution node node02 down'],
  },

  'job.sister-gone': {
    printedBy: 'mom',
    wordings: {
      pbs: ['node EOF {} ({node})'],
      torque: ["({node}) requested job terminate, 'EOF'"],
    },
    level: 'warning',
    meaning: "The job's first node lost its link to another of the job's nodes, and ended the job.",
    next: ['pbsnodes -l'],
    causes: [
      'That sister node crashed, rebooted or ran out of memory, or its MoM stopped answering.',
      'The network between the nodes failed.',
    ],
    source: 'OpenPBS and Torque resmom/mom_main.c',
    samples: [
      'node EOF 1 (node02)',
      "node 1 (node02) requested job terminate, 'EOF' (code 1099) - received SISTER_EOF attempting to communicate with sister MOM's",
    ],
  },

  'job.killed-for-node-memory': {
    printedBy: 'kernel',
    wordings: [
      'global_oom,task_memcg={...}/jobid/{job},',
      'global_oom,task_memcg={...}/pbspro/{job},',
      'global_oom,task_memcg={...}/torque/{job},',
    ],
    level: 'error',
    meaning:
      "The whole node ran out of memory, and the kernel chose one of this job's processes to kill. The job need not have been over its own limit.",
    causes: ['Jobs may use more than they ask for.', 'Something outside the jobs took the memory.'],
    next: ['free -g', 'ps -eo rss,user,comm --sort=-rss | head'],
    source: 'Linux mm/oom_kill.c, mm/memcontrol.c',
    samples: [
      'oom-kill:constraint=CONSTRAINT_NONE,global_oom,task_memcg=/pbs_jobs.service/jobid/7.head01,task=a.out',
      'oom-kill:constraint=CONSTRAINT_NONE,global_oom,task_memcg=/pbspro/7.head01,task=a.out',
      'oom-kill:constraint=CONSTRAINT_NONE,global_oom,task_memcg=/torque/7.pbs01,task=a.out',
    ],
  },

  'job.stopped-on-node': {
    printedBy: 'mom',
    wordings: { pbs: ['Terminated'], torque: ['job was terminated'] },
    level: 'harmless',
    meaning: "The job's processes on this node have ended, for whatever reason.",
    source: 'OpenPBS and Torque resmom/catch_child.c',
    samples: ['Terminated', 'job was terminated'],
    routine: true,
  },

  'job.obit-sent': {
    printedBy: 'mom',
    wordings: { pbs: ['Obit sent'], torque: ['obit sent to server'] },
    level: 'harmless',
    meaning: 'The MoM told the server that the job has ended.',
    source: 'OpenPBS and Torque resmom/catch_child.c',
    samples: ['Obit sent', 'obit sent to server'],
    routine: true,
  },

  'job.obit-received': {
    printedBy: 'server',
    wordings: { pbs: ['Obit received momhop'], torque: ['obit received - updating'] },
    level: 'harmless',
    meaning: 'The server heard from the MoM that the job has ended.',
    source: 'OpenPBS and Torque server/req_jobobit.c',
    samples: [
      'Obit received momhop:1 serverhop:1 state:R substate:42',
      'obit received - updating final job usage info',
    ],
    routine: true,
  },
} satisfies Messages;
