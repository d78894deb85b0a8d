import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { type LiveCluster, startCluster } from '../cluster/replay-over-ssh';

export const FIXTURES = path.resolve('e2e/fixtures');

/** Makes `id -u` on the replayed hosts give this, whoever runs the tests. */
export function logInAs({ cluster }: LiveCluster, uid: number): void {
  const script = `#!/bin/sh\nif [ "$1" = -u ]; then echo ${uid}; else exec /usr/bin/id "$@"; fi\n`;
  writeFileSync(path.join(cluster.root, 'bin/id'), script, { mode: 0o755 });
}

/** A cluster behind sshd that has phantom jobs until its server is restarted. */
export async function startPhantomCluster(): Promise<LiveCluster> {
  const live = await startCluster(path.join(FIXTURES, 'phantom-jobs'));
  live.cluster.switchWhen('pbs_server', path.join(FIXTURES, 'phantom-jobs-fixed'));
  logInAs(live, 0);
  return live;
}

/** The commands so far that start like this. */
export function ran({ cluster }: LiveCluster, start: RegExp): string[] {
  return cluster.ran().flatMap(({ command }) => (start.test(command) ? [command] : []));
}
