// What programs print when a job lacks something that every login has.
import { OF_A_JOB } from '../in-a-job';
import { inOrder } from '../phrases';
import { NOT, type Symptom } from './symptom';

export const OF_ENVIRONMENT: Record<string, Symptom> = {
  'run-by-the-shell': {
    told: [/: (?:import|from|use|library): (?:command )?not found/],
    title: 'The text shows a Python, Perl or R script that was run by the shell.',
    meaning: '',
    causes: [
      'Its `#!` line is missing or is not the first, or `-S` names a shell that reads it. Submit a shell script that calls the interpreter.',
    ],
  },
  'other-interpreter': {
    told: [/\bUnsupportedClassVersionError\b/, /^SyntaxError: /],
    about: OF_A_JOB,
    title: 'The text suggests that a job runs another version of Python or Java than was meant.',
    meaning: '',
    causes: [
      "The job finds the system's old version, since the script does not load the module or environment.",
      'A `PYTHONPATH` or `JAVA_HOME` of another version was passed with `-V`, or is set at login.',
    ],
  },
  'no-locale': {
    told: [/\bUnicode(?:En|De)codeError: 'ascii'|\bcannot change locale\b|\bSetting locale failed/],
    about: OF_A_JOB,
    title: 'The text shows a job with no usable locale.',
    meaning: '',
    causes: [
      'The job does not get `LANG` and `LC_ALL`, so programs assume ASCII. Export them in the script.',
      'It gets a locale that is not installed on the node or in the container.',
    ],
  },
  'no-session-folder': {
    told: [
      /Permission denied.{0,40}\/run\/user\/|\/run\/user\/\S{1,80}.{0,40}(?:denied|No such file)/,
    ],
    title: "The text shows a job that uses its login's folder in `/run/user`.",
    meaning: '',
    causes: [
      '`qsub -V` passed `XDG_RUNTIME_DIR`, and that folder exists only where the user is logged in. Unset it in the script.',
    ],
  },
  'needs-a-terminal': {
    told: [/\bNo value for \$TERM\b|\bEOF when reading a line|\bInappropriate ioctl for device/],
    about: OF_A_JOB,
    isLastResort: true,
    title: 'The text shows a program that expects a terminal, which a job lacks.',
    meaning: '',
    causes: [
      'A login file calls `tput` or `stty`. That is harmless, unless the script has `set -e`.',
      'The program asks a question. Give it the answer by an option, or run it in `qsub -I`.',
    ],
  },
  'user-unknown-on-node': {
    told: [/\bgetpwuid\(\): uid not found|\bI have no name!/],
    title: "The text shows a host that cannot look up the job's user.",
    meaning: '',
    causes: [
      'LDAP, NIS or `sssd` has failed on that node, or the account was never copied there.',
      'The program runs in a container that lacks the account.',
    ],
    next: ['getent passwd USER  # on the node'],
  },
  'database-on-shared-disk': {
    told: [/\bdatabase is locked\b|\bdisk I\/O error\b/],
    about: OF_A_JOB,
    title: 'The text shows an SQLite database that cannot be locked.',
    meaning: '',
    causes: [
      "It lies on NFS or Lustre, whose locks are missing or slow. Put it on the node's own disk.",
      'Many jobs use the same file at once, as with a cache in the home directory.',
    ],
  },
  'display-not-forwarded': {
    told: [
      inOrder('DISPLAY', `${NOT} (?:\\w+ )?set|empty|unset`),
      inOrder('X11', `${NOT} work\\w*|fail\\w*|rejected`),
    ],
    about: /\bqsub\b/,
    title: 'The text says that a job has no display.',
    meaning: '',
    causes: [
      'It takes both `ssh -X` to the login host and `qsub -I -X`.',
      '`xauth` is missing on the node, or cannot write to a full home directory.',
      "The release's `qsub` does not pass `-X` on, or a login file overwrites `DISPLAY`.",
    ],
  },
  'memory-used-up': {
    told: [/\bMemory Requested: (\S+) Memory Used: \1(?!\S)/],
    title: 'The text shows a job that used all the memory that it asked for.',
    meaning: '',
    causes: [
      'It needs more, and was killed or slowed at its limit.',
      'If it ended well, the figure is only page cache, which fills whatever the job is given.',
    ],
  },
};
