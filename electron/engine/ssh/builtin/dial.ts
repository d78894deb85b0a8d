import { spawn } from 'node:child_process';
import { createConnection } from 'node:net';
import { Duplex } from 'node:stream';
import type { Client } from 'ssh2';
import { CAUSES } from '../causes';
import type { Hop } from '../hop';

const FAMILIES: Record<string, number> = { inet: 4, inet6: 6 };

/** Enough of a proxy's complaints to say why it failed. */
const KEPT_CHARACTERS = 1000;

export function dialDirectly(hop: Hop): Duplex {
  return createConnection({
    host: hop.host,
    port: hop.port,
    family: FAMILIES[hop.setting('addressfamily') ?? ''],
    localAddress: hop.setting('bindaddress'),
    // Otherwise a key press can wait for the last one to be acknowledged.
    noDelay: true,
  });
}

export function dialThrough(jump: { hop: Hop; client: Client }, hop: Hop): Promise<Duplex> {
  return new Promise((resolve, reject) =>
    jump.client.forwardOut('127.0.0.1', 0, hop.host, hop.port, (error, channel) => {
      if (!error) return resolve(channel);
      const detail = error.message.replace(/^.*open failure: /, '');
      reject(new Error(CAUSES.notForwarded(jump.hop.alias, detail)));
    }),
  );
}

export function dialByCommand(hop: Hop, command: string, env = process.env): Duplex {
  const isPosix = process.platform !== 'win32';
  const proxy = spawn(`${isPosix ? 'exec ' : ''}${hop.expand(command)}`, {
    shell: (isPosix && process.env.SHELL) || true,
    env,
    // With no terminal of its own, an ssh in the command asks through us.
    detached: isPosix,
    windowsHide: true,
  });
  let complaints = '';
  proxy.stderr.on('data', (data) => (complaints = `${complaints}${data}`.slice(-KEPT_CHARACTERS)));
  // A write to a proxy that has failed says less than its exit does.
  proxy.stdin.on('error', () => undefined);

  const socket = new Duplex({
    read: () => proxy.stdout.resume(),
    write: (data, _encoding, done) => proxy.stdin.write(data, () => done()),
    final: (done) => proxy.stdin.end(done),
    destroy: (error, done) => {
      proxy.kill();
      proxy.stdin.destroy();
      done(error);
    },
  });
  proxy.stdout.on('data', (data) => socket.push(data) || proxy.stdout.pause());
  proxy.on('error', (error) => socket.destroy(error));
  proxy.on('close', (status) => {
    const cause = `its ProxyCommand ended with status ${status}. ${complaints}`.trim();
    socket.destroy(status ? new Error(cause) : undefined);
  });
  return socket;
}
