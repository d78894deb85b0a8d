import type { Messages } from '../../message';

/** What the programs in a job say when the job's surroundings differ from a login's. */
export const SOFTWARE_MESSAGES = {
  'script.conda-not-set-up': {
    printedBy: 'job',
    wordings: [
      "has not been properly configured to use 'conda",
      "Run 'conda init' before 'conda activate'",
      'conda: command not found',
      'activate: No such file or directory',
    ],
    refines: 'script.script-command-not-found',
    level: 'info',
    needs: 'context',
    meaning:
      "The job's shell does not know `conda`. It is a shell function that `.bashrc` defines, and `qsub -V` does not pass it on.",
    causes: [
      'The script must run `source CONDA/etc/profile.d/conda.sh` before `conda activate`, or first load the module that has conda.',
    ],
    source: 'conda, in public copies of its source; bash',
  },

  'script.cannot-write-there': {
    printedBy: 'job',
    wordings: ['.SC: line {line}: {...}: Read-only file system'],
    level: 'info',
    meaning:
      'The job script writes to a place that is read-only on the node. The batch system did its part.',
    causes: [
      "A variable in the path is empty, or the job's folder is not mounted for it, so the script writes to `/`.",
      'Compute nodes mount that file system read-only, or it has gone read-only after an error.',
    ],
    source: 'bash',
    samples: ['.SC: line 7: 7: Read-only file system'],
  },

  'script.no-display': {
    printedBy: 'job',
    wordings: [
      'cannot connect to X server',
      'no display name and no $DISPLAY',
      'could not connect to display',
      "Can't open display",
      'cannot open display',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The program wants a screen, and a job has none.',
    causes: [
      'It draws plots or windows: choose a mode that needs no display, or run it under `xvfb-run`.',
      'An interactive job was started without `qsub -X`, or the login without `ssh -X`.',
    ],
    source: 'Qt, Tk, Xt and GTK',
  },

  'script.launcher-option-unknown': {
    printedBy: 'job',
    wordings: ['mpiexec: unrecognized option', 'mpirun: unrecognized option'],
    refines: 'script.option-unknown',
    level: 'info',
    needs: 'context',
    meaning: 'The MPI launcher does not have that option.',
    causes: [
      "The command line was written for another MPI than the one on the `PATH`. Open MPI, MPICH, Intel's and Cray's launchers all differ.",
    ],
    next: ['mpiexec --version'],
    source: 'getopt in the C library',
  },

  'script.gpu-of-other-kind': {
    printedBy: 'job',
    wordings: [
      'CUDA driver version is insufficient',
      'no kernel image is available for execution',
      'Found no NVIDIA driver on your system',
    ],
    level: 'info',
    needs: 'context',
    meaning: "The program does not suit this node's GPU or driver.",
    causes: [
      'The node has no GPU, since the job asked for none or runs in the wrong queue, or its container was started without `--nv`.',
      "The program's CUDA is newer than the node's driver, or was built for another generation of GPU.",
    ],
    next: ['nvidia-smi  # on the node'],
    source: 'CUDA and PyTorch, as public reports quote them',
  },

  'script.gpu-number-wrong': {
    printedBy: 'job',
    wordings: [
      'invalid device ordinal',
      "invalid literal for int() with base 10: 'GPU-",
      "invalid literal for int() with base 10: 'MIG-",
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The program looks for a GPU by a number that the job does not have.',
    causes: [
      'The cgroups hook puts UUIDs into `CUDA_VISIBLE_DEVICES`, and the program expects numbers. Set it to `0,1` and so on in the script.',
      'The job asked for fewer GPUs than the program uses. Those that it has are numbered from 0.',
    ],
    next: ['echo $CUDA_VISIBLE_DEVICES; nvidia-smi -L  # in a job'],
    source: 'CUDA and CPython, as public reports quote them',
  },

  'script.container-not-created': {
    printedBy: 'job',
    wordings: ['container creation failed'],
    level: 'info',
    needs: 'context',
    meaning: 'Singularity or Apptainer could not set up the container on this node.',
    causes: [
      'A folder that it binds does not exist here, or its file system is not mounted for the job.',
      'The node has no free loop device, or lacks overlays or user namespaces.',
    ],
    source: 'Apptainer, as public reports quote it',
  },

  'script.interface-missing': {
    printedBy: 'job',
    wordings: ['is not a valid network interface'],
    level: 'info',
    needs: 'context',
    meaning: 'The tool was told to use a network interface that this host lacks.',
    causes: [
      'Login and compute nodes have different interfaces, such as `ib0` on only one of them. Name one for each side.',
    ],
    next: ['ip -br address  # on the node'],
    source: 'Dask, in public copies of its source',
  },

  'script.sudo-needs-terminal': {
    printedBy: 'job',
    wordings: ['you must have a tty to run sudo'],
    level: 'info',
    needs: 'context',
    meaning: "`sudo` refuses to run without a terminal, which a job or a portal's service lacks.",
    causes: ['`requiretty` is set in `sudoers`, and must be turned off for that user.'],
    source: 'sudo, as public reports quote it',
  },
} satisfies Messages;
