// The clues that an admin's paste holds: an address, a prompt, a name or an errno.
import type { MessageId } from './catalogue';

/** A cause that is worth naming only where the text points to it. */
export interface Clue {
  of: MessageId[];
  shows: Pick<RegExp, 'test'>;
  /** By default, only the message's own line counts. */
  isAround?: boolean;
  cause: string;
}

const AS_ROOT =
  /^\W?root@\S+.{0,80}# |^# ?(?:qmgr|(?:echo .{1,80}\| ?)?qsub|\.\/torque)|\bsudo q|\bfrom root@|\b(?:as|even) root\b|\broot as\b/m;

/** What a text shows, and the words of the usual causes that it bears out. */
export const BORNE_OUT_IN_SET_UP: [shown: RegExp, cause: RegExp][] = [
  [/No route to host|errno=113\b/, /firewall/],
  [/could not translate host name/, /name does not resolve/],
  [/Permission Error/, /belong to root/],
  [/\btorqueserver\b|CHANGE_THIS_TO/, /placeholder/],
  [/\/var\/run\/postgresql/, /\/var\/run\/postgresql/],
  [/resolves to a valid address/, /did not resolve/],
  [AS_ROOT, /even root is a stranger|submitted as root|not started after a reboot/],
];

/** Whoever sets a server up sits at its host, so the commands should ask for that one. */
function asksAnotherHost(text: string): boolean {
  const own = /\w@([\w-]+).{0,80}# (?:\.\/torque\.setup|pbs_server)\b/.exec(text)?.[1];
  const asked = /default server host '([\w-]+)/.exec(text)?.[1];
  return own !== undefined && asked !== undefined && own.toLowerCase() !== asked.toLowerCase();
}

export const SET_UP_CLUES: Clue[] = [
  {
    of: ['client.server-host-unreachable'],
    shows: { test: asksAnotherHost },
    isAround: true,
    cause:
      '`server_name` holds another name than the host at the prompt has, as after the host was renamed.',
  },
  {
    of: ['client.no-nodes', 'client.node-unknown'],
    shows: /\b(?:vim?|nano|emacs|cat|echo) .{0,100}server_priv\/nodes/,
    isAround: true,
    cause:
      "The nodes were only written into `server_priv/nodes`. PBS ignores that file, and Torque reads it only as the server starts. Add each with `qmgr -c 'create node NAME'`.",
  },
  {
    of: [
      'auth.mom-untrusted-caller',
      'node.unknown-mom',
      'node.address-not-trusted',
      'node.comm-duplicate-address',
      'node.comm-no-such-leaf',
      'node.connection-failed',
      'node.mom-cannot-report',
      'node.reports-as-unknown',
      'comm.link-down',
    ],
    shows: /\b127\.0\.[01]\.1\b|\blocalhost\b/,
    cause:
      "A loopback address stands where a host's own should. Take the host's name off the loopback line of `/etc/hosts`, and name the server by its real name, not `localhost`.",
  },
  {
    of: [
      'auth.mom-untrusted-caller',
      'node.unknown-mom',
      'node.address-not-trusted',
      'node.comm-duplicate-address',
    ],
    shows: /\b(?:192\.168\.122\.1|172\.17\.0\.1|10\.0\.2\.15)\b/,
    cause:
      "That is the default address of libvirt's or Docker's bridge, or of VirtualBox's NAT, and every such host has it. The name must resolve to the network that the hosts share.",
  },
  {
    of: ['client.host-not-allowed'],
    shows: /Cannot resolve (?:default|specified) server host/,
    isAround: true,
    cause:
      "The command could not resolve the server's name, and never reached it. Correct `server_name`, or add that name to `/etc/hosts`.",
  },
  {
    of: ['client.host-not-allowed'],
    shows: /send_job|send of job|MOM rejected/,
    cause:
      "It is the MoM that refuses the server, which calls from another address than the node's `$pbsserver` or `$clienthost` resolves to.",
  },
  {
    of: ['client.unauthorized-request'],
    shows: /type=(?:(?:Async)?Run|Modify)Job, from (?:maui|moab|Scheduler|root)@/,
    cause:
      "This is the scheduler, which may not start jobs. Its user, with the host's name just as this line has it, must be among the server's `managers`.",
  },
  {
    of: ['client.unauthorized-request'],
    shows: /\bqstat: Unauthorized Request +\d/,
    cause: "The job is another user's, and the server's `query_other_jobs` is not true.",
  },
  {
    of: ['client.server-name-unresolved'],
    shows: /\bqmgr -c (?:set|create|print|list|[sclp]) /,
    isAround: true,
    cause:
      "The command after `qmgr -c` has no quotes, so its second word is taken for a server's name.",
  },
  {
    of: ['client.server-name-unresolved'],
    // A paste's text is in bytes.
    shows: /\bqmgr -c \xe2\x80[\x98\x9c]/,
    isAround: true,
    cause:
      "The quotes after `qmgr -c` are curly. If they were typed so, as from a web page, the command's second word is taken for a server's name.",
  },
  {
    of: ['daemon.other-library-missing'],
    shows: /\b(?:pbs_[\w.]+|trqauthd|qmgr|maui): error while/,
    cause:
      'A package that the scheduler needs is not installed on this host, or the scheduler was built for another release of the system, which had that version of the library.',
  },
  {
    of: ['daemon.symbol-missing'],
    shows: /\b(?:pbs_(?:server|mom|sched)|trqauthd|maui): symbol lookup/,
    cause:
      'The `libtorque` or `libpbs` of another installation is found first, as when a package and a build from source are both there. Put the right folder in `/etc/ld.so.conf.d`, and run `ldconfig`.',
  },
  {
    of: ['end.stage-out-failed', 'copy.output-failed', 'copy.post-job-error'],
    shows: /^(?:rcmd: |rcp: |[\w.-]+: Connection refused$)/m,
    isAround: true,
    cause:
      'The MoM copies with `rcp`, which the other host does not serve or allow. Use `scp`, by `$rcpcmd` or `PBS_SCP`, or `$usecp` on a shared file system.',
  },
  {
    of: ['server.database-failed', 'database.database-user'],
    shows: /This account is currently not available/,
    isAround: true,
    cause: "The data service's user has `nologin` for a shell, and PBS needs `su` to it to work.",
  },
  {
    of: ['waiting.can-never-run', 'waiting.insufficient-resource'],
    shows: / T: 0(?:kb)?\)/,
    cause:
      'The total is 0, so no node that the job may use offers this resource at all. Set its `resources_available` on the nodes, and see that they are up and serve this queue.',
  },
  {
    of: ['waiting.too-few-free-nodes'],
    shows: /right type of nodes/,
    cause:
      "If the nodes are idle, none matches the request: its `np` is below the job's `ppn`, or it lacks a property that the job or the queue's `neednodes` names.",
  },
  {
    of: ['maui.usage-limit'],
    shows: /multi-req PBS job/,
    isAround: true,
    cause:
      'Its `nodes=` has parts that are joined with `+`, which needs `ENABLEMULTIREQJOBS TRUE`.',
  },
];
