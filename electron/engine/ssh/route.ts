import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { Hop, type Settings } from './hop';
import { parseTarget, type Target } from './target';

/** The way to a host. */
export interface Route {
  jumps: Hop[];
  destination: Hop;
  /** The system's ssh, where there is one. */
  ssh?: string;
}

/** More jumps than this are a loop, such as `ProxyJump` under `Host *`. */
const MOST_JUMPS = 8;

/** `Match exec` and host name canonicalisation can hang. */
const RESOLVE_TIMEOUT_MS = 20_000;

/** OpenSSH's defaults, for a machine that has no OpenSSH to ask. */
const DEFAULTS: Record<string, string[]> = {
  identityfile: ['~/.ssh/id_rsa', '~/.ssh/id_ecdsa', '~/.ssh/id_ed25519'],
  userknownhostsfile: ['~/.ssh/known_hosts'],
  globalknownhostsfile: ['/etc/ssh/ssh_known_hosts'],
  pubkeyauthentication: ['yes'],
  kbdinteractiveauthentication: ['yes'],
  passwordauthentication: ['yes'],
};

function parseSettings(text: string): Settings {
  const settings = new Map<string, string[]>();
  for (const [, keyword = '', value = ''] of text.matchAll(/^(\S+) (.*)$/gm)) {
    settings.set(keyword, [...(settings.get(keyword) ?? []), value]);
  }
  return settings;
}

async function askSsh(ssh: string, host: string, sshArguments: string[]): Promise<Settings> {
  try {
    const options = { timeout: RESOLVE_TIMEOUT_MS, windowsHide: true };
    const { stdout } = await promisify(execFile)(ssh, ['-G', '-T', ...sshArguments], options);
    return parseSettings(stdout);
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim() || 'ssh -G gave no answer.';
    throw new Error(`${host}: the SSH configuration could not be read. ${cause}`, { cause: error });
  }
}

function plainHop({ host, user, port }: Target): Hop {
  const settings = new Map(Object.entries(DEFAULTS));
  if (user) settings.set('user', [user]);
  if (port) settings.set('port', [String(port)]);
  return new Hop(host, [], settings, false);
}

function argumentsFor(target: Target, configFile: string | undefined, via: string[]): string[] {
  return [
    ...(configFile ? ['-F', configFile] : []),
    ...(via.length > 0 ? ['-J', via.join(',')] : []),
    ...(target.user ? ['-l', target.user] : []),
    ...(target.port ? ['-p', String(target.port)] : []),
    '--',
    target.host,
  ];
}

/** Asks `ssh -G` about the host, then about each jump host, backwards as ssh itself does. */
export async function resolveRoute(text: string, configFile?: string): Promise<Route> {
  const target = parseTarget(text);
  const ssh = await which('ssh', { nothrow: true });
  if (!ssh) {
    if (configFile) throw new Error(`${configFile} cannot be read, since ssh is not installed.`);
    return { jumps: [], destination: plainHop(target) };
  }

  const resolve = async (next: Target, via: string[], isJump: boolean): Promise<Hop> => {
    const sshArguments = argumentsFor(next, configFile, via);
    return new Hop(next.host, sshArguments, await askSsh(ssh, next.host, sshArguments), isJump);
  };

  const destination = await resolve(target, [], false);
  const jumps: Hop[] = [];
  for (;;) {
    const hop = jumps[0] ?? destination;
    const via = hop.expand(hop.setting('proxyjump') ?? '').split(',');
    const last = via.pop();
    if (!last) return { jumps, destination, ssh };
    if (jumps.length === MOST_JUMPS) {
      throw new Error(`${target.host}: ProxyJump leads in a circle, through ${hop.alias}.`);
    }
    jumps.unshift(await resolve(parseTarget(last), via, true));
  }
}

export function hopsOf({ jumps, destination }: Route): Hop[] {
  return [...jumps, destination];
}
