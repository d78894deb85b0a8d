// What surprises people who are new to a batch system.
import { inOrder, together } from '../phrases';
import { JOB, NOT, type Symptom } from './symptom';

export const OF_USAGE: Record<string, Symptom> = {
  'starts-at-home': {
    told: [together('(?:runs?|starts?|executes?|executed) (?:in|from) (?:\\w+ )?\\$?home', 'I|my')],
    about: /qsub|pbs|torque/i,
    title: 'The text says that a job starts in the home directory.',
    meaning: 'That is as designed. Put `cd $PBS_O_WORKDIR` after the directives.',
  },
  'script-takes-arguments': {
    told: [inOrder('how|I', 'pass\\w*', '(?:arguments?|parameters?) to', 'script|job')],
    about: /\bqsub\b/,
    isLastResort: true,
    title: "The text is about arguments for a job's script.",
    meaning:
      '`qsub` takes nothing after the script. Pass variables with `-v`, or in Torque arguments with `-F`.',
  },
  'directives-of-another': {
    told: [/^(?:SBATCH|BSUB) +-/],
    about: /^(?![^]*#PBS)[^]*\bqsub\b/,
    title: "The text shows a script with another scheduler's directives.",
    meaning: '`qsub` reads only `#PBS` lines, so the job gets the defaults.',
  },
  'not-listed': {
    told: [
      inOrder('qstat\\W? (?:shows?|returns?|prints?|gives?|lists?) (?:nothing|no jobs?|no output)'),
      inOrder(JOB, `${NOT} (?:appear|show|listed|visible)\\w*`, 'qstat'),
    ],
    title: 'The text says that `qstat` does not list a job.',
    meaning: '',
    causes: [
      'It has already ended, perhaps at once. PBS lists such jobs only with `-x`, and Torque only for `keep_completed` seconds.',
      "It is another user's, and `query_other_jobs` is not set.",
    ],
    next: ['tracejob JOB'],
  },
  'no-time-used': {
    told: [inOrder('time use|cput|cpu time', '(?:00?:)?00:00|zero', 'though|although|but|while')],
    about: /qstat|pbs|torque/i,
    title: 'The text says that a running job uses no CPU time.',
    meaning:
      "`qstat`'s `Time Use` is CPU time as the MoM counts it, and not the time since the start.",
    causes: [
      'Its work was started through `ssh`, as by an MPI without support for PBS, so the MoM does not count it.',
      'The job waits: for input, a licence or a file system.',
      "The MoM's reports do not reach the server.",
    ],
    next: ['qstat -f JOB'],
  },
  'column-clipped': {
    told: [
      inOrder('qstat', 'truncat\\w+|cuts? off|shortens?', 'names?'),
      inOrder('full|whole', 'job.?names?', 'qstat'),
    ],
    title: "The text says that `qstat` cuts a job's name short.",
    meaning: 'Its tables have columns of a fixed width. `qstat -f` prints each value whole.',
  },
  'in-state-w': {
    told: [
      together(
        '(?:state|status) (?:is |of )?\\W?W|W\\W? (?:state|status)',
        `${NOT}|stuck|stays?|remains?|my`,
      ),
    ],
    about: /\bjobs?\b/i,
    title: 'The text says that a job is in state W.',
    meaning: 'It waits for its `Execution_Time`.',
    causes: [
      'Its files could not be staged in, so the server put off its start.',
      'It was submitted with `-a`. A time of day that has passed means tomorrow.',
    ],
    next: ['qstat -f JOB', 'tracejob JOB'],
  },
};
