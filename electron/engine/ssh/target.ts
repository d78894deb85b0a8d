/** A host as it is typed, or named in ProxyJump. */
export interface Target {
  host: string;
  user?: string;
  port?: number;
}

// These reach ProxyCommand through %h and %r, so nothing that a shell would act on gets in.
const HOST = /^\w[\w.+-]*$/;
const IPV6 = /^[\da-f.]*:[\da-f.]*:[\da-f:.]*(%[\w.-]+)?$/i;
const USER = /^\w[\w.@+-]*$/;
const HIGHEST_PORT = 65535;

export function isHostName(name: string): boolean {
  return HOST.test(name) || IPV6.test(name);
}

function splitPort(address: string): [host: string, port?: string] {
  const match = /^\[(.*)\](?::(.*))?$/.exec(address) ?? /^([^:]*):([^:]*)$/.exec(address);
  return match ? [match[1] ?? '', match[2]] : [address];
}

/** Reads `host`, `user@host:port`, `[::1]:22` and the same after `ssh://` or `ssh `. */
export function parseTarget(text: string): Target {
  const bare = text.trim().replace(/^ssh(:\/\/|\s+)|\/$/g, '');
  const at = bare.lastIndexOf('@');
  const user = at < 0 ? undefined : bare.slice(0, at);
  const [host, port] = splitPort(bare.slice(at + 1));

  // The text is not repeated here: what stands before the @ may hold a password.
  if (user !== undefined && !USER.test(user)) {
    throw new Error('That is not a user name. Write host, user@host or user@host:port.');
  }
  if (!isHostName(host)) {
    throw new Error(
      `${JSON.stringify(host)} is not a host name. Write host, user@host or user@host:port.`,
    );
  }
  if (port === undefined) return { host, user };
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > HIGHEST_PORT) {
    throw new Error(`${JSON.stringify(port)} is not a port. Ports run from 1 to ${HIGHEST_PORT}.`);
  }
  return { host, user, port: Number(port) };
}
