// What people say of a job that waits or dies, and of its output.
import { OF_A_JOB } from '../in-a-job';
import { inOrder, together } from '../phrases';
import { JOB, NOT, type Symptom } from './symptom';

const STAYS = '(?:stuck|stay|remain|sit|hang|keep)\\w*|always|forever|indefinitely';
const QUEUED =
  'queued|(?:the|in) queue|idle|pending|waiting|state \\W?Q|Q\\W? (?:state|status)|in \\W?Q';
const OUTPUT = 'stdout|stderr|standard (?:output|error)|(?:output|error|log|\\.[oe]) files?';

export const OF_JOBS: Record<string, Symptom> = {
  'output-comes-late': {
    told: [
      inOrder(OUTPUT, 'during the run|real.?time|while (?:the job is |it is )?running'),
      inOrder(
        OUTPUT,
        'until|only (?:\\w+ ){0,3}(?:after|when|once)',
        'ends?|finish\\w*|complet\\w+|done',
      ),
    ],
    title: "The text says that a job's output cannot be read while it runs.",
    meaning:
      "That is as designed: the output is spooled on the job's first node, and copied back at the end. Redirect it in the script, or use `-k oed` in PBS or `$spool_as_final_name` in Torque.",
  },
  'output-overwritten': {
    told: [inOrder('overwrit\\w+|overrid\\w+', OUTPUT), inOrder(OUTPUT, 'overwritten')],
    title: "The text says that a job's output file is overwritten.",
    meaning: 'When a job ends, its spooled output is copied over the paths of `-o` and `-e`.',
    causes: [
      'The job itself writes to the same file.',
      'Several jobs, or the subjobs of an array, name the same file.',
    ],
  },
  'output-missing': {
    told: [
      inOrder(
        `(?:no|${NOT} (?:get|see|find|produce|create|generate|receive)\\w*) (?:\\S+ ){0,3}(?:${OUTPUT})`,
      ),
      inOrder(
        `${NOT} (?:find|see|get)|no`,
        `(?:output|results?|files?) (?:of|from) (?:\\w+ )?(?:qsub|${JOB})`,
      ),
      together(
        `qstat|qsub|${JOB}`,
        'no (?:files?|output|results?) (?:\\w+ )?(?:created|written|generated|produced)',
      ),
      inOrder(
        OUTPUT,
        `missing|empty|lost|${NOT} (?:\\w+ )?(?:created|copied|written|returned|delivered|generated|produced|appear\\w*)`,
      ),
    ],
    title: "The text says that a job's output is missing.",
    meaning: "It is spooled on the job's first node, and is copied back only when the job ends.",
    causes: [
      'The job is still running, or the file reaches this host late over NFS.',
      'The folder of `-o` or `-e` does not exist, or is not writable. With a relative path, the script writes to the home directory, where a job starts.',
      "The copy fails, since `scp` from the node needs a password and no `$usecp` covers the path. The files are then in the node's `undelivered`.",
      "The job never started, or the node's spool was full.",
    ],
    next: ['tracejob JOB', 'ls -l $PBS_HOME/undelivered  # on the node'],
  },
  'cannot-be-deleted': {
    told: [
      inOrder(`${NOT} (?:be |even )?(?:delete|kill|cancel|remove|qdel)\\w*`, JOB),
      inOrder(JOB, `${NOT} (?:be )?(?:deleted|killed|cancell?ed|removed|die|go away)`),
      inOrder('qdel', `${NOT} (?:work|kill|delete|remove)\\w*|no effect|hangs`),
      inOrder(JOB, STAYS, 'exiting|starting|cancell?ing|state \\W?E|E\\W? (?:state|status)'),
      inOrder(
        JOB,
        'state \\W?E|E\\W? (?:state|status)',
        'for (?:\\w+ ){0,2}(?:long|hours|days)|forever',
      ),
    ],
    title: 'The text says that a job is stuck as it starts or ends, or cannot be deleted.',
    meaning: "The server waits for the MoM of the job's first node.",
    causes: [
      "One of the job's nodes is down, hung or out of memory, or its MoM has died.",
      'The copying of its output, an epilogue or a hook hangs.',
      'A process cannot be killed, because it waits on a file system.',
      'The server holds a stale record of a job that its node has forgotten.',
    ],
    next: ['pbsnodes -l', 'tracejob JOB'],
  },
  'dependency-not-released': {
    told: [
      inOrder(`${NOT} releas\\w+|held|hold|${NOT} (?:start|run)\\w*`, 'depend\\w*|afterok'),
      inOrder(
        'depend\\w*|afterok',
        `held|on hold|state \\W?H|${NOT} (?:be |get )?(?:releas|start)\\w*`,
      ),
    ],
    about: /\bjobs?\b/i,
    title: 'The text says that a job which depends on another is not released.',
    meaning: '',
    causes: [
      'The other job failed, and `afterok` wants it to succeed.',
      'It had already ended when this one was submitted.',
      "The dependency names the server differently than the other job's id does, as when it is submitted from another host.",
      'The other job is an array, for which Torque wants `afterokarray` and the id with its `[]`.',
    ],
    next: ['qstat -f JOB'],
  },
  'stays-held': {
    told: [
      inOrder(
        JOB,
        `${STAYS}|go(?:es)?|put|placed|end\\w* up|immediately`,
        'held|on hold|batch ?hold|deferred|state \\W?H|\\(?H\\)?(?:old)?\\W? (?:state|status)',
      ),
    ],
    title: 'The text says that a job is held.',
    meaning: "The job's `Hold_Types` and comment, or `checkjob`, say who held it.",
    causes: [
      'It depends on a job that has not ended, has failed, or was gone before this one was submitted.',
      'It failed to start many times, as when its node lacks the user or their home, or a hook refuses it.',
      'Maui or Moab has deferred or held it, because a start failed, no node fits or it breaks a limit. That outlasts the fault, until `releasehold`.',
    ],
    next: ['qstat -f JOB', 'tracejob JOB'],
  },
  'stays-queued': {
    told: [
      inOrder(
        `${JOB} (?:\\w+ ){0,3}(?:never|not|\\w+n't) (?:run|running|execut\\w+)`,
        'queue\\w*|nodes?',
      ),
      inOrder(`${JOB}|tasks?`, STAYS, QUEUED),
      inOrder(JOB, QUEUED, 'for (?:\\w+ ){0,2}(?:long|hours|days)'),
      inOrder(
        JOB,
        QUEUED,
        `forever|indefinitely|${NOT} (?:run|start)\\w*|(?:free|idle|available) (?:nodes|cores|resources)|nodes (?:are )?free`,
      ),
      inOrder(
        `${JOB} (?:\\w+ ){0,5}${NOT} (?:being |get |getting )?(?:scheduled|start(?:ed|ing|s)?)`,
      ),
      together(
        '(?:cores|cpus|nodes|procs|processors|slots) (?:are |sit |stay )?(?:idle|unused)|in use',
        'despite|although|even though',
        'backlog|(?:waiting|queued) jobs',
      ),
      inOrder('scheduler', `stuck|${NOT} (?:appear to )?schedul\\w+`),
    ],
    title: 'The text says that jobs stay queued.',
    meaning:
      "A job's comment, or `checkjob`, gives the scheduler's reason. With no comment, no scheduler has looked at it.",
    causes: [
      'The scheduler is not running or hangs, or `scheduling` or the queue is switched off.',
      'No node that is up has the CPUs, memory or properties that the job asks for, or new nodes fail to join.',
      'What looks free is reserved for a job of higher priority, or the owner is at a limit, or the job waits for another that it depends on.',
      'Each start fails on one bad node, and the job goes back to the queue.',
    ],
    next: ['qstat -f JOB', "pgrep -a 'pbs_sched|maui|moab'  # on the server"],
  },
  'interactive-fails': {
    told: [
      inOrder(`hangs?|stuck|waiting (?:forever|indefinitely)|${NOT} (?:work|start|stay)\\w*`),
      inOrder(
        '(?:exit|end|terminate|close|complete)s? (?:immediately|at once|right away|abruptly)|apparently deleted',
      ),
    ],
    about: /\binteractive (?:jobs?|sessions?)|\bqsub\b.{0,200} -I\b/i,
    isLastResort: true,
    title: 'The text says that an interactive job does not start, or ends at once.',
    meaning: '',
    causes: [
      'It waits in the queue like any other job, until the CPUs, memory or GPUs that it asks for are free.',
      'The node cannot connect back to `qsub`, because of a firewall or the name that the submitting host gives itself.',
      "The user's account, home or shell is missing on the node.",
    ],
    next: ['tracejob JOB'],
  },
  'ends-at-once': {
    told: [
      inOrder(
        JOB,
        'straight|directly|immediately',
        '(?:to|into|in) (?:the )?(?:state |status )?\\W?C',
      ),
      inOrder(
        JOB,
        '(?:finish|complete|end|exit)\\w*|disappears?',
        'without (?:running|doing|executing|any output)',
      ),
      inOrder(
        JOB,
        '(?:exit|end|finish|complete|terminate|die|fail|disappear|vanish)\\w* (?:almost )?(?:immediately|instantly|at once|right away|straight away)',
      ),
      inOrder(
        JOB,
        '(?:immediately|instantly) (?:exit|end|finish|complete|terminate|die|fail|disappear)\\w*',
      ),
    ],
    title: 'The text says that a job ends as soon as it starts.',
    meaning: 'A negative exit status means that the script never ran.',
    causes: [
      'The first command fails, since a job starts in the home directory and without your modules.',
      "The folder for its output, or the owner's home or account, is missing on the node.",
      'The script starts its work in the background and does not `wait`.',
      'A job that it depends on failed, so the server deleted it.',
    ],
    next: ['tracejob JOB'],
  },
  'runs-again': {
    told: [
      inOrder('R|running', 'back (?:in)?to (?:the )?(?:state )?\\W?(?:Q|queued?)'),
      inOrder(
        JOB,
        '(?:runs?|ran|started|executed) (?:twice|again|multiple times)|(?:keeps?|gets?|getting|being|was|were) (?:being |getting )?(?:restart|re-?queu|re-?run)\\w*',
      ),
    ],
    title: 'The text says that a job is started again.',
    meaning: 'The server requeues a job that loses its node, unless it was submitted with `-r n`.',
    causes: [
      'A node of the job went down, or its MoM was restarted.',
      'The job was preempted.',
      'A prologue or a hook fails on the node.',
    ],
    next: ['tracejob -n 3 JOB'],
  },
  'out-of-memory': {
    told: [
      inOrder(
        `out of memory|oom|${NOT} allocate (?:enough )?(?:memory|vector)|insufficient (?:virtual )?memory|MemoryError|bad_alloc`,
      ),
    ],
    about: OF_A_JOB,
    title: 'The text says that a job runs out of memory.',
    meaning: '',
    causes: [
      "It needs more than it asked for, or it got the queue's small default.",
      'Torque also limits each process, by `pmem`, `pvmem` or `vmem`, which may have a default of its own.',
      'The program sizes itself by the whole node, and not by the job.',
      "Other jobs, or suspended ones, have used up the node's memory.",
    ],
    next: ['qstat -f JOB', 'ulimit -a  # in a job'],
  },
  killed: {
    told: [
      inOrder(
        `(?<!(?:after|until|if|when|once) (?:the|a) )(?:${JOB}|tasks?|workers?|engines?|process(?:es)?) (?:\\S+ ){0,4}(?:killed|terminated(?! with| normally)|died|dies|dying|aborted)`,
      ),
    ],
    title: 'The text says that a job was killed.',
    meaning: "Its exit status, and the MoM's log on its first node, say by what.",
    causes: [
      "It went over its memory, and the MoM or the kernel killed it. The limit may be the queue's small default.",
      'It ran over its walltime.',
      'One of its nodes went down, or it was preempted.',
      'If only a workflow tool says so, it may have misread the id or `qstat`, while the job ran on.',
    ],
    next: ['tracejob -n 7 JOB'],
  },
  'wrong-exit-status': {
    told: [
      together(
        'exit.?(?:status|code)|return code',
        'wrong|incorrect|always|masks?|despite|although|even though',
      ),
      inOrder('returned|failed|exited', 'but', '(?:record|report)\\w* (?:\\w+ )?(?:success\\w*|0)'),
    ],
    about: /\bjobs?\b|pbs|torque/i,
    title: "The text says that a job's exit status is wrong.",
    meaning: "It is that of the job's shell.",
    causes: [
      "The script goes on after the failure, and its last command's status counts. End it with `exit`, or use `set -e`.",
      'Under csh, `.logout` runs after the script, and its status counts.',
    ],
  },
  'no-mail': {
    told: [
      inOrder(`no|${NOT} (?:receiv|get|send)\\w*`, 'e-?mails?|mail notifications?'),
      inOrder('e-?mails?', `${NOT} (?:being )?(?:sent|received|arriv\\w+|work\\w*)`),
    ],
    about: /\bjobs?\b/i,
    title: "The text says that a job's mail does not arrive.",
    meaning: "The server's host sends it, with `sendmail`.",
    causes: [
      'No mail program runs on that host, or its mail is not relayed.',
      'The job lacks `-m abe`, or `-M` with a full address.',
      'The sender in `mail_from` is refused as spam.',
    ],
    next: ['mailq  # on the server'],
  },
  'moved-to-another-server': {
    told: [inOrder(JOB, 'moved|routed|redirected', '(?:another|other|different) (?:\\w+ )?server')],
    title: 'The text says that a job goes to another server.',
    meaning:
      'In PBS the first server then shows it in state M, which is no failure. A tool must ask the new server, with `qstat -f JOB@SERVER`.',
  },
  'job-fails': {
    told: [inOrder(`${JOB}(?::\\S*)?(?: \\S+){0,3} (?:failed|fails|fail|failing|crash\\w*)`)],
    unless: /\bfail\w* to (?:\w+ )?(?:start|submit|launch)/i,
    isLastResort: true,
    title: 'The text says that a job failed.',
    meaning:
      "If its script ran and the scheduler did not end it, the fault is most often in the job's own commands. Its error file and exit status say which.",
    causes: [
      'A program or library is not found, since the script loads no module or environment.',
      'An input is missing or wrong, or is sought in the home directory, where a job starts.',
      'The job went over its memory or walltime.',
    ],
    next: ['tracejob -n 7 JOB'],
  },
};
