// What admins say of their daemons and nodes.
import { inOrder, together } from '../phrases';
import { FAILS, NOT, type Symptom } from './symptom';

const DAEMON =
  'pbs_(?:server|mom|sched|comm)|trqauthd|maui|moab|(?:pbs|torque) (?:server|services?|daemons?)';
const COMMAND = 'qstat|qsub|pbsnodes|qmgr|showq|showstart|checkjob';

export const OF_CLUSTER: Record<string, Symptom> = {
  'processes-left-behind': {
    told: [
      inOrder(
        'stray|orphan(?:ed)?|zombie|left.?over|runaway|rogue|out.of.queue',
        'process(?:es)?|jobs?',
      ),
      inOrder(
        'process(?:es)?',
        '(?:still|keeps?|continues?|remains?|left) (?:to )?run\\w*',
        'after',
        'qdel|jobs?',
      ),
    ],
    about: /\bnodes?\b|qdel/i,
    title: 'The text says that processes run on a node without a job.',
    meaning: 'They keep the CPUs, memory or GPUs that the scheduler gives to the next job.',
    causes: [
      'They were started through `ssh`, Docker or `setsid`, so the MoM never knew them. Use a launcher that is built for PBS, cgroups, or an epilogue that kills them.',
      'They cannot be killed, because they wait on a GPU or a file system.',
      'The MoM was restarted while their job ran.',
    ],
    next: ['ps -eo user,pid,ppid,stat,etime,args  # on the node'],
  },
  'node-down': {
    told: [
      inOrder(
        '(?:compute )?nodes?(?: \\S+){0,3} (?:is|are|as|went|go|goes|stays?|remains?|marked|always|still|shows?)(?: \\w+)? \\W?(?:down|state-unknown)',
      ),
      inOrder('[a-z][a-z-]*\\d[\\w-]* (?:is|went|has gone) down'),
      inOrder('status|state', '(?:chang|turn|go|switch)\\w* (?:in)?to \\W?down'),
    ],
    title: 'The text says that a node is down.',
    meaning: "To the server, that means that the node's MoM does not report.",
    causes: [
      '`pbs_mom` is not running, or the node has crashed, has run out of memory, or was shut down by an autoscaler.',
      'The names of the node and the server do not resolve alike on both, or one resolves to loopback.',
      'A firewall blocks ports 15001 to 15003, or 17001.',
      "The MoM's configuration names another server.",
    ],
    next: ['pbsnodes -l', 'tail -n 40 $PBS_HOME/mom_logs/"$(date +%Y%m%d)"  # on the node'],
  },
  'daemon-crashes': {
    told: [
      inOrder(
        `(?:${DAEMON})(?: \\w+){0,3} (?:crash\\w*|segfault\\w*|seg fault\\w*|dies|died|dump\\w* core|core dump\\w*)`,
      ),
    ],
    title: 'The text says that a daemon crashes.',
    meaning: 'The last lines of its log name what it was working on.',
    causes: [
      'One job or request meets a bug of that release, often in arrays, dependencies or a very long value.',
      'A saved job file is damaged, if it crashes at every start.',
      'The host ran out of memory or disk.',
    ],
    next: ['dmesg -T | tail -n 40'],
  },
  'daemon-does-not-start': {
    told: [
      inOrder(`(?:${DAEMON})(?: \\w+){0,2} ${NOT} (?:start|run)\\w*`),
      inOrder(`${NOT} start (?:the )?(?:${DAEMON}|(?:open)?pbs)`),
    ],
    title: 'The text says that a daemon does not start.',
    meaning: 'The end of its log says why.',
    causes: [
      "The host's name resolves to loopback, or differs from the name in the configuration.",
      "PBS's database cannot start, for lack of its user, its permissions or the right PostgreSQL.",
      'An earlier copy still holds the lock or the port.',
      'A library is missing, or is of another version.',
    ],
    next: ['getent hosts $(hostname)', 'tail -n 40 $PBS_HOME/*_logs/"$(date +%Y%m%d)"'],
  },
  'build-fails': {
    told: [
      /\bundefined reference to |\.(?:c|cpp|h):\d+(?::\d+)?: (?:fatal )?error: |^configure: error: /,
      inOrder('configure|make|autogen\\.sh|rpmbuild|compil\\w+|build(?:ing)?', 'fail(?:s|ed)?'),
      /\bmake(?:\[\d+\])?: \*\*\* /,
    ],
    about: /openpbs|pbspro|torque|maui|libpbs|\.\/configure/i,
    title: 'The text shows a build that fails.',
    meaning: 'The first error counts, and the rest follow from it.',
    causes: [
      'A development package is missing, or `configure` was not told where it is, so a header or a library is not found.',
      'The compiler, Python or OpenSSL is newer than this release supports. Take a later release, or an older compiler.',
      'The tree holds files of an earlier `configure`.',
    ],
  },
  'one-node-differs': {
    told: [
      inOrder(FAILS, 'only (?:on|with) (?:the )?(?:nodes?|hosts?|[a-z][a-z-]*\\d[\\w-]*)'),
      inOrder(
        FAILS,
        'on (?:some|certain|specific|particular|one|a few) (?:of the )?(?:compute )?nodes?',
      ),
      inOrder('(?:works?|runs?) (?:fine |well )?on (?:the |all )?other nodes'),
    ],
    title: 'The text says that something fails on some nodes only.',
    meaning: '',
    causes: [
      'A file system is not mounted there, or the local disk or `/tmp` is full.',
      'Those nodes have another image, library, driver or CPU than the rest.',
      'Their GPU, memory or network is faulty, or is held by processes of an earlier job.',
    ],
    next: ['pbsnodes NODE', 'df -h; dmesg -T | tail  # on the node'],
  },
  'storage-slow': {
    told: [together('slow|hangs?|hanging|unresponsive', 'i/o|file ?system|gpfs|lustre|nfs')],
    title: 'The text says that a shared file system is slow.',
    meaning: '',
    causes: [
      "Somebody's jobs read or write heavily, or use very many small files. Have them use the nodes' own disks, or run fewer at once.",
      'One of its servers, disks or links has failed, or it is nearly full.',
      'A node that has run out of memory holds its locks.',
    ],
  },
  'commands-slow': {
    told: [
      inOrder(
        `(?:${COMMAND}|${DAEMON})\\W?(?: \\w+){0,3} (?:slow\\w*|hang\\w*|hung|unresponsive|tim(?:es?|ing) out|${NOT} respond\\w*)`,
      ),
    ],
    title: "The text says that the scheduler's commands are slow or hang.",
    meaning: '',
    causes: [
      'The server is flooded with submissions, or with `qstat` from tools that poll it.',
      'It holds very many jobs, in large arrays or in its history.',
      'It waits for a node that hangs, a name lookup, a hook or its disk.',
    ],
    next: ['time qstat -B'],
  },
};
