import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { ensureBuilt, ensureDependencies, findElectron, hasDisplay, root, say } from './setup.mjs';

const args = process.argv.slice(2);

/** Resolves to the exit status. Paths are relative to where npm was run. */
async function qtriage(...words) {
  const child = spawn(process.execPath, [path.join(root, 'out/node/cli.js'), ...words], {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  const [status] = await once(child, 'exit');
  return status ?? 1;
}

function obstacle() {
  if (!hasDisplay()) return 'there is no display';
  return findElectron() ? undefined : 'Electron could not be downloaded or run';
}

ensureDependencies();
ensureBuilt();

const why = obstacle();
if (why) say(`${why}, so the app is served to a browser instead.`);
process.exitCode = await (why ? qtriage('serve', ...args) : qtriage(...args));
