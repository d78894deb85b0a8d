import { ReplayCluster } from './replay';
import { type SshdOptions, type SshSite, startSshd } from './sshd';

export interface LiveCluster {
  cluster: ReplayCluster;
  /** `-F ssh.config` reaches the head node as `ssh.host`, through a jump host. */
  ssh: SshSite;
  stop(): Promise<void>;
}

/**
 * A replayed capture behind real OpenSSH servers. As on most sites, PBS's programs are not on the
 * PATH of a command run by ssh, unless `onPath` puts them there for typing in a terminal.
 */
export async function startCluster(
  capture: string,
  { onPath = false, ...options }: SshdOptions & { onPath?: boolean } = {},
): Promise<LiveCluster> {
  const cluster = new ReplayCluster(capture);
  const { PATH, ...env } = cluster.env;
  const folders = (onPath ? cluster.adminPath : PATH).split(':');
  const path = folders.filter((folder) => folder.startsWith(cluster.root));
  const ssh = await startSshd({ ...options, path, env: { ...env, ...options.env } });
  return {
    cluster,
    ssh,
    async stop() {
      await ssh.stop();
      cluster.remove();
    },
  };
}
