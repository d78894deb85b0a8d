import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

// Any port, since `ssh -L` changes it. Any other name could be a rebound DNS record.
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/**
 * Keeps out other users of this host, and other pages in the admin's browser. The token is the
 * first part of every path. A cookie would not do: browsers send it to every port of a host.
 */
export class Gate {
  readonly token = randomBytes(32).toString('base64url');

  /** The request's address without the token, or undefined if it must be refused. */
  admit({ url = '', headers }: IncomingMessage): string | undefined {
    const { host = '', origin, upgrade } = headers;
    const [, token = '', address] = /^\/([^/]*)(\/.*)$/.exec(url) ?? [];
    const isOwnOrigin = origin === undefined ? upgrade === undefined : origin === `http://${host}`;
    const hasToken = timingSafeEqual(digest(token), digest(this.token));
    return LOOPBACK_HOST.test(host) && isOwnOrigin && hasToken ? address : undefined;
  }
}
