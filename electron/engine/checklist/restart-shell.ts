import { literal, shell } from '../collect/shell/shell';
import type { Restart } from './restart';

/**
 * Runs a command in a session of its own, so that it finishes if the link drops. Its output goes
 * to an unlinked file: a pipe would break with the link, or be held open by the new daemon.
 */
export function detached(command: string): string {
  return shell`
output=$(mktemp) || exit
exec 5>"$output" 6<"$output"
rm -f "$output"
"$(command -v setsid || echo nohup)" sh -c ${literal(command)} </dev/null >&5 2>&5 3>&- 4>&- 5>&- 6<&- &
wait "$!"
status=$?
cat <&6
exit "$status"`;
}

// A PBS manager may stop the server, but only root can start it again.
const AS_ROOT = shell`
if [ "$(id -u)" != 0 ]; then
  echo 'only root can start the daemon again. Log in as root, or turn on sudo.'
  exit 1
fi
if ps -eo args | grep -Eq '^[^ ]*pacemakerd( |$)'; then
  echo 'Pacemaker runs there, and may fence a host whose daemon is stopped.'
  exit 1
fi`;

const NOT_UNDER_SYSTEMD = shell`
units='pbs pbs_server pbs_sched pbs_mom torque-server torque-mom trqauthd maui moab'
if systemctl is-active $units 2>/dev/null | grep -qx active; then
  echo "systemd runs the batch system there. Put your site's command in the site profile."
  exit 1
fi`;

/**
 * Read-only shell that fails, saying why, on a host where this way of restarting is not safe.
 * The set-up was found on the head node, and another host's may differ.
 */
export function restartGuard(by: Restart['by']): string | undefined {
  if (by === 'hand') return `${AS_ROOT}\n${NOT_UNDER_SYSTEMD}`;
  return by === 'systemd' ? AS_ROOT : undefined;
}
