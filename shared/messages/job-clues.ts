// The clues that a user's paste holds: a request, a comment's figures or a launcher's command.
import { parseAmount } from '../formats/values/size';
import type { MessageId } from './catalogue';
import type { Clue } from './set-up-clues';

const MALFORMED: MessageId[] = [
  'submit.directive-error',
  'submit.illegal-value',
  'submit.illegal-option-value',
  'submit.illegal-job-name',
  'submit.bad-node-spec',
  'submit.unknown-queue',
  'submit.unknown-resource',
];

/** A comment may give what is requested, what is available and the total. */
export function exceedsTotal(comment: string): boolean {
  const [, requested, total] = /\(R: (\S+) A: \S+ T: ([^\s)]+)\)/.exec(comment) ?? [];
  return (parseAmount(requested) ?? 0) > (parseAmount(total) ?? Infinity);
}

/** What a text shows, and the words of the usual causes that it bears out. */
export const BORNE_OUT_IN_A_JOB: [shown: Clue['shows'], cause: RegExp][] = [
  [{ test: exceedsTotal }, /will never run/],
  [/Executable: +(?:-|\d+$)/m, /wrong option/],
  [/directive error: .{0,200}\$[{(\w]/, /shell variable/],
  [/\bncpus=\d.{0,200}\bnodes=\d|\bnodes=\d.{0,200}\bncpus=\d/s, /contradict/],
  [/EXECJOB_(?:BEGIN|PROLOGUE)|execjob_(?:begin|prologue)/, /prologue or hook/],
];

export const JOB_CLUES: Clue[] = [
  {
    of: ['script.mpi-program-missing'],
    shows: /(?:Executable: +|execvp error on file )\/(?:bin\/)?[\w.+-]+(?!\S)/,
    isAround: true,
    cause:
      "The path starts at `/`, as `$FOLDER/program` does when the variable is empty. Set it in the script, since a job does not get the submitting shell's variables.",
  },
  {
    of: ['script.mpi-program-missing'],
    shows: /(?:Executable: +|execvp error on file )\S*\/aux\/+\d/,
    isAround: true,
    cause:
      "The launcher took the job's node file for the program. `wc -l $PBS_NODEFILE` prints the file's name after the count, so write `wc -l < $PBS_NODEFILE`. Or the option before the file is missing.",
  },
  {
    of: ['submit.bad-working-folder'],
    shows: /chdir to '(?:[^' ]*\/)?["']/,
    cause:
      'The quotation marks reached `qsub` as part of the path, since they were escaped or doubled. The folder itself may well exist.',
  },
  {
    of: MALFORMED,
    shows: /(?:=|-[A-Za-z] )(?:\{\{|\{[a-z_][\w.]*\}|<[A-Za-z_]+>|@\w+@|%\(\w+\)|None\b)/,
    cause:
      "A template's placeholder was never filled in. Set that value in the configuration of the tool that writes the script.",
  },
  {
    of: ['waiting.insufficient-resource', 'waiting.can-never-run'],
    shows: /resource: (?:host|vnode)\b/,
    cause:
      'The job names a node, by `host=` or `vnode=`, and that one is busy, out of service, in another queue or misspelt. Leave the name out, or wait for that node.',
  },
  {
    of: ['end.over-walltime'],
    shows: /exceeded limit (?:\d\d?|[1-4]\d\d)\b/,
    cause:
      'The limit is only seconds or minutes, so its fields may be misplaced. The form is `HH:MM:SS`: `00:01:00` and `1:00` are both one minute.',
  },
  {
    of: ['script.task-manager-failed'],
    shows: /\bmpi(?:run|exec)\b.{0,200} --?(?:machinefile|hostfile|host)\b/,
    isAround: true,
    cause:
      '`mpirun` is given hosts of its own, though it gets them from the scheduler, and some releases then fail. Leave out `-machinefile`, `-hostfile` and `-host`.',
  },
  {
    of: ['daemon.symbol-missing'],
    shows: /\b(?:ssh|scp): /,
    cause:
      "The job's `LD_LIBRARY_PATH`, as from conda, Spack or a module, puts another OpenSSL or Kerberos before the one that the system's `ssh` needs.",
  },
  {
    of: ['start.home-missing'],
    shows: /Permission denied/,
    cause:
      "The folder's owner or permissions keep the user out, as when their uid differs on the node.",
  },
];
