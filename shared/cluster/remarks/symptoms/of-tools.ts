// What people and tools say when a tool that drives the scheduler goes wrong.
import { inOrder, together } from '../phrases';
import { FAILS, JOB, NOT, type Symptom } from './symptom';

const JOB_ID = 'job.?ids?|job (?:number|identifier)';
const MISREADS = `pars(?:e|es|ed|er|ing)|\\w*Pars(?:e|ing)Error|IndexError|KeyError|ValueError|${NOT} (?:read|understand|handle)`;

export const OF_TOOLS: Record<string, Symptom> = {
  'invalid-json': {
    told: [
      /^"[\w.-]+": ?(?:0\d+|\d+\.|-?nan|-?inf),?$/i,
      /JSONDecodeError|\b(?:Expecting|Invalid) .{0,40}\bline \d+ column \d+|\bparse error: .{0,60}\bline \d+, column/,
      inOrder(
        `invalid|malformed|broken|bad|wrong|faulty|${NOT} (?:be )?(?:valid|pars\\w+|load|decode)`,
        'json',
      ),
    ],
    about: /qstat|pbsnodes/,
    title: 'The text says that the JSON from `qstat` cannot be read.',
    meaning:
      'Many releases of PBS print invalid JSON, and one job is enough to spoil the whole listing.',
    causes: [
      'A value that looks like a number is printed without quotes, as with `005`, `1.` or `nan`.',
      'A variable, an argument or a comment holds a backslash, a quote or a control character, as does a shell function after `qsub -V`.',
      'A limit with several entries, such as `max_queued`, repeats its key.',
      '`qstat` failed, and printed nothing or an error.',
    ],
    next: ['qstat -f -F json | python3 -m json.tool >/dev/null'],
  },
  'job-id-misread': {
    told: [
      /\b\d+\.[a-z][\w.-]*\*(?=[\s).,]|$)/i,
      inOrder(JOB_ID, 'truncated|shortened|cut off'),
      inOrder(JOB_ID, `not found|${NOT} (?:be )?(?:pars|match|recogni|extract)\\w*`),
      inOrder(`${NOT} (?:pars|extract|determin|get|find|match|retriev)\\w*`, JOB_ID),
      /invalid literal for int\(\).{0,20}'\d+(?:\[\d*\])?(?:\.[a-z]|\[)/i,
    ],
    title: 'The text says that a tool cannot make out a job id.',
    meaning:
      'This does not show whether the job was submitted, so look for it before you submit it again.',
    causes: [
      "The tool expects a bare number or another suffix, and the id ends in this server's name, or has an array's `[]`.",
      "`qstat`'s table cuts a long id short, so that it differs from the one that `qsub` printed.",
      "The site's hook or filter, or a login script, prints other text beside the id.",
      '`qsub` failed, and printed no id.',
    ],
    next: ['qstat -f JOB'],
  },
  'status-not-fetched': {
    told: [
      inOrder(
        `${NOT} (?:get|determine|fetch|retrieve|query|find)`,
        '(?:job|queue) (?:status|state)|(?:status|state) of',
      ),
      inOrder('(?:job|queue) (?:\\S+ )?status', `${NOT} be (?:fetched|determined|retrieved)`),
    ],
    title: "The text says that a tool cannot get the jobs' status.",
    meaning: 'Run its `qstat` by hand, as the same user and on the same host.',
    causes: [
      "The tool builds a wrong command: its options are the other scheduler's, or the queue or server that it names is malformed, empty or cut short.",
      'The server is slow or restarting, or lists so many jobs that the tool gives up waiting.',
      'The job has finished, and `qstat` no longer lists it.',
      'The tool runs in a job or a container, where `qstat` is missing or cannot reach the server.',
    ],
    next: ['time qstat -B'],
  },
  'job-state-misread': {
    told: [
      together('pass\\w+|succe\\w+', '(?:flagged|marked|reported) as (?:fail\\w+|dead)'),
      inOrder(JOB, '\\W?unknown\\W? (?:states?|status)'),
      inOrder(
        'hangs?|waits?|waiting|stuck',
        'though|although|while|but',
        'runs?|running|finished|completed',
        'qstat',
      ),
      inOrder(
        'waits?|waiting|hangs?|polls?|polling',
        'forever|indefinitely|never',
        'complet\\w+|finish\\w*',
      ),
      inOrder(
        `${NOT} (?:detect|notice|recogni[sz]|reali[sz])\\w*`,
        `${JOB}|tasks?`,
        'died|dead|killed|failed|failures?',
      ),
      inOrder('(?:test|check|detect|poll)\\w*', `${JOB} (?:completion|status|state)`, FAILS),
      inOrder(
        '(?:unknown|unexpected|unrecogni[sz]ed|unhandled) (?:job|pbs|torque) (?:state|status)',
      ),
      inOrder(
        'marked|reported|considered|treated|thinks?|shows?|set|says?|assum\\w+',
        'failed|complete\\w*|finished|done|dead|lost',
        'while|although|though|but|when',
        'still|actually|successful\\w*|queued|running',
      ),
      inOrder(
        `${NOT} (?:detect|notice|recogni[sz]e|reali[sz]e|know|see)\\w*`,
        JOB,
        'finish\\w*|complet\\w+|end\\w*|done|running',
      ),
      inOrder(
        'incorrectly|wrongly|falsely|erroneously|prematurely|still',
        '(?:consider|mark|report|treat|detect|assum)\\w*',
        'failed|complete\\w*|finished|done|running',
      ),
      inOrder('marked|reported', 'success\\w*', 'despite|although|though|even'),
      inOrder(
        JOB,
        'fail\\w+',
        'when|but|although',
        '(?:actually|in fact|indeed) (?:been )?(?:queued|submitted|running)',
      ),
      /\bUn(?:recogni[sz]ed|known|expected) (?:job )?(?:state|status):? \W?[BCEFHMSTUWX]\b/,
    ],
    title: "The text says that a tool has a job's state wrong.",
    meaning: 'Such tools poll `qstat`, whose state of a job does not say whether it succeeded.',
    causes: [
      "The id in `qstat`'s table is cut short or has another suffix, so the tool takes the job for gone.",
      'The tool misjudges finished jobs: PBS lists them only with `-x`, and Torque as C for `keep_completed` seconds.',
      "The tool reads another release's or scheduler's format, or meets a state that it does not know, such as E, F or C.",
      'One `qstat` failed while the server was busy, and the tool did not try again.',
    ],
    next: ['qstat -f JOB'],
  },
  'listing-misread': {
    told: [
      inOrder(MISREADS, 'qstat|pbsnodes'),
      inOrder('qstat|pbsnodes', MISREADS),
      /^File "\S*(?:pbs|torque)\w*\.py", line \d+, in \w*(?:pars|stat)/,
      /^(?:[\w.]+\.)?(?:\w*Pars(?:e|ing)Error|ExpatError|XMLSyntaxError)\b|`[\w.]*ParsingError: /,
      inOrder('(?:found|detected) (?:no|0) (?:\\w+ )?(?:hosts|nodes)'),
      inOrder('error (?:running|parsing|retrieving)', 'qstat|pbsnodes'),
    ],
    about: /qstat|pbs|torque|Job Id: /i,
    title: 'The text says that a tool cannot read what `qstat` or `pbsnodes` prints.',
    meaning: 'The cluster itself may be well.',
    causes: [
      'The tool was written or set up for the other scheduler or another release, whose options, columns and attributes differ.',
      'A value spans lines or has odd characters, as does a shell function in `Variable_List` after `qsub -V`.',
      'The output is empty, as when there are no jobs, or the job has left the listing.',
      'A column is cut short, or a long value is folded.',
    ],
    next: ['qstat --version'],
  },
  'poll-fails': {
    told: [
      inOrder(`(?:qstat|qselect)\\W?(?: \\w+){0,2} (?:fail\\w*|returned non-zero)`),
      inOrder('error in running command|listing of jobs failed'),
    ],
    about: /qstat|qselect/,
    isLastResort: true,
    title: "The text says that a tool's `qstat` fails, for no reason that we recognise.",
    meaning: 'Run the same command by hand, as the same user and on the same host.',
    causes: [
      'The server is overloaded or restarting, if it fails only now and then.',
      'The job has finished, for which `qstat` exits with an error.',
      'The commands are not installed, or not on the `PATH`, where the tool runs.',
      "The options are the other scheduler's.",
    ],
    next: ['time qstat -B'],
  },
  'library-call-fails': {
    told: [
      /\bdrmaa\.errors\.\w+/,
      inOrder('drmaa|pbs_python|pbs_submit', FAILS),
      inOrder(FAILS, 'drmaa'),
    ],
    about: /drmaa|pbs_submit/i,
    title: "The text says that a tool fails in the scheduler's library, as through DRMAA.",
    meaning: 'If `qsub` works by hand, the cluster is well.',
    causes: [
      'The binding was built for another release. Old ones call `pbs_submit`, where Torque from version 4 wants `pbs_submit_hash`.',
      'Its native specification holds an option that the binding does not take.',
      'Its long-lived connection was lost, as when the server restarted.',
    ],
  },
  'workers-do-not-connect': {
    told: [
      inOrder('listening (?:on|at)', '(?:https?|tcp)://(?:127\\.0\\.0\\.1|localhost)'),
      inOrder('workers?|engines?|client', `${NOT} (?:connect|register|start)\\w*`),
      inOrder('(?:cluster|workers?|engines?|spawner|server) start(?:up)?', 'timed out|timeout'),
      inOrder('timed out|timeout', 'connect(?:ing)? to \\W?tcp://\\S+'),
    ],
    about: /pbs|torque|qsub/i,
    title: "The text suggests that a tool's jobs cannot connect to it.",
    meaning: '',
    causes: [
      'The tool listens on an address that compute nodes cannot reach, such as loopback: name the right interface, or open the firewall.',
      "The workers' jobs are still queued when the tool gives up. Raise its timeout.",
      "The workers die as they start, for lack of the tool's environment or of memory. Their output says so.",
    ],
    next: ['qstat -u USER'],
  },
  'submission-fails': {
    told: [
      inOrder(`${NOT} (?:be )?(?:submit|enqueue)\\w*|error (?:submitting|running job)`),
      inOrder(`(?:submission|qsub(?: command)?) (?:has |is )?${FAILS}`),
      together('qsub', 'non-zero exit|failed with (?:error|code|exit)'),
      inOrder('submi\\w+ time[d ]*out'),
    ],
    isLastResort: true,
    title: 'The text says that a submission failed, for no reason that we recognise.',
    meaning:
      'Run the same `qsub` by hand, as the same user and on the same host, to see all that it prints.',
    causes: [
      'The tool writes options for another scheduler than this one.',
      "The site's rules refuse the request: its project after `-A` or `-P` is missing or is not one that this user may charge, or it lacks a queue, asks for resources in another form, or is over a limit.",
      'The tool runs inside a job or a container, where `qsub` is missing or may not submit.',
      'The server was busy or restarting. A `qsub` that timed out may still have queued its job.',
    ],
    next: ['qsub --version'],
  },
};
