// A line's own details, and the text around it, choose among a message's usual causes.
import { unique } from '../base/collections';
import type { MessageId } from './catalogue';
import { BORNE_OUT_IN_A_JOB, JOB_CLUES } from './job-clues';
import { BORNE_OUT_IN_SET_UP, type Clue, SET_UP_CLUES } from './set-up-clues';
import type { KnownMessageId } from './site-messages';

const MOST_CAUSES = 5;

/** What an error's words are, and those of the causes that they bear out. */
const BORNE_OUT: [error: Clue['shows'], cause: RegExp][] = [
  [/Permission denied(?! \(publickey|, please)/, /\bowner\b|permission|writable/],
  [/No space left on device|quota exceeded/, /\bfull\b|quota/],
  [/Read-only file system/, /read-only/],
  [/Connection timed out/, /overloaded|firewall/],
  [/\bsignal 11\b/, /^Signal 11/],
  [/\bsignal 15\b/, /^Signal 15/],
  [/MPI_ABORT|\bsignal 6\b/, /^Signal 6/],
  [/IDENTIFICATION HAS CHANGED/, /new key/],
  [/Permission denied \(publickey|Host key verification/, /^(?!.*would avoid).*\bscp\b/],
  [/idle connection timeout/, /been idle/],
  [/\(15008\)/, /sched_host/],
  [/\b127\.0\.[01]\.1\b|@localhost\b/, /loopback/],
  ...BORNE_OUT_IN_SET_UP,
  ...BORNE_OUT_IN_A_JOB,
];

const NOT_FOUND: MessageId[] = ['script.script-file-not-found', 'script.script-command-not-found'];
const NO_LIBRARY: MessageId[] = ['daemon.other-library-missing', 'daemon.symbol-missing'];
const NOT_COPIED: MessageId[] = [
  'end.stage-out-failed',
  'copy.output-failed',
  'copy.post-job-error',
];

const CLUES: Clue[] = [
  {
    of: ['node.health-check-message'],
    shows: /timed out|watchdog/i,
    cause:
      'The whole run took too long, so the check that it names may be sound. Something that it calls hangs or is slow, such as a file system, or `pbsnodes` with a busy server.',
  },
  {
    // From req_manager in Torque server/req_manager.c.
    of: ['client.unauthorized-request'],
    shows: /\(PERM_OPorMGR\)/,
    cause:
      "This change needs an operator or a manager, and no entry of the server's `operators` or `managers` matches the caller's `user@host`.",
  },
  {
    of: ['client.unauthorized-request'],
    shows: /\(PERM_MANAGER\)/,
    cause:
      "This change needs a manager, and no entry of the server's `managers` matches the caller's `user@host`.",
  },
  {
    of: ['server.database-failed'],
    shows: /^-(?:ba)?sh: .{0,200}(?:[Ss]yntax error|not found)/m,
    isAround: true,
    cause:
      "The login shell of the database's user fails in its profile, which `su -` reads. Most often a file in `/etc/profile.d` is written for bash, and that user has `/bin/sh`.",
  },
  {
    of: ['script.bash-script-under-dash'],
    shows: /\/init\.d\/|\/libexec\/pbs_/,
    cause:
      "The init or set-up script itself uses bash's syntax under `#!/bin/sh`. Run it with `bash`, change its first line, or take a later release.",
  },
  {
    of: ['script.modulefile-missing', 'daemon.other-library-missing'],
    shows: /MODULEPATH is (?:undefined|not set)|No module path defined|module: command not found/,
    isAround: true,
    cause:
      'No module could be loaded, most likely because the script runs in no login shell. Start it with `#!/bin/bash -l`.',
  },
  {
    of: ['client.grid-engine-command'],
    shows: /drmaa/i,
    isAround: true,
    cause:
      "The tool has loaded Grid Engine's `libdrmaa`. Install the DRMAA library for PBS or Torque, and name it in `DRMAA_LIBRARY_PATH`.",
  },
  {
    of: ['waiting.scheduler-not-registered'],
    shows: /\(15007\)/,
    cause:
      "The server answered, and did not count the connection as authenticated for the scheduler's user. Check that `PBS_AUTH_METHOD` works between the two. If only `resvport` does, and MUNGE does not, suspect a bug in this release's server.",
  },
  {
    of: ['end.over-memory'],
    shows: /\bp?vmem\b/,
    cause:
      'Its `vmem` or `pvmem` is too small. That counts address space, of which Java, CUDA and threads reserve far more than they use.',
  },
  {
    of: ['end.over-memory'],
    shows: /exceeded limit \d{1,5}(?:b|\s*$)/,
    cause: 'Its request has no unit, and so is in bytes.',
  },
  {
    of: ['end.over-memory'],
    shows: /\b(\d{4,}) ?kb exceeded limit \1 ?kb/,
    cause:
      "Its use equals the limit exactly, so a cgroup held it there. The page cache of the files that it reads and writes can fill that, while the program's own memory stays small.",
  },
  {
    of: NOT_FOUND,
    shows: /mom_priv\/.{0,200}: \S{0,200}mom_priv\//,
    cause:
      "The script seeks files beside itself, by `$0`, and a job runs a copy of it in the MoM's spool. Use `$PBS_O_WORKDIR` or a full path.",
  },
  {
    of: NOT_FOUND,
    shows: /: (?:cd: )?\/(?:g\/data|scratch)\//,
    cause:
      'That file system is not mounted for the job. Some sites mount only those that it names, as with `-l storage=`.',
  },
  {
    of: NO_LIBRARY,
    shows: /\bGLIBC_\d/,
    cause:
      "The program was built for a newer glibc than this node's system has. Build it on the oldest nodes, or run it on newer ones or in a container.",
  },
  {
    of: NO_LIBRARY,
    shows: /\b(?:GLIBCXX|CXXABI)_\d/,
    cause:
      "The system's old `libstdc++` is found first. Load the module of the compiler that built the program, in the job too.",
  },
  {
    of: NO_LIBRARY,
    shows: /\blib(?:cuda|nvidia-ml)\.so/,
    cause:
      "That library comes with NVIDIA's driver. The job is on a node with no GPU, or in a container without `--nv`.",
  },
  {
    of: NOT_COPIED,
    shows: /cannot stat \W?\S{0,200}\.(?:OU|ER)\b|\/spool\/[^\s/]{1,200}\.(?:OU|ER): No such file/,
    isAround: true,
    cause:
      "The output was no longer in the node's spool: the job was ended twice or never started there, a file system hung or was full, or something deleted the file.",
  },
  {
    of: ['disk.full'],
    shows: /\/pbs\.\d+|\/jobfs\//,
    cause:
      "The path is in the job's own `TMPDIR`, on the node's disk. Ask for more local scratch, point `TMPDIR` at a larger file system, or change the MoM's `$tmpdir`.",
  },
  {
    of: ['disk.full'],
    shows: /\bfork: No space left/,
    cause:
      'No disk is meant here. The node could not start another process, as when too many launchers run on it at once.',
  },
  {
    of: ['submit.illegal-dependency'],
    shows: /after\w+:(?:[:,'" ]|$)/,
    cause: 'A job id is empty, because the `qsub` before this one failed. Look for its error.',
  },
  {
    of: ['script.script-process-crashed'],
    shows: /Illegal instruction/,
    cause:
      "It was compiled for a newer CPU than this node's, as with `-march=native` on the login host.",
  },
  {
    of: ['script.script-process-crashed'],
    shows: /Bus error/,
    cause:
      "The job's memory or `/dev/shm` is used up, or the program's file was replaced on a shared file system while it ran.",
  },
  {
    of: ['client.unauthorized-request'],
    shows: /\bqsub: /,
    cause:
      "The user, their group or the submitting host is not on the queue's or the server's access lists, such as `acl_users` and `acl_groups`, as when a job submits from a compute node.",
  },
  {
    of: ['submit.illegal-option-value'],
    shows: /illegal -[oe] value/,
    cause:
      "The path holds a colon, as in a time of day, and what stands before that is taken for a host's name. Or it is empty, or holds a space.",
  },
  {
    of: ['submit.illegal-option-value'],
    shows: /illegal -[cj] value/,
    cause:
      'The request is written for Grid Engine, whose `-cwd` is read here as `-c wd`, and whose `-j y` is `-j oe`.',
  },
  {
    of: ['submit.illegal-option-value'],
    shows: /illegal -m value/,
    cause: '`-m` takes only letters such as `abe` or `n`. The address belongs after `-M`.',
  },
  {
    of: ['submit.illegal-option-value'],
    shows: /illegal -p value/,
    cause:
      "`-p` is a priority here, and the request means Slurm's partition or Grid Engine's `-pe`.",
  },
  {
    of: ['submit.illegal-option-value'],
    shows: /illegal -S value/,
    cause: "`-S` takes a shell's full path and no arguments, so `/usr/bin/env bash` will not do.",
  },
  {
    of: ['daemon.symbol-missing'],
    shows: /\blib(?:drmaa|torque|pbs)\b/,
    cause:
      'The scheduler was upgraded, and this library or program must be built again for the new release.',
  },
  {
    of: ['daemon.daemon-crashed'],
    shows: /\b_xend\b|elision-unlock/,
    isAround: true,
    cause:
      "It unlocks a mutex that is not locked, which is fatal where glibc uses the CPU's lock elision (TSX). Take a later release, or turn elision off.",
  },
  {
    of: [
      'client.cannot-connect',
      'client.connection-refused',
      'client.end-of-file',
      'client.connection-dropped',
    ],
    shows: /\bSIG(?:SEGV|ABRT)\b|segfault|core.?dump/i,
    isAround: true,
    cause:
      '`pbs_server` has crashed, on a bug that the request just before this one set off. Start it again, and avoid that request.',
  },
  {
    of: ['client.cannot-connect'],
    shows: /\(errno=1\)|error=1 /,
    cause:
      'Authentication gave no answer, as when a burst of `qsub` or `qstat` overloads `trqauthd` or the server.',
  },
  {
    of: ['client.command-missing'],
    shows: /\.SC: |singularity|apptainer|docker|container/i,
    isAround: true,
    cause:
      'The command is called inside a job or a container, where the client is not installed or not on the `PATH`.',
  },
  ...SET_UP_CLUES,
  ...JOB_CLUES,
];

/** `around` is the text that the line was pasted in. */
export function causesFor(
  id: KnownMessageId,
  usual: string[],
  line: string,
  around: string,
): string[] {
  if (line === '' || usual.length === 0) return usual;
  const pointedTo = CLUES.filter(
    ({ of, shows, isAround }) =>
      of.some((each) => each === id) && (shows.test(line) || (isAround && shows.test(around))),
  ).map(({ cause }) => cause);
  const borneOut = [line, around].flatMap((text) =>
    BORNE_OUT.filter(([error]) => error.test(text)).flatMap(([, words]) =>
      usual.filter((cause) => words.test(cause)),
    ),
  );
  return unique([...pointedTo, ...borneOut, ...usual]).slice(0, MOST_CAUSES);
}
