import type { Hop } from './hop';

const CONNECT_SECONDS = 20;
const KEEP_ALIVE_SECONDS = 10;
const KEEP_ALIVE_COUNT = 3;

/** Seconds to wait for the server's greeting. A proxy may be asking the admin for a password. */
export function connectTimeout(hop: Hop): number | undefined {
  return (
    hop.number('connecttimeout') ?? (hop.setting('proxycommand') ? undefined : CONNECT_SECONDS)
  );
}

/** ssh by default never notices a silent link. In an incident, that must show. */
export function keepAlive(hop: Hop): { seconds: number; count: number } {
  return {
    seconds: hop.number('serveraliveinterval') ?? KEEP_ALIVE_SECONDS,
    count: hop.number('serveralivecountmax') ?? KEEP_ALIVE_COUNT,
  };
}
