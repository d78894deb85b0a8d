import { spawn } from 'node:child_process';
import type { Remote, RemoteProcess } from '../ssh/remote';

/** This computer, for when it is the head node. */
export function localRemote(env: NodeJS.ProcessEnv = process.env): Remote {
  return {
    name: 'this host',
    exec(command): Promise<RemoteProcess> {
      const child = spawn('/bin/sh', ['-c', `exec ${command}`], { env });
      const exit = new Promise<number | null>((resolve) => {
        child.once('exit', resolve).once('error', () => resolve(null));
      });
      const { stdin, stdout, stderr } = child;
      return Promise.resolve({ stdin, stdout, stderr, exit, close: () => void child.kill() });
    },
  };
}
