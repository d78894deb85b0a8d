import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Route } from '../route';
import { destinationArguments, options } from './arguments';
import { LoginLog } from './login-log';
import type { Master } from './master';

const NO_PROMPTS = options({ batchmode: 'yes', controlpath: 'none' });

/** Stands in for a master on Windows, whose OpenSSH has none: each session logs in by itself. */
export async function unsharedLogins(
  ssh: string,
  route: Route,
  signal?: AbortSignal,
): Promise<Master> {
  const tryLogin = async (signal?: AbortSignal): Promise<string | undefined> => {
    const args = ['-v', '-n', ...NO_PROMPTS, ...destinationArguments(route.destination), 'exit'];
    try {
      await promisify(execFile)(ssh, args, { signal, windowsHide: true });
      return undefined;
    } catch (error) {
      const log = new LoginLog(route);
      for (const line of (error as { stderr: string }).stderr.split('\n')) log.add(line);
      return `${log.hop.label}: ${log.cause}`;
    }
  };

  const failure = await tryLogin(signal);
  if (failure) throw new Error(failure);
  let end: (cause: string) => void;
  return {
    sessionArguments: NO_PROMPTS,
    ended: new Promise((resolve) => (end = resolve)),
    close: async () => end('disconnected.'),
    async isAlive() {
      const cause = await tryLogin();
      if (cause) end(cause);
      return !cause;
    },
  };
}
