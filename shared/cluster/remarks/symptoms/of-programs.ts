// Programs word the same few mishaps in countless ways, so these go by a line's parts.
import { MISSING_IN_A_JOB, OF_A_JOB } from '../in-a-job';
import { inOrder, together } from '../phrases';
import { NOT, type Symptom } from './symptom';

const OF_THE_PRODUCT = /openpbs|pbs.?pro|torque|maui|pbs-(?:server|execution|client)/i;

/** As a shell, a launcher or a tool reports a program's status. The scheduler's `Exit_status` differs. */
function endedWith(statuses: string): RegExp {
  const verb = '(?:exit(?:ed)?|return(?:ed)?|error|failed)(?: with)?(?: exit)? ?(?:status|code)';
  return new RegExp(`\\b${verb}\\W{0,4}(?:${statuses})\\b`, 'i');
}

function bySignal(signals: string): RegExp {
  return new RegExp(`\\b(?:from|on|by|with|received|caught) signal:? \\(?(?:${signals})\\b`, 'i');
}

export const OF_PROGRAMS: Record<string, Symptom> = {
  'package-not-installed': {
    told: [
      /\bnothing provides \S|\bunmet dependencies|\bdependency problems prevent|\bFailed dependencies:|\bRequires: lib/,
      together('dnf|yum|zypper|apt|apt-get|dpkg|rpm', 'install|-i|-[iU]vh', `${NOT}|fail\\w*`),
      inOrder('install(?:ation|ing|er)?', 'fail\\w*', 'packages?|rpms?|debs?'),
      inOrder(`fail\\w*|${NOT}`, 'install(?:ation)?', 'packages?|rpms?|debs?'),
    ],
    about: /openpbs|pbs.?pro|torque|maui|pbs[-_ ](?:server|execution|client|install)/i,
    title: "The text shows that the scheduler's package does not install.",
    meaning: 'Run by hand, the package manager prints what it lacks.',
    causes: [
      'It was built for another release of the system, and needs a version of a library that this one no longer has, such as hwloc, libical, OpenSSL or Python. Build it here, or add the older library.',
      'What it needs is in a repository that is not enabled, such as EPEL or PowerTools, or that cannot be reached.',
      "It conflicts with another scheduler's package, or with another of its own: a host takes only one of server, execution and client.",
    ],
  },
  'submitted-from-nowhere': {
    told: [
      /\bPBS_O_WORKDIR=(?:[,`'"]|$)/,
      /\b(?:Output|Error)_Path = [\w.-]+:\/[^/\s]+\.[oe]\d+\b/,
    ],
    title: 'The text suggests that a job was submitted with no working directory.',
    meaning: 'Its output is then sent to `/`, and is lost.',
    causes: [
      '`qsub` was run in a directory that had been deleted, which older releases do not notice.',
      'A service or a container ran `qsub` in `/`.',
    ],
  },
  'script-is-a-copy': {
    told: [
      /\/mom_priv\/(?:jobs\/)?(?!jobs\b)(?![^\s:]*\.(?:SC|JB|TK)\b)[^\s:]+'?:? .*No such file/,
    ],
    about: /\/mom_priv\/jobs\//,
    title: "The text shows a job that seeks its files in the MoM's spool.",
    meaning:
      'A job runs a copy of its script in `mom_priv/jobs`, so `$0` and `__file__` point there. Use `$PBS_O_WORKDIR` or a full path.',
  },
  'no-internet': {
    told: [
      /\burlopen error\b|\bMax retries exceeded with url\b|\bCould not resolve host: /,
      together('https?://\\S+', 'Network is unreachable|Connection timed out'),
    ],
    about: OF_A_JOB,
    title: 'The text shows a program that cannot reach a web address.',
    meaning: '',
    causes: [
      'Compute nodes have no route to the internet. Fetch the data, packages or images on a login host first.',
      "The site's proxy is not set in the job, by `http_proxy` and `https_proxy`, or is wrongly used for the cluster's own hosts.",
      'If the address is inside the cluster, the service listens on loopback or is behind a firewall.',
    ],
  },
  'killed-outright': {
    told: [endedWith('137'), bySignal('9'), /\bSIGKILL\b|\b\d+ Killed\b|^Killed$|["'`]Killed["'`]/],
    about: new RegExp(`${OF_A_JOB.source}|\\bKilled\\b`, 'i'),
    title: 'The text shows a program that was killed with SIGKILL.',
    meaning: '',
    causes: [
      "It ran out of memory, under the job's limit or on the whole node. Ask for more `mem`, or put fewer ranks on each node.",
      'The job reached its walltime or was deleted, and did not end at the first signal.',
      'It ran on a login host, where the site kills large processes.',
    ],
    next: ['tracejob -n 7 JOB', "dmesg -T | grep -i 'killed process'  # on the node"],
  },
  'told-to-end': {
    told: [endedWith('143'), bySignal('15'), /\bforrtl: error \(78\)/],
    about: OF_A_JOB,
    isLastResort: true,
    title: 'The text shows a program that was ended with SIGTERM.',
    meaning: '',
    causes: [
      'The job reached its walltime, or its limit on memory.',
      'It was deleted or preempted, or a tool ended it after a timeout of its own.',
      'Another rank failed first, and the launcher ended the rest. Look for an earlier error.',
    ],
    next: ['tracejob -n 7 JOB'],
  },
  'worker-lost': {
    told: [/\b(?:KilledWorker|ManagerLost|WorkerLost|BrokenProcessPool|BatchtoolsExpiration)\b/],
    title: 'The text shows a tool whose worker went away without a result.',
    meaning: "The output of the worker's job says why.",
    causes: [
      "It went over its memory. Each worker has only a share of the job's.",
      'Its job reached its walltime, or was preempted.',
      "It failed as it started, for lack of the tool's environment, or of the same versions.",
      'The job is well, and the tool missed it in `qstat` or saw its files too late over NFS.',
    ],
    next: ['tracejob -n 7 JOB'],
  },
  'wrong-processor': {
    told: [/\b[Ii]llegal [Ii]nstruction\b|\bSIGILL\b/, endedWith('132'), bySignal('4')],
    about: OF_A_JOB,
    title: "The text suggests that a program does not suit its node's CPU.",
    meaning: '',
    causes: [
      'It was built for a newer CPU, as with AVX2 or `-march=native` on the login host. Build it for the oldest nodes, or ask for newer ones.',
    ],
    next: ['lscpu  # on the node'],
  },
  'program-not-found': {
    told: [/(?<=\S): [Cc]ommand not found|: \d+: \S+: not found$|\benv: \S+: No such file/],
    about: OF_A_JOB,
    title: 'The text shows a shell that does not find a command.',
    meaning: '',
    causes: [
      'A job does not inherit the `PATH`, modules or conda environment of the shell that submitted it. Load them in the script, or submit with `-V`.',
      'The program is not installed on the compute nodes or in the container, or its file system is not mounted there.',
      'It is named by a relative path, and a job starts in the home directory.',
      "The launcher does not pass the `PATH` to the job's other nodes.",
    ],
  },
  'file-not-found': {
    told: [
      /\bfile(?: \S+)? (?:was )?(?:not found|does not exist)|\bnot an existing file\b/i,
      /\bCould not find or load main class\b/,
    ],
    isLastResort: true,
    title: 'The text shows a program that does not find a file.',
    meaning: 'If it ran as a job, it saw other things than a login does.',
    causes: MISSING_IN_A_JOB,
  },
  'status-127': {
    told: [endedWith('127')],
    about: OF_A_JOB,
    isLastResort: true,
    title: 'The text shows status 127, by which a shell says that it found no such command.',
    meaning: '',
    causes: [
      'The script does not load the module or environment that has the program or its libraries.',
      'The program or the working directory is not mounted on the node, or not bound into the container.',
    ],
  },
  'compiler-too-new': {
    told: [/\[-(?:Werror[=\w-]*|fpermissive)\]|\bmultiple definition of /],
    about: OF_THE_PRODUCT,
    title: 'The text suggests that the compiler is stricter than this release expects.',
    meaning: '',
    causes: [
      'The compiler is newer than the source. Take a later release or an older compiler, or relax it with `-Wno-error`, `-fpermissive` or `-fcommon`.',
    ],
  },
};
