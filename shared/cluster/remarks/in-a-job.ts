// An errno has other usual causes in a job than on a desk, since a job's surroundings differ.
import { systemErrorIn } from '../../messages/compose';
import type { Explanation } from '../../messages/explain';
import type { Quote } from './quote';

/** Words that show a text to be about a program that runs as a job. */
export const OF_A_JOB =
  /\b(?:jobs?|qsub|clusters?|hpc|compute nodes?|mpi(?:run|exec)|aprun|pipeline|workflow|nextflow|snakemake|cromwell)\b|\.command\.|#PBS|PBS_[A-Z]|\.SC\b/i;

/** The scheduler's own programs and folders, whose errors are not a job's. */
const OF_THE_SCHEDULER = /\bq(?:sub|stat|del|mgr)\b|\bpbs_[a-z]|_priv\b|datastore|trqauthd/;

const RELATIVE_PATH =
  'The path is relative, and a job starts in the home directory. It needs `cd $PBS_O_WORKDIR`.';
const FULL_PATH_MISSING =
  /(?:^|[\s'"‘])\/\S{1,300}: No such file|No such file or directory: ['"]?\//;

export const MISSING_IN_A_JOB = [
  RELATIVE_PATH,
  "The file is on one host's own disk, such as `/tmp`, or on a file system that is not mounted for this node, job or container. Some sites mount only those that the request names.",
  'An earlier job or step failed to write it, or has written it so recently that NFS does not show it yet.',
  'If it is a program, the job has not loaded its module or environment.',
];

const NO_CONNECTION = [
  'Compute nodes often cannot reach the internet. Fetch the data on a login host first, or set the proxy in the script.',
  'The other end listens on loopback or on a network that this node is not on, or a firewall parts them.',
  'The other end is a job that has not started yet, or has ended.',
];

const BY_ERRNO: Record<number, string[]> = {
  2: MISSING_IN_A_JOB,
  12: [
    'The job has reached its own `mem`, `vmem` or `pvmem`, which may be a small default of the queue.',
    'A large process forks, which counts its address space twice.',
    'It runs on a login host, where `ulimit -v` is low.',
  ],
  13: [
    'The script or program lacks its execute bit, or lies on a `noexec` mount.',
    "The job writes where its owner may not: under `/` after an empty variable, beside its script in the MoM's spool, or to a file in `/tmp` that another user made.",
    'A job has another group or `umask` than a login, so other users cannot read its output. See `-W group_list` and `-W umask`.',
  ],
  30: [
    'Compute nodes mount that file system read-only, as some sites do with home directories. Write to scratch.',
    'The program runs in a container, into which that folder is not bound.',
    'A variable in the path is empty.',
  ],
  101: NO_CONNECTION,
  110: NO_CONNECTION,
  111: NO_CONNECTION,
  113: NO_CONNECTION,
};

/** Adds them to an unknown error that a pasted job printed. */
export function withCausesInAJob(explanation: Explanation, quote: Quote): Explanation {
  const { text, frame, paste = '' } = quote;
  const causes = BY_ERRNO[systemErrorIn(text)?.[0] ?? 0];
  const isJobs = frame === 'output' && !OF_THE_SCHEDULER.test(text);
  if (!causes || !isJobs || explanation.causes.length > 0) return explanation;
  if (!OF_A_JOB.test(paste)) return explanation;
  const isFullPath = FULL_PATH_MISSING.test(text);
  return { ...explanation, causes: causes.filter((each) => !isFullPath || each !== RELATIVE_PATH) };
}
