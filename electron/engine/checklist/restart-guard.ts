import type { Daemon } from '@shared/patterns/step';
import { shell } from '../collect/shell/shell';
import type { PlannedStep } from './plan';

const PROGRAMS: Record<Daemon, string> = {
  server: 'pbs_server',
  scheduler: 'pbs_sched',
  maui: 'maui',
  mom: 'pbs_mom',
  comm: 'pbs_comm',
  trqauthd: 'trqauthd',
};

const HELPERS = shell`
refuse() { echo "$1"; exit 1; }
runs() { ps -eo args | grep -Eq "^([^ ]*/)?$1( |\$)"; }
active() { systemctl is-active "$@" 2>/dev/null | grep -qx active; }`;

const UNITS = 'pbs pbs_server pbs_sched pbs_mom torque-server torque-mom trqauthd maui moab';

const ALWAYS = [
  // A PBS manager may stop the server, but only root can start it again.
  `[ "$(id -u)" = 0 ] || refuse 'only root can start the daemon again. Log in as root, or turn on sudo.'`,
  `! runs pacemakerd || refuse 'Pacemaker runs there, and may fence a host whose daemon is stopped.'`,
];

function byHand(program: string): string[] {
  return [
    `command -v ${program} >/dev/null || refuse '${program} is not on the PATH, so it could not be started.'`,
    `! active ${UNITS} || refuse 'systemd runs the batch system there. Put its command in the site profile.'`,
  ];
}

function bySystemd(unit: string): string[] {
  const isActive = `active ${unit} || refuse '${unit} is not active, so restarting it would do nothing.'`;
  if (unit !== 'pbs.service') return [isActive];
  return [
    isActive,
    `! runs pbs_mom || refuse 'restarting ${unit} would kill the jobs of its MoM.'`,
  ];
}

/**
 * Read-only shell that fails, saying why, on a host where a step's restart is not safe. The set-up
 * was found on the head node, and another host's may differ. The site's own command is trusted.
 */
export function restartGuard({ restarts, restart }: PlannedStep): string | undefined {
  if (!restarts || !restart || restart.by === 'profile') return undefined;
  const checks = [HELPERS, ...ALWAYS];
  if (restart.by === 'hand') checks.push(...byHand(PROGRAMS[restarts.daemon]));
  else if (restart.unit && restarts.action === 'restart') checks.push(...bySystemd(restart.unit));
  return checks.join('\n');
}
