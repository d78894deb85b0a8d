import type { Messages } from '../../message';

/** What programs say when they meet a limit of the job or of its node. */
export const EXHAUSTION_MESSAGES = {
  'script.java-cannot-start': {
    printedBy: 'job',
    wordings: [
      'Could not reserve enough space for',
      'Could not allocate metaspace',
      'Could not allocate compressed class space',
      'insufficient memory for the Java Runtime Environment',
    ],
    level: 'info',
    needs: 'context',
    meaning:
      'Java cannot reserve its memory. It reserves the whole heap, and some gigabytes more, as it starts.',
    causes: [
      "The job's `vmem` or `pvmem`, or `ulimit -v` on a login host, is too low for that. Ask for more, or run it in a job.",
      "`-Xmx` is as large as the job's memory, and must be well below it.",
      'With no `-Xmx`, Java sizes its heap by the whole node.',
    ],
    next: ['ulimit -v'],
    source: 'OpenJDK 17; OpenJDK 8, as public reports quote it',
  },

  'script.java-heap-full': {
    printedBy: 'job',
    wordings: ['OutOfMemoryError: Java heap space', 'GC overhead limit exceeded'],
    level: 'info',
    needs: 'context',
    meaning: 'Java has filled its heap. The batch system did not stop it.',
    causes: [
      "`-Xmx` is too small or unset, and does not grow with the job's request. Raise both.",
      "A tool derives `-Xmx` from the job's `mem`, which is too small.",
    ],
    source: 'OpenJDK 17',
  },

  'script.no-more-threads': {
    printedBy: 'job',
    wordings: [
      'blas_thread_init: pthread_create',
      'libgomp: Thread creation failed',
      'unable to allocate necessary resources for OMP thread',
      'unable to create native thread',
      'fork: retry:',
      'fork: Resource temporarily unavailable',
      "can't start new thread",
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The program could not start another thread or process.',
    causes: [
      "Each process starts a thread for every core of the node, and together they reach the user's `ulimit -u`. Set `OMP_NUM_THREADS` and `OPENBLAS_NUM_THREADS` to what the job asked for.",
      "The job's `vmem` or `pvmem` leaves no room for the threads' stacks.",
      'It runs on a login host, or too many tasks are launched from one node, where the limit on processes is low.',
    ],
    next: ['ulimit -u -v -s  # in a job'],
    source: 'libgomp 12; OpenJDK 17; bash 5.2; CPython; OpenBLAS, as public reports quote it',
  },

  'script.socket-path-too-long': {
    printedBy: 'job',
    wordings: ['AF_UNIX path too long', 'too long for the Unix domain socket'],
    level: 'info',
    needs: 'context',
    meaning: 'The path of a socket is longer than the 107 bytes that Linux allows.',
    causes: [
      "The job's `TMPDIR` is long, since PBS puts the whole job id into it. Set `TMPDIR=/tmp` in the script.",
      'The program makes its socket in a deep working directory.',
    ],
    source: 'CPython; PMIx, as public reports quote it',
  },

  'script.no-temporary-file': {
    printedBy: 'job',
    wordings: [
      'mktemp: failed to create',
      'cannot create temp file for here-document',
      'No usable temporary directory found',
      'Error in tempfile() using template',
    ],
    level: 'info',
    needs: 'context',
    meaning: 'The program cannot make a temporary file.',
    causes: [
      "It runs in a container, into which the job's `TMPDIR` is not bound.",
      '`TMPDIR` names a folder that this node lacks, as when `qsub -V` passed that of another host or of a job that has ended.',
      "`/tmp` or the node's scratch is full, or is not writable.",
    ],
    next: ['echo $TMPDIR; df -h ${TMPDIR:-/tmp}  # in a job'],
    source: "GNU coreutils 9.1; bash 5.2; CPython; Perl's File::Temp, as public reports quote it",
  },

  'script.file-not-locked': {
    printedBy: 'job',
    wordings: ['unable to lock file, errno'],
    level: 'info',
    needs: 'context',
    meaning: 'HDF5 cannot lock its file.',
    causes: [
      'The shared file system gives no locks, as with Lustre that is mounted without `flock`. Set `HDF5_USE_FILE_LOCKING=FALSE`.',
      'Another job or process has the same file open for writing.',
    ],
    source: 'HDF5, as public reports quote it',
  },

  'script.fortran-segfault': {
    printedBy: 'job',
    wordings: ['forrtl: severe (174)'],
    level: 'info',
    needs: 'context',
    meaning: 'A Fortran program crashed. The batch system did not kill it.',
    causes: [
      "Its stack is too small. Put `ulimit -s unlimited` in the script; on the job's other nodes, the limit is that of `pbs_mom`. Threads need `OMP_STACKSIZE`.",
      'It ran out of memory, or has a bug or a bad input.',
      'It found another MPI or library than it was built with.',
    ],
    source: 'Intel Fortran, as public reports quote it',
  },

  'script.gpu-memory-full': {
    printedBy: 'job',
    wordings: ['CUDA out of memory'],
    level: 'info',
    needs: 'context',
    meaning: "The GPU's memory is full. The job's `mem` has no bearing on that.",
    causes: [
      'The work is too large for this kind of GPU.',
      'Another job, or a process that an ended job left behind, uses the same GPU, as when a script sets `CUDA_VISIBLE_DEVICES` itself.',
    ],
    next: ['nvidia-smi  # on the node'],
    source: 'PyTorch, as public reports quote it',
  },
} satisfies Messages;
