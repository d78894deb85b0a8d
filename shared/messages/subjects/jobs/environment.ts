import type { Messages } from '../../message';

/** A job's surroundings differ from those of a login shell. */
export const ENVIRONMENT_MESSAGES = {
  'script.modules-missing': {
    printedBy: 'job',
    refines: 'script.script-command-not-found',
    wordings: [
      'module: command not found',
      'module: Command not found',
      'module: not found',
      'command not found: module',
    ],
    level: 'info',
    meaning:
      "`module` is a shell function that the login profile defines, and the job's shell has not read that profile.",
    causes: [
      'The script runs in a shell that is no login shell: start it with `#!/bin/bash -l`, or source `/etc/profile.d/modules.sh`.',
      'The modules package is not installed on that node.',
      "The job is a command given after `qsub --`, or a program's subprocess, for which no profile is read.",
    ],
    source: 'bash and Environment Modules, as public reports quote them',
  },

  'script.modulefile-missing': {
    printedBy: 'job',
    wordings: ['Unable to locate a modulefile for', 'The following module(s) are unknown'],
    level: 'info',
    meaning:
      '`module` did not find that module on its search path, so the software was not loaded.',
    causes: [
      'The name or version is wrong, or needs another module loaded first.',
      'The shared software folder is not mounted on that node, if other nodes find it.',
      "The site has removed that version, or the job's `MODULEPATH` lacks a folder that `module use` added at login.",
    ],
    source: 'Environment Modules; Lmod',
  },

  'script.module-path-unset': {
    printedBy: 'job',
    wordings: ['MODULEPATH is undefined', 'MODULEPATH is not set', 'ERROR: No module path defined'],
    level: 'info',
    meaning: '`MODULEPATH` is not set in this shell, so no module can be loaded.',
    causes: [
      'The script runs in a shell that is no login shell, and has not read the profile that sets it. Start it with `#!/bin/bash -l`, or source `/etc/profile`.',
      'The environment was cleared, as by `env -i`, `sudo` or a container.',
    ],
    source: 'Lmod, in a public copy of its source; Environment Modules, as public reports quote it',
  },

  'script.module-not-loadable': {
    printedBy: 'job',
    wordings: [
      'exist but cannot be loaded as requested',
      'conflicts with the currently loaded module',
    ],
    level: 'info',
    meaning: 'The module exists, and cannot be loaded beside those that this shell has.',
    causes: [
      'It needs a compiler or an MPI module first. `module spider NAME` says which.',
      "The job has other modules than the script expects, from `qsub -V`, `.bashrc` or the site's changed defaults. Start with `module purge`, and load each by its version.",
    ],
    source: 'Lmod and Environment Modules, as public copies quote them',
  },

  'script.owner-has-no-name': {
    printedBy: 'job',
    wordings: ['cannot find name for user ID', 'cannot find name for group ID'],
    level: 'info',
    needs: 'context',
    meaning: 'This host cannot turn the number of a user or a group into a name.',
    causes: [
      '`sssd`, `nslcd` or NIS is down on the node, or cannot reach its server.',
      "The account or group was added after the node's files or image were made.",
      'The program runs in a container that lacks the entry.',
    ],
    next: ['getent passwd USER; id USER  # on the node'],
    source: 'GNU coreutils 9.1, id',
  },

  'script.exported-function': {
    printedBy: 'job',
    wordings: [
      'error importing function definition for',
      ': line 0: syntax error near unexpected token',
      'BASH_FUNC_{name}: line',
      ': line 1: syntax error: unexpected end of file',
    ],
    level: 'info',
    meaning:
      '`qsub -V` passed a shell function, often `module`, and its line breaks were lost on the way. The job runs without that function.',
    causes: [
      "The scheduler's release cannot carry functions of several lines: submit without `-V`, or `unset -f` the function first.",
    ],
    source: 'bash, as public reports quote it; bash 5.2',
    samples: ['BASH_FUNC_x: line'],
  },

  'script.launcher-missing': {
    printedBy: 'job',
    refines: 'script.script-command-not-found',
    wordings: [
      'mpirun: command not found',
      'mpiexec: command not found',
      'aprun: command not found',
    ],
    level: 'info',
    meaning:
      "The job's `PATH` has no MPI launcher. A job does not inherit the environment of the shell that submitted it.",
    causes: [
      'The script does not load the MPI module.',
      'MPI is not installed, or its folder not mounted, on that node.',
    ],
    source: 'bash',
  },

  'script.over-disk-quota': {
    printedBy: 'job',
    wordings: ['Disk quota exceeded'],
    level: 'warning',
    meaning:
      "The owner's quota on that file system is used up, in bytes or in files. Output cannot be written or copied back.",
    causes: [
      "The home or project folder is full, often of caches of conda, pip or containers, or of jobs' output.",
      "The quota on the number of files is used up, or the files count against another group's quota.",
    ],
    next: ['quota -s USER'],
    source: 'The C library',
  },

  'script.cpu-limit-signal': {
    printedBy: 'job',
    wordings: ['CPU time limit exceeded', 'File size limit exceeded'],
    level: 'info',
    meaning: 'The kernel stopped the process at a limit that the MoM set for the job.',
    causes: ["The job's `cput`, `pcput` or `file` is too low, perhaps by a default of its queue."],
    next: { pbs: ['qstat -xf JOB'], torque: ['qstat -f JOB'] },
    source: "The C library's names of signals",
  },

  'script.mpi-rank-killed': {
    printedBy: 'job',
    wordings: [
      'BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES',
      'noticed that process rank',
      'MPI_ABORT was invoked on rank',
    ],
    level: 'info',
    isEffect: true,
    meaning:
      'One rank of an MPI program ended abnormally, and the launcher ended the rest. The signal, if one is named, tells why.',
    causes: [
      "Signal 9: it ran out of memory, on the node or under the job's limit.",
      "Signal 11: its stack is too small, since each node's ranks inherit `ulimit -s` from `pbs_mom`; or it runs under another MPI than it was built with.",
      'Signal 6, or an abort: a fault of the program or its input, which it names above.',
      'Signal 15: the job was deleted or reached its walltime.',
    ],
    source: 'Open MPI; MPICH',
  },

  'script.no-gpu-visible': {
    printedBy: 'job',
    wordings: [
      'no CUDA-capable device is detected',
      'all CUDA-capable devices are busy or unavailable',
    ],
    level: 'warning',
    meaning: "The job's program found no GPU that it may use.",
    causes: [
      'The job asked for none, with `ngpus` or `gpus`, so its cgroup or `CUDA_VISIBLE_DEVICES` hides them.',
      "The GPU is in exclusive mode, and another job's process holds it.",
      'The driver is not loaded on that node.',
      'A container was started without `--nv`, or the script overwrites `CUDA_VISIBLE_DEVICES`.',
    ],
    next: ['nvidia-smi  # on the node'],
    source: 'CUDA',
  },

  'script.option-unknown': {
    printedBy: 'job',
    wordings: ['invalid option --', 'unrecognized option'],
    level: 'info',
    needs: 'frame',
    meaning: 'The command does not have that option.',
    causes: [
      "The tool or script is written for another scheduler. Grid Engine's `qdel` and `qstat` take `-j` and a job's name, and these take only its id.",
      'The option belongs to another version, or is a long option such as `--version` that must stand alone.',
    ],
    source: 'getopt in the C library',
  },
} satisfies Messages;
