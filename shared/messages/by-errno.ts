// A daemon often prints its guess whatever the system call said. The errno beside it knows better.
import type { MessageId } from './catalogue';
import { systemErrorIn } from './compose';
import { inDialect, type Message } from './message';
import type { KnownMessageId } from './site-messages';

interface Correction {
  of: MessageId[];
  errnos: number[];
  meaning: string;
  causes: string[];
  /** Where the entry's own commands would look for the wrong thing. */
  next?: string[];
}

const UNSAFE: MessageId[] = ['daemon.insecure-folder', 'daemon.spool-ownership'];
const LOCKED: MessageId[] = ['daemon.mom-already-running', 'daemon.server-already-running'];
const NO_LIBRARY: MessageId[] = ['daemon.library-missing', 'daemon.other-library-missing'];

const CORRECTIONS: Correction[] = [
  {
    of: UNSAFE,
    errnos: [2],
    meaning:
      'A file or folder that the daemon checks does not exist. No permission is at fault, whatever the daemon calls it.',
    causes: [
      "The package or the installation did not create the spool's folders, or they were deleted. Create each one that is named, for root.",
      'A path in its configuration is misspelt, or its file system is not mounted.',
    ],
  },
  {
    of: UNSAFE,
    errnos: [20],
    meaning: 'The daemon found a file where it expects a folder, or the reverse.',
    causes: ['It was made by hand, or copied, as the wrong kind. Move it away and make it again.'],
  },
  {
    of: UNSAFE,
    errnos: [5, 40, 107, 116],
    meaning: 'The daemon could not examine one of its files or folders.',
    causes: ['Its file system has failed or must be mounted again, or a link there is broken.'],
  },
  {
    of: ['database.database-permissions'],
    errnos: [2],
    meaning: 'A folder that PostgreSQL writes in does not exist.',
    causes: [
      "It was never made, or lies in `/run` and went with a reboot. Create it for the data service's user.",
    ],
  },
  {
    of: ['database.database-permissions'],
    errnos: [28, 30, 122],
    meaning: 'PostgreSQL cannot write on that file system.',
    causes: ['It is full, over quota or mounted read-only.'],
  },
  {
    of: LOCKED,
    errnos: [5, 37, 38, 95, 116],
    meaning:
      'The daemon could not lock its lock file. It blames another copy, but the file system refused the call.',
    causes: [
      'Its spool is on a shared file system that gives no locks, or has failed. Mount it with locks, or use a local disk.',
    ],
    next: ['findmnt -T $PBS_HOME'],
  },
  {
    of: ['daemon.port-in-use'],
    errnos: [1, 13],
    meaning: 'The daemon is not allowed to bind its port.',
    causes: ['It was not started as root, or SELinux or a container forbids the port.'],
  },
  {
    of: ['daemon.port-in-use'],
    errnos: [99],
    meaning: 'The daemon cannot bind an address that this host does not have.',
    causes: ["The host's name resolves to an old or wrong address. Check `/etc/hosts`."],
  },
  {
    of: ['spool.full'],
    errnos: [2, 13, 30],
    meaning: 'The daemon cannot write in its spool folder, though not for lack of space.',
    causes: ['The folder is missing, has the wrong owner or mode, or is mounted read-only.'],
    next: ['namei -l $PBS_HOME/spool'],
  },
  {
    of: NO_LIBRARY,
    errnos: [1, 13],
    meaning: 'The dynamic linker may not read a shared library, so the program does not start.',
    causes: ['The permissions of the library, or of a folder above it, keep this user out.'],
  },
  {
    of: NO_LIBRARY,
    errnos: [5, 12, 24, 107, 116],
    meaning: 'The dynamic linker could not open a shared library, which may well be there.',
    causes: ['Its file system is failing on this host, or the process is at a limit.'],
  },
  {
    of: [
      'daemon.serverdb-missing',
      'daemon.layout-file-missing',
      'daemon.service-has-wrong-path',
      'client.no-nodes',
    ],
    errnos: [1, 13],
    meaning: 'The daemon may not open or run a file that it needs.',
    causes: [
      "It was not started as root, the file's mode forbids it, or SELinux or NFS keeps root out.",
    ],
  },
  {
    of: ['auth.reserved-ports-used-up'],
    errnos: [1, 13],
    meaning: 'The program is not allowed to take a privileged port.',
    causes: ['It does not run as root: `pbs_iff` must be setuid, and root must start the daemons.'],
  },
  {
    of: ['daemon.cgroups-not-mounted'],
    errnos: [1, 13, 30],
    meaning: 'The MoM is not allowed to make its cgroups.',
    causes: [
      'It runs in a container without privileges, or `/sys/fs/cgroup` is mounted read-only.',
    ],
  },
  {
    of: ['auth.munge-not-running'],
    errnos: [13],
    meaning: "This user may not use MUNGE's socket, so the command cannot authenticate.",
    causes: ["The socket's folder, usually `/run/munge`, lacks mode 755."],
  },
];

/** Errnos, and the words of the usual causes that they bear out. */
const BORNE_OUT: [errnos: number[], cause: RegExp][] = [
  [[5, 107, 116], /not mounted|file system (?:hangs|hung|failed)/],
  [[12], /\bmemory\b/],
  [[24], /open files|ulimit/],
  [[101, 113], /firewall|is down/],
  [[111], /not running|is down|has stopped|never started/],
];

function correctionOf(id: KnownMessageId, errno: number): Correction | undefined {
  return CORRECTIONS.find(
    ({ of, errnos }) => errnos.includes(errno) && of.some((each) => each === id),
  );
}

/** Whether the line's errno shows that the message does not mean what it usually does. */
export function isRefuted(id: MessageId, line: string): boolean {
  return correctionOf(id, systemErrorIn(line)?.[0] ?? 0) !== undefined;
}

/** The entry as it reads beside this line's errno. */
export function byErrno(id: KnownMessageId, message: Message, line: string): Message {
  const [errno] = systemErrorIn(line) ?? [];
  if (errno === undefined) return message;
  const correction = correctionOf(id, errno);
  if (correction) {
    const { meaning, causes, next = message.next } = correction;
    return { ...message, meaning, causes, next };
  }

  const { causes } = message;
  const [, words] = BORNE_OUT.find(([errnos]) => errnos.includes(errno)) ?? [];
  if (!causes || !words || isAboutErrno(message, errno)) return message;
  const fits = (cause: string): number => Number(words.test(cause));
  return { ...message, causes: [...causes].sort((a, b) => fits(b) - fits(a)) };
}

/** An entry whose wording holds the errno has its causes in the right order already. */
export function isAboutErrno({ wordings }: Message, errno: number): boolean {
  return inDialect(wordings).some((wording) => systemErrorIn(wording)?.[0] === errno);
}
