import type { Messages } from '../../message';

/** What goes wrong after a job has ended. */
export const AFTERMATH_MESSAGES = {
  'end.obit-rejected': {
    printedBy: 'mom',
    wordings: {
      pbs: ['Server rejected Obit', 'Job Obit notice received has error'],
      torque: [
        'server rejected job obit',
        'Unknown job id on server. Setting to exited',
        'but job is already exited',
        'obit received for job {job} from host',
      ],
    },
    level: 'warning',
    meaning:
      "The server refused the MoM's report of the job's end. It no longer knows the job as running there.",
    causes: [
      'The MoM sent its obituary twice, because the first answer was slow or lost, and the job was already finished.',
      'The job was purged with `qdel -p` or `-W force`, or requeued while the node was cut off.',
    ],
    next: ['tracejob JOB'],
    source:
      'OpenPBS resmom/mom_server.c, lib/Liblog/pbs_messages.c; Torque resmom/catch_child.c, server/req_jobobit.c',
    samples: ['obit received for job 12.head01 from host'],
  },

  'end.stage-out-failed': {
    printedBy: 'server',
    wordings: {
      both: ['Job files not copied', 'error from copy'],
      pbs: ['sys_copy failed'],
      torque: [
        "request to copy stageout files failed on node '{node}'",
        'request to return spool files failed',
        'request to save output files failed',
        'Unable to copy files back',
        'giving up after {count} attempts',
        'Failed to expand destination path',
      ],
    },
    level: 'warning',
    needs: 'context',
    isEffect: true,
    meaning:
      'The job ended, but its output files could not be copied back from the node. If they existed, the MoM keeps them in `undelivered` or `spool` on the node.',
    causes: [
      'The folder of `-o` or `-e` does not exist, is not writable or is over quota.',
      '`scp` from the node to the submitting host needs a password or a known host key.',
      'The file system is shared, and the MoM lacks a `$usecp` line for it.',
      "The node cannot resolve or reach the submitting host by the name in the job's `Output_Path`.",
    ],
    next: ['ls -l $PBS_HOME/undelivered; grep usecp $PBS_HOME/mom_priv/config  # on the node'],
    source:
      'Torque server/req_jobobit.c, include/pbs_error_db.h, resmom/catch_child.c, resmom/requests.c; OpenPBS resmom/requests.c, resmom/stage_func.c',
    samples: [
      "request to copy stageout files failed on node 'node02'",
      'giving up after 3 attempts',
    ],
  },

  'end.direct-write-impossible': {
    printedBy: 'mom',
    wordings: { pbs: ['Direct write is requested for job'] },
    level: 'info',
    meaning:
      "The job's output cannot be written straight to its destination, so it is spooled and copied at the end.",
    causes: ["No `$usecp` line in the MoM's configuration covers that path."],
    next: ['grep usecp $PBS_HOME/mom_priv/config  # on the node'],
    source: 'OpenPBS resmom/stage_func.c',
  },

  'end.dependency-deleted': {
    printedBy: 'server',
    wordings: { pbs: ['Job deleted, a dependent job ran'], torque: ['can never be satisfied'] },
    level: 'info',
    needs: 'frame',
    meaning:
      'The job was deleted because the job that it depended on did not end as required. Its dependency can never be met.',
    causes: [
      "The parent of an `afterok` failed or was deleted: look at that job's exit status and output.",
    ],
    next: ['tracejob PARENT'],
    source: 'Torque server/req_register.c; OpenPBS lib/Liblog/pbs_messages.c',
  },

  'end.dependency-unknown': {
    printedBy: 'server',
    wordings: {
      both: ['Dependency request for job rejected by', 'Unable to perform dependency with job'],
      pbs: ['Failed to send dependency request'],
      torque: ['Job held for unknown job dep'],
    },
    level: 'info',
    meaning: 'The job depends on one that the server does not know.',
    causes: [
      'The parent had finished and been purged before this was submitted.',
      'The id is wrong, or its server suffix does not resolve.',
    ],
    next: ['qstat -f JOB'],
    source:
      'Torque server/req_register.c, lib/Liblog/pbs_messages.c; OpenPBS lib/Liblog/pbs_messages.c, server/req_register.c',
  },

  'end.sisters-did-not-end': {
    printedBy: 'mom',
    wordings: {
      pbs: [
        'A sister Mom failed to delete job',
        'Unable to send delete job request to one or more sisters',
      ],
      torque: [
        'the time to wait for sisters to confirm',
        'Could not terminate all sisters',
        "couldn't contact mother superior",
      ],
    },
    level: 'warning',
    meaning:
      'The job cannot finish cleanly, since one of its nodes does not answer. It may stay in state E.',
    causes: ['A sister node is down or hung, or has a process that cannot be killed.'],
    next: ['pbsnodes -l'],
    source:
      'Torque resmom/mom_main.c, resmom/requests.c, resmom/catch_child.c; OpenPBS server/req_jobobit.c, resmom/catch_child.c',
  },

  'end.unkillable-process': {
    printedBy: 'mom',
    wordings: { pbs: ['unkillable process'], torque: ['still exists, sending a SIGKILL'] },
    level: 'warning',
    meaning: 'A process of the job outlives SIGKILL.',
    causes: ['It waits in the kernel, in state D, on a hung file system or device.'],
    next: ["ps -eo pid,user,stat,wchan,args | awk '$3 ~ /D/'  # on the node"],
    source: 'OpenPBS resmom/mom_main.c; Torque server/req_delete.c',
  },

  'end.checkpoint-failed': {
    printedBy: 'mom',
    wordings: {
      both: ['Checkpoint failed', 'checkpoint failed:', 'not all tasks could checkpoint'],
      torque: [
        'No checkpoint script defined',
        'Restart failed, error',
        'checkpoint restart failure',
        'Checkpoint script failed with return value',
        'No restart script defined',
      ],
    },
    level: 'warning',
    needs: 'frame',
    meaning: 'The job could not be checkpointed or restarted.',
    causes: [
      'The MoM has no checkpoint script, or it failed.',
      'The checkpoint folder is full or missing.',
    ],
    source:
      'OpenPBS resmom/mom_main.c, resmom/requests.c, include/pbs_error.h; Torque resmom/checkpoint.c, resmom/start_exec.c, server/req_jobobit.c, include/pbs_error_db.h',
  },

  'end.mail-not-wanted': {
    printedBy: 'server',
    wordings: {
      torque: [
        'Not sending email: User does not want mail',
        'Not sending email: job requested no e-mail',
      ],
    },
    level: 'harmless',
    meaning: "No mail was sent, since the job's `-m` did not ask for this kind. That is harmless.",
    source: 'Torque server/svr_mail.c',
  },

  'end.mail-failed': {
    printedBy: 'server',
    wordings: { torque: ['Unable to popen() command', "Email '{kind}' to {address} failed"] },
    level: 'warning',
    meaning: "The server could not send a job's mail.",
    causes: ["`sendmail` is not installed on the server's host, or refuses the address."],
    next: ['ls -l /usr/sbin/sendmail'],
    source: 'Torque 2.5 server/svr_mail.c',
    samples: ["Email 'batch' to 10.0.0.7:15003 failed"],
  },

  'end.output-not-in-spool': {
    printedBy: 'mom',
    wordings: ['/spool/{file}.OU: No such file', '/spool/{file}.ER: No such file'],
    level: 'warning',
    meaning:
      "The job's output was not in the node's spool when it was to be copied. The destination is not at fault.",
    causes: [
      'The job died before it had opened its output, as when a file system that it needs hung or was not mounted on the node.',
      "The spool's file system was full or failed, or the node was rebooted and keeps its spool in memory.",
      'The job was ended twice, or a clean-up or an epilogue deleted the file.',
    ],
    next: ['tracejob JOB', 'timeout 10 df -h; dmesg -T | tail -n 40  # on the node'],
    source: 'scp and rcp, as Torque resmom/requests.c and OpenPBS resmom/stage_func.c hand them on',
    samples: ['/spool/5.head01.OU: No such file', '/spool/5.head01.ER: No such file'],
  },
} satisfies Messages;
