// Tools around the scheduler word their errors as they like, but the subjects are few.

/** A subject that an unknown error is about, known by its vocabulary. */
export interface Topic {
  words: RegExp;
  title: string;
  meaning: string;
  next?: string[];
}

/** The first that matches a line wins. */
export const TOPICS: Topic[] = [
  {
    words: /(?:pars\w+|match|extract|determine|invalid)\b.{0,40}(?:job.?id|submit response)/i,
    title: 'A tool could not find the job id in what `qsub` printed.',
    meaning:
      "This does not show whether the job was submitted, so look for it before you submit it again. The site's hook or filter, or the user's login scripts, may print other text beside the id. The id may also have a form that the tool does not expect, or `qsub` may have failed.",
    next: ['qstat -u USER'],
  },
  {
    words: /\b(?:qstat|qsub|qdel|qmgr|pbsnodes|showq|checkjob)\b.{0,200}\btimed out after\b/,
    title: "A tool gave up waiting for one of the scheduler's commands.",
    meaning:
      'Most often the server is overloaded, as by tools that poll it or by a long job history. It may also be waiting on its disk, a hook or a name lookup. The jobs themselves may be well, and a `qsub` that timed out may still have queued its job.',
    next: ['time qstat -B'],
  },
  {
    words:
      /(?:\/etc\/(?:profile|bashrc|bash\.bashrc)|\/\.(?:bashrc|bash_profile|profile|zshrc)|\/init\/[a-z]{0,2}sh)[\w./-]{0,80}: (?:eval: )?(?:line )?\d+: /,
    title: 'A start-up file of the shell failed.',
    meaning:
      "A job's shell reads these files before the script, with no terminal. Most often the file is written for another shell: the job's shell, set by `-S`, differs from the owner's login shell, or a file such as `modules.sh` guesses the shell wrongly. It may also use something that only the login host has.",
    next: ['getent passwd USER'],
  },
  {
    words:
      /\/[^\s/]{1,200}: (?:Input\/output error|Transport endpoint is not|Cannot send after transport|Remote I\/O error)|(?:Input\/output error|endpoint is not connected|endpoint shutdown|Remote I\/O error): '\//,
    title: 'A file system failed under a program.',
    meaning:
      'Most often the node has lost a shared file system, as when Lustre evicts it or an NFS or FUSE server is gone. On a local path, the disk is failing. See whether other nodes can read the same path.',
    next: ['timeout 10 df -h; dmesg -T | tail -n 40  # on the node'],
  },
  {
    words: /JSONDecodeError|\b(?:pars\w+|invalid|malformed|decod\w+)\b.{0,30}\bjson\b/i,
    title: 'A program could not read some JSON.',
    meaning:
      'If it came from `qstat -F json`, many releases of PBS print invalid JSON when one job has a backslash, a quote or a number with leading zeros in its variables, as after `qsub -V`.',
    next: ['PBS: qstat -f -F json | python3 -m json.tool >/dev/null'],
  },
  {
    words:
      /reverse (?:dns|lookup)|Name or service not known|name resolution|No address associated|(?:not|unable to|failed to) resolve|gethostby|getaddrinfo/i,
    title: "A host's name or address does not resolve.",
    meaning:
      'The scheduler needs every name to resolve to its address, and the address back to that name. The host is missing from `/etc/hosts` and DNS, or `/etc/hosts` gives it another name such as `localhost`.',
    next: ['getent hosts HOST'],
  },
  {
    words: /\blicen[cs]es?\b.{0,40}\b(?:check ?out|server|expired|available)|\bflex(?:lm|net)\b/i,
    title: 'A program could not get its licence.',
    meaning:
      'All licences are in use, the licence has expired or is tied to another host or user, or the compute node cannot reach the licence server.',
  },
  {
    words: /\bout of memory|\bMemoryError|bad_alloc|OutOfMemoryError|\boom.kill/i,
    title: 'A program ran out of memory.',
    meaning:
      "In a job, the limit is the job's own `mem`, `vmem` or `pmem`, which may be a small default of the queue, and not the size of the node.",
    next: ['qstat -f JOB'],
  },
  {
    words: /: [Cc]ommand not found/,
    title: 'A command was not found.',
    meaning:
      "It is not on that shell's `PATH`, or is not installed on that host. A job does not inherit the `PATH` or the modules of the shell that submitted it.",
  },
  {
    words: /Segmentation fault/,
    title: 'A program crashed.',
    meaning: 'It used memory that is not its own. Most often it has a bug, or too small a stack.',
  },
  {
    words: /[Ii]llegal instruction/,
    title: 'A program crashed.',
    meaning: 'Most often it was compiled for a newer CPU than that host has.',
  },
];
