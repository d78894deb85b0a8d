import type { ConnectionPlan, Transport } from '@shared/api/ssh';
import { openBuiltinLink } from './builtin/builtin-link';
import { Connection } from './connection';
import type { LoginOptions } from './link';
import { hopsOf, resolveRoute } from './route';

export interface ConnectOptions extends LoginOptions {
  /** The file given with `-F`. */
  configFile?: string;
  /** Chosen from the host's configuration where not given. */
  transport?: Transport;
}

/** Logs in to `host`, `user@host:port` or a name from the SSH configuration. */
export async function connect(target: string, options: ConnectOptions): Promise<Connection> {
  const route = await resolveRoute(target, options.configFile);
  const hops = hopsOf(route).map((hop) => `${hop.user}@${hop.address}`);
  const plan = { transport: 'ssh2' as const, reason: '', route: hops };
  return new Connection(route.destination.alias, plan, await openBuiltinLink(route, options));
}

export async function planConnection(
  target: string,
  options: Pick<ConnectOptions, 'configFile' | 'transport'>,
): Promise<ConnectionPlan> {
  const route = await resolveRoute(target, options.configFile);
  return { transport: 'ssh2', reason: '', route: hopsOf(route).map((hop) => hop.address) };
}
