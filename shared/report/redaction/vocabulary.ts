import { CATALOGUE } from '../../patterns/catalogue';
import { SIGNATURES } from '../../patterns/diagnose';
import type { NameKind } from './key';
import { SCHEDULER_WORDS } from './words';

const LITERALS = [...SIGNATURES.map(({ literal }) => literal), ...CATALOGUE.map(({ id }) => id)]
  .join(' ')
  .toLowerCase();

/** A pattern's own messages are in it by construction, whole and word by word. */
const WORDS = new Set([
  ...SCHEDULER_WORDS.split(/\s+/),
  ...LITERALS.split(/[^\w-]+/),
  ...LITERALS.split(/[^a-z]+/),
]);

/** As attributes, states, daemons and the functions in log lines are spelt. */
const SCHEDULER_TERM =
  /^(?:pbs|req|svr|mom|job|node|exec|server|sched|state|queue|resv|resources?|run|exit|session|start)[_.-][a-z_.-]+$/i;

/** `0123`, `1e5`, `8gb`, a reservation's `R4`, or a state's letter. */
const NUMBER_OR_CODE = /^(?:[\d.:+-]+(?:e\d+|[kmgt]?b?)|[RSM]\d+|[a-z]{1,2})$/i;

const SYSTEM_ACCOUNTS = new Set(
  `root bin daemon adm sys lp mail nobody nogroup wheel rpc rpcuser dbus messagebus polkitd chrony
  ntp sshd postfix postgres pbsdata pbsadmin munge maui moab syslog www-data apache server scheduler
  comm pbs_server pbs_mom pbs_sched pbs_generic pbs_all default`.split(/\s+/),
);

/** Whether replacing this name wherever it occurs would damage what the scheduler says. */
export function isOrdinary(kind: NameKind, name: string): boolean {
  if (kind === 'other') return false;
  if (WORDS.has(name.toLowerCase())) return true;
  if (kind === 'host') return /^(?:\d+|[a-z]{1,2})$/i.test(name);
  return NUMBER_OR_CODE.test(name) || SCHEDULER_TERM.test(name);
}

/** A name that every site has, and that tells of the system's part in a fault. */
export function isUniversal(kind: NameKind, name: string): boolean {
  if (kind === 'job') return name === 'STDIN';
  if (kind === 'host' || kind === 'domain')
    return /^(?:localhost\d*|localdomain\d*|\d+)$/i.test(name);
  const isSystem = SYSTEM_ACCOUNTS.has(name.toLowerCase()) || name.startsWith('systemd');
  const isBlank = /^(?:_?pbs_project_default|NONE|NULL|ALL)$/.test(name);
  return isSystem || isBlank || (kind !== 'account' && /^\d+$/.test(name));
}
