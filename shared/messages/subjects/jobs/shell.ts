import type { Messages } from '../../message';

/** What the shell that runs a job's script prints. */
export const SHELL_MESSAGES = {
  'script.script-windows-line-ends': {
    printedBy: 'job',
    wordings: [
      '^M: bad interpreter',
      "$'\\r': command not found",
      "\\r': No such file or directory",
      "unexpected token `$'{}\\r",
    ],
    refines: ['script.script-interpreter-missing', 'script.script-command-not-found'],
    level: 'info',
    needs: 'context',
    meaning:
      'The job script has Windows line ends, so the shell takes the carriage return for part of a name.',
    causes: ['It was edited on Windows: convert it with `dos2unix`.'],
    source: 'bash',
    samples: ["unexpected token `$'7\\r"],
  },

  'script.script-interpreter-missing': {
    printedBy: 'job',
    wordings: [
      '.SC: {interpreter}: bad interpreter',
      '.SC: cannot execute',
      '.SC: Command not found',
    ],
    level: 'info',
    meaning: "The interpreter on the script's `#!` line does not exist on the node.",
    causes: [
      'Its path is wrong, or it is installed only on the login host.',
      'The script has Windows line ends.',
    ],
    source: 'bash',
    samples: ['.SC: /bin/zsh: bad interpreter'],
  },

  'script.script-not-executable': {
    printedBy: 'job',
    wordings: ['.SC: Permission denied'],
    level: 'error',
    family: 'job-fails-to-start',
    meaning:
      "The user may not run the MoM's copy of the job script, in `mom_priv/jobs`. No job can run on that node.",
    causes: [
      '`mom_priv`, `mom_priv/jobs` or a folder above lacks search permission for others, as after a strict umask at installation; they need mode 751.',
      "The spool's file system is mounted `noexec`.",
      'SELinux forbids it.',
    ],
    next: ['namei -l $PBS_HOME/mom_priv/jobs; findmnt -T $PBS_HOME  # on the node'],
    source: 'bash',
  },

  'script.script-copy-missing': {
    printedBy: 'job',
    wordings: ['.SC: No such file or directory'],
    level: 'warning',
    family: 'job-fails-to-start',
    meaning: "The MoM's copy of the job script could not be run.",
    causes: [
      'Its `#!` line names a missing interpreter, or has a Windows line end.',
      'The script was deleted from `mom_priv/jobs`, or the job runs in a container that cannot see it.',
      "The node's disk is full, so the MoM could not write it.",
    ],
    source: 'bash',
  },

  'script.script-command-not-found': {
    printedBy: 'job',
    wordings: [
      '.SC: line {line}: {command}: command not found',
      '.SC: {line}: {command}: not found',
    ],
    level: 'info',
    meaning:
      "The job script calls a command that is not on the node's `PATH`. The batch system did its part.",
    causes: [
      'A job does not inherit the login environment: load the module or conda environment in the script, or submit with `-V`.',
      'The program is not installed on the compute nodes.',
      'For `module` itself, the shell is not a login shell.',
      'If the command is `PBS`, a directive has lost its `#`.',
    ],
    source: 'bash',
    samples: ['.SC: line 4: python: command not found', '.SC: 4: python: not found'],
  },

  'script.script-file-not-found': {
    printedBy: 'job',
    wordings: ['.SC: line {line}: {...}: No such file or directory'],
    level: 'info',
    meaning:
      'The job script names a file or folder that the node does not find. The batch system did its part.',
    causes: [
      'A job starts in the home directory, so relative paths need `cd $PBS_O_WORKDIR` first.',
      'That file system is not mounted on the node, or was not requested for the job.',
      'A variable in the path is empty.',
      "The script seeks files beside itself, by `$0`, and a job runs a copy of it in the MoM's spool.",
    ],
    source: 'bash',
    samples: ['.SC: line 4: x: No such file or directory'],
  },

  'script.script-permission': {
    printedBy: 'job',
    wordings: ['.SC: line {line}: {...}: Permission denied'],
    level: 'info',
    meaning: 'The job script may not run or write that file.',
    causes: ['The program lacks its execute bit.', 'The folder belongs to someone else.'],
    source: 'bash',
    samples: ['.SC: line 4: x: Permission denied'],
  },

  'script.script-process-killed': {
    printedBy: 'job',
    wordings: ['.SC: line {line}: {...} Killed'],
    level: 'info',
    meaning: 'A program in the job was killed with SIGKILL, most likely for running out of memory.',
    causes: [
      "It went over the job's memory limit, or the node ran out: ask for more `mem`.",
      'The job reached its walltime, or was deleted.',
    ],
    next: ["dmesg -T | grep -i 'killed process'  # on the node"],
    source: 'bash',
    samples: ['.SC: line 4: x Killed'],
  },

  'script.script-process-crashed': {
    printedBy: 'job',
    wordings: [
      '.SC: line {line}: {pid} Segmentation fault',
      '.SC: line {line}: {pid} Aborted',
      '.SC: line {line}: {pid} Bus error',
      '.SC: line {line}: {pid} Illegal instruction',
      '.SC: line {line}: {pid} Floating point exception',
    ],
    level: 'info',
    meaning: 'A program in the job crashed. The batch system did not kill it.',
    causes: [
      "It has a bug, or ran out of memory or stack: a job's `ulimit -s` may be smaller than at login.",
      "A library of another version was found, since the job's modules differ from those it was built with.",
    ],
    source: 'bash',
    samples: [
      '.SC: line 4: 4242 Segmentation fault',
      '.SC: line 4: 4242 Aborted',
      '.SC: line 4: 4242 Bus error',
      '.SC: line 4: 4242 Illegal instruction',
      '.SC: line 4: 4242 Floating point exception',
    ],
  },

  'script.fortran-illegal-instruction': {
    printedBy: 'job',
    wordings: ['Program Exception - illegal instruction'],
    level: 'info',
    needs: 'context',
    meaning: "A program used an instruction that its node's CPU does not have.",
    causes: [
      'It was built for a newer CPU, as with `-xHost` on the login host. Build it for the oldest nodes, or ask for those that it was built for.',
    ],
    next: ['lscpu  # on the node'],
    source: "Intel Fortran's run-time library, as public reports quote it",
  },

  'script.script-syntax': {
    printedBy: 'job',
    wordings: [
      '.SC: line {line}: syntax error',
      '.SC: {line}: Syntax error',
      '.SC: line {line}: {name}: unbound variable',
      '.SC: line {line}: unexpected EOF',
    ],
    level: 'info',
    meaning: 'The shell cannot parse or run a line of the job script.',
    causes: [
      'The script is for another shell or language than the one that ran it: give it a `#!` line, or `-S`.',
      'A quote is unbalanced, or a variable is not set in the job.',
    ],
    source: 'bash',
    samples: [
      '.SC: line 4: syntax error',
      '.SC: 4: Syntax error',
      '.SC: line 4: x: unbound variable',
      '.SC: line 4: unexpected EOF',
    ],
  },

  'script.no-terminal': {
    printedBy: 'job',
    wordings: [
      'no access to tty',
      'Thus no job control in this shell',
      'stty: standard input:',
      "stty: 'standard input':",
      'stdin: is not a tty',
      'mesg: ttyname failed',
    ],
    level: 'harmless',
    needs: 'context',
    meaning: 'The login scripts expected a terminal, which a batch job lacks. That is harmless.',
    source: 'tcsh, stty and mesg',
  },
} satisfies Messages;
