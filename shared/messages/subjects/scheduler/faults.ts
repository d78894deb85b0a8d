import type { Messages } from '../../message';

/** The scheduler cannot do its work, or the server overrules it. */
export const FAULTS_MESSAGES = {
  'waiting.start-refused-by-server': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Not Running: PBS Error:', 'Failed to run: '] },
    level: 'warning',
    family: 'job-fails-to-start',
    isEffect: true,
    needs: 'frame',
    meaning:
      'The scheduler chose nodes for the job, and the server or the MoM refused to start it.',
    causes: [
      "A runjob hook rejected it, if the words that follow are the site's own.",
      'The MoM is unreachable or rejected the job.',
      "The server's view of the node differs from the scheduler's.",
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS server/hook_func.c, scheduler/job_info.cpp',
  },

  'waiting.held-for-bad-password': {
    printedBy: 'server',
    wordings: {
      pbs: ['held due to possible security breach', 'possible attempted security breach'],
    },
    level: 'warning',
    family: 'job-fails-to-start',
    meaning: 'The job was held because it could not be started safely as its user.',
    causes: [
      'Its temporary folder exists already and belongs to someone else, as after job ids were reused.',
      'On Windows, the stored password is wrong.',
    ],
    next: ['tracejob JOB'],
    source: 'OpenPBS server/req_jobobit.c, resmom/start_exec.c',
  },

  'job.held-by-someone': {
    printedBy: 'server',
    wordings: { pbs: ['Job held by'] },
    unless: [' hook'],
    level: 'info',
    isOrdinary: true,
    meaning:
      'The job was put on hold by the user whom the comment names. It does not start until `qrls` releases it.',
    causes: [
      'Its owner, or a tool of theirs, ran `qhold`.',
      "An admin or a site's script held it, as before maintenance or over an allocation. Only an admin can release a hold of type `o` or `s`.",
    ],
    next: ['qstat -f JOB'],
    source: 'OpenPBS server/req_holdjob.c',
  },

  'job.held-by-hook': {
    printedBy: 'server',
    wordings: { pbs: ["Job held by '{hook}' hook on"] },
    level: 'info',
    isOrdinary: true,
    meaning: "The site's hook put the job on hold.",
    causes: [
      "The job breaks a local rule, as on its allocation, or the hook failed. The server's log may say which.",
    ],
    next: ['tracejob -n 7 JOB'],
    source: 'OpenPBS server/hook_func.c',
    samples: ["Job held by 'budget' hook on Mon Mar  3 10:00:00 2025"],
  },

  'waiting.ended-over-limit': {
    printedBy: 'server',
    wordings: {
      pbs: ['and exceeded resource {resource}', 'Job exceeded resource {resource}'],
      torque: [
        'Job exceeded its walltime limit',
        'Job exceeded some resource limit',
        'Job exceeded a memory resource limit',
        'Job exceeded its cpu time limit',
      ],
    },
    level: 'info',
    meaning: 'The job was killed for going over the limit that it requested.',
    causes: [
      'It needs more walltime, memory or CPUs than it asked for.',
      "It asked for none, and got the queue's small default.",
      'For memory, compare `vmem` as well as `mem`: virtual memory counts address space, of which Java and CUDA reserve far more than they use.',
    ],
    next: { pbs: ['qstat -xf JOB'], torque: ['qstat -f JOB'] },
    source:
      'OpenPBS server/svr_jobfunc.c, lib/Liblog/pbs_messages.c; Torque lib/Liblog/pbs_messages.c',
    samples: ['and exceeded resource ncpus', 'Job exceeded resource ncpus'],
  },

  'waiting.scheduler-config-line': {
    printedBy: 'scheduler',
    wordings: {
      both: ['Error reading line {line}', 'invalid line in config file'],
      pbs: ['Unknown config parameter', 'Config line invalid', 'Invalid prime keyword'],
    },
    level: 'warning',
    needs: 'frame',
    meaning:
      'The scheduler ignored a line of `sched_priv/sched_config`, so that setting is not in force.',
    causes: ['The line has a typo, or lacks its colon.', 'The option is obsolete in this version.'],
    next: ["grep -v '^#' $PBS_HOME/sched_priv/sched_config"],
    source:
      'OpenPBS scheduler/parse.cpp, scheduler/pbs_sched_utils.cpp; Torque scheduler.cc/samples/fifo/parse.c, scheduler.cc/pbs_sched.c',
    samples: ['Error reading line 4'],
  },

  'waiting.scheduler-unknown-resource': {
    printedBy: 'scheduler',
    wordings: { pbs: ['Invalid resource', 'Unknown Resource'] },
    level: 'warning',
    needs: 'frame',
    unless: ['Invalid resource flag'],
    meaning:
      "The scheduler's configuration names a resource that does not exist, so it is not counted.",
    causes: [
      'The `resources` line of `sched_config` has a typo, or the resource was never created.',
    ],
    next: ['grep ^resources $PBS_HOME/sched_priv/sched_config'],
    source: 'OpenPBS modules/python/pbs_hooks/PBS_cray_atom.PY, scheduler/resource.cpp',
  },

  'waiting.dynamic-resource-script': {
    printedBy: 'scheduler',
    wordings: {
      both: ['Program {path} timed out'],
      pbs: [
        'server_dyn_res script {path} does not exist',
        'Script {path} returned bad output',
        'Error piping to program',
        'file has a non-secure file access, setting resource {resource} to 0',
        'Setting resource {resource} to 0',
      ],
    },
    refines: 'daemon.insecure-folder',
    level: 'warning',
    meaning: 'A `server_dyn_res` script failed, so the scheduler takes its resource as zero.',
    causes: ['The script is missing, slow or prints something other than a number.'],
    next: ['grep server_dyn_res $PBS_HOME/sched_priv/sched_config'],
    source:
      'OpenPBS scheduler/parse.cpp, scheduler/server_info.cpp, modules/python/pbs_hooks/PBS_cray_atom.PY; Torque server/req_manager.c; OpenPBS 19.1 scheduler/server_info.c',
    samples: [
      'server_dyn_res script /opt/x/pro does not exist',
      'Script /opt/x/pro returned bad output',
      'Program /opt/x/pro timed out',
      'error: /opt/x/pro file has a non-secure file access, setting resource matlab to 0, errno: 1',
      'Setting resource matlab to 0',
    ],
  },

  'waiting.scheduler-lost-server': {
    printedBy: 'scheduler',
    wordings: {
      both: ['pbs_statserver failed'],
      pbs: [
        'We lost connection with the server',
        'Problem with creating server data structure',
        'Unable to retrieve the scheduler attributes',
        'Scheduler already connected',
      ],
    },
    level: 'error',
    meaning: 'The scheduler cannot talk to the server, so no job starts.',
    causes: [
      'The server is down or restarting, or dropped the connection during a very long cycle.',
      "The scheduler's host or user does not match `sched_host` and `PBS_DAEMON_SERVICE_USER`.",
      'Another scheduler is already connected.',
    ],
    next: ["qmgr -c 'list sched'", 'ps -C pbs_sched,pbs_server -o pid,etime,args'],
    source:
      'OpenPBS scheduler/fifo.cpp, scheduler/server_info.cpp, scheduler/pbs_sched_utils.cpp, lib/Liblog/pbs_messages.c; Torque scheduler.cc/samples/fifo/server_info.c',
  },

  'waiting.scheduler-not-registered': {
    printedBy: 'scheduler',
    wordings: { pbs: ["Couldn't register the scheduler"] },
    level: 'error',
    meaning: 'The scheduler could not register with the server, so no job starts.',
    causes: [
      'The scheduler does not run as the user that the server expects, `PBS_DAEMON_SERVICE_USER`.',
      'Its address is not that of `sched_host`, as when the name resolves to loopback or to another interface.',
      'Another scheduler is already connected.',
      'The server is down or restarting, if the line has no error code of the server.',
    ],
    next: ["qmgr -c 'list sched'", "grep -E 'AUTH|SERVICE_USER' /etc/pbs.conf"],
    source: 'OpenPBS scheduler/pbs_sched_utils.cpp, server/process_request.c',
  },

  'waiting.top-job-no-start': {
    printedBy: 'scheduler',
    wordings: {
      pbs: ['Error in calculation of start time of top job', "Can't find start time estimate"],
    },
    level: 'info',
    meaning: 'The scheduler cannot work out when its top job could start.',
    causes: ['Running jobs have no walltime.', 'The nodes that it needs are down or offline.'],
    next: ['qstat -T'],
    source: 'OpenPBS scheduler/fifo.cpp, scheduler/simulate.cpp',
  },
} satisfies Messages;
