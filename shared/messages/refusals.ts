// Each site words its refusals as it likes, but their subjects are few.
import { unique } from '../base/collections';

interface Subject {
  name: string;
  words: RegExp;
  title: string;
  causes: string[];
}

/** The first that matches wins. */
const SUBJECTS: Subject[] = [
  {
    name: 'crash',
    words: /\b[A-Z][A-Za-z]+Error\b|\bTraceback\b/,
    title: "The site's hook or filter crashed on this job.",
    causes: [
      'The job lacks a resource or an option that the hook takes for granted, such as `select`, `mem` or `walltime`.',
      'The hook has a bug, or cannot use a file or a service that it needs, such as a file in `/tmp` that another user owns.',
    ],
  },
  {
    name: 'set-up',
    words:
      /\b(?:enable|configure|install) (?:\S+ ){1,3}hook\b|\b(?:hook|filter|plugin)\b.{0,30}\b(?:disabled|not (?:enabled|configured|installed|found))|\b(?:misconfigured|internal error)\b/i,
    title: "The refusal speaks of the site's own set-up.",
    causes: [
      'A hook needs another hook, a setting or a service that is off or missing. The admin must supply it.',
      "If that is in place, the hook's own check is wrong, as when it looks for a file where this host or release has none. Read the hook's source.",
    ],
  },
  {
    name: 'kind',
    words: /\b(?:arrays?|interactive|stdin|standard input)\b/i,
    title: 'The site does not take this kind of job.',
    causes: [
      'It forbids arrays, interactive jobs or scripts on standard input, or keeps one queue for them. Submit plain jobs from a script file, or have the tool do so.',
    ],
  },
  {
    name: 'name',
    words: /\bjob.?names?\b/i,
    title: 'The site refused the job over its name.',
    causes: [
      'The name after `-N` is too long, or has a character that the site forbids. A tool may have made it up.',
    ],
  },
  {
    name: 'funds',
    words:
      /\b(?:balance|funds|credits?|service units|SUs?|overdrawn|exhausted|(?:core|cpu|node).hours)\b|\b(?:insufficient|not enough|sufficient|expired)\b.{0,30}\b(?:allocation|budget|grant)|\b(?:allocation|budget|grant)\b.{0,40}\b(?:expired|exceeded|negative|used up)/i,
    title: "The site refused the job, for want of time in its project's allocation.",
    causes: [
      'The allocation is used up or has expired. Have it renewed, or name another project with `-A` or `-P`.',
      "The job's CPUs times its walltime, with the jobs that are already queued, cost more than is left.",
      'No project was named, and the default one has no allocation.',
    ],
  },
  {
    name: 'folder',
    words:
      /\b(?:submit\w*|run\w*|launch\w*)\b.{0,30}\b(?:from|in|under) (?:\S+ ){0,2}(?:\W?home|\/\w|\S+ (?:director|folder)|director|folder)/i,
    title: 'The site refused the job over the folder that it was submitted from.',
    causes: [
      "The site takes jobs only from certain file systems, usually scratch and not home. Copy the job's files there, and run `qsub` in that folder.",
    ],
  },
  {
    name: 'storage',
    words: /\b(?:storage|file ?systems?|jobfs|scratch|disk quota)\b/i,
    title: 'The site refused the job over the file systems that it uses.',
    causes: [
      'The site wants each job to name them, as with `-l filesystems=` or `-l storage=`, and the script or tool does not.',
      'It names one that does not exist, or that belongs to a project which the user is not in.',
      'It asks for more scratch space than a node has, or the project is over its quota.',
    ],
  },
  {
    name: 'project',
    words: /\b(?:projects?|accounts?|account_name|allocations?|budgets?|group_list)\b/i,
    title: 'The site refused the job over its project or account.',
    causes: [
      "The name after `-P` or `-A` is not one of this user's projects in the site's accounting. It is misspelt, has expired, or comes from an example or another person's settings.",
      'None was given, and the site demands one. A workflow tool needs it in its own options for `qsub`.',
      'The name came from a variable. `#PBS` lines do not expand one, and some sites take the default from `$PROJECT`, which a script may have overwritten.',
      'The user has not been added to the project yet.',
    ],
  },
  {
    name: 'count',
    words: /\b(?:too many|number of|more than \d+|only (?:one|\d+)) (?:\w+ ){0,2}jobs?\b/i,
    title: 'The site refused the job, because its owner has too many.',
    causes: [
      'The queue takes only a few jobs of each user, as debug queues do. Wait, use another queue, or have the tool submit fewer at once.',
    ],
  },
  {
    name: 'walltime',
    words: /\bwall.?(?:times?|clock)\b/i,
    title: 'The site refused the job over its walltime.',
    causes: [
      'It is longer than the queue allows for a job of this size. Shorten it, or choose another queue.',
      'The site demands `-l walltime=HH:MM:SS`, and the script or tool gives none.',
    ],
  },
  {
    name: 'option',
    words:
      /(?:n't|\bnot|\bno longer) (?:support|allow|accept|permit)s?(?: \w+){0,3} \W?-l ?\w+\b(?!=)|-l ?\w+\W? (?:is|are) (?:not|no longer) (?:supported|allowed|accepted|permitted)/i,
    title: 'The site does not take one of the resources that the job names.',
    causes: [
      'The script or the command asks for it. Write the request as the refusal says.',
      'The tool that submits the job adds it by itself, and must be set up for this site.',
    ],
  },
  {
    name: 'minimum',
    words:
      /\b(?:at least|minimum of) (?:one|\d+) ?\w{0,2} (?:n?gpu|n?cpu|core|node)|\b(?:must|please) (?:request|specify) (?:an? )?n?gpu/i,
    title: 'The site demands a resource that the job asks for too little of, or not at all.',
    causes: [
      'The queue is kept for jobs that use it, as a GPU queue is. Ask for it as the refusal says, or choose another queue.',
    ],
  },
  {
    name: 'size',
    words:
      /\b(?:select|ncpus|ppn|n?gpus?|p?v?mem|memory|cores|cpus|nodes?|mppwidth|resource (?:selection|request)s?|job siz\w+)\b/i,
    title: 'The site refused the job, in words about its resources.',
    causes: [
      'The site wants them in another form than the script or tool writes, or demands one that is missing.',
      "The CPUs, memory or GPUs do not fit the queue's nodes: they are too many, too few, or not whole nodes. Some sites take only certain combinations of size and walltime.",
      'The job belongs in another queue.',
      "The request is sound, and the hook's own check is wrong.",
    ],
  },
  {
    name: 'queue',
    words: /\bqueues?\b/i,
    title: 'The site refused the job over its queue.',
    causes: [
      'The job names no queue with `-q`, or one that is closed, retired or reserved for others.',
      'That queue is reached only through a routing queue.',
    ],
  },
];

/** Words of a refusal, and those of the causes that they bear out. */
const BORNE_OUT: [words: RegExp, causes: RegExp[]][] = [
  [/\bnot a member\b/i, [/not been added/, /^The name/]],
  [/\b(?:must|please) (?:specify|provide|set)|\b(?:required|mandatory|missing)\b/i, [/demands/]],
];

/** What a site's hook or filter refuses a job for, by the words that it printed. */
export function subjectOfRefusal(words: string): Subject | undefined {
  // A hook may give only a name for its refusal, such as `NoSuchQueue` or `BAD_ACCOUNT`.
  const spaced = words.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ');
  const [subject] = [words, spaced].flatMap(
    (text) => SUBJECTS.find((each) => each.words.test(text)) ?? [],
  );
  const [, likeliest] = BORNE_OUT.find(([shown]) => shown.test(words)) ?? [];
  if (!subject || !likeliest) return subject;
  const first = likeliest.flatMap((each) => subject.causes.filter((cause) => each.test(cause)));
  return { ...subject, causes: unique([...first, ...subject.causes]) };
}
